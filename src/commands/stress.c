#include "commands/stress.h"

#include "base/clock.h"
#include "jury/shrink.h"
#include "pool/loop.h"
#include "problems/generator.h"

/* A failure that comes by chance one time in two gets past this many repeats one time in 32. */
enum { REPEATS = 5 };

struct search {
    struct job *job;
    const struct stress_options *options;
    struct stress_result *result;
    struct solution solution;

    uint64_t deadline_ns; /* of the rounds, and then of the shrinking */
    atomic_uint_least64_t first_failing_round;
    atomic_bool is_enough;
    struct error *error;
    bool has_failed;
};

/* One start, and all that is known of it if it fails. */
struct attempt_result {
    struct buffer cases;
    size_t count; /* 0 if it was not started */
    struct outcome outcome;
    struct evidence evidence;
    struct spool streams;
};

static void free_attempt(void *result) {
    struct attempt_result *attempt = result;
    buffer_free(&attempt->cases);
    spool_free(&attempt->streams);
}

static bool try_cases(struct search *search, unsigned worker, const void *cases,
                      struct attempt_result *attempt, struct error *error) {
    const struct stress_options *options = search->options;
    struct trial trial = {&search->solution, &options->launchers[worker], search->job->io.cancel,
                          .cases = {search->result->problem, cases, attempt->count, 1}};
    if (!trial_run(&trial, &attempt->outcome, error))
        return false;
    search->job->stats.program_cpu_ns += trial.usage.cpu_ns;
    return attempt->outcome.verdict == VERDICT_OK ||
           evidence_gather(&attempt->evidence, &trial, &attempt->outcome,
                           options->keeps_streams ? &attempt->streams : NULL, error);
}

static void count_start(const struct search *search, const struct attempt_result *attempt) {
    struct stats *stats = &search->job->stats;
    if (search->options->makes_test)
        return;
    stats->files++;
    stats->cases += attempt->count;
    stats_add_verdict(stats, &attempt->outcome);
}

/* Makes it the failure that the result tells of. */
static void take_failure(struct stress_result *result, struct attempt_result *attempt) {
    result->outcome = attempt->outcome;
    result->evidence = attempt->evidence;
    spool_free(&result->streams);
    result->streams = attempt->streams;
    attempt->streams = (struct spool){0};
}

static void end_round(struct search *search, struct attempt_result *attempt) {
    struct stress_result *result = search->result;
    count_start(search, attempt);
    result->rounds_run++;
    if (attempt->outcome.verdict == VERDICT_OK)
        return;
    take_failure(result, attempt);
    result->first_count = attempt->count;
    result->cases = attempt->cases;
    attempt->cases = (struct buffer){0};
}

static bool try_round(void *state, struct iteration iteration, struct error *error) {
    struct search *search = state;
    const struct problem *problem = search->result->problem;
    struct attempt_result *attempt = iteration.result;
    if (iteration.number > search->first_failing_round)
        return true;
    void *cases = buffer_push(&attempt->cases, problem->most_cases * problem->case_size);
    if (!cases)
        return OUT_OF_MEMORY(error);
    attempt->count = generate_round(problem, search->options->rounds.seed, iteration.number, cases);
    attempt->cases.size = attempt->count * problem->case_size;
    problem->solve(cases, attempt->count, search->job->kernel);
    if (!try_cases(search, iteration.worker, cases, attempt, error))
        return false;
    bool has_failed = attempt->outcome.verdict != VERDICT_OK;
    if (has_failed) /* if two workers race here, either number spares only later rounds */
        search->first_failing_round = smaller(iteration.number, search->first_failing_round);
    if (has_failed || wall_ns() > search->deadline_ns)
        search->is_enough = true;
    return true;
}

/* Rounds after the first failing one may have run too, on other workers. They do not count. */
static bool emit_round(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct search *search = state;
    if (search->result->outcome.verdict == VERDICT_OK)
        end_round(search, iteration.result);
    return true;
}

static bool search_rounds(struct search *search, struct error *error) {
    const struct stress_options *options = search->options;
    search->first_failing_round = UINT64_MAX;
    search->deadline_ns = options->rounds.ns > 0 ? wall_ns() + options->rounds.ns : UINT64_MAX;
    return need_generator(options->problem, error) &&
           loop_run(&(struct loop){search, options->rounds.count, options->threads,
                                   search->job->io.cancel, sizeof(struct attempt_result), try_round,
                                   emit_round, free_attempt, .is_enough = &search->is_enough},
                    error);
}

