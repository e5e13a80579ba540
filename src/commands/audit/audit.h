/* Finds which mutants a suite's cases kill, which goals they reach, and which cases repeat. */
#ifndef COMMANDS_AUDIT_AUDIT_H
#define COMMANDS_AUDIT_AUDIT_H

#include "bulk/pipeline/job.h"
#include "commands/destination.h"
#include "report/audit_results.h"
#include "support/base/key_set.h"

/* Writes a row to `leaks`, unless that is NULL, for each case and each earlier file that has it.
 * Call audit_free() whatever it returns. */
bool audit_suite(struct audit *audit, struct job *job, struct output *leaks, struct error *error);
void audit_free(struct audit *audit);

/* Finds cases that kill every survivor and close every gap. They become the examples of the
 * survivors, and go into `tests` as a few tests unless that is NULL. */
bool audit_strengthen(struct problem_audit *findings, struct new_tests *tests, struct error *error);

/* --- packages.c --- */

/* Audits the packages of other problems among the paths of a job that has not run. `model` has the
 * fields that the caller of measure_strength() sets, but for the problem. `destination` may be
 * NULL. */
bool audit_packages(struct audit *audit, struct job *job, const struct strength *model,
                    struct destination *destination, struct error *error);

/* The reports besides the page. `strengthened` names where new tests went, or is NULL. */
void audit_add_text(const struct audit *audit, const char *strengthened, struct buffer *out);
void audit_add_markdown(const struct audit *audit, const char *strengthened, struct buffer *out);
void audit_add_json(const struct audit *audit, struct buffer *out);

/* --- repeats.c --- */

/* Finds the cases that repeat, as they are or under symmetry, and the files that share them. */

enum {
    MOST_OVERLAPS = 100,
    RECENT_NODES = 1024, /* slots in the cache that lets keys share a list of files */
};

/* An earlier file that has a case. */
struct leak {
    uint32_t file;
    uint64_t case_number; /* of the first such case there */
    bool is_same;
};

/* A zeroed one is empty and ready. */
struct repeats {
    bool keeps_case_numbers;     /* for --leaks; set it before the first case */
    struct key_set distinct;     /* the keys of the cases */
    struct key_set classes;      /* their keys under symmetry */
    struct repeat_counts counts; /* complete after repeats_finish() */

    /* With `keeps_case_numbers`: a struct leak for each earlier file that has the case that was
     * added last. The latest file comes first. */
    struct buffer leaks;

    /* For repeats.c alone. */
    struct buffer files;
    struct buffer overlapping_files;
    struct buffer nodes;
    size_t recent_nodes[RECENT_NODES];
    uint64_t next_place;
    bool is_list_full;
    struct overlap smallest_listed;
};

struct keyed_case {
    uint32_t file;
    uint64_t number;
    uint64_t key;
    uint64_t class_key;
};

/* Add the cases in the order of the suite. */
bool repeats_add(struct repeats *repeats, const struct keyed_case *one, struct error *error);
void repeats_finish(struct repeats *repeats);
void repeats_free(struct repeats *repeats);

#endif
