/*
 * The jury of an external problem: its stored answers, and its own programs.
 *
 * Those work in the folder of their launcher, on copies of the test's files, so that they can harm
 * neither the package nor each other. Whatever goes wrong with one is a jury-error.
 */
#ifndef CONTEST_JURY_EXTERNAL_H
#define CONTEST_JURY_EXTERNAL_H

#include "contest/jury/jury.h"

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

/* Appends what the generator prints for this seed. If it fails, that is a jury-error. */
bool external_generate(const struct jury *jury, uint32_t seed, struct launcher *launcher,
                       struct buffer *input, struct outcome *outcome, struct error *error);

/* It covers the bytes of the input and the answer. Users store it, so it must never change. */
bool external_digest(const struct jury_test *test, uint64_t *digest, struct error *error);

#endif
