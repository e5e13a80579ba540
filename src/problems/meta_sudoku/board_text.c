#include "problems/meta_sudoku/board_text.h"

#include <pthread.h>

#include "problems/square.h"
#include "text/escape.h"

static const char spellings[] = CELL_ALPHABET "0_Xx*-";
static struct pair_tables tables;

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
            tables.values[characters] = (uint16_t)(value + PAIR_IS_VALID);
            tables.texts[value][0] = ".1234"[digits[0]];
            tables.texts[value][1] = ".1234"[digits[1]];
        }
}

const struct pair_tables *pair_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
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
static bool ends_like_a_real(struct span cell) {
    return cell.size > 2 && cell.data[cell.size - 2] == '.' && cell.data[cell.size - 1] == '0' &&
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

static bool diagnose(struct span cell, struct square square, struct error *error) {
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
    if (cell.size == BOARD_TEXT_SIZE && cell.data[4] == '|' && cell.data[9] == '|' &&
        cell.data[14] == '|' && board_scan(pairs, cell.data, SIDE + 1, board))
        return true;
    char symbols[CELLS];
    struct square square = square_read(cell, symbols, CELLS);
    if (square.side == SIDE && square.has_marks && board_scan(pairs, symbols, SIDE, board))
        return true;
    return diagnose(cell, square, error);
}
