/* The members of this problem's table; problem.h describes them. */
#ifndef BULK_PROBLEMS_NDOKU_NDOKU_H
#define BULK_PROBLEMS_NDOKU_NDOKU_H

#include "bulk/problems/generator.h"
#include "bulk/problems/ndoku/grid.h"
#include "bulk/problems/problem.h"

bool ndoku_opens_like(const struct opening *opening);
bool ndoku_is_puzzle_cell(struct span cell);
bool ndoku_parse(struct parser *parser, void *cases, size_t capacity, size_t *count,
                 struct error *error);
bool ndoku_validate(struct scanner *scanner, uint64_t *count, struct error *error);
bool ndoku_read_cells(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                      struct error *error);

size_t ndoku_answer_tokens(const void *cases, size_t count);
size_t ndoku_count_right(const void *cases, size_t count, struct found *found);
struct mistake ndoku_explain(const void *one, struct found found, struct buffer *message);

extern const struct generator ndoku_generator;
extern const struct auditor ndoku_auditor;

/* --- contest.c: boxes of many kinds, for the profiles contest and varied --- */

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define PLAINEST_FIRST "123456789" LETTERS "0"

uint64_t ndoku_key(const void *one, enum likeness likeness);
size_t ndoku_make_test(uint64_t seed, uint64_t number, void *cases);
size_t ndoku_make_large(struct random *random, void *cases);
void ndoku_make_varied(const struct recipe *recipe, struct position position, void *one);

#endif
