/*
 * What an external problem says of a new input: its validators, whether it is legal, and its
 * reference, what the answer is. The members of the panel are the reference and any other accepted
 * solutions, which are asked before anything is held against a program.
 */
#ifndef CONTEST_SEARCH_PANEL_H
#define CONTEST_SEARCH_PANEL_H

#include <pthread.h>

#include "contest/judging/contest.h"
#include "support/base/key_set.h"

struct panel {
    struct judged_problem *problem;
    struct toolchain toolchain; /* goes on without an accepted solution whose tool is missing */
    struct program *accepted;   /* the package's, unless the contest has them already */
    size_t accepted_count;
    struct buffer members;     /* of pointers to programs; the first is the reference */
    bool has_own_solutions;    /* the problem's solutions are all those of its package */
    bool are_all_vetted;       /* each member has passed every stored test */
    struct buffer tests;       /* of pointers to the parts that can be run, from the smallest up */
    struct buffer *notes;      /* gets a line for each accepted solution that is left out */
    bool needs_stored_answers; /* an interactor or a checker of several passes reads them */

    /* Validators are slow, and the search for each solution draws the same inputs. */
    pthread_mutex_t lock;
    struct key_set known; /* one more than the place in `memos` */
    struct buffer memos;
};

#define PANEL_OF(judged) ((struct panel){.problem = (judged), .lock = PTHREAD_MUTEX_INITIALIZER})

/* Builds the validators, the generator and the reference, and the accepted solutions unless the
 * problem has its own. */
bool panel_build(struct panel *panel, struct contest *contest, bool has_own_solutions,
                 struct loop_progress *progress, struct error *error);

/* Chooses the members, once the problem's solutions have been run, if they are to be. The
 * reference must pass every stored test, and the others the smallest. One that fails is named in
 * the notes, and left out. */
bool panel_seat(struct panel *panel, struct error *error);

/* Holds the others to every stored test too. That is slow, and matters only once they disagree. */
bool panel_vet_all(struct panel *panel, struct error *error);

/* For a member that has proved wrong. No search may be running. */
void panel_unseat(struct panel *panel, const struct program *member);

void panel_free(struct panel *panel);

/* NULL if there is none. */
const struct program *panel_reference(const struct panel *panel);

/* Why no input may be edited, or NULL. */
const char *why_no_edits(const struct panel *panel);

/* Sets the verdict to bad-input if a validator rejects it, to jury-error if one gives no verdict,
 * and to the reference's own if that fails, or if the checker rejects its output. Otherwise it
 * fills `answer`. Threads may call it. */
bool panel_prepare(struct panel *panel, const struct jury_test *test, struct launcher *launcher,
                   struct outcome *outcome, struct spool *answer, struct error *error);

static inline size_t member_count(const struct panel *panel) {
    return BUFFER_COUNT(&panel->members, const struct program *);
}

static inline const struct program **members_of(const struct panel *panel) {
    return BUFFER_ITEMS(&panel->members, const struct program *);
}

static inline size_t stored_count(const struct panel *panel) {
    return BUFFER_COUNT(&panel->tests, const struct test_part *);
}

static inline const struct test_part *stored_at(const struct panel *panel, size_t index) {
    return BUFFER_ITEMS(&panel->tests, const struct test_part *)[index];
}

/* Judges an output that a member has given. */
bool check_members_output(const struct jury *jury, const struct jury_test *test,
                          struct content output, struct launcher *launcher, struct outcome *outcome,
                          struct error *error);

/* With `answer`, the output goes there and is not judged. */
bool run_member(const struct panel *panel, const struct program *member,
                const struct jury_test *test, struct launcher *launcher, struct outcome *outcome,
                struct spool *answer, struct error *error);

#endif
