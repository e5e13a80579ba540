/* Writes a text anew, with one edit. */
#include "contest/search/edits/edits.h"

#include <inttypes.h>

static const char *end_of(struct span text) {
    return text.data + text.size;
}

static void add_number(struct buffer *out, int64_t value, unsigned decimals) {
    uint64_t size = (uint64_t)(value < 0 ? -value : value);
    uint64_t one = 1;
    for (unsigned i = 0; i < decimals; i++)
        one *= 10;
    buffer_printf(out, "%s%" PRIu64, value < 0 ? "-" : "", size / one);
    if (decimals > 0)
        buffer_printf(out, ".%0*" PRIu64, (int)decimals, size % one);
}

/* --- Lists --- */

struct list_writer {
    const struct outline *outline;
    const struct edit *edit;
    struct buffer *out;
    const struct outline_line *line; /* the one that is being written */
    size_t written;                  /* how many of its tokens are written */
};

/* One count may announce both rows and columns, and a text then grows with its square. */
static bool is_too_large(const struct list_writer *self) {
    enum { LARGEST_MADE = 8 << 20 };
    return self->out->size > larger(LARGEST_MADE, 2 * self->outline->text.size);
}

static size_t new_end(const struct edit *edit) {
    size_t size = edit->to - edit->from;
    return edit->kind == EDIT_SWAP ? edit->list.end : edit->list.end - size + edit->copies * size;
}

/* The item that comes to stand at `place`. */
static size_t item_at(const struct edit *edit, size_t place) {
    size_t size = edit->to - edit->from;
    if (edit->kind == EDIT_SWAP)
        return place == edit->from ? edit->to - 1 : place == edit->to - 1 ? edit->from : place;
    if (place < edit->from)
        return place;
    if (place < edit->from + edit->copies * size)
        return edit->from + (place - edit->from) % size;
    return place + size - edit->copies * size;
}

/* Writes the list as edited. The `size` things from `first` on are its items, but for any absent
 * one at its start: see `first` in struct item_list. */
static void add_items(struct list_writer *self, size_t first, size_t size,
                      void (*add)(struct list_writer *, size_t)) {
    size_t absent = self->edit->list.end - size;
    for (size_t place = 0; place < new_end(self->edit) && !is_too_large(self); place++) {
        size_t item = item_at(self->edit, place);
        if (item >= absent)
            add(self, first + item - absent);
    }
}

static bool is_edited(const struct list_writer *self, enum unit unit, size_t count, size_t at) {
    const struct item_list *list = &self->edit->list;
    return list->count != NOT_FOUND ? list->count == count : list->unit == unit && list->at == at;
}

/* A field names items if none of its numbers is above their count. The numbers of later items move
 * down, and those of removed ones go to the item before them. */
static int64_t renumbered(const struct list_writer *self, const struct outline_token *token) {
    const struct edit *edit = self->edit;
    const struct outline_field *field = &self->outline->fields[token->field];
    int64_t base = field->least > 0;
    if (field->least < 0 || field->most > (int64_t)edit->list.end ||
        token->value < (int64_t)edit->from + base)
        return token->value;
    if (token->value >= (int64_t)edit->to + base)
        return token->value - (int64_t)(edit->to - edit->from);
    return (int64_t)larger(edit->from, 1) - 1 + base;
}

static void add_character(struct list_writer *self, size_t offset) {
    buffer_putc(self->out, self->outline->text.data[offset]);
}

static void add_token(struct list_writer *self, size_t index) {
    const struct outline_line *line = self->line;
    const struct outline_token *token = token_at(self->outline, index);
    const struct outline_token *after_gap = index > line->first_token ? token : token + 1;
    if (self->written++ > 0)
        buffer_add(self->out, line->token_count > 1
                                  ? span_between(end_of(after_gap[-1].text), after_gap->text.data)
                                  : span_of(" "));
    if (index == self->edit->list.count)
        add_number(self->out, (int64_t)new_end(self->edit), 0);
    else if (is_edited(self, UNIT_CHARACTERS, line->counts[UNIT_CHARACTERS], index))
        add_items(self, (size_t)(token->text.data - self->outline->text.data), token->text.size,
                  add_character);
    else if (self->edit->renumbers && token->is_number && !token->is_count && !token->decimals)
        add_number(self->out, renumbered(self, token), 0);
    else
        buffer_add(self->out, token->text);
}

