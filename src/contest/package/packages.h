/* Reads ICPC and Polygon packages, on disk and in archives. */
#ifndef CONTEST_PACKAGE_PACKAGES_H
#define CONTEST_PACKAGE_PACKAGES_H

#include "contest/package/package.h"
#include "files/container.h"
#include "files/selection.h"
#include "files/stream.h"

/* --- reader.c: create one package, add each of its files, and then read it --- */

/* What its files do not say about a package. The texts are copied. */
struct package_origin {
    const char *prefix; /* as in struct package */
    bool is_named;
    bool is_on_disk;
    size_t own_name;           /* where the part of `prefix` starts that the user did not type */
    const char *archive_fault; /* of the archive around it, or NULL */

    struct spool *store; /* takes the tests that must be decompressed, and outlives the package */
    struct opener opener;

    const struct selection *selection; /* of its tests; NULL takes all */
    bool inspects;       /* also notes what only `verify` asks about, and each file that is left */
    const char *endings; /* of the languages that we can run, with spaces between them; or NULL */
};

struct package *package_create(void);

/* `file` is named from the package's root. Its texts are copied, but not its bytes. */
void package_add_file(struct package *package, struct stored_file file);

/* What is wrong with the package goes into its notes, so false means a fatal error. */
bool package_read(struct package *package, const struct package_origin *origin,
                  struct error *error);

/* A package that has no files, and only this fault. */
struct package *package_unread(const char *prefix, const char *why);

/* Reads only its problem.yaml, so no other file that is missing becomes a fault. */
bool package_read_descriptor(struct package *package, struct error *error);

void package_free(struct package *package);

/* --- packages.c: all the packages that were found, each read whole --- */

struct found_package {
    struct package *package;
    size_t disk_index; /* of its descriptor, or of the archive that it is in */
    bool is_built_in;
};

/* A zeroed one is empty and ready. */
struct packages {
    struct buffer items;
    struct names prefixes;
    struct spool store; /* the members of archives, and tests that were decompressed */
};

/* They stand in the order of the user's paths, and then of their names. */
DEFINE_LIST(package, packages, items, found_package)

/* Appends what a report puts before the name of each file of a package: "contest/sum/". */
void add_prefix(struct buffer *out, const struct container *container, const struct root *root);

/* Whether the user named this package itself, and not a folder or an archive of packages. */
bool is_named_package(const struct container *container, const struct root *root);

/* Reads each package of the container that is not passed over. Of `origin`, only the last three
 * fields count. */
bool packages_read(struct packages *packages, struct container *container,
                   struct package_origin origin, struct error *error);

/* Adds a package that has only a fault, for what may be one and cannot be read. */
void packages_add_unread(struct packages *packages, struct span name, const char *why);

void packages_free(struct packages *packages);

#endif
