/* Boxes of many kinds, for the profiles contest and varied. */
#ifndef BULK_PROBLEMS_NDOKU_CONTEST_H
#define BULK_PROBLEMS_NDOKU_CONTEST_H

#include "bulk/problems/generator.h"

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define PLAINEST_FIRST "123456789" LETTERS "0"

uint64_t ndoku_key(const void *one, enum likeness likeness);
size_t ndoku_make_test(uint64_t seed, uint64_t number, void *cases);
size_t ndoku_make_large(struct random *random, void *cases);
void ndoku_make_varied(const struct recipe *recipe, struct position position, void *one);

#endif
