/*
 * Tonight's report and findings against the baseline's. A finding that only one of them has is a
 * change, unless a failing row stands for it.
 */
#ifndef COMMANDS_NIGHTLY_COMPARISON_H
#define COMMANDS_NIGHTLY_COMPARISON_H

#include "commands/diff/diff.h"
#include "commands/nightly/folder.h"
#include "commands/nightly/subjects.h"
#include "report/history.h"

struct night_comparison {
    const struct night_folder *folder;
    struct diff diff; /* only its new side is read if `is_first` or `is_other_command` */
    struct finding_list findings[SIDES];
    bool is_first;
    bool is_other_command;
    bool has_additions; /* new files or digests join the baseline */
    uint64_t change_count;

    struct subjects subjects;     /* of tonight's findings, */
    struct subjects old_subjects; /* and of the baseline's */
};

/* Writes NIGHT_CHANGES. Call comparison_close() whatever it returns. */
bool comparison_run(struct night_comparison *comparison, const struct night_folder *folder,
                    struct job *job, double slower, struct error *error);

/* Whether one of tonight's findings must be told: neither the baseline nor a row has it. */
bool is_new_finding(const struct night_comparison *comparison, size_t number);

/* Fills the figures from FIGURE_FILES to FIGURE_CHANGES. */
void comparison_count(const struct night_comparison *comparison, struct history_row *row);

void comparison_close(struct night_comparison *comparison);

#endif
