#include "problems/problem.h"

#include "text/digits.h"

void add_input(struct buffer *out, const struct problem *problem, const void *cases, size_t count) {
    char *room = buffer_reserve(out, DIGITS_LONGEST + 1 + count * problem->text_bound);
    if (room)
        buffer_commit(out, problem->write_cases(cases, count, problem->write_header(count, room)));
}

void add_answers(struct buffer *out, const struct problem *problem, const void *cases,
                 size_t count) {
    char *room = buffer_reserve(out, count * problem->text_bound);
    if (room)
        buffer_commit(out, problem->write_answers(cases, count, room));
}

void add_cells(struct buffer *out, const struct problem *problem, const void *one) {
    char *room = buffer_reserve(out, problem->text_bound);
    if (room)
        buffer_commit(out, problem->write_cells(one, room));
}
