#include "judging/search.h"

#include "base/clock.h"
#include "jury/shrink.h"
#include "pool/loop.h"
#include "problems/generator.h"

/* A failure that comes by chance one time in two gets past this many repeats one time in 32. */
enum { REPEATS = 5 };

struct search {
    const struct search_options *options;
    struct search_result *result;
    struct limits limits;

    uint64_t deadline_ns; /* of the rounds, and then of the shrinking */
    atomic_uint_least64_t first_failing_round;
    atomic_bool is_enough;
    struct error *error; /* for the shrinking, */
    bool has_error;      /* which only hears that it must stop */
};

struct round {
    struct buffer cases;
    size_t count; /* 0 if it was not started */
    struct result result;
};

static void free_round(void *result) {
    struct round *round = result;
    buffer_free(&round->cases);
    result_free(&round->result);
}

static bool try_cases(const struct search *search, unsigned worker, const void *cases, size_t count,
                      struct result *result, struct error *error) {
    const struct search_options *options = search->options;
    struct jury_test test = {
        .cases = {
            .problem = search->result->problem, .items = cases, .count = count, .first_case = 1}};
    return run_test(&(struct test_run){.jury = options->jury,
                                       .solution = options->solution,
                                       .test = &test,
                                       .launcher = &options->launchers[worker],
                                       .limits = search->limits,
                                       .keeps_streams = options->keeps_streams},
                    result, error);
}

static void count_start(struct search_totals *totals, size_t count, const struct result *result) {
    totals->starts++;
    totals->failed_starts += result->outcome.verdict != VERDICT_OK;
    totals->cases += count;
    totals->cases_right += result->outcome.right;
    totals->cpu_ns += result->usage.largest.cpu_ns;
}

static void take_failure(struct search_result *found, struct result *result) {
    result_free(&found->failure);
    found->failure = *result;
    *result = (struct result){0};
}

static bool has_found(const struct search *search) {
    return search->result->failure.outcome.verdict != VERDICT_OK;
}

static void end_round(struct search_result *found, struct round *round) {
    count_start(&found->totals, round->count, &round->result);
    found->rounds_run++;
    if (round->result.outcome.verdict == VERDICT_OK)
        return;
    take_failure(found, &round->result);
    found->first_count = round->count;
    found->cases = round->cases;
    round->cases = (struct buffer){0};
}

static bool try_round(void *state, struct iteration iteration, struct error *error) {
    struct search *search = state;
    const struct problem *problem = search->result->problem;
    struct round *round = iteration.result;
    if (iteration.number > search->first_failing_round)
        return true;
    void *cases = buffer_push(&round->cases, problem->most_cases * problem->case_size);
    if (!cases)
        return OUT_OF_MEMORY(error);
    round->count = generate_round(problem, search->options->rounds.seed, iteration.number, cases);
    round->cases.size = round->count * problem->case_size;
    problem->solve(cases, round->count, search->options->kernel);
    if (!try_cases(search, iteration.worker, cases, round->count, &round->result, error))
        return false;
    bool has_failed = round->result.outcome.verdict != VERDICT_OK;
    if (has_failed) /* A race here is harmless: at worst we run a round that does not count. */
        search->first_failing_round = smaller(iteration.number, search->first_failing_round);
    if (has_failed || wall_ns() > search->deadline_ns)
        search->is_enough = true;
    return true;
}

/* Rounds after the first failing one may have run too, on other workers. They do not count. */
static bool emit_round(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct search *search = state;
    if (!has_found(search))
        end_round(search->result, iteration.result);
    return true;
}

static bool search_rounds(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    search->first_failing_round = UINT64_MAX;
    search->deadline_ns = options->rounds.ns > 0 ? wall_ns() + options->rounds.ns : UINT64_MAX;
    return need_generator(options->format.problem, error) &&
           loop_run(&(struct loop){.state = search,
                                   .count = options->rounds.count,
                                   .threads = options->threads,
                                   .cancel = options->io->cancel,
                                   .result_size = sizeof(struct round),
                                   .work = try_round,
                                   .emit = emit_round,
                                   .free_result = free_round,
                                   .is_enough = &search->is_enough},
                    error);
}

