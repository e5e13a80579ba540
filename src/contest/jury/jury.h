/*
 * A jury says whether an input is legal, and whether an output is right. That of a built-in problem
 * knows the answers. That of an external one has stored answers and programs: a checker, validators
 * and perhaps an interactor. A built-in package has both, and they must agree.
 */
#ifndef CONTEST_JURY_JURY_H
#define CONTEST_JURY_JURY_H

#include "bulk/cases/answers.h"
#include "contest/jury/protocol.h"
#include "contest/package/package.h"
#include "contest/programs/program.h"

#define EXTERNAL_PROBLEM "external" /* for -p, and the column `problem` */

/* One input for one start. */
struct jury_test {
    struct content input;
    const struct content *answer;        /* the stored one, or NULL */
    const struct package_test *settings; /* its arguments and files, or NULL */

    /* For a built-in problem. With `raw_format` the cases are read from `input`, and `cases` has
     * only their number. */
    struct solved_cases cases;
    const struct format_choice *raw_format;
};

/* One output before the jury. */
struct check {
    const struct jury_test *test;
    struct content output;
    struct launcher *launcher; /* for the jury's programs */
    struct verdict_log log;    /* its outcome gets the verdict */
    bool is_strict;           /* a BOM or a Ctrl-Z is a wrong answer, as it is to a contest judge */
    unsigned pass;            /* from 0 */
    struct buffer *feedback;  /* gets what the checker wrote, unless it is NULL */
    struct spool *next_input; /* of a multi-pass problem; may be NULL for any other */

    /* The jury sets these. */
    const char *mark; /* names a BOM or a Ctrl-Z in an output that is otherwise right */
    bool has_next_pass;
    uint64_t cpu_ns; /* of its slowest program */
};

/* What the command line says. It replaces what a package does, but `validator` adds to it. */
struct jury_options {
    double seconds; /* these three are 0 unless they are set */
    uint64_t memory_mib;
    uint64_t output_mib;
    struct named_files files;
    enum protocol_id protocol;
    const struct sources *checker; /* these four may be NULL */
    const struct sources *validator;
    const struct sources *generator;
    const struct sources *reference;
    struct span checker_arguments; /* a list; its data is NULL unless they are set */
};

struct jury_program {
    struct program program;
    const struct protocol *protocol;
    const char *role; /* for messages: "checker" */
};

struct jury_programs {
    struct jury_program *items;
    size_t count;
};

enum jury_kind { JURY_BUILT_IN, JURY_EXTERNAL, JURY_BOTH };

struct jury {
    enum jury_kind kind;
    const struct package *package; /* or NULL */
    const struct jury_options *options;

    struct limits limits;  /* of a solution */
    bool lacks_time_limit; /* nothing states one, so `judge` derives it */
    bool has_derived_limit;
    struct named_files files;

    struct limits own_limits; /* of its programs */
    unsigned most_passes;
    struct jury_programs checkers;    /* all must accept; with none, tokens are compared */
    struct jury_programs interactors; /* at most one */
    struct jury_programs validators;
    struct jury_programs generators; /* these two come from options, so there is at most one */
    struct jury_programs references;
};

/* It builds nothing yet. Call jury_close() whatever it returns. */
void jury_open(struct jury *jury, enum jury_kind kind, const struct package *package,
               const struct jury_options *options);
void jury_close(struct jury *jury);

/* Appends a pointer to each program, for programs_build(). */
void jury_list_programs(const struct jury_programs *programs, struct buffer *list);

/* The first of them that cannot be started, or NULL. */
const struct jury_program *jury_unbuilt(const struct jury_programs *programs);

/* The same among those that judge an output. */
const struct jury_program *jury_unbuilt_judge(const struct jury *jury);

/* The limits of a solution, for a package that may be NULL. */
struct limits limits_for(const struct package *package, const struct jury_options *options);

/* The limits of a generator, and of the reference of --reference. */
struct limits jury_maker_limits(const struct jury *jury);

/* Sets the CPU time, and the wall time that goes with it. */
void limits_set_time(struct limits *limits, double seconds);

/* Whether a test without a stored answer cannot be judged. */
bool jury_needs_answers(const struct jury *jury);

/* A file of the test that cannot be read is a fault. */
bool jury_check(const struct jury *jury, struct check *check, struct error *error);

#endif
