/* Paths as text: nothing here touches a disk. */
#ifndef SUPPORT_BASE_PATH_H
#define SUPPORT_BASE_PATH_H

#include "support/base/buffer.h"

/* What follows the last slash. */
struct span path_base(struct span path);

/* Everything up to and including the last slash; empty if there is none. */
struct span path_folder(struct span path);

/* The leading folders that both have. Over many paths, start with a `shared` whose data is NULL. */
struct span path_shared_folders(struct span shared, struct span path);

/* The folder that holds `folder`, which is not empty and ends in a slash. */
struct span path_parent(struct span folder);

/* The path without the last dot of its base and what follows, unless that dot opens the base. */
struct span path_without_extension(struct span path);

/* What that takes off, with the dot. */
struct span path_extension(struct span path);

/* The path without a final .gz, .xz, .zst or .bz2. */
struct span path_without_compression(struct span path);

/* Appends `path` without empty parts, "." and "..". Returns false if a ".." had nothing to undo. */
bool path_add_resolved(struct buffer *out, struct span path);

/* Whether it ends with one of these, in any letter case. */
bool path_has_ending(struct span path, const char *const *endings, size_t count);

/* Whether `path` is `folder` or lies in it. Both are real paths. */
bool path_is_within(const char *path, const char *folder);

#endif
