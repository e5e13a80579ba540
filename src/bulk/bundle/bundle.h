/* A bundle is a set of legal tests with their answers, being written in a judge's layout. */
#ifndef BULK_BUNDLE_BUNDLE_H
#define BULK_BUNDLE_BUNDLE_H

#include "bulk/problems/auditor.h"
#include "files/naming.h"
#include "support/base/key_set.h"
#include "support/io/content.h"
#include "support/io/write/tree_writer.h"

/* --- icpc_package.c --- */

/* It writes what an ICPC package holds besides its tests. The bundle tells it of each test and file
 * that it writes, and at the end has the missing files added. */

/* `name` is the file that the warning is about, or NULL for the package as a whole. */
typedef void warning_printer(const char *name, const char *text);

/* Facts about a set of tests. None depends on the order of the tests. */
struct test_summary {
    const struct problem *problem;
    const struct problem *other_problem; /* NULL if all tests are of one problem */
    bool has_many_answers;
    uint64_t uuid[2];
    struct coverage coverage; /* exact only for the mutants that match our wrong solutions */
};

struct descriptor_facts {
    bool declares_2025;
    bool declares_checker;
    struct error fault; /* its first, as a warning to print */
};

struct icpc_package {
    bool is_complete;
    struct test_summary staged;
    struct test_summary written;
    struct names groups;      /* the paths of the folders directly in data/secret/ */
    bool has_ungrouped_tests; /* some tests lie directly in data/secret/ */

    /* The problem.yaml that came with the source, if any. */
    bool has_own_descriptor;
    struct descriptor_facts descriptor;
};

/* Adds the solved cases of one input to `staged`. */
void icpc_note_cases(struct icpc_package *package, const struct problem *problem, const void *cases,
                     size_t count);

/* Notes that the input `name` was written, and moves `staged` into `written`. */
bool icpc_note_test(struct icpc_package *package, struct span name, struct error *error);

/* Looks at a file of the source package, of which `start` is the first ICPC_START_SIZE bytes. False
 * if it is only a stub that we wrote earlier, and a better one will replace it. */
enum { ICPC_START_SIZE = 256 }; /* more than any such stub has */
bool icpc_takes_extra_file(struct icpc_package *package, enum pack_layout layout, struct span name,
                           struct span start);

struct bundle;

/* Adds the files that the layout requires and, for a complete package, all others that it lacks. */
bool icpc_add_missing_files(struct bundle *bundle, warning_printer *print_warning,
                            struct error *error);

/* --- present_tests.c --- */

/* Notes the tests that a folder has already, so that adding to it repeats neither a name nor an
 * input. The folder need not exist. In a package, only the samples and the secret tests count. */
bool read_present_tests(struct bundle *bundle, const char *folder, struct io *io,
                        struct error *error);

/* --- bundle.c --- */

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

    /* The rest is for --append. */
    struct names present_names;    /* of the inputs that are there already, from the folder down */
    struct key_set present_inputs; /* by hash: one more than the number of the name */
    struct span group;             /* see bundle_open_to_append() */
    struct buffer group_path;      /* the writer's folder */
    struct bundle *next;           /* for another folder, and put in place with this; or NULL */
};

/* Call bundle_close() whatever it returns. */
bool bundle_open(struct bundle *bundle, const char *path, const struct guard *guard,
                 enum pack_layout layout, bool is_complete, struct error *error);

/* The same for a folder that may have tests already. If it is a package, `group` is the folder in
 * it that gets the tests, such as "data/secret/". Otherwise that is empty. */
bool bundle_open_to_append(struct bundle *bundle, const char *path, struct span group,
                           const struct guard *guard, enum pack_layout layout, struct io *io,
                           struct error *error);

/* Returns a zeroed one, which the open `bundle` owns. */
struct bundle *bundle_add_another(struct bundle *bundle);

/* Holds one legal input and its answers without writing them yet. A long source file becomes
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
                         struct span input, struct span answers, struct error *error);

/* Copies a file to the name of the test just added, with an ending such as ".yaml". */
bool bundle_add_beside(struct bundle *bundle, struct span ending, const struct stored_file *file,
                       struct error *error);

/* Copies a file of the source package that is not a test. For its problem.yaml, set
 * `icpc.descriptor` first. */
bool bundle_add_extra_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                           bool is_executable, struct error *error);

/* Adds what the layout still lacks, and finishes the writer, to be put in place. */
bool bundle_finish(struct bundle *bundle, warning_printer *print_warning, struct error *error);
void bundle_close(struct bundle *bundle);

#endif
