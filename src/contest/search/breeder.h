/*
 * Draws new inputs as edits of legal ones. It learns which edits of which fields the validators
 * accept, and what each field may hold. An input that gave a new answer is edited further.
 */
#ifndef CONTEST_SEARCH_BREEDER_H
#define CONTEST_SEARCH_BREEDER_H

#include "contest/search/moves.h"
#include "support/base/key_set.h"

enum { MOST_STEPS = 12 };

struct move_record {
    uint32_t tries;
    uint32_t gain;
};

/* How an input came about. */
struct pedigree {
    size_t count;
    struct {
        uint8_t move;
        uint8_t field;
    } steps[MOST_STEPS];
};

/* A zeroed one is ready. */
struct breeder {
    struct names parents; /* the tests, and then their offspring */
    size_t test_count;
    struct key_set inputs;  /* the hashes of all that it has seen */
    struct key_set answers; /* how often each has come */
    struct field_lore fields[FIELDS];
    struct move_record records[FIELDS][MOVES];
};

/* The tests come first, from the smallest up. */
void breeder_add_test(struct breeder *breeder, struct span text);

/* Threads may draw together. It needs a test. `out` stays empty if nothing new came of it. */
void breeder_draw(const struct breeder *breeder, struct random random, struct buffer *out,
                  struct pedigree *pedigree);

bool breeder_has_seen(const struct breeder *breeder, struct span input);

/* `answer` is a hash of the answer to a legal input. */
void breeder_learn(struct breeder *breeder, struct span input, const struct pedigree *pedigree,
                   bool is_legal, uint64_t answer);

void breeder_free(struct breeder *breeder);

#endif
