/* Takes cases in the commonest layouts straight from the window. It accepts or declines, no more.
 */
#include "problems/meta_sudoku/board_text_avx2.h"
#include "problems/meta_sudoku/meta_sudoku.h"

enum { LONGEST_CASE = sizeof "\r\n16\r\n1234\r\n1234\r\n1234\r\n1234\r\n" };

struct text_layout {
    const char *ending;
    size_t gap; /* between rows: the size of the ending, or 0 if they share a line */
    bool (*scan)(const char *rows, struct board *board); /* NULL for the portable way */
};

static inline bool scan_rows(const struct pair_tables *tables, struct text_layout layout,
                             const char *rows, struct board *board) {
    size_t stride = SIDE + layout.gap;
    bool is_parted =
        memcmp(rows - strlen(layout.ending), layout.ending, strlen(layout.ending)) == 0;
#pragma GCC unroll 3
    for (size_t row = 0; row < SIDE - 1; row++)
        is_parted &= memcmp(rows + row * stride + SIDE, layout.ending, layout.gap) == 0;
    return is_parted && board_scan(tables, rows, stride, board);
}

/* Like the scanner, it starts and stops just before a line ending. Each caller gets a copy with its
 * layout folded in. */
ALWAYS_INLINE size_t parse_layout(struct scanner *scanner, struct sudoku_case *cases,
                                  size_t capacity, struct text_layout layout) {
    const struct pair_tables *tables = pair_tables();
    const size_t ending_size = strlen(layout.ending);
    const char *at = scanner->reader->next;
    size_t fitting = smaller(capacity, (size_t)(scanner->reader->end - at) / LONGEST_CASE);
    if (fitting == 0 || memcmp(at, layout.ending, ending_size) != 0)
        return 0;

    struct sudoku_case *one = cases;
    for (; one < cases + fitting; one++) {
        const char *digits = at + ending_size;
        /* Whether k has two digits is a toss-up, so nothing branches on it. */
        size_t has_tens = digits[1] != layout.ending[0];
        unsigned units = (uint8_t)digits[has_tens] - (unsigned)'0';
        unsigned k = units + 10 * (unsigned)has_tens * (uint8_t)(digits[0] - '0');
        const char *rows = digits + 1 + has_tens + ending_size;
        const char *after = rows + 3 * (SIDE + layout.gap) + SIDE;
        if (units > 9 || k > LEGAL_K || memcmp(after, layout.ending, ending_size) != 0 ||
            !(layout.scan ? layout.scan(rows, &one->puzzle)
                          : scan_rows(tables, layout, rows, &one->puzzle)))
            break;
        one->k = (uint16_t)k;
        at = after;
    }
    size_t count = (size_t)(one - cases);
    if (count > 0) {
        scanner->reader->next = at;
        scanner->line += count * (layout.gap > 0 ? 1 + SIDE : 2);
        scanner->line_offset = reader_offset(scanner->reader) - (layout.gap > 0 ? SIDE : CELLS);
    }
    return count;
}

#ifdef HAVE_AVX2_KERNEL
AVX2 static size_t parse_with_avx2(struct scanner *scanner, struct sudoku_case *cases,
                                   size_t capacity) {
    return parse_layout(scanner, cases, capacity,
                        (struct text_layout){"\n", 1, board_scan_lines_avx2});
}
#endif

size_t sudoku_parse_clean(struct scanner *scanner, struct sudoku_case *cases, size_t capacity) {
    size_t count = 0;
#ifdef HAVE_AVX2_KERNEL
    if (kernel_is_usable(KERNEL_AVX2))
        count = parse_with_avx2(scanner, cases, capacity);
#endif
    if (count == 0)
        count = parse_layout(scanner, cases, capacity, (struct text_layout){"\n", 1, NULL});
    if (count == 0)
        count = parse_layout(scanner, cases, capacity, (struct text_layout){"\r\n", 2, NULL});
    if (count == 0)
        count = parse_layout(scanner, cases, capacity, (struct text_layout){"\n", 0, NULL});
    return count;
}
