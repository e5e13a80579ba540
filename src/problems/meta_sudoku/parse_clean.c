/* Takes cases in the commonest layouts straight from the window. It accepts or declines, no more.
 */
#include "problems/meta_sudoku/meta_sudoku.h"

enum { LONGEST_CASE = sizeof "\r\n16\r\n1234\r\n1234\r\n1234\r\n1234\r\n" };

/* Like the scanner, it starts and stops just before a line ending. `gap` is the size of that
 * ending, or 0 between rows that share a line. Each caller gets a copy with its constants folded
 * in. */
__attribute__((always_inline)) static inline size_t parse_layout(struct scanner *scanner,
                                                                 struct sudoku_case *cases,
                                                                 size_t capacity,
                                                                 const char *ending, size_t gap) {
    const struct pair_tables *tables = pair_tables();
    const size_t ending_size = strlen(ending);
    const size_t stride = SIDE + gap;
    const char *at = scanner->reader->next;
    const char *end = scanner->reader->end;
    if (end - at < LONGEST_CASE || memcmp(at, ending, ending_size) != 0)
        return 0;

    size_t count = 0;
    for (; count < capacity && end - at >= LONGEST_CASE; count++) {
        const char *digits = at + ending_size;
        /* Whether k has two digits is a toss-up, so nothing branches on it. */
        size_t has_tens = digits[1] != ending[0];
        unsigned units = (uint8_t)digits[has_tens] - (unsigned)'0';
        unsigned k = units + 10 * (unsigned)has_tens;
        const char *rows = digits + 1 + has_tens + ending_size;
        const char *after = rows + 3 * stride + SIDE;

        unsigned flaws = (unsigned)(units > 9) | (k > LEGAL_K) | (has_tens & (digits[0] != '1'));
        flaws |= memcmp(rows - ending_size, ending, ending_size) != 0;
        flaws |= memcmp(after, ending, ending_size) != 0;
#pragma GCC unroll 3
        for (size_t row = 0; row < SIDE - 1; row++)
            flaws |= memcmp(rows + row * stride + SIDE, ending, gap) != 0;
        if (!board_scan(tables, rows, stride, &cases[count].puzzle) || flaws)
            break;
        cases[count].k = (uint16_t)k;
        at = after;
    }
    if (count > 0) {
        scanner->reader->next = at;
        scanner->line += count * (gap > 0 ? 1 + SIDE : 2);
        scanner->line_offset = reader_offset(scanner->reader) - (gap > 0 ? SIDE : CELLS);
    }
    return count;
}

size_t sudoku_parse_clean(struct scanner *scanner, struct sudoku_case *cases, size_t capacity) {
    size_t count = parse_layout(scanner, cases, capacity, "\n", 1);
    if (count == 0)
        count = parse_layout(scanner, cases, capacity, "\r\n", 2);
    return count > 0 ? count : parse_layout(scanner, cases, capacity, "\n", 0);
}
