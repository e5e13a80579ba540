/* Writes what an ICPC package holds besides its tests. The bundle reports each test and file that
 * it writes, and at the end has the missing files added. */
#ifndef BULK_BUNDLE_ICPC_PACKAGE_H
#define BULK_BUNDLE_ICPC_PACKAGE_H

#include "bulk/problems/auditor.h"
#include "files/naming.h"
#include "support/io/write/tree_writer.h"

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

/* Looks at a file of the source package. `*is_kept` is false if it is only a stub that we wrote
 * earlier, and a better one will replace it. */
bool icpc_note_extra_file(struct icpc_package *package, enum pack_layout layout, struct span name,
                          const struct spool *bytes, bool *is_kept, struct error *error);

/* Adds the files that the layout requires and, for a complete package, all others that it lacks. */
bool icpc_add_missing_files(const struct icpc_package *package, struct naming *naming,
                            struct tree_writer *writer, warning_printer *print_warning,
                            struct error *error);

#endif
