/* Runs one program on one test, and gives the verdict. Every command that judges uses it. */
#ifndef CONTEST_JUDGING_RUNNER_H
#define CONTEST_JUDGING_RUNNER_H

#include "contest/jury/jury.h"
#include "support/proc/launch.h"

/* --- usage.c: what starts have used, as a report shows it --- */

/* The most that any start on one file has used. A zeroed one has had no start. */
struct file_usage {
    bool has_started;
    struct usage largest;
};

void file_usage_add(struct file_usage *file, const struct usage *usage);

/* The cells of USAGE_COLUMNS, and then `end`. They are empty if nothing has started. */
struct usage_cells {
    char text[80];
};
struct usage_cells usage_cells(const struct file_usage *usage, const char *end);

/* --- runner.c --- */

struct test_run {
    const struct jury *jury;
    const struct program *solution;
    const struct jury_test *test;
    struct launcher *launcher;
    struct limits limits;

    /* The rest may be zero. */
    uint64_t margin_ns;   /* it may run past the time limit to here, to show how far it misses */
    struct spool *answer; /* gets the output, which is then not judged */
    bool keeps_streams;
    struct expectation expectation; /* for the messages that it wants of the checker */
    unsigned kept_verdicts; /* a set: those that are as expected, and so may be kept and reused */
    bool shows_evidence;
    atomic_bool *is_starting; /* is set once no kept result will do */
    struct span file; /* unless it is empty, the result lists the wrong cases of this file */
};

/* What a person wants to see of a failed start. A launcher holds only its last start, so this is
 * copied at once, and shown later, in the order of the tests. */
struct evidence {
    enum excess excess;
    struct difference difference; /* empty unless the jury knows the answers */
    char last_lines[640]; /* of standard error, if it crashed: eight lines of a screen at most */
};

enum saved_stream { SAVED_INPUT, SAVED_OUTPUT, SAVED_ERRORS, SAVED_CONVERSATION, SAVED_STREAMS };

struct result {
    struct outcome outcome;
    struct file_usage usage;
    struct award award;
    uint64_t messages; /* a bit for each rule whose message the checker wrote */
    bool is_reused;

    /* Only for a verdict other than ok. */
    struct evidence evidence;
    struct buffer case_rows; /* empty unless the jury has blamed single cases */
    bool has_streams;
    struct spool streams; /* one after the other */
    uint64_t stream_sizes[SAVED_STREAMS];
};

/* Fills a zeroed result. Call result_free() whatever it returns. A unit test may put a function of
 * its own in the place of run_test(): see struct contest. */
typedef bool test_runner(const struct test_run *run, struct result *result, struct error *error);
test_runner run_test;

void result_free(struct result *result);

/* --- kept_tests.c: the parts of run_test() that keep its results --- */

/* The time limit is in it only if the output is taken as an answer. */
struct start_key key_of_test(const struct test_run *run);

/* How far a slow solution must run for its result to be kept; or 0. */
uint64_t margin_for_keeping(const struct test_run *run);

/* The message of a time-limit still names the limit of the earlier run. */
bool recall_test(const struct test_run *run, const struct start_key *key, struct result *result);
void keep_test(const struct test_run *run, const struct start_key *key,
               const struct result *result);

#endif
