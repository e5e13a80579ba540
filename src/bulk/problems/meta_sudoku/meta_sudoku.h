/* The members of this problem's table; problem.h describes them. */
#ifndef BULK_PROBLEMS_META_SUDOKU_META_SUDOKU_H
#define BULK_PROBLEMS_META_SUDOKU_META_SUDOKU_H

#include "bulk/problems/meta_sudoku/board_text.h"
#include "bulk/problems/meta_sudoku/count.h"
#include "bulk/problems/problem.h"

bool sudoku_opens_like(const struct opening *opening);
bool sudoku_opens_like_bare_grids(const struct opening *opening);
bool sudoku_is_puzzle_cell(struct span cell);
bool sudoku_parse(struct parser *parser, void *cases, size_t capacity, size_t *count,
                  struct error *error);
bool sudoku_validate(struct scanner *scanner, uint64_t *count, struct error *error);
bool sudoku_read_cells(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                       struct error *error);

char *sudoku_write_answers(const void *cases, size_t count, char *out);
size_t sudoku_count_right(const void *cases, size_t count, struct found *found);
struct mistake sudoku_explain(const void *one, struct found found, struct buffer *message);

extern const struct generator sudoku_generator;
extern const struct auditor sudoku_auditor;

#endif
