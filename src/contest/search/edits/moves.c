/* Draws one edit by a given move. If that does not apply to the field, the editor tries another. */
#include "contest/search/edits/edits.h"

enum { LARGEST_GROWN = 2 << 20 }; /* in bytes: about the largest test of most problems */

struct drawing {
    const struct outline *outline;
    const struct outline_field *field;
    const struct field_values *seen;
    const struct constants *constants;
    struct random *random;
    size_t token; /* one of the field's */
    struct edit *edit;
};

static unsigned below(const struct drawing *self, size_t bound) {
    return random_below(self->random, bound);
}

/* Draws a number from 1 to `most`, more often a small one. */
static size_t small_count(const struct drawing *self, size_t most) {
    unsigned bits = 0;
    while (most >> bits > 1)
        bits++;
    return 1 + below(self, most >> below(self, bits + 1));
}

static size_t draw_token(const struct drawing *self, unsigned field) {
    size_t token = self->field->first_token;
    for (size_t left = below(self, self->field->count); left > 0;)
        left -= token_at(self->outline, ++token)->field == field;
    return token;
}

static bool move_items(const struct drawing *self, enum move move, struct item_list list) {
    struct edit *edit = self->edit;
    size_t items = list.end - list.first;
    bool removes = move <= MOVE_CUT_SHORT;
    if (items < (removes || move == MOVE_SWAP ? 2 : 1))
        return false;
    size_t size = move == MOVE_CUT_SHORT ? items - small_count(self, smaller(items - 1, 12))
                  : move == MOVE_SWAP    ? 2 + below(self, items - 1)
                                         : small_count(self, items - removes);
    edit->kind = move == MOVE_SWAP ? EDIT_SWAP : EDIT_COPIES;
    edit->list = list;
    edit->from =
        list.first + (move == MOVE_CUT_SHORT ? items - size : below(self, items - size + 1));
    edit->to = edit->from + size;
    edit->renumbers = move == MOVE_RENUMBER || (move == MOVE_CUT_SHORT && below(self, 2));
    edit->copies = removes ? 0 : 2;
    /* A list grows up to the largest count seen. Mostly it grows less, since that is quicker. */
    if (move == MOVE_GROW) {
        bool is_count = list.count != NOT_FOUND && self->seen->most > (int64_t)list.end;
        size_t room = is_count ? ((size_t)self->seen->most - list.end) / size : 8;
        room = smaller(room, LARGEST_GROWN / (self->outline->text.size / items + 1) / size);
        if (room == 0)
            return false;
        edit->copies = 1 + (below(self, 8) ? small_count(self, smaller(room, 30)) : room);
        /* A square grows in two directions. */
        if (list.unit == UNIT_LINES && self->outline->text.size >= items * items && items > 1 &&
            edit->copies * size > 1000)
            edit->copies = 1 + larger(1000 / size, 1);
    }
    return removes || self->outline->text.size <= LARGEST_GROWN;
}

static bool move_announced(const struct drawing *self, enum move move) {
    const struct item_list *lists = BUFFER_ITEMS(&self->outline->lists, struct item_list);
    for (size_t i = 0; i < BUFFER_COUNT(&self->outline->lists, struct item_list); i++)
        if (lists[i].count == self->token)
            return move_items(self, move, lists[i]);
    return false;
}

static bool move_unannounced(const struct drawing *self, enum move move) {
    static const enum move ways[] = {MOVE_REMOVE, MOVE_REPEAT, MOVE_GROW, MOVE_SWAP};
    const struct outline *outline = self->outline;
    const struct outline_token *token = token_at(outline, self->token);
    struct item_list list = {.count = NOT_FOUND, .unit = UNIT_LINES, .end = line_count(outline)};
    if (move == MOVE_TOKEN_LIST) {
        while (list.at + 1 < line_count(outline) &&
               line_at(outline, list.at + 1)->first_token <= self->token)
            list.at++;
        list.unit = UNIT_TOKENS;
        list.end = line_at(outline, list.at)->token_count;
    } else if (move == MOVE_CHARACTER_LIST) {
        list.unit = UNIT_CHARACTERS;
        list.at = self->token;
        list.end = token->text.size;
    }
    /* Where counts were found, such an edit mostly makes one untrue. */
    bool is_doubtful = move == MOVE_CHARACTER_LIST ? token->is_number : outline->lists.size > 0;
    return (!is_doubtful || below(self, 6) == 0) &&
           move_items(self, ways[below(self, COUNT_OF(ways))], list);
}

