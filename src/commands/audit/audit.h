/* Finds which mutants the cases of a suite kill, which goals they reach, and which of them repeat.
 */
#ifndef COMMANDS_AUDIT_AUDIT_H
#define COMMANDS_AUDIT_AUDIT_H

#include "commands/audit/repeats.h"
#include "package/bundle.h"
#include "pipeline/job.h"
#include "problems/auditor.h"

/* The cases that have some property, such as killing one mutant: their number, and the first. */
struct examples {
    uint64_t count;
    uint32_t file;
    uint64_t case_number;
    /* That case as "k,puzzle,answer". If `count` is 0, audit_strengthen() may put a new case here.
     */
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

/* All that the audit found out about the cases of one problem. */
struct findings {
    const struct problem *problem;
    uint64_t cases;
    struct coverage coverage;
    struct examples kills[MOST_TRAITS];
    struct examples ambiguous;
    struct repeats repeats;
    struct histogram answers;
    struct histogram completions;
    struct buffer chart; /* of uint64_t: the cases at each point of the auditor's axes, by rows */
};

struct audit {
    struct job *job;
    struct output *leaks;
    struct findings *findings; /* one for each problem that has cases */
    size_t count;
    struct buffer file_names;
    struct buffer file_offsets; /* of size_t: where each name starts in `file_names` */
    struct buffer faults;       /* the messages of the first few faults, one on each line */
};

/* Writes a row to `leaks`, unless that is NULL, for each case and each earlier file that has it.
 * Call audit_free() whatever it returns. */
bool audit_suite(struct audit *audit, struct job *job, struct output *leaks, struct error *error);
void audit_free(struct audit *audit);

const char *audit_file_name(const struct audit *audit, uint32_t file);

/* The mutants that no case kills, and the goals that no case reaches. */
struct traits survivors_of(const struct findings *findings);
struct traits gaps_of(const struct findings *findings);
bool is_weak(const struct findings *findings);

/* Finds cases that kill every survivor and close every gap. They become the examples of the
 * survivors, and go into `bundle` as a few tests unless that is NULL. */
bool audit_strengthen(struct findings *findings, struct bundle *bundle, struct error *error);

/* The three reports. `strengthened` names where new tests went, or is NULL. */
void audit_add_text(const struct audit *audit, const char *strengthened, struct buffer *out);
bool audit_add_json(const struct audit *audit, struct buffer *out, struct error *error);
void audit_add_html(const struct audit *audit, struct buffer *out);

/* Sentences that the text and the page share. */
void audit_add_verdict(const struct findings *findings, struct buffer *out);
void audit_add_leaked(const struct repeats *repeats, struct buffer *out);

#endif
