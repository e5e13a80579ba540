#include "contest/search/poll.h"

#include "support/text/escape.h"

static void add_name(struct buffer *out, const struct program *member) {
    add_escaped(out, span_of(member->sources->name), ESCAPE_CONTROLS);
}

struct ballot {
    struct spool output;
    struct outcome ending;
    struct outcome verdict; /* by the answer that was last proposed */
};

/* Sets each verdict by the output of the member `proposer`, and counts those that pass. */
static bool count_votes(const struct panel *panel, struct jury_test test, struct launcher *launcher,
                        struct ballot *ballots, size_t proposer, size_t *votes,
                        struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    struct content answer = content_of(&ballots[proposer].output);
    bool ok = true;
    test.answer = answer;
    test.has_answer = true;
    *votes = 0;
    for (struct ballot *ballot = ballots; ok && ballot < ballots + member_count(panel); ballot++) {
        ballot->verdict = ballot->ending;
        if (ballot->ending.verdict == VERDICT_OK && jury_needs_answers(jury))
            ok = check_members_output(jury, &test, content_of(&ballot->output), launcher,
                                      &ballot->verdict, error);
        *votes += ballot->verdict.verdict == VERDICT_OK;
    }
    return ok;
}

static void describe_dissent(const struct panel *panel, const struct ballot *ballots, size_t votes,
                             struct poll *poll) {
    struct buffer *out = &poll->finding;
    bool is_named = panel_reference(panel)->is_of_jury;
    bool is_alone = member_count(panel) == 1;
    buffer_printf(out, "the %s on a new input: ",
                  is_alone   ? is_named ? "reference fails" : "accepted solution fails"
                  : is_named ? "reference and the accepted solutions disagree"
                             : "accepted solutions disagree");
    for (size_t i = 0, named = 0; i < member_count(panel); i++)
        if (ballots[i].verdict.verdict == VERDICT_OK) {
            add_name(out, members_of(panel)[i]);
            buffer_puts(out, ++named < votes ? ", " : votes > 1 ? " agree; " : " has one answer; ");
        }
    for (size_t i = 0; i < member_count(panel); i++) {
        const struct outcome *outcome = &ballots[i].verdict;
        if (outcome->verdict == VERDICT_OK)
            continue;
        buffer_puts(out, poll->dissents.size > 0 ? "; " : "");
        add_name(out, members_of(panel)[i]);
        buffer_printf(out, " gets %s (%s)", verdict_name(outcome->verdict), outcome->message);
        buffer_append(&poll->dissents,
                      &(struct dissent){.member = members_of(panel)[i], .outcome = *outcome},
                      sizeof(struct dissent));
    }
    if (!is_named || !is_alone)
        buffer_puts(out, MAY_ALLOW_TOO_MUCH);
}

bool panel_poll(const struct panel *panel, const struct jury_test *test, struct launcher *launcher,
                struct poll *poll, struct error *error) {
    size_t count = member_count(panel);
    bool has_outputs = jury_needs_answers(&panel->problem->jury);
    struct ballot *ballots = allocate(count + 1, sizeof *ballots);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = run_member(panel, members_of(panel)[i], test, launcher, &ballots[i].ending,
                        has_outputs ? &ballots[i].output : NULL, error);
    size_t best = 0;
    size_t most_votes = 0;
    size_t votes = 0;
    for (size_t i = 0; ok && i < count && 2 * most_votes <= count; i++) {
        if (ballots[i].ending.verdict != VERDICT_OK)
            continue;
        ok = count_votes(panel, *test, launcher, ballots, i, &votes, error);
        best = votes > most_votes ? i : best;
        most_votes = larger(votes, most_votes);
    }
    poll->has_majority = count == 0 || 2 * most_votes > count;
    ok = ok &&
         (poll->has_majority || count_votes(panel, *test, launcher, ballots, best, &votes, error));
    const struct outcome *jury_error = NULL;
    for (size_t i = 0; ok && i < count; i++) {
        const struct ballot *ballot = &ballots[i];
        jury_error = ballot->verdict.verdict == VERDICT_JURY_ERROR ? &ballot->verdict : jury_error;
    }
    poll->has_majority &= !jury_error;
    if (jury_error)
        buffer_puts(&poll->finding, jury_error->message);
    else if (ok && votes < count)
        describe_dissent(panel, ballots, votes, poll);
    if (ok) {
        poll->answer = ballots[best].output;
        ballots[best].output = (struct spool){0};
    }
    for (size_t i = 0; ballots && i < count; i++)
        spool_free(&ballots[i].output);
    free(ballots);
    return ok;
}

void poll_free(struct poll *poll) {
    spool_free(&poll->answer);
    buffer_free(&poll->dissents);
    buffer_free(&poll->finding);
    poll->has_majority = false;
}