static void add_line(struct list_writer *self, size_t index) {
    const struct outline_line *line = self->line = line_at(self->outline, index);
    if (self->out->size > 0 && self->out->data[self->out->size - 1] != '\n')
        buffer_putc(self->out, '\n');
    if (line->token_count == 0) {
        buffer_add(self->out, line->text);
        return;
    }
    const struct outline_token *tokens = token_at(self->outline, line->first_token);
    bool is_row = is_edited(self, UNIT_TOKENS, line->counts[UNIT_TOKENS], index);
    size_t fixed = is_row ? self->edit->list.count == line->first_token : line->token_count;
    self->written = 0;
    buffer_add(self->out, span_between(line->text.data, tokens->text.data));
    for (size_t i = 0; i < fixed; i++)
        add_token(self, line->first_token + i);
    if (is_row)
        add_items(self, line->first_token + fixed, line->token_count - fixed, add_token);
    buffer_add(self->out,
               span_between(end_of(tokens[line->token_count - 1].text), end_of(line->text)));
}

static void add_case(struct list_writer *self, size_t index) {
    const struct outline *outline = self->outline;
    const size_t *starts = BUFFER_ITEMS(&outline->case_starts, size_t);
    bool is_last = index + 1 == BUFFER_COUNT(&outline->case_starts, size_t);
    buffer_add(self->out, span_between(line_at(outline, starts[index])->text.data,
                                       is_last ? end_of(outline->text)
                                               : line_at(outline, starts[index + 1])->text.data));
}

static void edit_list(struct list_writer *self) {
    const struct item_list *list = &self->edit->list;
    if (list->count == 0 && self->outline->case_starts.size > 0) {
        add_line(self, 0);
        add_items(self, 0, list->end, add_case);
    } else if (list->count == NOT_FOUND && list->unit == UNIT_LINES) {
        add_items(self, 0, list->end, add_line);
    } else {
        for (size_t i = 0, size; i < line_count(self->outline); i += size) {
            const struct outline_line *line = line_at(self->outline, i);
            bool is_block = is_edited(self, UNIT_LINES, line->counts[UNIT_LINES], NOT_FOUND);
            size = is_block ? line->block_size : 1;
            if (is_block)
                add_items(self, i, size, add_line);
            else
                add_line(self, i);
        }
    }
    if (is_too_large(self))
        self->out->size = 0;
}

/* --- Numbers and words --- */

static bool is_chosen(const struct edit *edit, const struct outline_token *token) {
    return (token->is_number || edit->kind >= EDIT_WORD) &&
           (!token->is_count || edit->to == edit->from + 1) &&
           (edit->field == ANY_FIELD || edit->field == token->field) &&
           (edit->only.size == 0 || span_equals(edit->only, token->text));
}

static bool is_drawn(const struct edit *edit) {
    return edit->kind >= EDIT_DRAW && edit->kind <= EDIT_DRAW_SCALED;
}

static int64_t draw(const struct edit *edit, struct random *random) {
    uint64_t width = (uint64_t)(edit->high - edit->low);
    unsigned bits = 0;
    if (edit->kind == EDIT_DRAW_ENDS)
        return random_below(random, 2) ? edit->low : edit->high;
    while (edit->kind == EDIT_DRAW_SCALED && width >> bits > 1)
        bits++;
    width >>= random_below(random, bits + 1);
    return edit->low + (int64_t)(random_next(random) % (width + 1));
}

