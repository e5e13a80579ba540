/* Asks every member of a panel about one input, before anything is held against a program. */
#ifndef CONTEST_SEARCH_POLL_H
#define CONTEST_SEARCH_POLL_H

#include "contest/search/panel.h"

#define MAY_ALLOW_TOO_MUCH ". Either a solution is wrong, or the validators allow too much"

struct dissent {
    const struct program *member;
    struct outcome outcome;
};

struct poll {
    bool has_majority; /* more than half agree on `answer`; so it is with no members */
    struct spool answer;
    struct buffer dissents;
    struct buffer finding; /* one line; empty if all agree */
};

/* Runs every member on a legal input. Call poll_free() whatever it returns. */
bool panel_poll(const struct panel *panel, const struct jury_test *test, struct launcher *launcher,
                struct poll *poll, struct error *error);
void poll_free(struct poll *poll);

#endif