static bool set(const struct drawing *self, enum edit_kind kind, int64_t low, int64_t high) {
    self->edit->kind = kind;
    self->edit->low = low;
    self->edit->high = high;
    return true;
}

/* Next to a power of 2 or of 10, types overflow and numbers grow a digit. */
static bool move_near_power(const struct drawing *self) {
    int64_t base = below(self, 2) ? 2 : 10;
    int64_t chosen = 1;
    unsigned powers = 1;
    for (int64_t power = 1; power <= self->seen->most && power <= LARGEST_NUMBER / base;) {
        power *= base;
        chosen = below(self, ++powers) == 0 ? power : chosen;
    }
    return set(self, EDIT_DRAW, chosen - 1, chosen + 1);
}

/* Of a few, it takes the first that the field is known to have room for. */
static bool move_to_constant(const struct drawing *self) {
    const struct buffer *numbers = &self->constants->numbers;
    size_t count = BUFFER_COUNT(numbers, int64_t);
    int64_t value = 0;
    for (int tries = 0; tries < 4 && count > 0; tries++) {
        value = BUFFER_ITEMS(numbers, int64_t)[below(self, count)];
        value *= self->seen->least < 0 && below(self, 4) == 0 ? -1 : 1;
        if (value >= self->seen->least - 1 && value <= self->seen->most + 1)
            break;
    }
    int64_t reach = below(self, 2);
    return count > 0 && self->seen->decimals == 0 &&
           set(self, EDIT_DRAW, value - reach, value + reach);
}

static bool scale(const struct drawing *self) {
    static const int64_t factors[] = {-1, 2, 3, 10, 1000};
    int64_t factor = factors[below(self, COUNT_OF(factors))];
    int64_t largest = (int64_t)larger((uint64_t)llabs(self->field->most), 1);
    if (below(self, 4) == 0)
        return set(self, EDIT_REDUCE, 2, 0);
    if (below(self, 4) == 0 && self->seen->most > largest)
        factor = self->seen->most / largest;
    return set(self, EDIT_MULTIPLY, factor, 0);
}

static bool move_numbers(const struct drawing *self, enum move move) {
    const struct field_values *seen = self->seen;
    const struct outline_token *token = token_at(self->outline, self->token);
    const struct outline_token *other =
        token_at(self->outline, below(self, token_count(self->outline)));
    int64_t few = (int64_t)small_count(self, 20);
    int64_t low = seen->least < -few ? -few : seen->least;
    switch (move) {
    case MOVE_NEIGHBOUR:
        return set(self, EDIT_ADD, (below(self, 2) ? 1 : -1) * (below(self, 2) ? 1 : few), 0);
    case MOVE_ZERO:
        return set(self, EDIT_DRAW, 0, 1);
    case MOVE_SCALE:
    case MOVE_ALL_SCALE:
    case MOVE_SECTION_SCALE:
        return scale(self);
    case MOVE_EXTREME:
    case MOVE_ALL_EXTREME:
        return set(self, EDIT_DRAW_ENDS, seen->least, seen->most);
    case MOVE_NEAR_POWER:
        return move_near_power(self);
    case MOVE_LIKE_ANOTHER:
        self->edit->decimals = other->decimals;
        few = below(self, 2);
        return other->is_number && set(self, EDIT_DRAW, other->value - few, other->value + few);
    case MOVE_CONSTANT:
        return move_to_constant(self);
    case MOVE_ONE_NEARBY:
    case MOVE_ALL_NEARBY:
        self->edit->decimals = token->decimals;
        return self->field->least < self->field->most
                   ? set(self, EDIT_DRAW, self->field->least, self->field->most)
                   : set(self, EDIT_DRAW, token->value / 2 - (token->value < 0 ? few : 0),
                         token->value / 2 + llabs(token->value) / 2 + few);
    case MOVE_ONE_ANYWHERE:
    case MOVE_ALL_ANYWHERE:
        return set(self, below(self, 2) ? EDIT_DRAW : EDIT_DRAW_SCALED, seen->least, seen->most);
    case MOVE_ALL_HIGH:
        return set(self, EDIT_DRAW, seen->most - few + 1, seen->most);
    case MOVE_ORDER:
        return self->field->number_count > 1 &&
               set(self, below(self, 2) ? EDIT_SHUFFLE : EDIT_SORT, below(self, 2) ? 1 : -1, 0);
    default: /* MOVE_ALL_LOW and MOVE_SECTION_LOW */
        return set(self, EDIT_DRAW, low, low + few * (low < 0 ? 2 : 1));
    }
}

