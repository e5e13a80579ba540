/* Runs one program on one test, and gives the verdict. Every command that judges goes through here.
 */
#ifndef CONTEST_JUDGING_RUNNER_H
#define CONTEST_JUDGING_RUNNER_H

#include "contest/judging/evidence.h"
#include "contest/judging/usage.h"
#include "contest/jury/jury.h"

struct test_run {
    const struct jury *jury;
    const struct program *solution;
    const struct jury_test *test; /* if it has cases but no input, that is written from them */
    struct launcher *launcher;
    struct limits limits;

    /* The rest may be zero. */
    uint64_t stopped_at_ns; /* it may go on past the time limit to here, to show by how much */
    struct spool *answer;   /* gets the output of a reference, which is then not judged */
    bool keeps_streams;
    bool keeps_feedback;
    struct buffer *rows; /* gets a row for each failed case of the built-in test named `file` */
    struct span file;
};

enum kept_stream { KEPT_INPUT, KEPT_OUTPUT, KEPT_ERRORS, KEPT_CONVERSATION, KEPT_STREAMS };

struct result {
    struct outcome outcome;
    struct file_usage usage;
    const char *mark;       /* see struct check */
    struct buffer feedback; /* what the checker wrote */

    /* Only for a verdict other than ok. */
    struct evidence evidence;
    bool has_streams;
    struct spool streams; /* one after the other */
    uint64_t stream_sizes[KEPT_STREAMS];
};

/* Fills a zeroed result. Call result_free() whatever it returns. */
bool run_test(const struct test_run *run, struct result *result, struct error *error);

void result_free(struct result *result);

#endif