/* A file that is more than one legal input is tried part by part. */
static bool search_parts(struct search *search, struct case_reader *reader, struct error *error) {
    struct stress_result *result = search->result;
    bool ok = true;
    for (enum row_status status = ROW_READ;
         ok && status == ROW_READ && result->outcome.verdict == VERDICT_OK;) {
        struct attempt_result attempt = {0};
        const struct problem *problem = result->problem = reader->problem;
        status = case_reader_read(reader, &attempt.cases, problem->most_cases, &attempt.count, NULL,
                                  error);
        ok = status == ROW_READ || status == ROW_END;
        if (ok && attempt.count > 0) {
            problem->solve(attempt.cases.data, attempt.count, search->job->kernel);
            ok = try_cases(search, 0, attempt.cases.data, &attempt, error);
            end_round(search, &attempt);
        }
        free_attempt(&attempt);
    }
    return ok &&
           (result->rounds_run > 0 || FAULT(error, "found no cases, expected a failing input"));
}

static bool search_file(struct search *search, struct error *error) {
    struct job *job = search->job;
    const char *path = search->options->from;
    struct format_choice format = job->selection.format;
    format.takes_bare_grids = true; /* as in any file that the user names */
    struct stream text = {0};
    struct case_reader reader = {0};
    bool ok = stream_open_text(&text, path, &(struct opener){&job->io, NULL}, error) &&
              case_reader_open(&reader, stream_reader(&text), &format, true, error) &&
              search_parts(search, &reader, error);
    case_reader_close(&reader);
    stream_close(&text);
    return ok || error_escalate(error, path);
}

static enum attempt attempt_smaller(void *context, const void *cases, size_t count) {
    struct search *search = context;
    struct stress_result *result = search->result;
    result->is_over_budget =
        result->shrink_starts == SHRINK_STARTS || wall_ns() > search->deadline_ns;
    if (result->is_over_budget)
        return ATTEMPT_STOP;
    struct attempt_result attempt = {.count = count};
    search->has_failed = !try_cases(search, 0, cases, &attempt, search->error);
    bool fails_alike = attempt.outcome.verdict == result->outcome.verdict;
    result->shrink_starts++;
    count_start(search, &attempt);
    if (fails_alike)
        take_failure(result, &attempt);
    free_attempt(&attempt);
    return search->has_failed ? ATTEMPT_STOP : fails_alike ? ATTEMPT_FAILS : ATTEMPT_PASSES;
}

static bool shrink_failure(struct search *search, struct error *error) {
    search->deadline_ns = wall_ns() + (uint64_t)SHRINK_SECONDS * NS_PER_SECOND;
    search->error = error;
    return shrink(search->result->problem, &search->result->cases, attempt_smaller, search,
                  error) &&
           !search->has_failed;
}

static bool fails_every_time(struct search *search, bool *fails, struct error *error) {
    bool ok = true;
    *fails = true;
    for (int i = 0; ok && *fails && i < REPEATS; i++) {
        struct attempt_result attempt = {.count = stress_case_count(search->result)};
        ok = try_cases(search, 0, search->result->cases.data, &attempt, error);
        *fails = attempt.outcome.verdict != VERDICT_OK;
        free_attempt(&attempt);
    }
    return ok;
}

/*
 * Shrinking ends where a failure is about to vanish: just past a limit, or where a bug that depends
 * on chance was lucky once. So for a test the limit is raised by half meanwhile, and the input that
 * was found comes back if the small one does not fail every time.
 */
static bool shrink_to_test(struct search *search, struct error *error) {
    struct stress_result *result = search->result;
    struct limits *limits = &search->solution.start.limits;
    struct outcome first_outcome = result->outcome;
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
        result->outcome = first_outcome; /* whose message names the real limit */
    if (!fails) {
        buffer_free(&result->cases);
        result->cases = first_cases;
    } else {
        buffer_free(&first_cases);
    }
    return ok;
}

bool stress_solution(struct job *job, const struct stress_options *options,
                     struct stress_result *result, struct error *error) {
    struct search search = {job, options, result, .solution = *options->solution};
    *result = (struct stress_result){.problem = options->problem};
    if (!(options->from ? search_file(&search, error) : search_rounds(&search, error)))
        return false;
    if (result->outcome.verdict == VERDICT_OK)
        return true;
    return options->makes_test ? shrink_to_test(&search, error) : shrink_failure(&search, error);
}

void stress_free(struct stress_result *result) {
    buffer_free(&result->cases);
    spool_free(&result->streams);
}
