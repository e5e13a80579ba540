/* An answer is the count in plain digits. A table may hold a grid instead. */
#include "bulk/problems/meta_sudoku/meta_sudoku.h"

static bool is_right_grid(const struct sudoku_case *one, struct span cell) {
    struct board grid;
    struct error ignored;
    return cell.size >= CELLS && board_read(cell, &grid, &ignored) && clue_count(grid) == CELLS &&
           !board_has_clash(grid) && distance(grid, one->puzzle) <= one->k;
}

/* How many of the cases have exactly our own answers, compared a block at a time. */
static size_t count_identical(const struct sudoku_case *cases, size_t count, struct span *found) {
    enum { BLOCK = 64 }; /* spreads the cost of memcmp(), and wastes little on a wrong answer */
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        char text[BLOCK * sizeof(struct numeral)];
        struct span ours = span_between(text, sudoku_write_answers(cases + done, BLOCK, text));
        if (found->size < ours.size || memcmp(found->data, text, ours.size) != 0)
            break;
        *found = span_after(*found, ours.size);
    }
    return done;
}

size_t sudoku_count_right(const void *cases, size_t count, struct found *found) {
    const struct sudoku_case *items = cases;
    const struct numeral *numerals = all_numerals();
    size_t right = 0;
    for (; right < count; right++) {
        const struct numeral *expected = &numerals[items[right].answer];
        struct span rest = found->text;
        struct span answer = span_cut(&rest, '\n');
        enum answer_kind kind = found->kinds ? (enum answer_kind)found->kinds[right] : ANSWER_ANY;
        bool is_count = span_equals(answer, (struct span){expected->digits, expected->size});
        if (is_count
                ? kind == ANSWER_GRID
                : !found->is_cells || kind == ANSWER_COUNT || !is_right_grid(&items[right], answer))
            break;
        found->counts += found->is_cells && is_count && kind == ANSWER_ANY;
        found->text = rest;
        if (!found->is_cells && right % 64 == 0)
            right += count_identical(items + right + 1, count - right - 1, &found->text);
    }
    return right;
}

static void explain_grid(const struct sudoku_case *one, struct span cell, struct buffer *message) {
    static const char *const unit_names[UNIT_KINDS] = {"row", "column", "box"};
    struct board grid;
    struct error error;
    uint64_t number;
    /* A grid has no leading zero for a spreadsheet to lose, so this one is simply too short. */
    if (cell.size < CELLS && span_to_number(cell, &number) && is_mangled_number(cell)) {
        buffer_printf(message, "found %zu cells in %s, expected 16", cell.size, quote(cell).text);
    } else if (!board_read(cell, &grid, &error)) {
        buffer_puts(message, error.text);
    } else if (clue_count(grid) < CELLS) {
        buffer_puts(message, "the grid has blank cells");
    } else if (board_has_clash(grid)) {
        enum unit_kind kind = UNIT_ROW;
        while (kind < UNIT_BOX && board_clash(grid, kind) == SIDE)
            kind++;
        buffer_printf(message, "%s %u of the grid repeats a digit", unit_names[kind],
                      board_clash(grid, kind) + 1);
    } else {
        unsigned missed = distance(grid, one->puzzle);
        buffer_printf(message, "the grid disagrees with %u clue%s, and k is %u", missed,
                      plural(missed), one->k);
    }
}

struct mistake sudoku_explain(const void *one, struct found found, struct buffer *message) {
    enum { LONGEST_COUNT = 6 };
    const struct sudoku_case *item = one;
    struct span answer = span_cut(&found.text, '\n');
    enum answer_kind kind = found.kinds ? (enum answer_kind) * found.kinds : ANSWER_ANY;
    if (kind == ANSWER_GRID && answer.size <= LONGEST_COUNT) {
        buffer_printf(message, "expected a grid, found %s",
                      answer.size > 0 ? quote(answer).text : "nothing");
        return (struct mistake){.is_malformed = true};
    }
    if (found.is_cells && answer.size > LONGEST_COUNT && kind != ANSWER_COUNT) {
        explain_grid(item, answer, message);
        return (struct mistake){0};
    }
    uint64_t number;
    struct span digits = span_starts_with(answer, "-") ? span_after(answer, 1) : answer;
    bool is_plain = span_to_number(digits, &number) && (digits.data[0] != '0' || answer.size == 1);
    buffer_printf(message, "expected %u, found ", item->answer);
    if (is_plain)
        buffer_add(message, answer);
    else
        buffer_puts(message, answer.size > 0 ? quote(answer).text : "nothing");
    return (struct mistake){.is_malformed = !is_plain};
}
