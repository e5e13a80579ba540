/* Reads cases, leniently or exactly. Every diagnosis is made here, and none in parse_clean.c. */
#include <inttypes.h>

#include "bulk/problems/meta_sudoku/meta_sudoku.h"

static bool is_k(struct span text, uint64_t *k) {
    return text.size <= 3 && span_to_number(text, k);
}

static bool read_k(struct span text, struct place place, bool wants_legal, struct sudoku_case *one,
                   struct error *error) {
    uint64_t k;
    if (!is_k(text, &k))
        return FAULT_AT(error, place, "found %s, expected k, a number from 0 to %d",
                        name_token(text).text, LARGEST_K);
    if (wants_legal && k > LEGAL_K)
        return FAULT_AT(error, place, "found k = %" PRIu64 ", expected at most %d in a legal input",
                        k, LEGAL_K);
    one->k = (uint16_t)k;
    return true;
}

/* Puts the characters of `token` in the cells from `first` on, if there are `size` of them. */
static bool read_token_cells(const struct token *token, unsigned first, size_t size,
                             struct board *puzzle, struct error *error) {
    for (unsigned i = 0; i < token->text.size; i++) {
        int digit = digit_of_character(token->text.data[i]);
        if (digit == NOT_A_CELL)
            return FAULT_AT(error, place_after(token->place, i),
                            "found %s, expected one of " CELL_ALPHABET,
                            name_character(span_after(token->text, i)).text);
        if (i < size)
            *puzzle = board_with(*puzzle, first + i, (unsigned)digit);
    }
    return token->text.size == size ||
           FAULT_AT(error, token->place, "found %s, expected %s", name_token(token->text).text,
                    size == 1 ? "one cell" : "a row of 4 cells");
}

/* A row must fill its line. Otherwise a missing cell would be taken from the next row. */
static bool check_row_end(struct scanner *scanner, unsigned cell, struct error *error) {
    unsigned in_row = cell % SIDE + 1;
    bool has_more;
    if (!scanner_line_has_more(scanner, &has_more, error))
        return false;
    if (has_more == (in_row < SIDE))
        return true;
    if (has_more)
        return FAULT_AT(error, scanner_place(scanner),
                        "found more than 4 cells in a row, expected the end of the line");
    return reader_check_at(scanner->reader, scanner_place(scanner), error) &&
           FAULT_AT(error, scanner_place(scanner), "found a row of %u cell%s, expected 4", in_row,
                    plural(in_row));
}

static bool read_puzzle(struct scanner *scanner, struct board *puzzle, struct error *error) {
    struct token token;
    if (!scanner_next(scanner, &token, error))
        return false;
    unsigned size =
        token.text.size == 1 || token.text.size == CELLS ? (unsigned)token.text.size : SIDE;
    *puzzle = board_of(0);
    for (unsigned cell = 0; cell < CELLS; cell += size) {
        if (cell > 0 && !scanner_next(scanner, &token, error))
            return false;
        if (!read_token_cells(&token, cell, size, puzzle, error) ||
            (size == 1 && !check_row_end(scanner, cell, error)))
            return false;
    }
    return true;
}

/* Reads the rest of a line of four cells, spaced or not, that opens with `token`. */
static bool read_bare_row(struct scanner *scanner, struct token *token, unsigned row,
                          struct board *puzzle, struct error *error) {
    unsigned size = token->text.size == 1 ? 1 : SIDE;
    for (unsigned cell = row * SIDE; cell < (row + 1) * SIDE; cell += size)
        if ((cell % SIDE > 0 && !scanner_next(scanner, token, error)) ||
            !read_token_cells(token, cell, size, puzzle, error) ||
            !check_row_end(scanner, cell + size - 1, error))
            return false;
    return true;
}

/* With no T and k to keep count, only the blank lines can show at once that a row is missing. They
 * may stand between the two bands, or after every row. */
