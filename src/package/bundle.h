/* A bundle is a set of legal tests with their answers, being written in a judge's layout. */
#ifndef PACKAGE_BUNDLE_H
#define PACKAGE_BUNDLE_H

#include "package/icpc_package.h"

struct bundle {
    struct tree_writer *writer;
    struct naming naming;
    struct spool staged;
    struct buffer extents; /* in `staged`, two for each test: its input and its answers */
    struct icpc_package icpc;
    struct names solution_folders; /* those that have an entry of their own */
    uint64_t test_count;
    uint64_t rename_count;
    struct buffer renames; /* the first few: a source's name and its warning, each ended by a NUL */
};

/* Call bundle_close() whatever it returns. */
bool bundle_open(struct bundle *bundle, const char *path, const struct guard *guard,
                 enum pack_layout layout, bool is_complete, struct error *error);

/* Keeps one legal input and its answers without writing them yet. A long source file becomes
 * several tests, and none may be written if the rest of that file has a fault. */
bool bundle_stage(struct bundle *bundle, const struct problem *problem, const void *cases,
                  size_t count, struct span input, struct span answers, struct error *error);

/* Writes the staged tests. See name_test() for `source` and `own_name`. */
bool bundle_add_staged(struct bundle *bundle, struct span source, size_t own_name,
                       struct error *error);
void bundle_drop_staged(struct bundle *bundle);

/* Stages and adds solved cases as one test. */
bool bundle_add_test(struct bundle *bundle, struct span name, const struct problem *problem,
                     const void *cases, size_t count, struct error *error);

/* Copies a file of the source package that is not a test. */
bool bundle_add_extra_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                           bool is_executable, struct error *error);

/* Adds what the layout still lacks, and puts the folder or the archive in place. */
bool bundle_commit(struct bundle *bundle, warning_printer *print_warning, struct error *error);
void bundle_close(struct bundle *bundle);

#endif
