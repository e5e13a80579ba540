/* The fast paths of sudoku_parse() and sudoku_validate(). Each takes the cases that come next for
 * as long as it is sure of them, and returns their number. None ever faults. */
#ifndef BULK_PROBLEMS_META_SUDOKU_PARSE_CLEAN_H
#define BULK_PROBLEMS_META_SUDOKU_PARSE_CLEAN_H

#include "bulk/problems/meta_sudoku/count.h"
#include "support/text/scanner.h"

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

#endif
