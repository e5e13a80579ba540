#include "bulk/problems/problem.h"

#include "support/text/digits.h"

void add_input(struct buffer *out, const struct problem *problem, const void *cases, size_t count) {
    char *room = buffer_reserve(out, DIGITS_LONGEST + 1 + count * problem->text_bound);
    buffer_commit(out, problem->write_cases(cases, count, problem->write_header(count, room)));
}

void add_answers(struct buffer *out, const struct problem *problem, const void *cases,
                 size_t count) {
    char *room = buffer_reserve(out, count * problem->text_bound);
    buffer_commit(out, problem->write_answers(cases, count, room));
}

void add_cells(struct buffer *out, const struct problem *problem, const void *one) {
    char *room = buffer_reserve(out, problem->text_bound);
    buffer_commit(out, problem->write_cells(one, room));
}

void add_expected_cells(struct buffer *out, const struct problem *problem, const void *one,
                        struct found found) {
    char *room = buffer_reserve(out, 2 * problem->text_bound);
    char *end = problem->write_cells(one, room);
    if (problem->write_grid && found.kinds && *found.kinds == ANSWER_GRID)
        end = problem->write_grid(one, (char *)memrchr(room, ',', (size_t)(end - room)) + 1);
    buffer_commit(out, end);
}

void add_detail_columns(struct buffer *out) {
    for (size_t i = 0; i < problem_count; i++)
        if (problems[i]->detail_columns)
            buffer_puts(out, problems[i]->detail_columns);
}

struct empty_cells empty_details(const struct problem *problem) {
    struct empty_cells empty = {0, 0};
    size_t *side = &empty.before_details;
    for (size_t i = 0; i < problem_count; i++)
        for (const char *c = problems[i]->detail_columns; c && *c; c++)
            if (problems[i] == problem)
                side = &empty.at_end;
            else
                *side += *c == ',';
    return side == &empty.at_end ? empty : (struct empty_cells){0, empty.before_details};
}
