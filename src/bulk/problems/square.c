#include "bulk/problems/square.h"

static bool is_row_mark(char c) {
    return c == '|' || c == '/' || c == '\n' || c == '\r';
}

static size_t root_of(size_t count) {
    size_t side = 0;
    while (side * side < count)
        side++;
    return side * side == count ? side : 0;
}

struct square square_read(struct span text, char *symbols, size_t capacity) {
    struct square square = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (is_row_mark(text.data[i]) || is_space(text.data[i]))
            square.has_marks = true;
        else if (square.count++ < capacity)
            symbols[square.count - 1] = text.data[i];
    }
    size_t side = root_of(square.count);
    if (side == 0 || !square.has_marks) {
        square.side = side;
        return square;
    }

    size_t parted_rows = 0;
    size_t parted_cells = 0;
    bool is_parted = true;
    for (size_t i = 0, seen = 0; seen < square.count; i++) {
        bool is_between_rows = seen % side == 0;
        if (is_row_mark(text.data[i]) && !is_between_rows)
            return square;
        bool is_mark = is_row_mark(text.data[i]) || is_space(text.data[i]);
        if (is_mark && !is_parted)
            ++*(is_between_rows ? &parted_rows : &parted_cells);
        is_parted = is_mark;
        seen += !is_mark;
    }
    bool are_rows_parted = parted_rows == side - 1;
    if (parted_cells == 0 ? are_rows_parted || parted_rows == 0
                          : are_rows_parted && parted_cells == square.count - side)
        square.side = side;
    return square;
}

char *square_write(const char *symbols, size_t side, char mark, char *out) {
    for (size_t row = 0; row < side; row++) {
        if (row > 0)
            *out++ = mark;
        out = mempcpy(out, symbols + row * side, side);
    }
    return out;
}
