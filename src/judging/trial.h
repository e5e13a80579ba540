/* One start of a solution on one input, and the verdict on it. */
#ifndef JUDGING_TRIAL_H
#define JUDGING_TRIAL_H

#include "jury/referee.h"
#include "programs/program.h"

struct solution {
    struct start start;    /* all but the input */
    bool is_read_strictly; /* as a contest judge reads, to which a BOM is a wrong answer */
};

struct trial {
    const struct solution *solution;
    struct launcher *launcher;
    const atomic_bool *cancel;
    struct solved_cases cases;
    const struct spool *text; /* the input; NULL to write it from `cases` */
    /* If this is set, `cases` holds only their number, and they are read from `text` with it. */
    const struct format_choice *raw_format;

    struct usage usage;
    const char
        *mark; /* names a BOM or a Ctrl-Z in the output, which a contest judge would reject */
};

bool trial_start(struct trial *trial, struct error *error);

/* Judges the start that was just made. */
bool trial_judge(struct trial *trial, const struct referee *referee, struct error *error);

/* Does both, and adds the verdict to `outcome`. */
bool trial_run(struct trial *trial, struct outcome *outcome, struct error *error);

/* Counts the cases of a raw input. False with a fault if it is no input. */
bool count_raw_cases(const struct spool *text, const struct format_choice *format, size_t *count,
                     struct error *error);

#endif
