/* Reads an ICPC or a Polygon package: create one, add each of its files, and then read it. */
#ifndef CONTEST_PACKAGE_READER_H
#define CONTEST_PACKAGE_READER_H

#include "contest/package/package.h"
#include "files/selection.h"
#include "files/stream.h"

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

#endif
