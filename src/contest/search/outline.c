#include "contest/search/outline.h"

enum {
    LONGEST_HEADER = 8, /* in tokens; a longer line holds data, and no counts */
    CANDIDATES = 12,    /* a count is among this many of the latest numbers in headers */
};

struct guesser {
    struct outline *outline;
    bool prefers_last;
    bool prefers_used;
    size_t candidates[CANDIDATES];
    size_t candidate_count;
    struct buffer headers; /* of size_t: the lines that nothing announces */
};

static bool is_separator(char c) {
    return is_space(c) || c == ',';
}

/* "007" and "1e5" are words. */
static struct outline_token token_of(struct span text) {
    struct outline_token word = {.text = text};
    struct outline_token number = {.text = text, .is_number = true};
    struct span digits = span_after(text, text.data[0] == '-');
    bool has_point = false;
    if (digits.size == 0 || digits.size > 19 ||
        (digits.size > 1 && digits.data[0] == '0' && digits.data[1] != '.'))
        return word;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] == '.' && !has_point && i > 0 && i + 1 < digits.size) {
            has_point = true;
            continue;
        }
        if (!is_digit(digits.data[i]) || number.value >= LARGEST_NUMBER / 10)
            return word;
        number.value = number.value * 10 + (digits.data[i] - '0');
        number.decimals += has_point;
    }
    number.value *= digits.size < text.size ? -1 : 1;
    return number;
}

static void split(struct outline *outline) {
    for (struct span rest = outline->text; rest.size > 0;) {
        const char *start = rest.data;
        struct span text = span_cut(&rest, '\n');
        struct outline_line line = {.text = span_between(start, rest.data),
                                    .first = token_count(outline),
                                    .counts = {NOT_FOUND, NOT_FOUND, NOT_FOUND}};
        for (size_t from = 0, to = 0; from < text.size; from = ++to) {
            while (to < text.size && !is_separator(text.data[to]))
                to++;
            if (to == from)
                continue;
            struct outline_token token = token_of((struct span){text.data + from, to - from});
            buffer_append(&outline->tokens, &token, sizeof token);
        }
        line.token_count = token_count(outline) - line.first;
        buffer_append(&outline->lines, &line, sizeof line);
    }
    for (size_t left = line_count(outline); left > 0; left--) {
        struct outline_line *line = line_at(outline, left - 1);
        bool goes_on = left < line_count(outline) && line[1].token_count == line->token_count;
        line->run_size = goes_on ? line[1].run_size + 1 : 1;
    }
}

/* 0 if it cannot be a count. */
static size_t count_in(const struct outline *outline, size_t token) {
    const struct outline_token *number = token_at(outline, token);
    return number->is_number && number->decimals == 0 && number->value > 0 ? (size_t)number->value
                                                                           : 0;
}

/* As in "3 10 20 30". */
static bool counts_itself(const struct outline *outline, const struct outline_line *line) {
    return line->token_count > 0 && token_at(outline, line->first)->is_number &&
           token_at(outline, line->first)->value == (int64_t)line->token_count - 1;
}

static size_t find_count(const struct guesser *self, size_t value) {
    size_t found = NOT_FOUND;
    bool is_preferred = false;
    for (size_t i = 0; i < self->candidate_count; i++) {
        size_t token = self->candidates[self->prefers_last ? self->candidate_count - 1 - i : i];
        bool is_better = token_at(self->outline, token)->is_count == self->prefers_used;
        if (count_in(self->outline, token) == value &&
            (found == NOT_FOUND || (is_better && !is_preferred))) {
            found = token;
            is_preferred = is_better;
        }
    }
    return found;
}

static void announce(struct outline *outline, size_t count, enum unit unit, size_t size) {
    size_t end = count_in(outline, count);
    if (!token_at(outline, count)->is_count)
        buffer_append(
            &outline->lists,
            &(struct item_list){.count = count, .unit = unit, .first = end - size, .end = end},
            sizeof(struct item_list));
    token_at(outline, count)->is_count = true;
}

