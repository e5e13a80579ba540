/* The fast paths for judge text. They take cases straight from the window, or decline. */
#include "bulk/problems/meta_sudoku/meta_sudoku.h"

#include "bulk/problems/meta_sudoku/board_text_avx2.h"
#include "support/text/byte_masks.h"

/* Reads a k of one or two digits, and returns their end; NULL if that is no legal k. Whether there
 * are two is a toss-up, so nothing branches on it. */
static inline const char *scan_k(const char *digits, bool is_exact, uint16_t *k) {
    size_t has_tens = digits[1] > ' ';
    unsigned units = (uint8_t)digits[has_tens] - (unsigned)'0';
    unsigned value = units + 10 * (unsigned)has_tens * (uint8_t)(digits[0] - '0');
    *k = (uint16_t)value;
    if (units > 9 || value > LEGAL_K || (is_exact && has_tens != (value > 9)))
        return NULL;
    return digits + 1 + has_tens;
}

/* ---- The statement's own layout ---- */

/* Reads four rows that each follow a line feed. */
typedef bool rows_scanner(const struct pair_tables *tables, const char *rows, bool is_exact,
                          struct board *board);

static inline bool scan_lines(const struct pair_tables *tables, const char *rows, bool is_exact,
                              struct board *board) {
    bool is_parted = true;
#pragma GCC unroll 4
    for (size_t row = 0; row < SIDE; row++)
        is_parted &= (rows - 1)[row * (SIDE + 1)] == '\n';
    return is_parted &&
           board_scan_as(tables, rows, SIDE + 1, is_exact ? PAIR_IS_EXACT : PAIR_IS_VALID, board);
}

/* Takes whole lines from `*text`. Each caller gets a copy with its constants folded in. */
ALWAYS_INLINE size_t scan_cases(struct span *text, struct sudoku_case *cases, size_t capacity,
                                rows_scanner *scan, bool is_exact) {
    enum { LONGEST_CASE = sizeof "16\n1234\n1234\n1234\n1234\n" - 1 };
    const struct pair_tables *tables = pair_tables();
    const char *at = text->data;
    size_t fitting = smaller(capacity, text->size / LONGEST_CASE);
    size_t count = 0;
    for (; count < fitting; count++) {
        struct sudoku_case ignored;
        struct sudoku_case *one = is_exact ? &ignored : &cases[count];
        const char *k_end = scan_k(at, is_exact, &one->k);
        if (!k_end || k_end[1 + BOARD_TEXT_SIZE] != '\n' ||
            !scan(tables, k_end + 1, is_exact, &one->puzzle))
            break;
        at = k_end + BOARD_TEXT_SIZE + 2;
    }
    *text = span_between(at, text->data + text->size);
    return count;
}

#ifdef HAVE_AVX2_KERNEL
AVX2 static size_t scan_cases_with_avx2(struct span *text, struct sudoku_case *cases,
                                        size_t capacity) {
    return cases ? scan_cases(text, cases, capacity, board_scan_lines_avx2, false)
                 : scan_cases(text, NULL, capacity, board_scan_lines_avx2, true);
}
#endif

/* Without `cases`, it only counts them, and they must be exact. */
static size_t scan_cases_fastest(struct span *text, struct sudoku_case *cases, size_t capacity) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel_is_usable(KERNEL_AVX2))
        return scan_cases_with_avx2(text, cases, capacity);
#endif
    return cases ? scan_cases(text, cases, capacity, scan_lines, false)
                 : scan_cases(text, NULL, capacity, scan_lines, true);
}

size_t sudoku_parse_clean(struct scanner *scanner, struct sudoku_case *cases, size_t capacity) {
    struct span text = span_between(scanner->reader->next, scanner->reader->end);
    if (!span_starts_with(text, "\n"))
        return 0;
    text = span_after(text, 1);
    size_t count = scan_cases_fastest(&text, cases, capacity);
    scanner_move_to(scanner, text.data - 1, count * (1 + SIDE));
    return count;
}

size_t sudoku_validate_clean(struct scanner *scanner, size_t most) {
    struct span text = span_between(scanner->reader->next, scanner->reader->end);
    size_t count = scan_cases_fastest(&text, NULL, most);
    scanner_move_to(scanner, text.data, count * (1 + SIDE));
    return count;
}

/* ---- Any other layout, learnt from the case before ---- */

enum {
    LONGEST_LEAD = BLOCK_SIZE,
    LONGEST_BODY = 4 * BLOCK_SIZE, /* room for spaced cells, indented and ended by CRLF */
    LONGEST_LEARNT = LONGEST_LEAD + 2 + LONGEST_BODY + LONGEST_LEAD,
};

/* A case is its lead of white space, its k unless it is a bare grid, and its body: cells among
 * white space. */
struct learnt_layout {
    size_t lead_size;
    size_t body_size;
    char lead[LONGEST_LEAD];
    char body[LONGEST_BODY];
    char is_space[LONGEST_BODY]; /* all bits, or none */
    uint8_t cell_at[CELLS];
    bool has_k;
};

