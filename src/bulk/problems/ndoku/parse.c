/* Reads a box from judge text, lenient or exact, or from a table cell. */
#include "bulk/problems/ndoku/ndoku.h"
#include "bulk/problems/square.h"

/* 0 if `text` is not an N. */
static uint8_t n_of(struct span text) {
    uint64_t n;
    return span_to_number(text, &n) && n >= LEAST_N && n <= LARGEST_N ? (uint8_t)n : 0;
}

/* Stores the character that opens `text` as symbol `index`. */
static bool add_symbol(struct ndoku_case *box, size_t index, struct span text, struct place place,
                       bool wants_legal, struct error *error) {
    char symbol = text.data[0];
    if (!is_symbol(symbol) || (wants_legal && is_lower(symbol)))
        return FAULT_AT(error, place, "found %s, expected a digit or %s", name_character(text).text,
                        wants_legal ? "an upper-case letter in a legal input" : "a letter");
    if (memchr(box->symbols, symbol, index))
        return FAULT_AT(error, place, "found '%c' a second time, expected distinct symbols",
                        symbol);
    box->symbols[index] = symbol;
    return true;
}

/* The fast paths' add_symbol(): reads N rows that start `stride` bytes apart, or declines. */
static bool scan_box(const char *rows, size_t n, size_t stride, bool wants_legal,
                     struct ndoku_case *box) {
    /* Bit c % 64 stands for the character c: digits lie below 64, and letters above. */
    const uint64_t digits = UINT64_C(0x3FF) << '0';
    const uint64_t capitals = UINT64_C(0x3FFFFFF) << 'A' % 64;
    const uint64_t small_letters = UINT64_C(0x3FFFFFF) << 'a' % 64;
    uint64_t seen_low = 0;
    uint64_t seen_high = 0;
    unsigned all_bits = 0;
    *box = (struct ndoku_case){.n = (uint8_t)n};
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column < n; column++) {
            uint8_t symbol =
                (uint8_t)(box->symbols[row * n + column] = rows[row * stride + column]);
            uint64_t is_high = symbol / 64 % 2;
            seen_low |= (is_high ^ 1) << symbol % 64;
            seen_high |= is_high << symbol % 64;
            all_bits |= symbol;
        }
    uint64_t letters = wants_legal ? capitals : capitals | small_letters;
    int distinct =
        __builtin_popcountll(seen_low & digits) + __builtin_popcountll(seen_high & letters);
    return all_bits < 128 && (size_t)distinct == n * n;
}

/* Takes the rows after N if each stands between line feeds. A file of one case has no other fast
 * path, since it is too short for parse_clean(). */
static bool scan_lines(struct parser *parser, struct ndoku_case *box) {
    const char *at = parser->scanner.reader->next;
    size_t n = box->n;
    bool is_parted = (size_t)(parser->scanner.reader->end - at) > n * (n + 1);
    for (size_t row = 0; is_parted && row <= n; row++)
        is_parted = at[row * (n + 1)] == '\n';
    if (!is_parted || !scan_box(at + 1, n, n + 1, parser->wants_legal, box))
        return false;
    scanner_move_to(&parser->scanner, at + n * (n + 1), n);
    return true;
}

static bool read_rows(struct parser *parser, struct ndoku_case *box, struct error *error) {
    size_t n = box->n;
    if (scan_lines(parser, box))
        return true;
    for (size_t row = 0; row < n; row++) {
        struct token token;
        if (!scanner_next(&parser->scanner, &token, error))
            return false;
        for (size_t i = 0; i < smaller(token.text.size, n); i++)
            if (!add_symbol(box, row * n + i, span_after(token.text, i),
                            place_after(token.place, i), parser->wants_legal, error))
                return false;
        if (token.text.size != n)
            return FAULT_AT(error, token.place, "found %s, expected a row of %zu symbols",
                            name_token(token.text).text, n);
    }
    return true;
}

/* Takes boxes whose lines all end alike, in LF or CRLF. Like the scanner, it starts and stops just
 * before a line ending. */
static size_t parse_clean(struct parser *parser, struct ndoku_case *boxes, size_t capacity) {
    enum { LONGEST_CASE = (LARGEST_N + 1) * (LARGEST_N + 2) };
    struct reader *reader = parser->scanner.reader;
    const char *at = reader->next;
    uint64_t lines = 0;
    size_t count = 0;
    for (; count < capacity && reader->end - at >= LONGEST_CASE; count++) {
        size_t gap = *at == '\r' ? 2 : 1;
        size_t n = (uint8_t)(at[gap] - '0');
        if (at[gap - 1] != '\n' || n < LEAST_N || n > LARGEST_N)
            break;
        const char *ending = at + gap + 1;
        bool is_parted = true;
        for (size_t row = 0; row <= n; row++)
            is_parted &=
                (ending[row * (n + gap)] == *at) & (ending[row * (n + gap) + gap - 1] == '\n');
        if (!is_parted || !scan_box(ending + gap, n, n + gap, parser->wants_legal, &boxes[count]))
            break;
        at = ending + n * (n + gap);
        lines += n + 1;
    }
    scanner_move_to(&parser->scanner, at, lines);
    return count;
}

