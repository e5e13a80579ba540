/* The parts of a night, which nightly.c calls in turn. */
#ifndef COMMANDS_NIGHTLY_NIGHT_H
#define COMMANDS_NIGHTLY_NIGHT_H

#include "commands/diff/diff.h"
#include "commands/nightly/nightly.h"
#include "report/findings.h"
#include "report/history.h"

/* --- ownership.c ---
 *
 * We replace only files that we wrote, as we wrote them. To replace some: check them, drop their
 * stamps, write them, and stamp them again. Hold NIGHT_HISTORY_LOCK for each of these calls.
 * `files` is a set of NIGHT_BIT(). */

bool check_files_are_ours(const struct night_folder *folder, unsigned files, struct error *error);
bool drop_stamps(const struct night_folder *folder, unsigned files, struct error *error);
bool renew_stamps(const struct night_folder *folder, unsigned files, struct error *error);

/* --- child.c --- */

/* Fails unless the command exits with 0 or 1, and then appends the last lines of its log to
 * `last_lines`. Those come from memory, since the cause may be a full disk. */
bool run_in_child(const struct night_plan *plan, const struct night_folder *folder, int lock,
                  struct buffer *last_lines, struct error *error);

/* --- matching.c --- */

/* The findings that go with one report. A zeroed one is empty. */
struct night_findings {
    struct finding_list list;
    struct names keys;    /* of the findings, */
    struct names failing; /* those of them that have a failing row, */
    struct names changed; /* and those that have a failing row with a change */
};

static inline bool has_name(const struct names *names, struct span name) {
    return names_find(names, name) != NOT_FOUND;
}

/* Sets `is_failing` and `compares_only_verdict` for each file of the report. */
void match_findings(struct night_findings *findings, const struct side *report);

/* Fills `changed`, once the changes are written. */
void match_changes(struct night_findings *findings, const struct side *report);

/* --- comparison.c --- */

struct night_comparison {
    const struct night_folder *folder;
    struct diff diff; /* only its new side is read if `is_first` or `is_other_command` */
    struct night_findings findings[SIDES];
    bool is_first;
    bool is_other_command;
    bool has_additions; /* new files or digests join the baseline */
    uint64_t change_count;
};

/* Writes NIGHT_CHANGES. Call comparison_close() whatever it returns. */
bool comparison_run(struct night_comparison *comparison, const struct night_folder *folder,
                    struct job *job, double slower, struct error *error);

/* Whether one of tonight's findings must be told: neither the baseline nor a row has it. */
bool is_new_finding(const struct night_comparison *comparison, const struct finding *finding);

/* Fills the figures from FIGURE_FILES to FIGURE_CHANGES. */
void comparison_count(const struct night_comparison *comparison, struct history_row *row);

void comparison_close(struct night_comparison *comparison);

/* --- news.c and spelling.c --- */

/* Appends nothing if there is nothing to tell. The page shows `summary` too. */
bool add_news(struct buffer *summary, struct buffer *details, struct night_comparison *comparison,
              struct error *error);

/* Appends a line if any file has one name in the old report and another in the new. */
void add_respelled_names(struct buffer *out, const struct night_comparison *comparison);

/* --- baseline.c --- */

/* Makes the latest night the baseline, with all that fails in it. */
bool adopt_latest(const struct night_folder *folder, struct error *error);

/* Adds to the baseline what needs no accepting. */
bool update_baseline(struct night_comparison *comparison, struct error *error);

#endif
