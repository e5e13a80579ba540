/* A new folder, zip or tar of files, which appears whole or not at all. */
#ifndef SUPPORT_IO_WRITE_TREE_WRITER_H
#define SUPPORT_IO_WRITE_TREE_WRITER_H

#include <sys/stat.h>

#include "support/io/guard.h"
#include "support/io/spool.h"

struct tree_file {
    const char *name; /* relative, and free of ".."; with a final "/" it is a folder */
    const struct spool *spool;
    struct extent extent;
    bool is_executable;
};

static inline mode_t mode_of(const struct tree_file *file) {
    if (span_ends_with_any_case(span_of(file->name), "/"))
        return S_IFDIR | 0755;
    return S_IFREG | (file->is_executable ? 0755 : 0644);
}

struct tree_writer {
    bool (*add)(struct tree_writer *writer, const struct tree_file *file, struct error *error);
    /* Does all that needs memory or space, and leaves the destination as it was. */
    bool (*finish)(struct tree_writer *writer, struct error *error);
    /* Never allocates, so several finished outputs can be put in place together. */
    bool (*put_in_place)(struct tree_writer *writer, struct error *error);
    /* Discards whatever was not committed, and frees the writer. */
    void (*close)(struct tree_writer *writer);
};

/* Whether it ends in .zip, .kpp, .tar, .tar.gz or .tgz. */
bool names_archive(const char *path);

/* An archive if `path` names one, and otherwise a folder, which must be new or empty. On one
 * machine, the same files give the same bytes. */
struct tree_writer *tree_writer_open(const char *path, const struct guard *guard,
                                     struct error *error);

/* With `appends`, the folder may have files already. None of them is ever replaced. */
struct tree_writer *folder_writer_open(const char *path, const struct guard *guard, bool appends,
                                       struct error *error);

struct tree_writer *zip_writer_open(const char *path, struct error *error);

#endif