/* How likely it is that the `size` lines from `first` on belong together: 0 if they do not. */
static unsigned rate_block(const struct guesser *self, size_t first, size_t size) {
    const struct outline *outline = self->outline;
    size_t left = line_count(outline) - first;
    size_t run = line_at(outline, first)->run_size;
    if (size == 0 || size > left)
        return 0;
    if (size == run)
        return size > 1 || left == 1 ? 4 : 1;
    if (size < run) {
        bool is_rest_announced =
            find_count(self, run - size) != NOT_FOUND ||
            (line_at(outline, first)->token_count == 1 &&
             count_in(outline, line_at(outline, first + size)->first) == run - size - 1);
        return is_rest_announced && size > 1 ? 3 : 0;
    }
    size_t counted = 0;
    while (counted < size && counts_itself(outline, line_at(outline, first + counted)))
        counted++;
    return counted == size ? 3 : size == left ? 2 : 0;
}

static size_t find_row_count(const struct guesser *self, const struct outline_line *line) {
    return line->token_count > 1 ? find_count(self, line->token_count) : NOT_FOUND;
}

/* Returns the size of the block that starts at this line, or 0. */
static size_t guess_block(struct guesser *self, size_t first) {
    struct outline_line *line = line_at(self->outline, first);
    size_t row_count = find_row_count(self, line);
    bool may_be_row = row_count != NOT_FOUND && !token_at(self->outline, row_count)->is_count;
    unsigned best = may_be_row ? 5 : 0;
    size_t value = 0;
    for (size_t i = 0; i < self->candidate_count; i++)
        for (size_t lack = 0; lack <= 1; lack++) {
            size_t announced = count_in(self->outline, self->candidates[i]);
            unsigned rating = 2 * rate_block(self, first, announced - lack);
            if (may_be_row && lack == 1 && announced == 2 && !self->prefers_used)
                continue; /* "2" and a line of two numbers: a row, rather than a tree's one edge */
            if (rating > best + lack && (lack == 0 || rating > 4)) {
                best = rating - (unsigned)lack;
                value = announced;
                line->block_size = announced - lack;
            }
        }
    if (value > 0) {
        line->counts[UNIT_LINES] = find_count(self, value);
        announce(self->outline, line->counts[UNIT_LINES], UNIT_LINES, line->block_size);
    }
    return line->block_size;
}

static bool is_string(const struct outline_token *token) {
    size_t bits = 0;
    while (bits < token->text.size && (token->text.data[bits] | 1) == '1')
        bits++;
    return !token->is_number || (bits == token->text.size && bits > 2);
}

/* For `size` lines that belong together: what announces the tokens or characters of each. */
static void guess_rows(struct guesser *self, struct outline_line *lines, size_t size) {
    struct outline *outline = self->outline;
    size_t width = lines->token_count == 1 ? token_at(outline, lines->first)->text.size : 0;
    bool are_own = size > 1 ? lines->run_size < size : lines->token_count > 2;
    for (size_t i = 0; i < size; i++) {
        const struct outline_token *token =
            lines[i].token_count == 1 ? token_at(outline, lines[i].first) : NULL;
        are_own &= counts_itself(outline, &lines[i]);
        width = token && token->text.size == width && (is_string(token) || width > 3) ? width : 0;
    }
    size_t count = lines->run_size >= size ? find_row_count(self, lines) : NOT_FOUND;
    if (count == NOT_FOUND && size == 1 && lines->token_count > 2 && !are_own)
        count = find_count(self, lines->token_count + 1);
    /* Three edges of three numbers each are hardly a square. */
    if (count != NOT_FOUND && size > 1 && lines->token_count <= 4 &&
        token_at(outline, count)->is_count != self->prefers_used)
        count = NOT_FOUND;
    size_t width_count = width > 0 ? find_count(self, width) : NOT_FOUND;
    for (struct outline_line *line = lines; line < lines + size; line++) {
        bool is_own = are_own && count == NOT_FOUND;
        line->counts[UNIT_TOKENS] = is_own ? line->first : count;
        line->counts[UNIT_CHARACTERS] = width_count;
        if (is_own || count != NOT_FOUND)
            announce(outline, line->counts[UNIT_TOKENS], UNIT_TOKENS, line->token_count - is_own);
        if (width_count != NOT_FOUND)
            announce(outline, width_count, UNIT_CHARACTERS, width);
    }
}

