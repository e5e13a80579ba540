/*
 * A jury says whether an input is legal, and whether an output is right.
 *
 * It has two implementations. That of an external problem relies on stored answers and on programs:
 * a checker, validators and perhaps an interactor. That of a built-in problem works out the answers
 * itself, and holds those programs against them. Only whoever opens a jury knows which it is.
 */
#ifndef CONTEST_JURY_JURY_H
#define CONTEST_JURY_JURY_H

#include "contest/programs/kept.h"
#include "support/text/escape.h"

/* --- protocol.c --- */

/*
 * How contest systems call a checker and a validator. We follow these when we act as one, and
 * when we start a package's own.
 */

/* In the order of the choices of --protocol. */
enum protocol_id { PROTOCOL_TESTLIB, PROTOCOL_ICPC, PROTOCOL_CMS, PROTOCOLS };

enum ruling { RULING_ACCEPTED, RULING_WRONG, RULING_MALFORMED, RULING_JURY_ERROR, RULINGS };

enum { FROM_STDIN = -1 };

struct protocol {
    const char *name;
    const char *usage;
    int output_at; /* among a checker's operands, of which the input is always the first */
    int answer_at;
    int statuses[RULINGS];
    int rejected_input; /* a validator's status */
    const char *prefixes[RULINGS];
};

extern const struct protocol protocols[PROTOCOLS];

/* --- jury.c --- */

#define EXTERNAL_PROBLEM "external" /* for -p, and the column `problem` */

/* One input for one start. */
struct jury_test {
    struct content input;
    struct content answer; /* the stored one */
    bool has_answer;
    const struct package_test *settings; /* its arguments and files, or NULL */
    const char *problem;                 /* for the column of that name */
    uint64_t first_case;                 /* its number in the file that the input was cut from */
    uint64_t case_count;                 /* 1 for a jury that cannot tell cases apart */
    const void *raw_format;              /* with --raw: tells the jury how to read the input */
};

/* Its files as they are stored. An answer that cannot be read is none. */
struct jury_test jury_test_of(const struct package_test *test);

/* Its input and its answer: see make_if_promised(). */
bool make_promised_test(const struct jury_test *test, struct launcher *launcher,
                        struct error *error);

/* Where the rows of --failures go, one for each wrong case. */
struct case_rows {
    struct buffer *out; /* NULL for none */
    struct span file;
    const char *row_end;
};

/* The score that a checker or an interactor gives an output which it accepts. */
struct award {
    char source[24]; /* for messages: "score.txt"; empty if it gives none */
    double value;
    bool is_share; /* of the test's points, from 0 to 1 */
    bool is_file;  /* a package may forbid those */
};

/* One output that the jury is asked about. */
struct check {
    const struct jury_test *test;
    struct content output;
    struct launcher *launcher; /* for the jury's programs */
    struct outcome *outcome;   /* gets the verdict */

    /* These may be zero. */
    struct case_rows rows;
    struct buffer *feedback;  /* gets the checker's judgemessage.txt */
    unsigned pass;            /* of a multi-pass problem, from 0 */
    struct spool *next_input; /* gets the input of the next pass */
    struct spool *answer;     /* gets what a testlib interactor writes, which is then not checked */
    unsigned kept_verdicts;   /* a set: those that are as expected, and so may be kept and reused */

    /* The jury sets these. */
    bool has_next_pass;
    struct award award;
    uint64_t cpu_ns; /* of its slowest program */
};

/* The true answers and an output, from the place where they differ. */
struct difference {
    struct phrase expected;
    struct phrase found;
};

struct jury;

/* A file of the test that cannot be read is a fault. */
typedef bool jury_question(const struct jury *jury, struct check *check, struct error *error);

struct jury_methods {
    jury_question *check;

    /* Gives an illegal input the verdict bad-input. It uses no output. */
    jury_question *validate;
    const char *input_advice; /* what to do about that verdict */

    /* These two need the true answers, and are NULL in a jury that does not know them. The first is
     * like `check`, but asks no program. The second follows any verdict but ok. */
    jury_question *check_truth;
    bool (*find_difference)(const struct check *check, struct difference *difference,
                            struct error *error);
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
    struct span checker_arguments;   /* a list; its data is NULL unless they are set */
    struct span generator_arguments; /* a list, with SEED_WORD for the seed */
};

#define SEED_WORD "{seed}"

struct jury_program {
    struct program program;
    const struct protocol *protocol;
    const char *role; /* for messages: "checker" */
};

struct jury_programs {
    struct jury_program *items;
    size_t count;
};

struct jury {
    const struct jury_methods *methods;
    const void *context;           /* of the methods */
    const struct package *package; /* or NULL */
    const struct jury_options *options;

