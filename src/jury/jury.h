/* A jury says whether an output is right. That of a built-in problem knows the answers. */
#ifndef JURY_JURY_H
#define JURY_JURY_H

#include "jury/referee.h"
#include "programs/program.h"

/* One input for one start. */
struct jury_test {
    struct content input;

    /* With `raw_format` the cases are read from `input`, and `cases` has only their number. */
    struct solved_cases cases;
    const struct format_choice *raw_format;
};

/* One output before the jury. */
struct check {
    const struct jury_test *test;
    struct content output;
    struct referee referee; /* its outcome gets the verdict */
    bool is_strict;         /* a BOM or a Ctrl-Z is a wrong answer, as it is to a contest judge */
    const char *mark;       /* the jury names one here, if the output is otherwise right */
};

struct jury {
    struct limits limits; /* of a solution */
    struct named_files files;
    bool (*check)(struct check *check, struct error *error);
};

#endif
