/* A bundle is a set of legal tests with their answers, being written in a judge's layout. */
#ifndef BULK_BUNDLE_BUNDLE_H
#define BULK_BUNDLE_BUNDLE_H

#include "bulk/bundle/icpc_package.h"
#include "bulk/bundle/present_tests.h"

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

    struct present_tests present; /* with --append */
    struct span group;
    struct buffer secret_folder; /* the path of that, if the tests are added to a package */
};

/* Call bundle_close() whatever it returns. */
bool bundle_open(struct bundle *bundle, const char *path, const struct guard *guard,
                 enum pack_layout layout, bool is_complete, struct error *error);

/* The same for a folder that may have tests already. If it is a package, `group` is the folder in
 * it that gets the tests, such as "data/secret/". Otherwise that is empty. */
bool bundle_open_to_append(struct bundle *bundle, const char *path, struct span group,
                           const struct guard *guard, enum pack_layout layout, struct io *io,
                           struct error *error);

/* Keeps one legal input and its answers without writing them yet. A long source file becomes
 * several tests, and none may be written if the rest of that file has a fault. `problem` is NULL
 * for an external one. */
bool bundle_stage(struct bundle *bundle, const struct problem *problem, const void *cases,
                  size_t count, struct span input, struct span answers, struct error *error);

/* Writes the staged tests. See name_test() for `source` and `own_name`. */
bool bundle_add_staged(struct bundle *bundle, struct span source, size_t own_name,
                       struct error *error);
void bundle_drop_staged(struct bundle *bundle);

/* Stages and adds one test. If the destination has its input already, nothing is written, and
 * `naming.input` is the name of that. */
bool bundle_add_new_test(struct bundle *bundle, struct span name, const struct problem *problem,
                         const void *cases, size_t count, struct span input, struct span answers,
                         struct error *error);

/* Copies a file to the name of the test just added, with an ending such as ".yaml". */
struct stored_file;
bool bundle_add_beside(struct bundle *bundle, struct span ending, const struct stored_file *file,
                       struct error *error);

/* Copies a file of the source package that is not a test. */
bool bundle_add_extra_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                           bool is_executable, struct error *error);

/* Adds what the layout still lacks, and finishes the writer, to be put in place. */
bool bundle_finish(struct bundle *bundle, warning_printer *print_warning, struct error *error);
void bundle_close(struct bundle *bundle);

#endif