/* A file that is more than one legal input is tried part by part. */
static bool search_file(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct search_result *result = search->result;
    struct format_choice format = options->format;
    struct case_file file;
    format.takes_bare_grids = true; /* as in any file that the user names */
    bool ok = case_file_open(&file, options->from, options->io, &format, true, error);
    while (ok && !has_found(search) && case_file_next(&file, file.reader.problem->most_cases) &&
           (ok = case_file_check(&file, error))) {
        struct round round = {.count = file.part.count};
        result->problem = file.part.problem;
        buffer_append(&round.cases, file.part.items, round.count * result->problem->case_size);
        ok = buffer_check(&round.cases, error) &&
             try_cases(search, 0, round.cases.data, round.count, &round.result, error);
        end_round(result, &round);
        free_round(&round);
    }
    ok = ok && case_file_check(&file, error) &&
         (result->rounds_run > 0 || FAULT(error, "found no cases, expected a failing input"));
    case_file_close(&file);
    return ok || error_escalate(error, options->from);
}

static enum attempt attempt_smaller(void *context, const void *cases, size_t count) {
    struct search *search = context;
    struct search_result *found = search->result;
    found->is_over_budget =
        found->shrink_starts == SHRINK_STARTS || wall_ns() > search->deadline_ns;
    if (found->is_over_budget)
        return ATTEMPT_STOP;
    struct result result = {0};
    search->has_error = !try_cases(search, 0, cases, count, &result, search->error);
    bool fails_alike = result.outcome.verdict == found->failure.outcome.verdict;
    found->shrink_starts++;
    count_start(&found->totals, count, &result);
    if (fails_alike)
        take_failure(found, &result);
    result_free(&result);
    return search->has_error ? ATTEMPT_STOP : fails_alike ? ATTEMPT_FAILS : ATTEMPT_PASSES;
}

static bool shrink_failure(struct search *search, struct error *error) {
    search->deadline_ns = wall_ns() + (uint64_t)SHRINK_SECONDS * NS_PER_SECOND;
    search->error = error;
    return shrink(search->result->problem, &search->result->cases, attempt_smaller, search,
                  error) &&
           !search->has_error;
}

static bool fails_every_time(const struct search *search, bool *fails, struct error *error) {
    bool ok = true;
    *fails = true;
    for (int i = 0; ok && *fails && i < REPEATS; i++) {
        struct result result = {0};
        ok = try_cases(search, 0, search->result->cases.data, found_case_count(search->result),
                       &result, error);
        *fails = result.outcome.verdict != VERDICT_OK;
        result_free(&result);
    }
    return ok;
}

/*
 * Shrinking ends where a failure is about to vanish: just past a limit, or where a bug that depends
 * on chance was lucky once. So for a test the limit is raised by half meanwhile, and the input that
 * was found comes back if the small one does not fail every time.
 */
static bool shrink_to_test(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    struct limits *limits = &search->limits;
    struct outcome first_outcome = result->failure.outcome;
    struct buffer first_cases = {0};
    bool is_slow = first_outcome.verdict == VERDICT_TIME_LIMIT;
    bool is_large = first_outcome.verdict == VERDICT_MEMORY_LIMIT;
    bool fails = true;
    limits->cpu_ns += is_slow ? limits->cpu_ns / 2 : 0;
    limits->wall_ns += is_slow ? limits->wall_ns / 2 : 0;
    limits->memory_kib += is_large ? limits->memory_kib / 2 : 0;
    buffer_add(&first_cases, buffer_span(&result->cases));
    bool ok = buffer_check(&first_cases, error) && shrink_failure(search, error) &&
              (is_slow || is_large || fails_every_time(search, &fails, error));
    if (is_slow || is_large || !fails)
        result->failure.outcome = first_outcome; /* its message names the real limit */
    buffer_free(fails ? &first_cases : &result->cases);
    if (!fails)
        result->cases = first_cases;
    return ok;
}

bool search_for_failure(const struct search_options *options, struct search_result *result,
                        struct error *error) {
    struct search search = {.options = options, .result = result, .limits = options->jury->limits};
    *result = (struct search_result){.problem = options->format.problem};
    if (!(options->from ? search_file(&search, error) : search_rounds(&search, error)))
        return false;
    if (!has_found(&search))
        return true;
    return options->makes_test ? shrink_to_test(&search, error) : shrink_failure(&search, error);
}

void search_free(struct search_result *result) {
    buffer_free(&result->cases);
    result_free(&result->failure);
}
