/*
 * A pass tries the edits of each reading in turn. Passes repeat while they make the text smaller,
 * and then go on to a level that cuts more finely.
 */
#include "contest/search/edits/edits.h"

/* No budget lets us try this many. A text that has so many is far from small. */
enum { MOST_EDITS = 100000 };

enum { SMALL_NUMBER = 8 }; /* the first level lowers no larger number in small steps */

static void add(struct shrinker *self, struct edit edit) {
    if (BUFFER_COUNT(&self->edits, struct edit) < MOST_EDITS)
        buffer_append(&self->edits, &edit, sizeof edit);
}

/* Each level cuts things into four times as many pieces, and the last into 256 or up to twice that.
 * Every edit costs a copy of the text, so finer ones would make the work grow with its square. */
enum { LAST_LEVEL = 3 };

static size_t least_piece(struct shrinker *self, size_t size) {
    size_t piece = size >> (2 * self->level + 2);
    self->is_finest &= piece <= 1 || self->level == LAST_LEVEL;
    return larger(piece, 1);
}

/* It starts at the end, since no other item depends on the last ones. The last level also tries
 * smaller pieces there, which finds the least count that fails. */
static void add_removals(struct shrinker *self, struct item_list list) {
    size_t items = list.end - list.first;
    size_t least = least_piece(self, items);
    bool is_announced = list.count != NOT_FOUND;
    for (size_t size = items; size >= (self->level == LAST_LEVEL ? 1 : least);
         size = size > 1 ? (size + 1) / 2 : 0)
        for (size_t to = list.end; to > list.first && (size < items || is_announced);) {
            struct edit edit = {
                .list = list, .from = to - smaller(size, to - list.first), .to = to};
            add(self, edit);
            edit.renumbers = true;
            if (is_announced)
                add(self, edit);
            to = size >= least ? edit.from : list.first;
        }
}

static void add_unannounced_removals(struct shrinker *self) {
    const struct outline *outline = &self->outline;
    struct item_list lines = {.count = NOT_FOUND, .unit = UNIT_LINES, .end = line_count(outline)};
    add_removals(self, lines);
    size_t step = least_piece(self, line_count(outline));
    for (size_t i = 0; i < line_count(outline); i += step) {
        const struct outline_line *line = line_at(outline, i);
        struct item_list tokens = {
            .count = NOT_FOUND, .unit = UNIT_TOKENS, .at = i, .end = line->token_count};
        if (line->counts[UNIT_TOKENS] == NOT_FOUND)
            add_removals(self, tokens);
    }
}

static void add_change(struct shrinker *self, struct edit edit, enum edit_kind kind,
                       int64_t value) {
    edit.kind = kind;
    edit.low = edit.high = value;
    add(self, edit);
}

static void add_reductions(struct shrinker *self, struct edit edit) {
    add_change(self, edit, EDIT_DRAW, 0);
    add_change(self, edit, EDIT_DRAW, 1);
    add_change(self, edit, EDIT_REDUCE, 2);
}

/* Changes all the tokens of one field together, and then parts of them. */
static void add_field_changes(struct shrinker *self, unsigned number) {
    const struct outline_field *field = &self->outline.fields[number];
    size_t end = token_count(&self->outline);
    while (token_at(&self->outline, end - 1)->field != number)
        end--;
    size_t whole = end - field->first_token;
    size_t least = larger(least_piece(self, whole), 2);
    for (size_t size = whole; field->number_count > 1 && size >= least; size /= 2)
        for (size_t from = field->first_token; from < end; from += size) {
            struct edit part = {.from = from, .to = smaller(from + size, end), .field = number};
            add_reductions(self, part);
        }
}

/* The steps get finer, so that a few passes find the least number that fails. */
static void add_changes_of_number(struct shrinker *self, size_t index) {
    const struct outline_token *token = token_at(&self->outline, index);
    struct edit edit = {.from = index, .to = index + 1, .field = ANY_FIELD};
    struct edit all_alike = {
        .to = token_count(&self->outline), .field = ANY_FIELD, .only = token->text};
    add_reductions(self, edit);
    add_change(self, edit, EDIT_MULTIPLY, -1);
    add_change(self, all_alike, EDIT_REDUCE, 2);
    if (self->level == 0 && llabs(token->value) > SMALL_NUMBER)
        return; /* steps of 1 would keep this level going for ever */
    for (int64_t parts = 4; parts < llabs(token->value) / 2; parts *= 2)
        add_change(self, edit, EDIT_REDUCE, parts);
    add_change(self, edit, EDIT_ADD, token->value < 0 ? 1 : -1);
    add_change(self, all_alike, EDIT_ADD, token->value < 0 ? 1 : -1);
}

