/* Splits a text into lines and tokens, and guesses its counts, its cases and its fields. */
#include "contest/search/edits/edits.h"

enum {
    LONGEST_HEADER = 8, /* in tokens; a longer line holds data, and no counts */
    CANDIDATES = 12,    /* a count is among this many of the latest numbers in headers */
};

struct guesser {
    struct outline *outline;
    bool prefers_latest;
    bool prefers_used;
    size_t candidates[CANDIDATES]; /* the tokens that may be counts */
    size_t candidate_count;
};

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
                                    .first_token = token_count(outline),
                                    .counts = {NOT_FOUND, NOT_FOUND, NOT_FOUND}};
        for (size_t from = 0, to = 0; from < text.size; from = ++to) {
            while (to < text.size && !is_space(text.data[to]) && text.data[to] != ',')
                to++;
            if (to == from)
                continue;
            struct outline_token token = token_of((struct span){text.data + from, to - from});
            buffer_append(&outline->tokens, &token, sizeof token);
        }
        line.token_count = token_count(outline) - line.first_token;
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
    bool is_whole = number->is_number && number->decimals == 0;
    return is_whole && number->value > 0 ? (size_t)number->value : 0;
}

/* Whether the line opens with the count of its other tokens, as "3 10 20 30" does. */
static bool counts_itself(const struct outline *outline, const struct outline_line *line) {
    return line->token_count > 0 && token_at(outline, line->first_token)->is_number &&
           token_at(outline, line->first_token)->value == (int64_t)line->token_count - 1;
}