static bool read_bare_grid(struct scanner *scanner, struct token token, struct board *puzzle,
                           struct error *error) {
    struct place start = token.place;
    uint64_t lines[SIDE];
    *puzzle = board_of(0);
    for (unsigned row = 0; row < SIDE; row++) {
        if (row > 0 && !scanner_next(scanner, &token, error))
            return false;
        lines[row] = token.place.line - scanner->comments;
        if (!read_bare_row(scanner, &token, row, puzzle, error))
            return false;
    }
    return lines[1] - lines[0] == lines[3] - lines[2] ||
           FAULT_AT(error, start, "found a blank line inside this grid, expected 4 rows together");
}

static bool parse_bare_grids(struct parser *parser, struct sudoku_case *cases, size_t capacity,
                             size_t *count, struct error *error) {
    for (struct token token; *count < capacity;) {
        struct case_start start = case_start_at(&parser->scanner);
        if (!scanner_next_across_files(&parser->scanner, &token, error))
            return false;
        parser->has_ended = token.text.size == 0;
        if (parser->has_ended)
            break;
        cases[*count].k = 0;
        if (!read_bare_grid(&parser->scanner, token, &cases[*count].puzzle, error))
            return false;
        ++*count;
        *count +=
            sudoku_parse_alike(&parser->scanner, &start, false, cases + *count, capacity - *count);
    }
    return true;
}

static bool surplus(struct place place, const char *what, uint64_t announced, struct error *error) {
    return FAULT_AT(error, place,
                    "found %s after the last case, expected the end of the input (T is %" PRIu64
                    ")",
                    what, announced);
}

static bool read_case(struct parser *parser, struct sudoku_case *one, struct error *error) {
    struct token token;
    uint64_t k;
    if (!scanner_next(&parser->scanner, &token, error))
        return false;
    /* If no k follows a later T, that T was really the k of a surplus case. */
    if (parser->announcement.line > 0 && parser->left == parser->announced && !is_k(token.text, &k))
        return surplus(parser->announcement, "more", parser->earlier_announced, error);
    if (token.text.size == 0)
        return FAULT_AT(error, token.place,
                        "found the end of the input, expected case %" PRIu64 " of %" PRIu64,
                        parser->announced - parser->left + 1, parser->announced);
    return read_k(token.text, token.place, parser->wants_legal, one, error) &&
           read_puzzle(&parser->scanner, &one->puzzle, error);
}

static bool read_announcement(struct parser *parser, struct error *error) {
    struct token token;
    uint64_t count;
    if (!scanner_next_across_files(&parser->scanner, &token, error))
        return false;
    bool is_number = span_to_number(token.text, &count);
    if (parser->has_started) {
        parser->has_ended = token.text.size == 0;
        if (parser->has_ended)
            return true;
        if (!is_number || token.text.data[0] == '0')
            return surplus(token.place, name_token(token.text).text, parser->announced, error);
        parser->announcement = token.place;
    } else if (!is_number) {
        return FAULT_AT(error, token.place, "found %s, expected T, the number of cases",
                        token.text.size > 0 ? name_token(token.text).text : "an empty file");
    }
    parser->has_started = true;
    parser->earlier_announced = parser->announced;
    parser->left = parser->announced = count;
    return true;
}

bool sudoku_parse(struct parser *parser, void *cases, size_t capacity, size_t *count,
                  struct error *error) {
    if (parser->is_bare)
        return parse_bare_grids(parser, cases, capacity, count, error);
    while (!parser->has_ended && (*count < capacity || parser->left == 0)) {
        if (parser->left == 0) {
            if (!read_announcement(parser, error))
                return false;
            continue;
        }
        struct sudoku_case *next = (struct sudoku_case *)cases + *count;
        size_t wanted = smaller(capacity - *count, parser->left);
        size_t taken = sudoku_parse_clean(&parser->scanner, next, wanted);
        if (taken == 0) {
            struct case_start start = case_start_at(&parser->scanner);
            if (!read_case(parser, next, error))
                return false;
            taken = 1 + sudoku_parse_alike(&parser->scanner, &start, true, next + 1, wanted - 1);
        }
        *count += taken;
        parser->left -= taken;
    }
    return true;
}

