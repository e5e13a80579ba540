/*
 * An external problem has no solver of ours, so its accepted solutions say what is right. The first
 * of them, the reference, answers each new input. All of them are asked before a failure is held
 * against a program.
 */
#ifndef CONTEST_SEARCH_ACCEPTED_H
#define CONTEST_SEARCH_ACCEPTED_H

#include <pthread.h>

#include "contest/search/new_tests.h"
#include "support/base/key_set.h"

#define MAY_ALLOW_TOO_MUCH ". Either a solution is wrong, or the validators allow too much"

struct accepted {
    struct contest *contest;
    const struct judged_problem *problem;
    bool has_own_solutions;    /* the problem's solutions are all those of its package */
    struct contest of_package; /* otherwise, this holds the package's accepted solutions */

    struct buffer programs;    /* of pointers to those that are trusted; the reference is first */
    struct buffer tests;       /* of struct test_part: those that can be run, smallest first */
    bool have_passed_all;      /* each of the programs has passed each of the tests */
    bool needs_stored_answers; /* an interactor or a checker of several passes reads them */
    bool lacks_tool;           /* a validator or one of them cannot be run, for a missing tool */
    struct buffer *left_out;   /* gets a line for each that fails a stored test */

    /* Validators are slow, and the searches for several solutions draw the same inputs. */
    pthread_mutex_t lock;
    struct key_set cached; /* for an input's digest, one more than its place in `cache` */
    struct buffer cache;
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

/* Call it once the problem's solutions have been run, if they are to be. A package's reference must
 * pass every stored test, and its other solutions the smallest. One that fails is named in
 * `left_out`. The program of --reference must only give no wrong answer on the very smallest. */
bool accepted_choose(struct accepted *accepted, struct buffer *left_out, struct error *error);

/* Holds the others to every stored test too. That is slow, and matters only once they disagree. */
bool accepted_test_all(struct accepted *accepted, struct error *error);

/* Stops trusting one. No round may be running. */
void accepted_remove(struct accepted *accepted, const struct program *program);

/* Why no input may be edited, or NULL. */
const char *why_no_edits(const struct accepted *accepted);

/* It also takes a zeroed one. */
void accepted_free(struct accepted *accepted);

/* --- answers.c: what they say of a new input --- */

/* The message about a missing tool says "it", so this puts the program's name before that. */
void name_if_unjudged(const struct program *program, struct outcome *outcome);

/* Validates the input, and has the reference fill `answer`. The verdict is bad-input if a validator
 * rejects it, jury-error or not-judged if a program gives no verdict, and otherwise the reference's
 * own. Threads may call it together. */
bool accepted_answer(struct accepted *accepted, const struct jury_test *test, unsigned worker,
                     struct outcome *outcome, struct spool *answer, struct error *error);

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

/* Runs all of them on a legal input. Call agreement_free() whatever it returns. */
bool accepted_compare(struct accepted *accepted, const struct jury_test *test,
                      struct agreement *agreement, struct error *error);
void agreement_free(struct agreement *agreement);

#endif