static bool learn_layout(struct span text, bool has_k, struct learnt_layout *layout) {
    struct span lead = span_between(text.data, span_trim(text).data);
    struct span body = span_after(text, lead.size);
    while (has_k && body.size > 0 && is_digit(body.data[0]))
        body = span_after(body, 1);
    /* A lead that ends the line also ends the last row of the case before. */
    if (lead.size > LONGEST_LEAD || body.size > LONGEST_BODY || body.size == 0 ||
        (has_k && !is_space(body.data[0])) ||
        (!memchr(lead.data, '\n', lead.size) && !memchr(lead.data, '\r', lead.size)))
        return false;
    *layout =
        (struct learnt_layout){.lead_size = lead.size, .body_size = body.size, .has_k = has_k};
    memcpy(layout->lead, lead.data, lead.size);
    memcpy(layout->body, body.data, body.size);
    size_t cells = 0;
    for (size_t i = 0; i < body.size; i++) {
        if (is_space(body.data[i]))
            layout->is_space[i] = (char)0xFF;
        else if (cells == CELLS) /* there is a comment among them */
            return false;
        else
            layout->cell_at[cells++] = (uint8_t)i;
    }
    return cells == CELLS;
}

static inline bool has_lead(const struct learnt_layout *layout, const char *text) {
    return first_in(~mask_of(block_at(text) == block_at(layout->lead))) >= layout->lead_size;
}

static inline bool has_same_spaces(const struct learnt_layout *layout, const char *body) {
    byte_block changes = {0};
#pragma GCC unroll 4
    for (size_t at = 0; at < LONGEST_BODY; at += BLOCK_SIZE)
        changes |=
            (block_at(body + at) ^ block_at(layout->body + at)) & block_at(layout->is_space + at);
    return mask_of(changes != 0) == 0;
}

typedef bool cell_gatherer(const struct pair_tables *tables, const char *text,
                           const uint8_t offsets[CELLS], struct board *board);

/* Takes cases from `*text`, which opens with the lead. */
ALWAYS_INLINE size_t scan_alike(const struct learnt_layout *layout, struct span *text,
                                struct sudoku_case *cases, size_t capacity, cell_gatherer *gather) {
    const struct pair_tables *tables = pair_tables();
    const char *at = text->data;
    const char *end = at + text->size;
    size_t count = 0;
    for (; count < capacity && end - at >= LONGEST_LEARNT; count++) {
        const char *body = at + layout->lead_size;
        cases[count].k = 0;
        if (layout->has_k)
            body = scan_k(body, false, &cases[count].k);
        if (!body || !has_same_spaces(layout, body) ||
            !has_lead(layout, body + layout->body_size) ||
            !gather(tables, body, layout->cell_at, &cases[count].puzzle))
            break;
        at = body + layout->body_size;
    }
    *text = span_between(at, end);
    return count;
}

#ifdef HAVE_AVX2_KERNEL
/* A shuffle gives 0 for an index with its top bit set, as each one outside the block gets here. */
AVX2 static inline bool gather_with_avx2(const struct pair_tables *tables, const char *text,
                                         const uint8_t offsets[CELLS], struct board *board) {
    __m128i cells = _mm_setzero_si128();
#pragma GCC unroll 4
    for (size_t at = 0; at < LONGEST_BODY; at += BLOCK_SIZE) {
        __m128i in_block = (__m128i)(block_at((const char *)offsets) - (uint8_t)at);
        cells |= _mm_shuffle_epi8((__m128i)block_at(text + at),
                                  _mm_adds_epu8(in_block, _mm_set1_epi8(0x80 - BLOCK_SIZE)));
    }
    return board_scan_avx2(cells, false, board) || board_gather(tables, text, offsets, board);
}

AVX2 static size_t scan_alike_with_avx2(const struct learnt_layout *layout, struct span *text,
                                        struct sudoku_case *cases, size_t capacity) {
    return scan_alike(layout, text, cases, capacity, gather_with_avx2);
}
#endif

static size_t scan_alike_fastest(const struct learnt_layout *layout, struct span *text,
                                 struct sudoku_case *cases, size_t capacity) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel_is_usable(KERNEL_AVX2))
        return scan_alike_with_avx2(layout, text, cases, capacity);
#endif
    return scan_alike(layout, text, cases, capacity, board_gather);
}

size_t sudoku_parse_alike(struct scanner *scanner, const struct case_start *start, bool has_k,
                          struct sudoku_case *cases, size_t capacity) {
    struct reader *reader = scanner->reader;
    struct span text = span_between(reader->next, reader->end);
    struct learnt_layout layout;
    if (capacity == 0 || text.size < LONGEST_LEARNT || reader->end_offset != start->window_end ||
        !learn_layout(span_between(start->text, text.data), has_k, &layout) ||
        !has_lead(&layout, text.data))
        return 0;
    size_t count = scan_alike_fastest(&layout, &text, cases, capacity);
    scanner_move_to(scanner, text.data, count * (scanner->line - start->line));
    return count;
}
