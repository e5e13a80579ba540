/* The members of this problem's table; problem.h describes them. */
#ifndef BULK_PROBLEMS_META_SUDOKU_META_SUDOKU_H
#define BULK_PROBLEMS_META_SUDOKU_META_SUDOKU_H

#include <stdint.h>
#include <string.h>

#include "bulk/problems/meta_sudoku/board_text.h"
#include "bulk/problems/meta_sudoku/count.h"
#include "bulk/problems/problem.h"
#include "support/text/scanner.h"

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

/* --- parse_clean.c --- */

/* The fast paths of sudoku_parse() and sudoku_validate(). Each takes the cases that come next for
 * as long as it is sure of them, and returns their number. None ever faults. */

/* For the statement's layout. Like the scanner, it starts and stops just before a line feed. */
size_t sudoku_parse_clean(struct scanner *scanner, struct sudoku_case *cases, size_t capacity);

/* For the statement's exact form. It starts and stops at the start of a line. */
size_t sudoku_validate_clean(struct scanner *scanner, size_t most);

/* For a table's cell that is not empty: a legal k of one or two digits. */
static inline bool sudoku_scan_k_cell(struct span cell, uint16_t *k) {
    unsigned units = (uint8_t)cell.data[cell.size - 1] - (unsigned)'0';
    unsigned value = units + 10 * (unsigned)(cell.size > 1) * (uint8_t)(cell.data[0] - '0');
    *k = (uint16_t)value;
    return (cell.size <= 2) & (units <= 9) & (value <= LEGAL_K);
}

/* Where the scanner stood before a case. */
struct case_start {
    const char *text;
    uint64_t line;
    uint64_t window_end; /* while this stays the same, `text` is valid */
};

static inline struct case_start case_start_at(const struct scanner *scanner) {
    return (struct case_start){scanner->reader->next, scanner->line, scanner->reader->end_offset};
}

/* For cases with the same white space as the one that has just been read from `start`. */
size_t sudoku_parse_alike(struct scanner *scanner, const struct case_start *start, bool has_k,
                          struct sudoku_case *cases, size_t capacity);

/* --- Answers as text --- */

/* Every k and every answer as ready text, so that writing one takes no branch. */

struct numeral {
    char digits[3];
    uint8_t size;
};

/* From 0 to 999. */
const struct numeral *all_numerals(void);

/* Writes four bytes, keeps the digits and `after`, and returns their end. */
static inline char *put_numeral(const struct numeral *numeral, char after, char *out) {
    size_t size = numeral->size;
    memcpy(out, numeral, sizeof *numeral);
    out[size] = after;
    return out + size + 1;
}

#endif
