/*
 * An external problem has no solver of ours, so its accepted solutions say what is right. The first
 * of them, the reference, answers each new input. All of them are asked before a failure is held
 * against a program.
 */
#ifndef CONTEST_SEARCH_ACCEPTED_H
#define CONTEST_SEARCH_ACCEPTED_H

#include "contest/search/new_tests.h"

#define MAY_ALLOW_TOO_MUCH ". Either a solution is wrong, or the validators allow too much"

struct accepted {
    struct contest *contest;
    const struct judged_problem *problem;
    bool has_own_solutions;    /* the problem's solutions are all those of its package */
    struct contest of_package; /* otherwise, this holds the package's accepted solutions */
    bool is_hurried;           /* the caller tests the reference, and no slow solution is tested */

    struct buffer programs;    /* of pointers to those that are trusted; the reference is first */
    struct buffer tests;       /* of struct test_part: those that can be run, smallest first */
    bool have_passed_all;      /* each of the programs has passed each of the tests */
    bool has_new_reference;    /* the first is no longer trusted */
    bool needs_stored_answers; /* an interactor or a checker of several passes reads them */
    bool lacks_tool;           /* a validator or one of them cannot be run, for a missing tool */
    struct buffer tested;      /* of pointers: those that accepted_test() has had */
    struct buffer open_disagreement; /* its line, while they are held to the tests because of it */
    struct buffer *left_out;         /* gets a line for each that fails a stored test */
};

DEFINE_LIST(stored, accepted, tests, test_part)

static inline size_t accepted_count(const struct accepted *accepted) {
    return BUFFER_COUNT(&accepted->programs, const struct program *);
}

/* NULL past the last, so also for the reference if there is none. */
static inline const struct program *accepted_at(const struct accepted *accepted, size_t index) {
    const struct program **programs = BUFFER_ITEMS(&accepted->programs, const struct program *);
    return index < accepted_count(accepted) ? programs[index] : NULL;
}

/* --- accepted.c: which solutions are trusted --- */

/* Builds the validators, the generator, the reference and the accepted solutions. Call
 * accepted_free() whatever it returns. */
bool accepted_build(struct accepted *accepted, struct contest *contest,
                    const struct judged_problem *problem, bool has_own_solutions,
                    struct loop_progress *progress, struct error *error);

/* Fails unless the validators, the generator and the reference could be built. */
bool check_input_makers(const struct contest *contest, const struct jury *jury,
                        struct error *error);

/* Fails if the options name such a program, and the contest has several problems. */
bool check_one_problem(const struct contest *contest, struct error *error);

/* Call it once the problem's solutions have been run, if they are to be. A package's reference must
 * pass every stored test, and its other solutions the smallest. One that fails is named in
 * `left_out`. The program of --reference must only give no wrong answer on the very smallest. */
bool accepted_choose(struct accepted *accepted, struct buffer *left_out, struct error *error);

/* Replaces the contents of `out` with the input of a stored test. */
bool load_stored(const struct accepted *accepted, size_t number, unsigned worker,
                 struct buffer *out, struct error *error);

/* Holds one to every stored test, and leaves it out if it fails. Otherwise `passes` gets a struct
 * pass for each test. */
struct pass {
    uint64_t cpu_ns;
    double points; /* of the checker */
};
bool accepted_test(struct accepted *accepted, const struct program *program, struct buffer *passes,
                   struct error *error);

/* Holds the others to every stored test too. That is slow, and matters only once they disagree. In
 * a hurry, only those that have failed by that answer are tested. */
struct agreement;
bool accepted_test_doubted(struct accepted *accepted, const struct agreement *agreement,
                           struct error *error);

/* Makes one that has not failed by that answer the reference, if the reference has. */
void accepted_follow_majority(struct accepted *accepted, const struct agreement *agreement);

/* Stops trusting one. No round may be running. */
void accepted_remove(struct accepted *accepted, const struct program *program);

/* Why no input may be edited, or NULL. */
const char *why_no_edits(const struct accepted *accepted);

/* It also takes a zeroed one. */
void accepted_free(struct accepted *accepted);

/* --- answers.c: what they say of a new input --- */

/* The message about a missing tool says "it", so this puts the program's name before that. */
void name_if_unjudged(const struct program *program, struct outcome *outcome);

/* Has the reference fill `answer`, within `most_ns` unless that is 0. The verdict is its own, or
 * jury-error or not-judged if a program gives none. Threads may call it together. */
bool accepted_answer(const struct accepted *accepted, const struct jury_test *test, unsigned worker,
                     uint64_t most_ns, struct outcome *outcome, struct spool *answer,
                     struct error *error);

struct failed_solution {
    const struct program *program;
    struct outcome outcome;
};

struct agreement {
    bool has_majority; /* more than half agree on `answer`, or there is no accepted solution */
    struct spool answer;
    struct buffer failed;  /* of struct failed_solution: those that fail by that answer */
    struct buffer trouble; /* one line on who disagrees, or on why there is no verdict; or empty */
    bool lacks_tool;       /* that is the reason */
};

DEFINE_LIST(failed, agreement, failed, failed_solution)

bool has_failed(const struct agreement *agreement, const struct program *program);

/* Runs all of them on a legal input. Call agreement_free() whatever it returns. */
bool accepted_compare(struct accepted *accepted, const struct jury_test *test,
                      struct agreement *agreement, struct error *error);
void agreement_free(struct agreement *agreement);

#endif