static void add_candidates(struct guesser *self, const struct outline_line *line) {
    for (size_t i = 0; line->token_count <= LONGEST_HEADER && i < line->token_count; i++) {
        if (count_in(self->outline, line->first + i) == 0)
            continue;
        if (self->candidate_count == CANDIDATES)
            memmove(self->candidates, self->candidates + 1,
                    --self->candidate_count * sizeof *self->candidates);
        self->candidates[self->candidate_count++] = line->first + i;
    }
}

static void guess_counts(struct guesser *self) {
    for (size_t first = 0, size; first < line_count(self->outline); first += size) {
        struct outline_line *line = line_at(self->outline, first);
        size = larger(guess_block(self, first), 1);
        guess_rows(self, line, size);
        if (size > 1 || line->counts[UNIT_CHARACTERS] != NOT_FOUND)
            continue;
        /* A short row may be a header that happens to be as long as some number says. */
        if (line->counts[UNIT_TOKENS] == NOT_FOUND || (line->token_count <= 3 && first == 1))
            add_candidates(self, line);
        if (line->counts[UNIT_TOKENS] == NOT_FOUND && first > 0 &&
            line->token_count == line_at(self->outline, 1)->token_count)
            buffer_append(&self->headers, &first, sizeof first);
    }
}

/* The first line may say how many cases follow, each of several lines. */
static bool has_cases(const struct guesser *self) {
    const struct outline *outline = self->outline;
    size_t count = BUFFER_COUNT(&self->headers, size_t);
    return count > 0 && line_at(outline, 0)->token_count == 1 && count_in(outline, 0) == count &&
           *BUFFER_ITEMS(&self->headers, size_t) == 1 && line_count(outline) > count + 1;
}

static void add_to_field(struct outline *outline, size_t index, size_t number) {
    struct outline_token *token = token_at(outline, index);
    struct outline_field *field = &outline->fields[number];
    token->field = (uint8_t)number;
    if (field->count++ == 0)
        field->first = index;
    if (token->is_number && (field->numbers == 0 || token->value < field->least))
        field->least = token->value;
    if (token->is_number && (field->numbers++ == 0 || token->value > field->most))
        field->most = token->value;
}

/* A section is a block or a single line. Each case has the same sections. */
static void find_fields(struct outline *outline) {
    const size_t *case_starts = BUFFER_ITEMS(&outline->case_starts, size_t);
    size_t section = 0;
    for (size_t i = 0, section_end = 0, cases = 0; i < line_count(outline); i++) {
        const struct outline_line *line = line_at(outline, i);
        if (i == section_end) {
            section = smaller(section + (i > 0), FIELDS / FIELDS_PER_SECTION - 1);
            section_end += larger(line->block_size, 1);
        }
        if (cases < BUFFER_COUNT(&outline->case_starts, size_t) && case_starts[cases] == i) {
            section = 1;
            cases++;
        }
        bool is_row = line->counts[UNIT_TOKENS] != NOT_FOUND || line->token_count > LONGEST_HEADER;
        for (size_t place = 0; place < line->token_count; place++)
            add_to_field(
                outline, line->first + place,
                section * FIELDS_PER_SECTION +
                    (is_row ? place > 0 && line->counts[UNIT_TOKENS] == line->first : place));
    }
}

void outline_read(struct outline *outline, struct span text, unsigned reading) {
    struct guesser self = {
        .outline = outline, .prefers_last = reading & 1, .prefers_used = reading & 2};
    outline->text = text;
    outline->tokens.size = outline->lines.size = 0;
    outline->lists.size = outline->case_starts.size = 0;
    memset(outline->fields, 0, sizeof outline->fields);
    split(outline);
    guess_counts(&self);
    if (has_cases(&self)) {
        buffer_add(&outline->case_starts, buffer_span(&self.headers));
        announce(outline, 0, UNIT_CASES, count_in(outline, 0));
    }
    find_fields(outline);
    buffer_free(&self.headers);
}

void outline_free(struct outline *outline) {
    buffer_free(&outline->tokens);
    buffer_free(&outline->lines);
    buffer_free(&outline->lists);
    buffer_free(&outline->case_starts);
}
