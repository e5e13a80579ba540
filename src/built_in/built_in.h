/* Joins bulk/ and contest/: our own problems as a contest's jury, and as inputs for a search. */
#ifndef BUILT_IN_BUILT_IN_H
#define BUILT_IN_BUILT_IN_H

#include "bulk/pipeline/job.h"
#include "bulk/problems/problem.h"
#include "contest/jury/jury.h"
#include "contest/search/search.h"

/* --- jury.c: the jury of a built-in problem, which works out the answers itself --- */

/* Like jury_of(). The package's programs then give a second opinion, which must agree with ours. */
struct jury built_in_jury_of(const struct job *job, const struct package *package,
                             bool has_package_programs, const struct jury_options *options);

/* Gives a fault unless `text` is a legal input, byte for byte. `problem` is NULL to detect it. */
bool built_in_validate(const struct problem *problem, struct reader *text, struct error *error);

/* --- difference.c: shows a person where an output leaves the true answers --- */

/* The method of that name. It shows nothing of an input that is fed raw. */
bool find_difference(const struct check *check, struct difference *difference, struct error *error);

/* Appends one case of the test, by its number in the file, as an input of its own. */
bool add_case_alone(struct buffer *out, const struct jury_test *test, uint64_t number,
                    struct error *error);

/* --- search_cases.c --- */

/* The inputs of a search on a built-in problem. They are drawn, read and shrunk as cases. */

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