    struct limits limits;  /* of a solution */
    bool lacks_time_limit; /* nothing states one, so `judge` and `verify` derive it */
    bool has_derived_limit;
    struct named_files files;

    struct limits own_limits;       /* of its checkers and interactors */
    struct limits preparing_limits; /* of validators and generators, which no package limits */
    unsigned most_passes;
    struct jury_programs checkers;    /* all must accept; with none, tokens are compared */
    struct jury_programs interactors; /* at most one */
    struct jury_programs graders;     /* the same */
    struct jury_programs validators;
    struct jury_programs answer_validators;
    struct jury_programs
        generators; /* a search has at most one of each of these two, from an option */
    struct jury_programs references;
};

/* An external jury with the limits of `package`, and the programs that the options name. With
 * `has_package_programs`, it has those of the package too. Nothing is built yet. */
struct jury jury_of(const struct package *package, bool has_package_programs,
                    const struct jury_options *options);
void jury_free(struct jury *jury);

/* Adds those of its package, which only its recipes need. */
void jury_add_generators(struct jury *jury);

static inline bool jury_check(const struct jury *jury, struct check *check, struct error *error) {
    return jury->methods->check(jury, check, error);
}

static inline bool jury_validate(const struct jury *jury, struct check *check,
                                 struct error *error) {
    return jury->methods->validate(jury, check, error);
}

/* Whether it works out the answers itself, as that of a built-in problem does. */
static inline bool jury_knows_answers(const struct jury *jury) {
    return jury->methods->check_truth != NULL;
}

/* Whether a test needs an answer file. It does not if the jury knows the answers, or interacts. */
bool jury_needs_answers(const struct jury *jury);

/* The first of them that cannot be started, or NULL. */
const struct jury_program *first_unbuilt(const struct jury_programs *programs);

/* The same among those that judge an output. */
const struct jury_program *jury_unbuilt_judge(const struct jury *jury);

/* The verdict for all that needs a program which cannot be started. */
struct outcome outcome_without(const struct jury_program *unbuilt);

/* The arguments for its checkers and its interactor: a list. */
struct span checker_arguments(const struct jury *jury, const struct jury_test *test);

/* Adds all but the output that a verdict of its checkers or its interactor depends on. */
void key_add_judging(struct start_key *key, const struct jury *jury, const struct jury_test *test);
void key_add_programs(struct start_key *key, const struct jury_programs *programs);

/* The limits of a solution, for a package that may be NULL. */
struct limits limits_for(const struct package *package, const struct jury_options *options);

/* The limits of a generator, and of the program of --reference. */
struct limits input_maker_limits(const struct jury *jury);

/* Sets the CPU time, and the wall time that goes with it. */
void limits_set_time(struct limits *limits, double seconds);

/* --- awards.c --- */

/* What a test earns with this outcome and award. `test` may be NULL. A score that is missing, out
 * of range or not allowed makes the outcome a jury-error, and part of the points goes in its
 * message. It is apart from the check, since groups that share a test may value it differently. */
double weigh_award(const struct jury *jury, const struct package_test *test, struct award award,
                   struct outcome *outcome);

/* --- external.c --- */

/* The programs of an external jury work in the folder of their launcher, on copies of the test's
 * files, so that they can harm neither the package nor each other. Whatever goes wrong with one is
 * a jury-error. */

#define NO_STORED_ANSWER "found no answer for this input"

extern const struct jury_methods external_jury;

/* "the checker check.cpp", for a message. */
struct title {
    char text[256];
};
struct title title_of(const struct jury_program *program);

/* Runs the solution against the interactor, on the partner of `launcher`. */
bool external_converse(const struct jury *jury, struct check *check, const struct start *solution,
                       struct launcher *launcher, struct conversation *conversation,
                       struct error *error);

/* Gives the jury's verdict on that conversation, whatever became of the solution. */
bool external_rule_on(const struct jury *jury, struct check *check,
                      const struct conversation *conversation, bool has_solution_ended_well,
                      struct error *error);

/* Gives the interactor a fixed output, as if a solution had written that without listening. */
jury_question external_tell_interactor;

/* Gives the output to the answer validators, which must be built. They reject it as a bad-input. */
jury_question external_validate_answer;

struct generation {
    const struct jury_program *generator;
    struct span arguments; /* a list */
    struct limits limits;
    struct content input; /* only a grader, which is started in the same way, has one */
};

/* Leaves what it prints in launcher_stream(), and what it writes in launcher_folder(). If it fails,
 * that is a jury-error. */
bool external_generate(const struct jury *jury, struct generation generation,
                       struct launcher *launcher, struct outcome *outcome, struct error *error);

/* It covers the bytes of the input and the answer. Users store it, so it must never change. */
bool external_digest(const struct jury_test *test, uint64_t *digest, struct error *error);

#endif
