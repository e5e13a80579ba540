/*
 * A guess at the structure of an input whose format nobody has told us: its lines and tokens, and
 * the counts that announce how many of them follow. A wrong guess costs only a validator's start.
 */
#ifndef CONTEST_SEARCH_OUTLINE_H
#define CONTEST_SEARCH_OUTLINE_H

#include "support/base/names.h"

/* Numbers go up to this, so that the difference of two cannot overflow. Longer ones are words. */
#define LARGEST_NUMBER INT64_C(4000000000000000000)

enum {
    FIELDS_PER_SECTION = 8,
    FIELDS = 16 * FIELDS_PER_SECTION,
    READINGS = 4, /* the ways to choose among counts of the same value */
};

/* A field is the tokens with one meaning, such as the weights of all edges. It has the same number
 * in each input of a problem, as far as we can tell. */
struct outline_field {
    size_t first; /* token */
    size_t count;
    size_t numbers;
    int64_t least; /* of its numbers */
    int64_t most;
};

struct outline_token {
    struct span text;
    int64_t value; /* of a number, without its decimal point */
    uint8_t decimals;
    uint8_t field;
    bool is_number;
    bool is_count;
};

enum unit { UNIT_LINES, UNIT_TOKENS, UNIT_CHARACTERS, UNIT_CASES, UNITS };

struct outline_line {
    struct span text; /* with its line feed */
    size_t first;     /* token */
    size_t token_count;

    /* The tokens that announce the block of lines that starts here, this line's tokens, and the
     * characters of its last token. Each may be NOT_FOUND. */
    size_t counts[UNIT_CASES];
    size_t block_size;
    size_t run_size; /* how many lines from here on have as many tokens as this */
};

/* Items that can be removed, repeated and swapped. One count may announce several lists, such as
 * the rows and the columns of a square. They are one list here, and change together. */
struct item_list {
    size_t count; /* the token that announces it, or NOT_FOUND */
    enum unit unit;
    size_t at;    /* with no count: the line of the tokens, or the token of the characters */
    size_t first; /* item; 1 if a count of n announces n - 1 things, as the edges of a tree */
    size_t end;
};

/* It points into the text. A zeroed one is ready, and one can be read into again. */
struct outline {
    struct span text;
    struct buffer tokens;
    struct buffer lines;
    struct buffer lists;       /* those with a count */
    struct buffer case_starts; /* of size_t: lines, if the first token is a number of cases */
    struct outline_field fields[FIELDS];
};

void outline_read(struct outline *outline, struct span text, unsigned reading);
void outline_free(struct outline *outline);

static inline size_t token_count(const struct outline *outline) {
    return BUFFER_COUNT(&outline->tokens, struct outline_token);
}

static inline struct outline_token *token_at(const struct outline *outline, size_t index) {
    return &BUFFER_ITEMS(&outline->tokens, struct outline_token)[index];
}

static inline size_t line_count(const struct outline *outline) {
    return BUFFER_COUNT(&outline->lines, struct outline_line);
}

static inline struct outline_line *line_at(const struct outline *outline, size_t index) {
    return &BUFFER_ITEMS(&outline->lines, struct outline_line)[index];
}

#endif
