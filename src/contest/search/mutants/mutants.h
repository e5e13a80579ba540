/* A mutant is an accepted solution with one slip. */
#ifndef CONTEST_SEARCH_MUTANTS_MUTANTS_H
#define CONTEST_SEARCH_MUTANTS_MUTANTS_H

#include "contest/search/accepted.h"
#include "contest/search/mutants/slips.h"

enum mutant_state {
    MUTANT_UNTRIED,   /* the time has run out */
    MUTANT_DROPPED,   /* it does not build, or builds to the same program as its original */
    MUTANT_UNJUDGED,  /* the jury gives no verdict on its output */
    MUTANT_CAUGHT,    /* a stored test rejects it */
    MUTANT_UNDECIDED, /* it passes all that we tried, and may be right */
    MUTANT_SURVIVOR,  /* it passes the stored tests, and fails on a legal input */
    MUTANT_STATES,
};

/* One source file of an accepted solution, with its slips. */
struct mutated_file {
    const struct program *original;
    const struct stored_file *file;
    const char *name; /* from the package's root */
    struct source_code code;
    struct buffer slips;
    struct mutated_file *next;
};

struct mutant {
    const struct mutated_file *source;
    const struct slip *slip;
    uint64_t order;
    enum mutant_state state;
    uint64_t stop_ns; /* on a new input, it is taken to hang after this */

    struct outcome outcome; /* of a survivor, on `input`; or why it is unjudged */
    struct buffer input;

    /* These last only while it is undecided or a survivor. */
    struct spool text;
    struct stored_file *files;
    struct sources sources;
    struct program program;
};

/* A zeroed one is empty. */
struct mutants {
    struct buffer items; /* of pointers, in the order in which they are tried */
    struct mutated_file *files;
    struct arena memory;
};

static inline size_t mutant_count(const struct mutants *mutants) {
    return BUFFER_COUNT(&mutants->items, struct mutant *);
}

static inline struct mutant *mutant_at(const struct mutants *mutants, size_t index) {
    return BUFFER_ITEMS(&mutants->items, struct mutant *)[index];
}

/* Whether the file is the program's own source, in a language whose slips we know. */
bool is_mutable(const struct program *program, const struct stored_file *file);

/* Whether it has such a file; and whether `mutants` have been made of that. */
bool can_mutate(const struct program *program);
bool has_mutated(const struct mutants *mutants, const struct program *program);

struct mutation {
    const struct accepted *accepted;
    const struct program *original;
    const struct pass *passes; /* of that, by stored test */
    uint64_t seed;
    struct mutant_builder *builder;
    uint64_t deadline_ns; /* no mutant is begun after this */
    struct loop_progress *progress;
};

/* Adds the mutants of one solution, and tries them on the stored tests. */
bool try_mutants(struct mutants *mutants, const struct mutation *mutation, struct error *error);

/* By their files and places, for a report. */
void sort_mutants(struct mutants *mutants);

void mutants_free(struct mutants *mutants);

#endif