static int64_t changed(const struct edit *edit, int64_t value, struct random *random) {
    int64_t result = value;
    if (is_drawn(edit))
        return draw(edit, random);
    if (edit->kind == EDIT_REDUCE)
        return value - value / edit->low;
    if ((edit->kind == EDIT_ADD && __builtin_add_overflow(value, edit->low, &result)) ||
        (edit->kind == EDIT_MULTIPLY && __builtin_mul_overflow(value, edit->low, &result)))
        return value;
    return result > LARGEST_NUMBER || result < -LARGEST_NUMBER ? value : result;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void change_numbers(const struct edit *edit, int64_t *values, size_t count,
                           struct random *random) {
    if (edit->keeps_sum) {
        size_t one = random_below(random, 2) * (count - 1);
        int64_t value = changed(edit, values[one], random);
        struct edit back = {EDIT_ADD, .low = values[one] - value};
        values[one] = value;
        values[count - 1 - one] = changed(&back, values[count - 1 - one], random);
        return;
    }
    bool rose = edit->keeps_order;
    bool rose_strictly = rose;
    for (size_t i = 1; i < count; i++) {
        rose &= values[i - 1] <= values[i];
        rose_strictly &= values[i - 1] < values[i];
    }
    for (size_t i = 0; i < count; i++)
        values[i] = changed(edit, values[i], random);
    if (rose || edit->kind == EDIT_SORT)
        qsort(values, count, sizeof *values, compare_numbers);
    for (size_t i = 1; rose_strictly && i < count; i++)
        values[i] = values[i] > values[i - 1] ? values[i] : values[i - 1] + 1;
    bool reverses = edit->kind == EDIT_SORT && edit->low < 0;
    for (size_t i = 0; reverses ? i < count / 2 : edit->kind == EDIT_SHUFFLE && i < count; i++) {
        size_t other = reverses ? count - 1 - i : random_below(random, i + 1);
        int64_t value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

static void edit_tokens(const struct outline *outline, const struct edit *edit,
                        struct buffer *out) {
    struct random random = {edit->seed};
    AUTO_FREE(buffer) values = {0};
    for (size_t i = edit->from; i < edit->to; i++)
        if (is_chosen(edit, token_at(outline, i)))
            buffer_append(&values, &token_at(outline, i)->value, sizeof(int64_t));
    if (values.size > 0 && edit->kind < EDIT_WORD)
        change_numbers(edit, BUFFER_ITEMS(&values, int64_t), BUFFER_COUNT(&values, int64_t),
                       &random);
    const char *copied = outline->text.data;
    int64_t place = 0;
    for (size_t i = edit->from, used = 0; used < BUFFER_COUNT(&values, int64_t); i++) {
        const struct outline_token *token = token_at(outline, i);
        if (!is_chosen(edit, token))
            continue;
        buffer_add(out, span_between(copied, token->text.data));
        copied = end_of(token->text);
        int64_t value = BUFFER_ITEMS(&values, int64_t)[used++];
        if (edit->kind < EDIT_WORD)
            add_number(out, value,
                       is_drawn(edit) && !edit->keeps_sum ? edit->decimals : token->decimals);
        else if (edit->kind == EDIT_WORD)
            buffer_add(out, edit->text);
        for (size_t c = 0; edit->kind == EDIT_CHARACTERS && c < token->text.size; c++, place++)
            buffer_append(out,
                          place >= edit->low && place < edit->high
                              ? &edit->text.data[random_below(&random, edit->text.size)]
                              : &token->text.data[c],
                          1);
    }
    buffer_add(out, span_between(copied, end_of(outline->text)));
}

void edit_apply(const struct outline *outline, const struct edit *edit, struct buffer *out) {
    out->size = 0;
    if (edit->kind <= EDIT_SWAP)
        edit_list(&(struct list_writer){.outline = outline, .edit = edit, .out = out});
    else
        edit_tokens(outline, edit, out);
}