static void add_changes_of_word(struct shrinker *self, size_t index) {
    const struct outline_token *token = token_at(&self->outline, index);
    struct span text = token->text;
    struct edit edit = {.kind = EDIT_WORD, .from = index, .to = index + 1, .field = ANY_FIELD};
    edit.text = token_at(&self->outline, self->outline.fields[token->field].first_token)->text;
    add(self, edit);
    struct item_list characters = {
        .count = NOT_FOUND, .unit = UNIT_CHARACTERS, .at = index, .end = text.size};
    add_removals(self, characters);
    edit.kind = EDIT_CHARACTERS;
    edit.text = (struct span){text.data, 1};
    for (size_t i = 1; i < text.size; i++)
        if ((uint8_t)text.data[i] < (uint8_t)*edit.text.data)
            edit.text.data = &text.data[i];
    size_t piece = least_piece(self, text.size);
    for (size_t from = 0; from < text.size; from += piece) {
        edit.low = (int64_t)from;
        edit.high = (int64_t)(from + piece);
        add(self, edit);
    }
}

/* The first level leaves out what validators mostly reject, and what gains little. */
static void list_edits(struct shrinker *self, struct span text) {
    struct outline *outline = &self->outline;
    outline_read(outline, text, self->reading);
    self->edits.size = 0;
    self->is_finest = self->level > 0;
    size_t lists = BUFFER_COUNT(&outline->lists, struct item_list);
    for (size_t i = 0, step = least_piece(self, lists); i < lists; i += step)
        add_removals(self, BUFFER_ITEMS(&outline->lists, struct item_list)[i]);
    if (self->reading > 0)
        return;
    if (self->level > 0 || lists == 0)
        add_unannounced_removals(self);
    for (unsigned field = 0; field < FIELDS; field++)
        if (outline->fields[field].count > 0)
            add_field_changes(self, field);
    size_t step = least_piece(self, token_count(outline));
    for (size_t i = 0; i < token_count(outline); i += step)
        if (!token_at(outline, i)->is_number)
            add_changes_of_word(self, i);
        else if (self->level > 0 || !token_at(outline, i)->is_count)
            add_changes_of_number(self, i);
}

/* After a removal, the same list is cut again from the start: it is shorter now. */
void shrinker_take(struct shrinker *shrinker, struct span text) {
    shrinker->has_improved = shrinker->edits.size > 0;
    if (text.size <= shrinker->outline.text.size * 3 / 4)
        shrinker->next = 0;
    list_edits(shrinker, text);
}

/* Lists the edits of the next reading, pass or level that has any. */
static void list_more_edits(struct shrinker *shrinker) {
    struct span text = shrinker->outline.text;
    shrinker->next = 0;
    do {
        shrinker->reading = (shrinker->reading + 1) % READINGS;
        list_edits(shrinker, text);
        if (shrinker->reading > 0)
            continue;
        if (!shrinker->has_improved && shrinker->is_finest) {
            shrinker->edits.size = 0;
            return;
        }
        shrinker->level += !shrinker->has_improved;
        shrinker->has_improved = false;
        list_edits(shrinker, text);
    } while (shrinker->edits.size == 0);
}

size_t shrinker_prepare(struct shrinker *shrinker) {
    for (size_t i = 0; i < BUFFER_COUNT(&shrinker->noted, uint64_t); i++)
        key_set_put(&shrinker->tried, BUFFER_ITEMS(&shrinker->noted, uint64_t)[i], 1);
    shrinker->noted.size = 0;
    if (shrinker->next >= BUFFER_COUNT(&shrinker->edits, struct edit))
        list_more_edits(shrinker);
    return BUFFER_COUNT(&shrinker->edits, struct edit) - shrinker->next;
}

void shrinker_propose(const struct shrinker *shrinker, size_t ahead, struct buffer *out) {
    struct span text = shrinker->outline.text;
    edit_apply(&shrinker->outline,
               &BUFFER_ITEMS(&shrinker->edits, struct edit)[shrinker->next + ahead], out);
    bool is_smaller = out->size == text.size
                          ? memcmp(buffer_span(out).data, text.data, text.size) < 0
                          : out->size < text.size;
    if (!is_smaller || key_set_get(&shrinker->tried, hash_more(0, buffer_span(out))) > 0)
        out->size = 0;
}

void shrinker_note(struct shrinker *shrinker, struct span tried) {
    buffer_append(&shrinker->noted, &(uint64_t){hash_more(0, tried)}, sizeof(uint64_t));
}

void shrinker_free(struct shrinker *shrinker) {
    outline_free(&shrinker->outline);
    buffer_free(&shrinker->edits);
    key_set_free(&shrinker->tried);
    buffer_free(&shrinker->noted);
}
