/* Which results of a solution on a test are kept, and for which time limits they hold. */
#include "contest/judging/runner.h"
#include "support/base/clock.h"

/* Between these shares of the limit, another start might end on its other side. */
#define SURELY_FAST 0.75
#define SURELY_SLOW 1.25

struct kept_test {
    struct usage usage;
    struct award award;
    uint64_t messages;
    enum excess excess;
    bool has_evidence; /* which quotes an output, and so is not kept */
    struct outcome outcome;
};

_Static_assert(sizeof(struct kept_test) <= LARGEST_RESULT, "it must fit in a record");

struct start_key key_of_test(const struct test_run *run) {
    const struct jury *jury = run->jury;
    const struct jury_test *test = run->test;
    struct start_key key = key_of_start(run->solution, run->answer ? "answer" : "verdict");
    struct limits timeless = run->limits;
    if (!run->answer)
        timeless.cpu_ns = timeless.wall_ns = 0;
    key_add_limits(&key, &timeless);
    key_add_judging(&key, jury, test);
    key_add_programs(&key, &jury->interactors);
    if (!run->answer)
        key_add_programs(&key, &jury->checkers);
    key_add_arguments(&key, test->settings ? test->settings->arguments : span_of(""));
    key_add_given_files(&key, test->settings);
    key_add(&key, jury->files.input);
    key_add(&key, jury->files.output);
    key_add(&key, span_of(jury_knows_answers(jury) ? test->problem : ""));
    key_add_number(&key, jury->methods->check == jury->methods->check_truth);
    key_add_number(&key, test->first_case);
    for (size_t i = 0; i < run->expectation.count; i++)
        if (run->expectation.rules[i].message) {
            key_add_number(&key, i);
            key_add(&key, span_of(run->expectation.rules[i].message));
        }
    return key;
}

static bool is_within_share(const struct limits *limits, double share, const struct usage *usage) {
    return (double)usage->cpu_ns <= share * (double)limits->cpu_ns &&
           (double)usage->own_wall_ns <= share * (double)limits->wall_ns;
}

uint64_t margin_for_keeping(const struct test_run *run) {
    return run->kept_verdicts & TOO_SLOW ? (uint64_t)(SURELY_SLOW * (double)run->limits.cpu_ns) : 0;
}

/* A start that was stopped tells nothing of what would have followed. */
static bool holds(const struct test_run *run, const struct kept_test *kept) {
    struct limits margin = run->limits;
    if (run->margin_ns > margin.cpu_ns)
        limits_set_time(&margin, seconds_of(run->margin_ns));
    if (!(run->kept_verdicts & VERDICT_BIT(kept->outcome.verdict)))
        return false;
    if (kept->outcome.verdict != VERDICT_TIME_LIMIT)
        return is_within_share(&run->limits, SURELY_FAST, &kept->usage);
    return !is_within_share(&run->limits, SURELY_SLOW, &kept->usage) &&
           !(kept->usage.excess != WITHIN_LIMITS && is_within_time(&margin, &kept->usage));
}

bool recall_test(const struct test_run *run, const struct start_key *key, struct result *result) {
    struct kept_test kept;
    if (!kept_recall(key, &kept, sizeof kept) || !holds(run, &kept) ||
        (kept.outcome.verdict != VERDICT_OK && run->keeps_streams) ||
        (kept.has_evidence && run->shows_evidence))
        return false;
    kept_note_reuse(key);
    *result = (struct result){kept.outcome,      {.has_started = true, .largest = kept.usage},
                              kept.award,        kept.messages,
                              .is_reused = true, .evidence.excess = kept.excess};
    return true;
}

void keep_test(const struct test_run *run, const struct start_key *key,
               const struct result *result) {
    const struct evidence *evidence = &result->evidence;
    struct kept_test kept = {result->usage.largest,
                             result->award,
                             result->messages,
                             evidence->excess,
                             *evidence->last_lines || *evidence->difference.expected.text ||
                                 *evidence->difference.found.text,
                             result->outcome};
    if (result->usage.has_started)
        kept_note_start(key, holds(run, &kept) ? &kept : NULL, sizeof kept);
}