/* Angles, shares and parts of a total are legal only while their sum stays. */
static bool move_keeping_sum(const struct drawing *self) {
    size_t reach = 1 + below(self, 3);
    size_t first = below(self, 2) ? self->token : self->token - smaller(self->token, reach);
    self->edit->from = first;
    self->edit->to = smaller(first + reach + 1, token_count(self->outline));
    self->edit->field = ANY_FIELD;
    self->edit->keeps_sum = true;
    return self->edit->to > first + 1 &&
           move_numbers(self, MOVE_NEIGHBOUR + below(self, MOVE_KEEPING_SUM - MOVE_NEIGHBOUR));
}

static void choose_section(const struct drawing *self) {
    unsigned section = self->edit->field / FIELDS_PER_SECTION;
    size_t end = self->token;
    while (end < token_count(self->outline) &&
           token_at(self->outline, end)->field / FIELDS_PER_SECTION == section)
        end++;
    self->edit->from = self->outline->fields[(size_t)section * FIELDS_PER_SECTION].first_token;
    self->edit->to = end;
    self->edit->field = ANY_FIELD;
    self->edit->keeps_order = false;
}

static bool move_text(const struct drawing *self, enum move move) {
    const struct field_values *seen = self->seen;
    const struct outline_token *token = token_at(self->outline, self->token);
    struct edit *edit = self->edit;
    if (move == MOVE_WORD) {
        size_t known = names_count(&seen->words);
        edit->text = known > 0 && below(self, 2)
                         ? names_at(&seen->words, below(self, known))
                         : token_at(self->outline, draw_token(self, edit->field))->text;
        return known > 0 && set(self, EDIT_WORD, 0, 0);
    }
    if (seen->alphabet_size == 0 || (token->is_number && names_count(&seen->words) == 0))
        return false;
    /* A few letters make repeats likely, and the token's own keep their proportions. */
    size_t letters = small_count(self, seen->alphabet_size);
    edit->text = token->text;
    if (below(self, 3) > 0) {
        size_t start = below(self, seen->alphabet_size - letters + 1);
        edit->text = (struct span){seen->alphabet + start, letters};
    }
    struct span named = buffer_span(&self->constants->characters);
    if (named.size > 0 && below(self, 4) == 0)
        edit->text = (struct span){named.data + below(self, named.size), 1};
    if (move == MOVE_ALL_CHARACTERS)
        return set(self, EDIT_CHARACTERS, 0, INT64_MAX);
    int64_t first = below(self, token->text.size);
    size_t size = move == MOVE_SUBSTRING ? small_count(self, token->text.size) + 1 : 1;
    return set(self, EDIT_CHARACTERS, first, first + (int64_t)size);
}

bool draw_edit(enum move move, const struct outline *outline, unsigned field,
               const struct field_values *seen, const struct constants *constants,
               struct random *random, struct edit *edit) {
    struct drawing self = {.outline = outline,
                           .field = &outline->fields[field],
                           .seen = seen,
                           .constants = constants,
                           .random = random,
                           .edit = edit};
    self.token = draw_token(&self, field);
    const struct outline_token *token = token_at(outline, self.token);
    bool is_of_all = (move >= MOVE_ALL_NEARBY && move < MOVE_WORD) || move == MOVE_ALL_CHARACTERS;
    *edit = (struct edit){.from = is_of_all ? 0 : self.token,
                          .to = is_of_all ? token_count(outline) : self.token + 1,
                          .field = field,
                          .decimals = seen->decimals,
                          .seed = random_next(random)};
    edit->keeps_order = self.field->count > 3 || below(&self, 2);
    if (move <= MOVE_SWAP)
        return token->is_count && move_announced(&self, move);
    if (move <= MOVE_CHARACTER_LIST)
        return move_unannounced(&self, move);
    /* A count may only seem to be one. */
    if (token->is_count && (is_of_all || below(&self, 8) > 0))
        return false;
    if (move >= MOVE_WORD)
        return move_text(&self, move);
    if (move >= MOVE_SECTION_LOW)
        choose_section(&self);
    return token->is_number && seen->has_numbers &&
           (move == MOVE_KEEPING_SUM ? move_keeping_sum(&self) : move_numbers(&self, move));
}
