/* What an audit has found, for its reports. */
#ifndef REPORT_AUDIT_RESULTS_H
#define REPORT_AUDIT_RESULTS_H

#include "bulk/problems/auditor.h"
#include "contest/search/strength.h"
#include "support/base/names.h"

/* The cases that have some property, such as killing one mutant: their number, and the first. */
struct examples {
    uint64_t count;
    uint32_t file;
    uint64_t case_number;
    /* That case as "k,puzzle,answer". If `count` is 0, it may be a new case that would do. */
    struct buffer cells;
};

struct frequency {
    uint64_t value;
    uint64_t cases;
};

enum { SMALL_VALUES = 512 };
struct histogram {
    struct buffer frequencies; /* after the audit, all of them, in the order of their values */

    /* During the audit, the small values are counted apart, which is faster. */
    uint64_t small[SMALL_VALUES];
    struct names values; /* gives each other value its index in `frequencies` */
};

enum {
    /* The pairs of files grow with the square of the files that share a case. So each case
     * remembers only this many files, unless --leaks needs them all. */
    MOST_FILES_A_CASE = 100,
};

/* Cases of the file `later` that the file `earlier` already had, as they are or under symmetry. */
struct overlap {
    uint32_t earlier;
    uint32_t later;
    uint64_t same;
    uint64_t symmetric;
};

struct repeat_counts {
    uint64_t distinct;
    uint64_t classes;          /* distinct under symmetry */
    uint64_t shared;           /* distinct cases that are in more than one file */
    uint64_t shared_classes;   /* classes that are in more than one file */
    uint64_t leaked_same;      /* cases that an earlier file has too */
    uint64_t leaked_symmetric; /* other cases, of which an earlier file has a symmetric image */
    struct buffer overlaps;    /* the largest ones, largest first */
    uint64_t overlap_count;    /* includes those that are not in `overlaps` */
    bool is_undercounted; /* a case is in over MOST_FILES_A_CASE files, so overlaps may be larger */
};

/* All that the audit found out about the cases of one problem. */
struct problem_audit {
    const struct problem *problem;
    uint64_t cases;
    struct coverage coverage;
    struct examples kills[MOST_TRAITS];
    struct examples ambiguous;
    struct repeat_counts repeats;
    struct histogram answers;
    struct histogram completions;
    struct buffer chart; /* of uint64_t: the cases at each point of the auditor's axes, by rows */
};

struct audit {
    struct problem_audit *findings; /* one for each problem that has cases */
    size_t count;
    struct strength *packages; /* those of other problems */
    size_t package_count;
    struct buffer file_names;
    struct buffer file_offsets; /* of size_t: where each name starts in `file_names` */
    uint64_t file_count;
    uint64_t fault_count;
    struct buffer faults; /* the messages of the first few faults, one on each line */
};

const char *audit_file_name(const struct audit *audit, uint32_t file);

/* The mutants that no case kills, and the goals that no case reaches. */
struct traits survivors_of(const struct problem_audit *results);
struct traits gaps_of(const struct problem_audit *results);
bool is_weak(const struct problem_audit *results);

/* Sentences that the text and the page share. */
void audit_add_verdict(const struct problem_audit *results, struct buffer *out);
void audit_add_leaked(const struct repeat_counts *repeats, struct buffer *out);

/* --- strength_text.c: what the audit of another problem's package has found --- */

void add_strength_verdict(struct buffer *out, const struct strength *strength);
void add_strength_text(struct buffer *out, const struct strength *strength);
void add_strength_section(struct buffer *out, const struct strength *strength);

/* --- audit_page.c: the page of `audit --html` --- */

void add_audit_page(struct buffer *out, const struct audit *audit);

#endif
