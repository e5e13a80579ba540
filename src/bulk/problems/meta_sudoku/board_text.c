#include "bulk/problems/meta_sudoku/board_text.h"

#include <pthread.h>
#include <stdatomic.h>

#include "bulk/problems/square.h"
#include "support/text/escape.h"

static const char spellings[] = CELL_ALPHABET "0_Xx*-";
static struct pair_tables tables;
static atomic_bool is_built;

int digit_of_character(char c) {
    if (c >= '1' && c <= '4')
        return c - '0';
    return c != '\0' && strchr(spellings, c) ? 0 : NOT_A_CELL;
}

static void build(void) {
    for (const char *first = spellings; *first; first++)
        for (const char *second = spellings; *second; second++) {
            unsigned digits[] = {(unsigned)digit_of_character(*first),
                                 (unsigned)digit_of_character(*second)};
            struct board board = board_with(board_with(board_of(0), 0, digits[0]), 1, digits[1]);
            size_t value = board_pair(&board, 0);
            uint16_t characters;
            memcpy(&characters, (char[]){*first, *second}, sizeof characters);
            bool is_exact = strchr(CELL_ALPHABET, *first) && strchr(CELL_ALPHABET, *second);
            tables.values[characters] =
                (uint16_t)(value | PAIR_IS_VALID | (is_exact ? PAIR_IS_EXACT : 0));
            tables.texts[value][0] = ".1234"[digits[0]];
            tables.texts[value][1] = ".1234"[digits[1]];
        }
    is_built = true;
}

/* A table calls this for each cell, and the flag costs less than pthread_once(). */
const struct pair_tables *pair_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&is_built, memory_order_acquire))
        pthread_once(&once, build);
    return &tables;
}

static size_t count_characters(struct span text, const char *characters) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] != '\0' && strchr(characters, text.data[i]);
    return count;
}

/* 32100300400210.0 has sixteen characters that could all be cells, but nobody writes blanks so. */
static inline bool ends_like_a_real(struct span cell) {
    return cell.size > 2 && memcmp(cell.data + cell.size - 2, ".0", 2) == 0 &&
           count_characters(cell, "0123456789") == cell.size - 1;
}

bool is_mangled_number(struct span cell) {
    if (cell.size == 0 || !is_digit(cell.data[0]) ||
        count_characters(cell, "0123456789.,Ee+") < cell.size)
        return false;
    if (count_characters(cell, "01234") == cell.size)
        return cell.size < CELLS && (cell.data[0] != '0' || cell.size == 1);
    return count_characters(cell, ",Ee") > 0 || ends_like_a_real(cell);
}

static inline bool is_row_gap(char c) {
    return c == '|' || c == '/' || c == '\n' || c == ' ';
}

/* The fast paths of board_read(): for 12..|....|....|...., and for 1 2 . .|. . . . and so on. */
static bool scan_marked(const struct pair_tables *pairs, struct span cell, struct board *board) {
    return cell.size == BOARD_TEXT_SIZE && is_row_gap(cell.data[SIDE]) &&
           is_row_gap(cell.data[2 * SIDE + 1]) && is_row_gap(cell.data[3 * SIDE + 2]) &&
           board_scan(pairs, cell.data, SIDE + 1, board);
}

static bool scan_spaced(const struct pair_tables *pairs, struct span cell, struct board *board) {
    static const uint8_t offsets[CELLS] = {0,  2,  4,  6,  8,  10, 12, 14,
                                           16, 18, 20, 22, 24, 26, 28, 30};
    if (cell.size != 2 * CELLS - 1)
        return false;
    bool is_parted = true;
#pragma GCC unroll 16
    for (size_t i = 1; i < CELLS; i++)
        is_parted &= i % SIDE == 0 ? is_row_gap(cell.data[2 * i - 1]) : cell.data[2 * i - 1] == ' ';
    return is_parted && board_gather(pairs, cell.data, offsets, board);
}

/* Out of line, so that the fast paths need no large frame. */
__attribute__((noinline)) static bool read_any(const struct pair_tables *pairs, struct span cell,
                                               struct board *board, struct error *error) {
    char symbols[CELLS];
    struct square square = square_read(cell, symbols, CELLS);
    if (square.side == SIDE && square.has_marks && board_scan(pairs, symbols, SIDE, board))
        return true;
    if (is_mangled_number(cell))
        return FAULT(error,
                     "found %s, a number such as a spreadsheet makes of a puzzle (leading zeros "
                     "lost, or digits rounded), expected 16 cells: save the column as text",
                     quote(cell).text);
    for (size_t i = 0; i < cell.size; i++)
        if (digit_of_character(cell.data[i]) == NOT_A_CELL && square.count <= CELLS + 2 &&
            count_characters((struct span){cell.data + i, 1}, "|/ \t\r\n") == 0)
            return FAULT(error, "found %s in %s, expected one of " CELL_ALPHABET,
                         name_character(span_after(cell, i)).text, quote(cell).text);
    if (square.count != CELLS)
        return FAULT(error, "found %zu cell%s in %s, expected 16", square.count,
                     plural(square.count), quote(cell).text);
    return FAULT(error, "found uneven rows in %s, expected 4 rows of 4 cells", quote(cell).text);
}

bool board_read(struct span cell, struct board *board, struct error *error) {
    const struct pair_tables *pairs = pair_tables();
    if (cell.size == CELLS && !ends_like_a_real(cell) && board_scan(pairs, cell.data, SIDE, board))
        return true;
    return scan_marked(pairs, cell, board) || scan_spaced(pairs, cell, board) ||
           read_any(pairs, cell, board, error);
}