/* The candidate with this value that the reading prefers, or NOT_FOUND. */
static size_t find_count(const struct guesser *self, size_t value) {
    size_t found = NOT_FOUND;
    bool is_preferred = false;
    for (size_t i = 0; i < self->candidate_count; i++) {
        size_t token = self->candidates[self->prefers_latest ? self->candidate_count - 1 - i : i];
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
    struct item_list list = {.count = count, .unit = unit, .first = end - size, .end = end};
    if (!token_at(outline, count)->is_count)
        buffer_append(&outline->lists, &list, sizeof list);
    token_at(outline, count)->is_count = true;
}

/* How much speaks for one guess at what a count announces. A run is lines with equally many tokens.
 * The gaps let a block of one line fewer than its count rank just below an exact one. */
enum fit {
    NO_FIT = 0,
    FITS_ONE_LINE = 2,    /* any count of 1 would fit as well */
    FITS_TO_END = 4,      /* unlike lines, which reach the end of the text */
    FITS_AS_ROW = 5,      /* no block at all: an unused count has the number of the line's tokens */
    FITS_WITH_COUNTS = 6, /* another count explains the rest of the run, or each line has its own */
    FITS_RUN = 8,
};

/* How well the `size` lines from `first` on fit as one block. */
static enum fit rate_block(const struct guesser *self, size_t first, size_t size) {
    const struct outline *outline = self->outline;
    size_t left = line_count(outline) - first;
    size_t run = line_at(outline, first)->run_size;
    if (size == 0 || size > left)
        return NO_FIT;
    if (size == run)
        return size > 1 || left == 1 ? FITS_RUN : FITS_ONE_LINE;
    if (size < run) {
        bool is_rest_announced =
            find_count(self, run - size) != NOT_FOUND ||
            (line_at(outline, first)->token_count == 1 &&
             count_in(outline, line_at(outline, first + size)->first_token) == run - size - 1);
        return is_rest_announced && size > 1 ? FITS_WITH_COUNTS : NO_FIT;
    }
    size_t counted = 0;
    while (counted < size && counts_itself(outline, line_at(outline, first + counted)))
        counted++;
    return counted == size ? FITS_WITH_COUNTS : size == left ? FITS_TO_END : NO_FIT;
}

static size_t find_row_count(const struct guesser *self, const struct outline_line *line) {
    return line->token_count > 1 ? find_count(self, line->token_count) : NOT_FOUND;
}

/* Returns the size of the block that starts at this line, or 0. */
static size_t guess_block(struct guesser *self, size_t first) {
    struct outline_line *line = line_at(self->outline, first);
    size_t row_count = find_row_count(self, line);
    bool may_be_row = row_count != NOT_FOUND && !token_at(self->outline, row_count)->is_count;
    unsigned best = may_be_row ? FITS_AS_ROW : NO_FIT;
    size_t value = 0;
    for (size_t i = 0; i < self->candidate_count; i++) {
        size_t count = count_in(self->outline, self->candidates[i]);
        unsigned exact = rate_block(self, first, count);
        /* A tree of n nodes has n - 1 edges. That is the rarer case, so it needs a strong fit. And
         * "2" before a line of two numbers is a row, rather than a tree's one edge. */
        unsigned as_tree = rate_block(self, first, count - 1);
        bool is_rather_row = may_be_row && count == 2 && !self->prefers_used;
        as_tree = as_tree >= FITS_WITH_COUNTS && !is_rather_row ? as_tree - 1 : NO_FIT;
        if (larger(exact, as_tree) > best) {
            best = (unsigned)larger(exact, as_tree);
            value = count;
            line->block_size = as_tree > exact ? count - 1 : count;
        }
    }
    if (value > 0) {
        line->counts[UNIT_LINES] = find_count(self, value);
        announce(self->outline, line->counts[UNIT_LINES], UNIT_LINES, line->block_size);
    }
    return line->block_size;
}

/* Three or more digits that are all 0 or 1 are more likely bits than a number. */
static bool is_string(const struct outline_token *token) {
    size_t bits = 0;
    while (bits < token->text.size &&
           (token->text.data[bits] == '0' || token->text.data[bits] == '1'))
        bits++;
    return !token->is_number || (bits == token->text.size && bits > 2);
}

/* Guesses what announces the tokens or the characters of `size` lines that belong together. */
static void guess_rows(struct guesser *self, struct outline_line *lines, size_t size) {
    struct outline *outline = self->outline;
    size_t width = lines->token_count == 1 ? token_at(outline, lines->first_token)->text.size : 0;
    bool count_themselves = size > 1 ? lines->run_size < size : lines->token_count > 2;
    for (size_t i = 0; i < size; i++) {
        const struct outline_token *token =
            lines[i].token_count == 1 ? token_at(outline, lines[i].first_token) : NULL;
        count_themselves &= counts_itself(outline, &lines[i]);
        width = token && token->text.size == width && (is_string(token) || width > 3) ? width : 0;
    }
    size_t count = lines->run_size >= size ? find_row_count(self, lines) : NOT_FOUND;
    /* A row may be one short of its count, as the parents of a tree's nodes are. */
    if (count == NOT_FOUND && size == 1 && lines->token_count > 2 && !count_themselves)
        count = find_count(self, lines->token_count + 1);
    /* Three edges of three numbers each are hardly a square. */
    if (count != NOT_FOUND && size > 1 && lines->token_count <= 4 &&
        token_at(outline, count)->is_count != self->prefers_used)
        count = NOT_FOUND;
    size_t width_count = width > 0 ? find_count(self, width) : NOT_FOUND;
    for (struct outline_line *line = lines; line < lines + size; line++) {
        bool counts_own = count_themselves && count == NOT_FOUND;
        line->counts[UNIT_TOKENS] = counts_own ? line->first_token : count;
        line->counts[UNIT_CHARACTERS] = width_count;
        if (counts_own || count != NOT_FOUND)
            announce(outline, line->counts[UNIT_TOKENS], UNIT_TOKENS,
                     line->token_count - counts_own);
        if (width_count != NOT_FOUND)
            announce(outline, width_count, UNIT_CHARACTERS, width);
    }
}

static void add_candidates(struct guesser *self, const struct outline_line *line) {
    for (size_t i = 0; line->token_count <= LONGEST_HEADER && i < line->token_count; i++) {
        if (count_in(self->outline, line->first_token + i) == 0)
            continue;
        if (self->candidate_count == CANDIDATES)
            memmove(self->candidates, self->candidates + 1,
                    --self->candidate_count * sizeof *self->candidates);
        self->candidates[self->candidate_count++] = line->first_token + i;
    }
}

static void guess_counts(struct guesser *self) {
    struct outline *outline = self->outline;
    AUTO_FREE(buffer) headers = {0}; /* of size_t: the lines that nothing announces */
    for (size_t first = 0, size; first < line_count(outline); first += size) {
        struct outline_line *line = line_at(outline, first);
        size = larger(guess_block(self, first), 1);
        guess_rows(self, line, size);
        if (size > 1 || line->counts[UNIT_CHARACTERS] != NOT_FOUND)
            continue;
        /* A short row may be a header that happens to be as long as some number says. */
        if (line->counts[UNIT_TOKENS] == NOT_FOUND || (line->token_count <= 3 && first == 1))
            add_candidates(self, line);
        if (line->counts[UNIT_TOKENS] == NOT_FOUND && first > 0 &&
            line->token_count == line_at(outline, 1)->token_count)
            buffer_append(&headers, &first, sizeof first);
    }
    /* The first line may say how many cases follow, each of several lines. */
    size_t cases = BUFFER_COUNT(&headers, size_t);
    if (cases > 0 && line_at(outline, 0)->token_count == 1 && count_in(outline, 0) == cases &&
        *BUFFER_ITEMS(&headers, size_t) == 1 && line_count(outline) > cases + 1) {
        buffer_add(&outline->case_starts, buffer_span(&headers));
        announce(outline, 0, UNIT_CASES, cases);
    }
}

static void add_to_field(struct outline *outline, size_t index, size_t number) {
    struct outline_token *token = token_at(outline, index);
    struct outline_field *field = &outline->fields[number];
    token->field = (uint8_t)number;
    if (field->count++ == 0)
        field->first_token = index;
    if (token->is_number && (field->number_count == 0 || token->value < field->least))
        field->least = token->value;
    if (token->is_number && (field->number_count++ == 0 || token->value > field->most))
        field->most = token->value;
}

/* Each case has the same sections. A row is one field, or two if it opens with its own count. */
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
        bool has_own_count = line->counts[UNIT_TOKENS] == line->first_token;
        for (size_t place = 0; place < line->token_count; place++) {
            size_t column = is_row ? place > 0 && has_own_count : place;
            add_to_field(outline, line->first_token + place, section * FIELDS_PER_SECTION + column);
        }
    }
}

void outline_read(struct outline *outline, struct span text, unsigned reading) {
    struct guesser self = {.outline = outline,
                           .prefers_latest = reading & PREFERS_LATEST,
                           .prefers_used = reading & PREFERS_USED};
    outline->text = text;
    outline->tokens.size = outline->lines.size = 0;
    outline->lists.size = outline->case_starts.size = 0;
    memset(outline->fields, 0, sizeof outline->fields);
    split(outline);
    guess_counts(&self);
    find_fields(outline);
}

void outline_free(struct outline *outline) {
    buffer_free(&outline->tokens);
    buffer_free(&outline->lines);
    buffer_free(&outline->lists);
    buffer_free(&outline->case_starts);
}
