/* Reads an ICPC or a Polygon package: create one, add each of its files, and then read it. */
#ifndef CONTEST_PACKAGE_READER_H
#define CONTEST_PACKAGE_READER_H

#include "contest/package/package.h"
#include "files/stream.h"

/* What its files do not say about a package. The texts are copied. */
struct package_origin {
    const char *prefix; /* as in struct package */
    bool is_external;
    bool is_named;
    bool is_on_disk;
    size_t own_name;           /* where the part of `prefix` starts that the user did not type */
    const char *archive_fault; /* of the archive around it, or NULL */
    const char *why_unread;    /* or NULL. It then has no files, and only this fault. */

    /* Without a store, the package is wanted only for its limits. Then its tests need not be
     * among its files, and only a fault in the limits' own files is a NOTE_FAULT. */
    struct spool *store; /* takes the tests that must be decompressed, and outlives the package */
    struct opener opener;

    /* Whether a test is wanted, by the name that a report shows. NULL takes all. */
    bool (*wants_test)(const void *context, const char *name, size_t own_name);
    const void *context;
};

struct package *package_create(void);

/* `file` is named from the package's root. Its texts are copied, but not its bytes. */
void package_add_file(struct package *package, struct stored_file file);

/* What is wrong with the package goes into its notes, so false means a fatal error. */
bool package_read(struct package *package, const struct package_origin *origin,
                  struct error *error);

void package_free(struct package *package);

/* Whether a file, named from the root, lies where judges look for tests. */
bool is_in_test_folders(struct span path, bool is_polygon);

/* --- Two facts that are needed of packages that nobody reads whole --- */

/* Appends the problem's name in each language, each with a NUL after it. */
bool descriptor_add_names(struct span descriptor, bool is_polygon, struct buffer *names,
                          struct error *error);

/* How many tests the text of a problem.xml announces, which is 0 if it is not Polygon's. */
bool polygon_count_tests(struct span descriptor, uint64_t *count, struct error *error);

#endif
