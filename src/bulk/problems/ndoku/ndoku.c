/* The problem's table, and what it writes. */
#include "bulk/problems/ndoku/ndoku.h"

#include "bulk/problems/square.h"

/* The completion is a formula, and is cheaper to write out than to store. */
static void solve(void *cases, size_t count, enum kernel kernel) {
    (void)cases;
    (void)count;
    (void)kernel;
}

static char *write_header(size_t count, char *out) {
    (void)count;
    return out;
}

static char *write_cases(const void *cases, size_t count, char *out) {
    for (const struct ndoku_case *box = cases; count > 0; count--, box++) {
        *out++ = (char)('0' + box->n);
        *out++ = '\n';
        out = square_write(box->symbols, box->n, '\n', out);
        *out++ = '\n';
    }
    return out;
}

static char *write_answers(const void *cases, size_t count, char *out) {
    for (const struct ndoku_case *box = cases; count > 0; count--, box++)
        out = put_completion(box, '\n', out) + 1;
    return out;
}

static char *write_cells(const void *one, char *out) {
    const struct ndoku_case *box = one;
    *out++ = ',';
    out = square_write(box->symbols, box->n, '|', out);
    *out++ = ',';
    return put_completion(box, '|', out);
}

static char *write_rows(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out) {
    (void)has_details;
    struct row_run run = {0};
    for (const struct ndoku_case *box = cases; count > 0; count--, box++) /* `error` is empty too */
        out = row_end(1 + frame->empty.at_end, write_cells(box, row_start(frame, &run, out)));
    return out;
}

/* The answer follows from the box, so the box stands for both. */
static uint64_t digest(const void *cases, size_t count, uint64_t first_case) {
    const struct ndoku_case *boxes = cases;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += digest_term(first_case + i,
                           hash_name((struct span){boxes[i].symbols, side_of(&boxes[i])}));
    return sum;
}

const struct problem ndoku = {
    .name = "ndoku",
    .title = "N-doku",
    .case_size = sizeof(struct ndoku_case),
    .text_bound = LARGEST_GRID + 2 * MOST_SYMBOLS + LARGEST_N + sizeof ",,,,,,\n",
    .most_cases = 1,
    .has_many_answers = true,
    .opens_like = ndoku_opens_like,
    .is_puzzle_cell = ndoku_is_puzzle_cell,
    .parse = ndoku_parse,
    .validate = ndoku_validate,
    .read_cells = ndoku_read_cells,
    .solve = solve,
    .write_header = write_header,
    .write_cases = write_cases,
    .write_answers = write_answers,
    .write_cells = write_cells,
    .write_rows = write_rows,
    .digest = digest,
    .answer_tokens = ndoku_answer_tokens,
    .count_right = ndoku_count_right,
    .explain = ndoku_explain,
    .generator = &ndoku_generator,
    .auditor = &ndoku_auditor,
};
