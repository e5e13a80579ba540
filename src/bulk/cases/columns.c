#include "bulk/cases/table.h"

#include <fnmatch.h>

enum { MOST_NAMES = 7 };

#define PUZZLE_NAMES "puzzle", "puzzles", "quizzes", "question", "input", "board", "grid"
#define SOLUTION_NAMES "solution", "solutions", "answer", "output"

/* The name listed first wins. */
static const struct {
    const char *names[MOST_NAMES];
    const char *option;
} kinds[COLUMN_KINDS] = {
    [COLUMN_PUZZLE] = {{PUZZLE_NAMES}, "--puzzle-column"},
    [COLUMN_K] = {{"k"}, NULL},
    [COLUMN_ANSWER] = {{SOLUTION_NAMES}, "--answer-column"},
    [COLUMN_PROBLEM] = {{"problem"}, NULL},
    [COLUMN_ERROR] = {{"error"}, NULL},
    [COLUMN_SOLUTION] = {{SOLUTION_NAMES}, NULL},
    [COLUMN_QUESTION] = {{PUZZLE_NAMES}, NULL},
};

/* Every N-doku row that starts with a letter comes here, so it compares the first letters first. */
static inline bool is_named(struct span cell, const char *name) {
    return name && (cell.size == 0 || to_lower(cell.data[0]) == to_lower(name[0])) &&
           span_equals_any_case(cell, span_of(name));
}

static struct columns no_columns(size_t width) {
    struct columns columns = {.width = width};
    for (enum column kind = 0; kind < COLUMN_KINDS; kind++)
        columns.at[kind] = columns.rival[kind] = NOT_FOUND;
    return columns;
}

/* A stray quote must not hide a column such as k. */
static struct span name_at(const struct row *header, size_t index) {
    struct span name = span_trim(header->cells[index]);
    if (header->has_stray_quotes && span_starts_with(name, "\""))
        name = span_after(name, 1);
    name.size -= header->has_stray_quotes && span_ends_with_any_case(name, "\"");
    return name;
}

/* Which name of the column `kind` a cell has, from 0 for the best; MOST_NAMES for none. */
static size_t rank_of(struct span cell, enum column kind, const struct format_choice *choice) {
    const char *chosen = kind == COLUMN_PUZZLE   ? choice->puzzle_column
                         : kind == COLUMN_ANSWER ? choice->answer_column
                                                 : NULL;
    if (chosen)
        return is_named(cell, chosen) ? 0 : MOST_NAMES;
    if (kind == COLUMN_QUESTION && !choice->holds_answers)
        return MOST_NAMES;
    if (kind == COLUMN_QUESTION && is_named(cell, choice->question_column))
        return 0;
    if (kind != COLUMN_SOLUTION &&
        (is_named(cell, choice->puzzle_column) || is_named(cell, choice->answer_column)))
        return MOST_NAMES;
    for (size_t rank = 0; rank < MOST_NAMES && kinds[kind].names[rank]; rank++)
        if (is_named(cell, kinds[kind].names[rank]))
            return kind == COLUMN_QUESTION && choice->question_column ? larger(rank, 1) : rank;
    return MOST_NAMES;
}

bool names_the_puzzle(const struct row *row, const struct format_choice *choice) {
    for (size_t i = 0; i < row->count; i++)
        if (rank_of(name_at(row, i), COLUMN_PUZZLE, choice) < MOST_NAMES)
            return true;
    return false;
}

struct columns columns_of_header(const struct row *header, const struct format_choice *choice) {
    struct columns columns = no_columns(header->count);
    for (enum column kind = 0; kind < COLUMN_KINDS; kind++) {
        size_t best = MOST_NAMES;
        size_t second = MOST_NAMES;
        for (size_t i = 0; i < header->count; i++) {
            size_t rank = rank_of(name_at(header, i), kind, choice);
            if (rank < best) {
                second = best;
                best = rank;
                columns.rival[kind] = columns.at[kind];
                columns.at[kind] = i;
            } else if (rank < second) {
                second = rank;
                columns.rival[kind] = i;
            }
        }
        columns.matched += kind < COLUMN_SOLUTION && columns.at[COLUMN_PUZZLE] != NOT_FOUND &&
                           columns.at[kind] != NOT_FOUND;
    }
    return columns;
}

