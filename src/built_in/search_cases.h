/* The inputs of a search on a built-in problem. They are drawn, read and shrunk as cases. */
#ifndef BUILT_IN_SEARCH_CASES_H
#define BUILT_IN_SEARCH_CASES_H

#include "bulk/pipeline/job.h"
#include "contest/search/search.h"

struct case_source {
    struct input_source source;
    struct format_choice format;
    struct io *io;
};

/* With a NULL `problem`, it is that of -p, or else that of the file which is tried. */
struct case_source case_source_of(struct job *job, const struct problem *problem);

struct new_input input_of_cases(const struct problem *problem, const void *cases, size_t count);

/* Tries solved cases as one input. */
typedef enum attempt attempter(void *context, const void *cases, size_t count);

/* `cases` fails, and is replaced by each smaller input that does. False after ATTEMPT_ERROR. */
bool shrink_cases(const struct problem *problem, struct buffer *cases, attempter *attempt,
                  void *context);

#endif