static bool validate_case(struct scanner *scanner, struct error *error) {
    unsigned k;
    if (!exact_number_line(scanner, "k", 0, LEGAL_K, &k, error))
        return false;
    for (unsigned cell = 1; cell <= CELLS; cell++) {
        char symbol;
        if (!exact_character(scanner, CELL_ALPHABET, "one of " CELL_ALPHABET, &symbol, error) ||
            (cell % SIDE == 0 && !exact_line_end(scanner, error)))
            return false;
    }
    return true;
}

bool sudoku_validate(struct scanner *scanner, uint64_t *count, struct error *error) {
    unsigned announced;
    if (!exact_number_line(scanner, "T", 1, MOST_CASES, &announced, error))
        return false;
    for (; (*count += sudoku_validate_clean(scanner, announced - *count)) < announced; ++*count)
        if (!validate_case(scanner, error))
            return false;
    return exact_input_end(scanner, error);
}

bool sudoku_opens_like(const struct opening *opening) {
    const struct token *tokens = opening->tokens;
    struct span cells = tokens[2].text;
    uint64_t number;
    if (tokens[0].text.size >= CELLS || !span_to_number(tokens[0].text, &number) ||
        !is_k(tokens[1].text, &number) || cells.size == 0 ||
        digit_of_character(cells.data[0]) == NOT_A_CELL)
        return false;
    /* A list of answers opens with three numbers too. */
    bool is_spaced = cells.size == 1 && tokens[3].text.size == 1 &&
                     tokens[3].place.line == tokens[2].place.line &&
                     tokens[2].place.line > tokens[0].place.line;
    return is_spaced || cells.size >= SIDE || !span_to_number(cells, &number);
}

/* How many of the tokens make up a line of four cells, spaced or not; 0 if they make none. */
static size_t row_tokens(const struct token *tokens) {
    size_t size = tokens[0].text.size == 1 ? 1 : SIDE;
    size_t count = SIDE / size;
    for (size_t i = 0; i < count; i++) {
        if (tokens[i].text.size != size || tokens[i].place.line != tokens[0].place.line)
            return 0;
        for (size_t j = 0; j < size; j++)
            if (digit_of_character(tokens[i].text.data[j]) == NOT_A_CELL)
                return 0;
    }
    return tokens[count].text.size == 0 || tokens[count].place.line > tokens[0].place.line ? count
                                                                                           : 0;
}

/* A first row such as 1200 could be T, but a second one cannot be k. */
bool sudoku_opens_like_bare_grids(const struct opening *opening) {
    uint64_t number;
    size_t first = row_tokens(opening->tokens);
    return first > 0 && (!span_to_number(opening->tokens[0].text, &number) ||
                         row_tokens(opening->tokens + first) > 0);
}

bool sudoku_is_puzzle_cell(struct span cell) {
    enum { SHORTEST_MANGLED = 7 }; /* anything shorter is more likely a damaged T */
    struct board board;
    struct error ignored;
    return cell.size >= SHORTEST_MANGLED &&
           (board_read(cell, &board, &ignored) || is_mangled_number(cell));
}

bool sudoku_read_cells(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                       struct error *error) {
    struct sudoku_case *item = one;
    item->k = 0;
    *is_in_k = false;
    if (cells.k.size > 0 && !sudoku_scan_k_cell(cells.k, &item->k)) {
        if (cells.k.size > 2 && span_ends_with_any_case(cells.k, ".0")) /* a column of reals */
            cells.k.size -= 2;
        *is_in_k = !read_k(cells.k, NOWHERE, wants_legal, item, error);
    }
    return !*is_in_k && board_read(cells.puzzle, &item->puzzle, error);
}