const char *answer_column_name(size_t rank) {
    static const char *const names[] = {SOLUTION_NAMES, "prediction", "predictions",
                                        "guess",        "response",   NULL};
    return names[rank];
}

static bool is_named_like_model_answers(struct span name) {
    static const char *const patterns[] = {
        "*predict*", "pred",       "preds",       "pred[!a-z]*", "*[!a-z]pred", "*guess*",
        "*response", "*responses", "*completion", "*reply",      "*generation", "*generated*",
        "*answer",   "*answers",   "*output",     "*outputs",    "*?solution"};
    char lower[64] = ""; /* a longer name is prose */
    for (size_t i = 0; name.size < sizeof lower && i < name.size; i++)
        lower[i] = to_lower(name.data[i]);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], lower, 0) == 0)
            return true;
    return false;
}

struct phrase find_model_column(const struct columns *columns, const struct row *header,
                                const struct format_choice *choice) {
    for (size_t i = 0; choice->warns_of_model_column && i < header->count; i++) {
        /* columns_describe() warns of the rival. */
        bool is_known = i == columns->at[COLUMN_PUZZLE] ||
                        (!choice->holds_answers &&
                         (i == columns->at[COLUMN_ANSWER] || i == columns->rival[COLUMN_ANSWER]));
        if (!is_known && is_named_like_model_answers(name_at(header, i)))
            return quote(name_at(header, i));
    }
    return (struct phrase){""};
}

static enum key_use use_of_key(struct span key, const void *context) {
    key = span_trim(key);
    for (enum column kind = 0; kind < COLUMN_KINDS; kind++)
        if (rank_of(key, kind, context) < MOST_NAMES)
            return kind == COLUMN_PUZZLE ? KEY_OF_PUZZLE : KEY_WANTED;
    return KEY_IGNORED;
}

struct json_columns columns_in_json(const struct format_choice *choice) {
    return (struct json_columns){use_of_key, choice, choice->records,
                                 choice->puzzle_column ? choice->puzzle_column : "puzzle",
                                 choice->warns_of_model_column ? is_named_like_model_answers
                                                               : NULL};
}

struct columns columns_without_header(bool has_answers) {
    struct columns columns = no_columns(has_answers ? 2 : 1);
    columns.at[COLUMN_PUZZLE] = 0;
    columns.at[COLUMN_ANSWER] = columns.at[COLUMN_SOLUTION] = has_answers ? 1 : NOT_FOUND;
    columns.matched = columns.width;
    return columns;
}

void columns_describe(const struct columns *columns, const struct row *header, struct buffer *used,
                      struct buffer *warning) {
    for (enum column kind = 0; kind <= COLUMN_ANSWER; kind++) {
        size_t at = columns->at[kind];
        if (at == NOT_FOUND)
            continue;
        buffer_printf(used, "%s%s from ", used->size > 0 ? ", " : "", kinds[kind].names[0]);
        if (!header) {
            buffer_printf(used, "column %zu", at + 1);
            continue;
        }
        struct phrase name = quote(span_trim(header->cells[at]));
        buffer_puts(used, name.text);
        if (columns->rival[kind] == NOT_FOUND)
            continue;
        buffer_printf(warning, "%susing column %s, though %s also matches",
                      warning->size > 0 ? "; " : "", name.text,
                      quote(span_trim(header->cells[columns->rival[kind]])).text);
        if (kinds[kind].option)
            buffer_printf(warning, " (%s chooses)", kinds[kind].option);
    }
}
