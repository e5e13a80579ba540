/*
 * A problem is a table of functions over arrays of opaque, fixed-size cases. Nothing outside its
 * folder asks which problem it holds.
 *
 * A function that writes text returns the end of what it wrote, and needs `text_bound` bytes a
 * case.
 */
#ifndef BULK_PROBLEMS_PROBLEM_H
#define BULK_PROBLEMS_PROBLEM_H

#include "bulk/problems/kernel.h"
#include "bulk/problems/row_frame.h"
#include "support/base/hash.h"
#include "support/text/scanner.h"

/* The first tokens of a file, shortened; those past its end are empty. Only bare grids get more
 * than the usual four: enough for two lines of spaced cells, and to see the second one end. */
enum { USUAL_OPENING_TOKENS = 4, OPENING_TOKENS = 9 };
struct opening {
    struct token tokens[OPENING_TOKENS];
};

/* Where a parser stands in judge text. */
struct parser {
    struct scanner scanner;
    bool wants_legal; /* a value outside the statement's bounds is a fault */
    bool is_bare;     /* the text is only puzzles, one after another */
    bool has_started;
    bool has_ended;
    uint64_t announced; /* cases in the current input, if it says so */
    uint64_t left;
    uint64_t earlier_announced;
    struct place announcement;
};

static inline struct parser parser_over(struct reader *reader, bool wants_legal) {
    struct parser parser = {.scanner = scanner_over(reader), .wants_legal = wants_legal};
    parser.scanner.skips_comments = true;
    return parser;
}

struct case_cells {
    struct span k;
    struct span puzzle;
};

/* What the answer to a row of a table must be, for a problem that takes either. */
enum answer_kind { ANSWER_ANY, ANSWER_GRID, ANSWER_COUNT };

/* Answers that somebody gave, each part ended by a line feed: tokens, or one table cell a case. */
struct found {
    struct span text;
    bool is_cells;
    const char *kinds; /* an answer_kind for each case from the next on, or NULL for any */
    uint64_t counts;   /* count_right() adds the right cells that were counts, but could be grids */
};

struct mistake {
    bool is_malformed; /* it is not even of the right form */
    size_t token;      /* of the answer, from 0, if the mistake lies in one */
};

struct problem {
    const char *name;
    const char *title;
    size_t case_size;
    size_t text_bound;
    size_t most_cases; /* in a legal input */
    bool has_many_answers;
    const char *detail_columns; /* that --details adds, each after a comma; may be NULL */

    /* Reading. */
    bool (*opens_like)(const struct opening *opening);
    bool (*opens_like_bare_grids)(const struct opening *opening); /* may be NULL */
    bool (*is_puzzle_cell)(struct span cell);
    /* Appends to `cases`, and counts in `*count`, until `capacity`, the end or a fault. */
    bool (*parse)(struct parser *parser, void *cases, size_t capacity, size_t *count,
                  struct error *error);
    /* Accepts one whole input in the statement's exact form, and counts its cases. */
    bool (*validate)(struct scanner *scanner, uint64_t *count, struct error *error);
    /* Sets `*is_in_k` to say which cell a fault lies in. */
    bool (*read_cells)(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                       struct error *error);

    /* Stores each case's answer in it. Call it before writing or judging answers. */
    void (*solve)(void *cases, size_t count, enum kernel kernel);

    /* Writing. */
    char *(*write_header)(size_t count, char *out);
    char *(*write_cases)(const void *cases, size_t count, char *out);
    char *(*write_answers)(const void *cases, size_t count, char *out);
    char *(*write_cells)(const void *one, char *out); /* k,puzzle,answer */
    /* A right grid, or nothing if there is none. NULL unless an answer may be a count or a grid. */
    char *(*write_grid)(const void *one, char *out);
    char *(*write_rows)(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out); /* rows of solve, from row_start() to row_end() */
    /* The sum of digest_term() over the cases. Users store it: it must never change. */
    uint64_t (*digest)(const void *cases, size_t count, uint64_t first_case);

    /* Judging. */
    size_t (*answer_tokens)(const void *cases, size_t count);
    /* Counts the cases up to the first wrong answer, and takes their answers off `found`. */
    size_t (*count_right)(const void *cases, size_t count, struct found *found);
    /* Says what is wrong with `found`, which is all that was given for this one case. */
    struct mistake (*explain)(const void *one, struct found found, struct buffer *message);

    const struct generator *generator;
    const struct auditor *auditor;
};

static inline void *case_at(const struct problem *problem, const void *cases, size_t index) {
    return (char *)cases + index * problem->case_size;
}

/* These append text to a buffer: one legal input, its answers, and "k,puzzle,answer". */
void add_input(struct buffer *out, const struct problem *problem, const void *cases, size_t count);
void add_answers(struct buffer *out, const struct problem *problem, const void *cases,
                 size_t count);
void add_cells(struct buffer *out, const struct problem *problem, const void *one);

/* Like add_cells(), with an answer of the kind that was asked for. */
void add_expected_cells(struct buffer *out, const struct problem *problem, const void *one,
                        struct found found);

/* With --details, a report has the detail_columns of every problem, in the order of `problems`. */
void add_detail_columns(struct buffer *out);
struct empty_cells empty_details(const struct problem *problem);

/* For a table cell: the name of `problem`, or nothing for NULL. */
static inline const char *name_of_problem(const struct problem *problem) {
    return problem ? problem->name : "";
}

/* In the order of detection. The last is assumed when none fits. */
extern const struct problem *const problems[];
extern const size_t problem_count;

/* NULL if there is no such problem. */
const struct problem *problem_named(struct span name);

#endif
