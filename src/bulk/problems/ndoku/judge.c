/* Any valid completion is right. */
#include "bulk/problems/ndoku/ndoku.h"
#include "bulk/problems/square.h"

size_t ndoku_answer_tokens(const void *cases, size_t count) {
    size_t rows = 0;
    for (const struct ndoku_case *box = cases; count > 0; count--, box++)
        rows += side_of(box);
    return rows;
}

/* Takes one answer off `found`. If its shape is wrong, it says how, unless `message` is NULL. */
static bool take_grid(size_t side, struct found *found, char *grid, struct buffer *message) {
    if (found->is_cells) {
        struct span cell = span_cut(&found->text, '\n');
        if (square_read(cell, grid, LARGEST_GRID).side == side)
            return true;
        if (message)
            buffer_printf(message, "expected %zu rows of %zu symbols, found %s", side, side,
                          cell.size > 0 ? quote(cell).text : "nothing");
        return false;
    }
    for (size_t row = 0; row < side; row++) {
        struct span token = span_cut(&found->text, '\n');
        if (token.size != side) {
            if (message)
                buffer_printf(message, "row %zu: expected %zu symbols, found %s", row + 1, side,
                              token.size > 0 ? quote(token).text : "nothing");
            return false;
        }
        memcpy(grid + row * side, token.data, side);
    }
    return true;
}

/* The fast path: takes a right answer whose rows are parted by line feeds, or in a cell by "|". */
static bool take_clean(const struct ndoku_case *box, struct found *found) {
    size_t side = side_of(box);
    size_t size = side * (side + 1);
    const char *text = found->text.data;
    if (found->text.size < size || text[size - 1] != '\n')
        return false;
    bool is_parted = true;
    for (size_t at = side; at < size - 1; at += side + 1)
        is_parted &= text[at] == (found->is_cells ? '|' : '\n');
    if (!is_parted || !ndoku_is_completion(box, text, side + 1))
        return false;
    found->text = span_after(found->text, size);
    return true;
}

size_t ndoku_count_right(const void *cases, size_t count, struct found *found) {
    const struct ndoku_case *boxes = cases;
    size_t right = 0;
    for (struct found rest = *found; right < count; right++, *found = rest) {
        const struct ndoku_case *box = &boxes[right];
        char grid[LARGEST_GRID];
        if (!take_clean(box, &rest) && (!take_grid(side_of(box), &rest, grid, NULL) ||
                                        ndoku_find_flaw(box, grid).kind != FLAW_NONE))
            break;
    }
    return right;
}

struct mistake ndoku_explain(const void *one, struct found found, struct buffer *message) {
    const struct ndoku_case *box = one;
    size_t n = box->n;
    char grid[LARGEST_GRID];
    struct mistake mistake = {0};
    for (struct span rest = found.text; span_cut(&rest, '\n').size == side_of(box);)
        mistake.token++;
    mistake.is_malformed = !take_grid(side_of(box), &found, grid, message);
    if (mistake.is_malformed)
        return mistake;
    struct flaw flaw = ndoku_find_flaw(box, grid);
    struct phrase symbol = quote((struct span){&grid[flaw.row * side_of(box) + flaw.column], 1});
    size_t row = flaw.row + 1;
    size_t column = flaw.column + 1;
    switch (flaw.kind) {
    case FLAW_FOREIGN:
        buffer_printf(message, "row %zu, column %zu: %s is not among the given symbols", row,
                      column, symbol.text);
        break;
    case FLAW_GIVEN:
        buffer_printf(message, "row %zu, column %zu: the given box has '%c', found %s", row, column,
                      box->symbols[flaw.row * n + flaw.column], symbol.text);
        break;
    case FLAW_ROW:
        buffer_printf(message, "row %zu has %s twice", row, symbol.text);
        break;
    case FLAW_COLUMN:
        buffer_printf(message, "column %zu has %s twice", column, symbol.text);
        break;
    default:
        buffer_printf(message, "box %zu has %s twice", flaw.row / n * n + flaw.column / n + 1,
                      symbol.text);
    }
    bool is_in_row = flaw.kind == FLAW_FOREIGN || flaw.kind == FLAW_GIVEN || flaw.kind == FLAW_ROW;
    return (struct mistake){.token = is_in_row ? flaw.row : 0};
}