bool ndoku_parse(struct parser *parser, void *cases, size_t capacity, size_t *count,
                 struct error *error) {
    for (; *count < capacity; ++*count) {
        if (parser->has_started)
            *count += parse_clean(parser, (struct ndoku_case *)cases + *count, capacity - *count);
        if (*count == capacity)
            break;
        struct ndoku_case *box = (struct ndoku_case *)cases + *count;
        struct token token;
        if (!scanner_next_across_files(&parser->scanner, &token, error))
            return false;
        parser->has_ended = token.text.size == 0 && parser->has_started;
        if (parser->has_ended)
            break;
        *box = (struct ndoku_case){.n = n_of(token.text)};
        if (box->n == 0)
            return FAULT_AT(error, token.place, "found %s, expected N, a number from 2 to 6%s",
                            token.text.size > 0 ? name_token(token.text).text : "an empty file",
                            parser->has_started ? ", or the end of the input" : "");
        parser->has_started = true;
        if (!read_rows(parser, box, error))
            return false;
    }
    return true;
}

bool ndoku_validate(struct scanner *scanner, uint64_t *count, struct error *error) {
    struct ndoku_case box = {0};
    unsigned n;
    if (!exact_number_line(scanner, "N", LEAST_N, LARGEST_N, &n, error))
        return false;
    for (unsigned i = 0; i < n * n; i++) {
        struct place place = scanner_place(scanner);
        char symbol;
        if (!exact_character(scanner, LEGAL_SYMBOLS, "a digit or an upper-case letter", &symbol,
                             error) ||
            !add_symbol(&box, i, (struct span){&symbol, 1}, place, true, error) ||
            (i % n == n - 1 && !exact_line_end(scanner, error)))
            return false;
    }
    *count = 1;
    return exact_input_end(scanner, error);
}

bool ndoku_opens_like(const struct opening *opening) {
    size_t n = n_of(opening->tokens[0].text);
    return n > 0 && opening->tokens[1].text.size == n && opening->tokens[2].text.size == n;
}

/* The fast path for a cell whose rows are parted by "|". */
static bool scan_cell(struct span cell, bool wants_legal, struct ndoku_case *box) {
    size_t n = LEAST_N;
    while (n < LARGEST_N && n * (n + 1) - 1 < cell.size)
        n++;
    bool is_parted = n * (n + 1) - 1 == cell.size;
    for (size_t at = n; is_parted && at < cell.size; at += n + 1)
        is_parted = cell.data[at] == '|';
    return is_parted && scan_box(cell.data, n, n + 1, wants_legal, box);
}

bool ndoku_read_cells(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                      struct error *error) {
    *is_in_k = cells.k.size > 0 && !span_equals(cells.k, span_of("0"));
    if (*is_in_k)
        return FAULT(error, "found k = %s, expected none for an N-doku", quote(cells.k).text);
    if (scan_cell(cells.puzzle, wants_legal, one))
        return true;
    char symbols[MOST_SYMBOLS];
    struct square square = square_read(cells.puzzle, symbols, MOST_SYMBOLS);
    if (square.side < LEAST_N || square.side > LARGEST_N)
        return FAULT(error, "found %s, expected N rows of N symbols, for an N from 2 to 6",
                     quote(cells.puzzle).text);
    struct ndoku_case *box = one;
    *box = (struct ndoku_case){.n = (uint8_t)square.side};
    for (size_t i = 0; i < square.count; i++)
        if (!add_symbol(box, i, (struct span){symbols + i, square.count - i}, NOWHERE, wants_legal,
                        error))
            return false;
    return true;
}

/* Without marks, a word such as "grid" or a number such as 1234 would pass for a box. */
bool ndoku_is_puzzle_cell(struct span cell) {
    struct ndoku_case box;
    struct error ignored;
    bool is_in_k;
    size_t symbols = 0;
    for (size_t i = 0; i < cell.size && symbols <= MOST_SYMBOLS; i++) /* a solution is long */
        symbols += is_symbol(cell.data[i]);
    if (symbols > MOST_SYMBOLS ||
        !ndoku_read_cells((struct case_cells){span_of(""), cell}, false, &box, &is_in_k, &ignored))
        return false;
    size_t capitals = 0;
    size_t digits = 0;
    for (size_t i = 0; i < side_of(&box); i++) {
        capitals += is_upper(box.symbols[i]);
        digits += is_digit(box.symbols[i]);
    }
    return cell.size > side_of(&box) || (digits > 0 && (capitals > 0 || box.n > LEAST_N));
}
