#include "contest/judging/schedule.h"

#include <inttypes.h>
#include <pthread.h>

#include "files/layout.h"
#include "support/base/clock.h"
#include "support/pool/strands.h"

enum { TIMING_SECONDS = 60 }; /* for an accepted solution, while the time limit is not yet known */
enum { TRIES_TO_TIME = 5 };

/* A start that passed is reused after the timing, if it is within the derived limit. Any start is
 * reused for a test that is a link to the same files. */
struct earlier_start {
    pthread_mutex_t lock; /* a link waits on it, while the start is being made */
    struct file_usage usage;
    struct award award;
    uint64_t messages;
    bool is_reused;          /* from an earlier run */
    struct failure *failure; /* NULL if it passed */
};

/* One iteration of a loop: an entrant on a part. The last has no entrant. */
struct turn {
    struct entrant entrant;
    const struct test_part *part; /* NULL for the row that says why it cannot be started */
    size_t index;                 /* of the part */
    struct streamed_part streamed;
    struct result result;
    struct row_sum *row;      /* to which it is added */
    atomic_bool *is_starting; /* see struct test_run; or NULL */
};

/* The parts of one test, added up. */
struct row_sum {
    struct failure first; /* its outcome is ok if every part has passed */
    struct file_usage usage;
    const char *problem_name;
    uint64_t cases;
    uint64_t digest;
    uint64_t messages;
    double points;
    bool has_fault;
};

struct scheduler {
    const struct contest *contest;
    struct schedule *schedule; /* NULL while solutions are timed */
    struct buffer entrants;
    size_t next_entrant;
    size_t next_part;
    struct row_sum *rows; /* by entrant */
};

DEFINE_LIST(entrant, scheduler, entrants, entrant)

/* --- Building --- */

static bool has_reported_solution(const struct judged_problem *problem) {
    for (size_t i = 0; i < solution_count(problem); i++)
        if (solution_at(problem, i)->is_reported)
            return true;
    return false;
}

/* It counts even if it is in another shard, so that all shards have one limit. */
static bool sets_time_limit(const struct judged_problem *problem, const struct solution *solution) {
    return problem->jury.lacks_time_limit && must_be_fast(solution->expectation);
}

static void list_programs(struct buffer *list, const struct judged_problem *problem,
                          enum extra_builds extras) {
    const struct jury *jury = &problem->jury;
    const struct jury_programs none = {0};
    const struct jury_programs roles[] = {jury->checkers,
                                          jury->interactors,
                                          problem->is_graded ? jury->graders : none,
                                          extras == WITH_VALIDATORS ? jury->answer_validators
                                                                    : none,
                                          extras >= WITH_VALIDATORS ? jury->validators : none,
                                          extras == WITH_INPUT_MAKERS ? jury->generators : none,
                                          extras == WITH_INPUT_MAKERS ? jury->references : none};
    for (size_t role = 0; role < COUNT_OF(roles); role++)
        for (size_t i = 0; i < roles[role].count; i++)
            list_program(list, &roles[role].items[i].program);
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (solution->is_reported || sets_time_limit(problem, solution))
            list_program(list, solution->program);
    }
}

bool contest_build(struct contest *contest, enum extra_builds extras,
                   struct loop_progress *progress, struct error *error) {
    AUTO_FREE(buffer) list = {0};
    for (size_t i = 0; i < judged_count(contest); i++)
        if (extras != NO_EXTRAS || has_reported_solution(judged_at(contest, i)))
            list_programs(&list, judged_at(contest, i), extras);
    struct program **programs = BUFFER_ITEMS(&list, struct program *);
    size_t count = BUFFER_COUNT(&list, struct program *);
    bool ok = count == 0 || programs_build(contest->toolchain, programs, count, progress, error);
    programs_add_notes(programs, count, &contest->notes);
    return ok;
}

/* A checker that does not build is no obstacle: it gives a jury-error on each test. */
struct outcome obstacle_to(const struct judged_problem *problem, const struct solution *solution) {
    const struct jury_program *unbuilt = jury_unbuilt_judge(&problem->jury);
    if (solution->program->outcome.verdict == VERDICT_OK && unbuilt &&
        unbuilt->program.outcome.lacks_tool)
        return outcome_without(unbuilt);
    return solution->program->outcome;
}

/* --- What both loops share: the order of the turns, and one start --- */

/* For tests that are not streamed. */
static uint64_t count_turns(void *state, size_t number) {
    struct entrant entrant = *entrant_at(state, number);
    bool can_start = obstacle_to(entrant.problem, entrant.solution).verdict == VERDICT_OK;
    return can_start ? part_count(entrant.problem) : 1;
}

static void prepare_turn(void *state, size_t number, struct iteration iteration,
                         atomic_bool *is_starting) {
    const struct scheduler *self = state;
    struct turn *turn = iteration.result;
    struct entrant entrant = turn->entrant = *entrant_at(self, number);
    turn->index = iteration.number;
    turn->row = &self->rows[number];
    turn->is_starting = is_starting;
    if (entrant.problem->stream)
        turn->part = &turn->streamed.part;
    else if (obstacle_to(entrant.problem, entrant.solution).verdict == VERDICT_OK)
        turn->part = part_at(entrant.problem, turn->index);
}

static bool next_turn(void *state, void *result, bool *is_last, struct error *error) {
    struct scheduler *self = state;
    struct turn *turn = result;
    for (; self->next_entrant < entrant_count(self); self->next_entrant++, self->next_part = 0) {
        struct test_stream *stream = entrant_at(self, self->next_entrant)->problem->stream;
        bool is_over = !stream && self->next_part == count_turns(self, self->next_entrant);
        if (stream && !stream->next(stream, &turn->streamed, &is_over, error))
            return false;
        if (!is_over) {
            prepare_turn(self, self->next_entrant,
                         (struct iteration){self->next_part++, .result = turn}, NULL);
            break;
        }
    }
    *is_last = !turn->entrant.solution;
    return true;
}

static bool has_failed(const void *turn) {
    return ((const struct turn *)turn)->result.outcome.verdict != VERDICT_OK;
}

static void free_turn(void *result) {
    struct turn *turn = result;
    streamed_part_free(&turn->streamed);
    result_free(&turn->result);
}

static const char *key_of(const struct turn *turn) {
    return turn->part && turn->part->test.settings ? turn->part->test.settings->key : NULL;
}

static const struct test_group *group_of(const struct turn *turn) {
    return turn->part && turn->part->test.settings ? turn->part->test.settings->group : NULL;
}

/* Whether the solution, as far as it has come, still gets this turn. */
static bool is_wanted(const struct turn *turn) {
    const struct solution *solution = turn->entrant.solution;
    enum solution_state state = solution->state;
    for (size_t i = 0; state == RUNS_NAMED_TESTS && i < solution->expectation.count; i++)
        if (solution->expectation.rules[i].is_named &&
            rule_covers(&solution->expectation.rules[i], key_of(turn)))
            return true;
    return (state == RUNS_WITH_ROWS || state == RUNS_WITHOUT_ROWS) ||
           (solution->has_failure && state != CANNOT_RUN &&
            is_needed_for_score(group_of(turn), solution->has_failure));
}

static bool is_to_start(const struct turn *turn) {
    return turn->part && turn->part->can_run && is_wanted(turn);
}

/* A solution that is to get part of the points may fail any one test. */
static unsigned expected_verdicts(const struct turn *turn) {
    struct expectation expectation = turn->entrant.solution->expectation;
    unsigned verdicts = PASSED | REJECTED;
    for (const struct rule *rule = expectation.rules; rule < expectation.rules + expectation.count;
         rule++)
        if (rule_covers(rule, key_of(turn)) &&
            !(rule->is_partial && has_scores(turn->entrant.problem)))
            verdicts &= rule->permitted;
    return verdicts;
}

/* `run` has the limits, and what to keep. */
static bool start_anew(const struct scheduler *self, struct iteration iteration,
                       struct test_run run, struct error *error) {
    struct turn *turn = iteration.result;
    const struct solution *solution = turn->entrant.solution;
    run.jury = &turn->entrant.problem->jury;
    run.solution = solution->program;
    run.test = &turn->part->test;
    run.launcher = launcher_of(self->contest, iteration.worker);
    run.expectation = solution->expectation;
    run.kept_verdicts = self->contest->toolchain->kept ? expected_verdicts(turn) : 0;
    run.is_starting = turn->is_starting;
    return self->contest->run_test(&run, &turn->result, error);
}

static bool reuse(const struct earlier_start *earlier, const struct limits *limits,
                  struct turn *turn) {
    struct result *result = &turn->result;
    if (!earlier->usage.has_started ||
        (!earlier->failure && !is_within_time(limits, &earlier->usage.largest)))
        return false;
    result->usage = earlier->usage;
    result->award = earlier->award;
    result->messages = earlier->messages;
    result->is_reused = earlier->is_reused;
    if (earlier->failure) {
        result->outcome = earlier->failure->outcome;
        result->evidence = earlier->failure->evidence;
    } else {
        result->outcome.right = turn->part->test.case_count;
        program_note_stand_in(turn->entrant.solution->program, false, false, &result->outcome);
    }
    return true;
}

/* A failure is not reused if it had the limit of the timing, or left more than its outcome. */
static void remember(const struct scheduler *self, const struct turn *turn,
                     struct earlier_start *earlier) {
    const struct result *result = &turn->result;
    if (result->outcome.verdict != VERDICT_OK) {
        if (!self->schedule || turn->part->original == 0 || result->has_streams ||
            result->case_rows.size > 0 || !result->usage.has_started)
            return;
        earlier->failure = allocate(1, sizeof *earlier->failure);
        *earlier->failure =
            (struct failure){.outcome = result->outcome, .evidence = result->evidence};
    }
    earlier->usage = result->usage;
    earlier->award = result->award;
    earlier->messages = result->messages;
    earlier->is_reused = result->is_reused;
}

static bool start(const struct scheduler *self, struct iteration iteration, struct test_run run,
                  struct error *error) {
    struct turn *turn = iteration.result;
    if (turn->entrant.problem->stream)
        return start_anew(self, iteration, run, error);
    size_t index = turn->part->original > 0 ? turn->part->original - 1 : turn->index;
    struct earlier_start *earlier = &turn->entrant.solution->starts[index];
    bool ok = true;
    pthread_mutex_lock(&earlier->lock);
    if (!reuse(earlier, &run.limits, turn) && (ok = start_anew(self, iteration, run, error)))
        remember(self, turn, earlier);
    pthread_mutex_unlock(&earlier->lock);
    return ok;
}

static void enter(struct scheduler *self, struct entrant entrant) {
    struct solution *solution = entrant.solution;
    if (!solution->starts) {
        solution->by_test = allocate(test_count(entrant.problem), sizeof *solution->by_test);
        solution->starts = allocate(part_count(entrant.problem), sizeof *solution->starts);
        for (size_t i = 0; i < part_count(entrant.problem); i++)
            solution->starts[i].lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    }
    if (self->schedule && entrant.problem->is_graded)
        solution->has_failure =
            allocate(group_count(entrant.problem->package), sizeof(atomic_bool));
    for (size_t i = 0; i < solution->expectation.count; i++) /* no single test has to meet these */
        if (is_rule_of_whole(entrant.problem, &solution->expectation.rules[i]))
            solution->rules_met |= UINT64_C(1) << i;
    solution->state = RUNS_WITH_ROWS;
    buffer_append(&self->entrants, &entrant, sizeof entrant);
}

static void leave(struct entrant entrant) {
    for (size_t i = 0; i < part_count(entrant.problem); i++) {
        struct earlier_start *earlier = &entrant.solution->starts[i];
        earlier->usage.has_started &= !earlier->failure;
        free(earlier->failure);
        earlier->failure = NULL;
    }
}

/* For `verify`, nobody sees the order of the solutions. */
static bool takes_any_order(const struct scheduler *self) {
    const struct schedule *schedule = self->schedule;
    return schedule && schedule->is_verifying && !schedule->take_row &&
           !(schedule->saved && schedule->saved->folder);
}

/* Those that may be slow come first, so that what is left at the end is safe to run ahead in. */
static int compare_entrants(const void *a, const void *b) {
    const struct solution *x = ((const struct entrant *)a)->solution;
    const struct solution *y = ((const struct entrant *)b)->solution;
    int order = x->expectation.is_accepted - y->expectation.is_accepted;
    return order ? order : y->expectation.must_be_slow - x->expectation.must_be_slow;
}

/* Runs `loop` over each solution that is to be judged or timed, on each part of each test. */
static bool take_turns(struct scheduler *self, struct loop loop, struct error *error) {
    const struct contest *contest = self->contest;
    for (size_t p = 0; p < judged_count(contest); p++) {
        struct judged_problem *problem = judged_at(contest, p);
        bool is_needed = has_reported_solution(problem);
        for (size_t i = 0; is_needed && i < solution_count(problem); i++) {
            struct solution *solution = solution_at(problem, i);
            if (!(self->schedule ? solution->is_reported : sets_time_limit(problem, solution)))
                continue;
            enter(self, (struct entrant){problem, solution});
            loop.count += part_count(problem);
        }
    }
    if (entrant_count(self) == 0)
        return true;
    loop.state = self;
    loop.threads = (unsigned)contest->toolchain->launchers->count;
    loop.cancel = contest->toolchain->cancel;
    loop.result_size = sizeof(struct turn);
    loop.free_result = free_turn;
    self->rows = allocate(entrant_count(self), sizeof *self->rows);
    struct strands strands = {entrant_count(self), count_turns, prepare_turn, has_failed};
    if (takes_any_order(self))
        qsort(self->entrants.data, strands.count, sizeof(struct entrant), compare_entrants);
    else
        loop.next = next_turn;
    bool ok = loop.next ? loop_run(&loop, error) : strands_run(&strands, &loop, error);
    for (size_t i = 0; i < entrant_count(self); i++)
        leave(*entrant_at(self, i));
    buffer_free(&self->entrants);
    free(self->rows);
    return ok;
}

/* --- The time limit --- */

static bool is_to_time(const struct turn *turn) {
    return is_to_start(turn) && must_be_fast_on(turn->entrant.solution->expectation, key_of(turn));
}

static bool start_for_timing(void *state, struct iteration iteration, struct error *error) {
    const struct turn *turn = iteration.result;
    if (!is_to_time(turn))
        return true;
    struct test_run run = {.limits = turn->entrant.problem->jury.limits};
    limits_set_time(&run.limits, TIMING_SECONDS);
    return start(state, iteration, run, error);
}

/* A solution that exceeds even this limit would take too long on the other tests. An accepted one
 * that does nothing but crash has no time to tell. */
static bool take_time(void *state, struct iteration iteration, struct error *error) {
    (void)state, (void)error;
    const struct turn *turn = iteration.result;
    if (!is_to_time(turn))
        return true;
    struct solution *solution = turn->entrant.solution;
    const struct result *result = &turn->result;
    unsigned verdict = VERDICT_BIT(result->outcome.verdict);
    bool is_accepted = solution->expectation.is_accepted;
    bool only_crashes = is_accepted && verdict & CRASHED && solution->bounding_ns == 0 &&
                        turn->index + 1 >= TRIES_TO_TIME;
    if (result->outcome.verdict == VERDICT_TIME_LIMIT || result->outcome.lacks_tool || only_crashes)
        solution->state = RUNS_NO_MORE;
    else if (verdict & (is_accepted ? PASSED : PASSED | WRONG | CRASHED))
        solution->bounding_ns = larger(solution->bounding_ns, result->usage.largest.cpu_ns + 1);
    return true;
}

double derived_seconds(const struct package *package, uint64_t slowest_ns) {
    const struct package_limits *stated = &package->limits;
    double steps = seconds_of(slowest_ns) * stated->accepted_margin / stated->resolution;
    return (double)((uint64_t)steps + 1) * stated->resolution;
}

static void derive_limit(struct judged_problem *problem) {
    uint64_t slowest_ns = 0;
    for (size_t i = 0; i < solution_count(problem); i++)
        slowest_ns = larger(slowest_ns, solution_at(problem, i)->bounding_ns);
    if (slowest_ns == 0)
        return;
    limits_set_time(&problem->jury.limits, derived_seconds(problem->package, slowest_ns));
    problem->jury.has_derived_limit = true;
}

bool derive_time_limits(struct contest *contest, struct loop_progress *progress,
                        struct error *error) {
    struct loop loop = {
        .work = start_for_timing, .emit = take_time, .progress = progress, .what = "tests timed"};
    if (!take_turns(&(struct scheduler){.contest = contest}, loop, error))
        return false;
    for (size_t i = 0; i < judged_count(contest); i++)
        derive_limit(judged_at(contest, i));
    return true;
}

/* --- The rows --- */

static uint64_t margin_ns(const struct scheduler *self, struct entrant entrant) {
    const struct judged_problem *problem = entrant.problem;
    if (!self->schedule->is_verifying || !entrant.solution->expectation.must_be_slow)
        return 0;
    return (uint64_t)((double)problem->jury.limits.cpu_ns * problem->package->limits.slow_margin);
}

static bool start_for_verdict(void *state, struct iteration iteration, struct error *error) {
    const struct scheduler *self = state;
    const struct schedule *schedule = self->schedule;
    const struct turn *turn = iteration.result;
    if (!is_to_start(turn))
        return true;
    struct test_run run = {.limits = turn->entrant.problem->jury.limits,
                           .margin_ns = margin_ns(self, turn->entrant),
                           .keeps_streams = schedule->saved && schedule->saved->folder,
                           .shows_evidence = schedule->shows_evidence,
                           .file = schedule->lists_wrong_cases ? turn->part->name : span_of("")};
    return start(self, iteration, run, error);
}

static void apply_rules(struct entrant entrant, const struct failure *row, const char *key,
                        uint64_t messages) {
    struct solution *solution = entrant.solution;
    enum verdict verdict = row->outcome.verdict;
    for (size_t i = 0; i < solution->expectation.count; i++) {
        const struct rule *rule = &solution->expectation.rules[i];
        if (verdict != VERDICT_COMPILE_ERROR &&
            (!rule_covers(rule, key) || is_rule_of_whole(entrant.problem, rule)))
            continue;
        if (rule->required & VERDICT_BIT(verdict) || messages >> i & 1)
            solution->rules_met |= UINT64_C(1) << i;
        if (!rule_permits(rule, verdict) && !solution->forbidding_rule) {
            solution->forbidding_rule = rule;
            solution->unexpected = *row;
        }
    }
}

/* A contest's judge stops at the first failure. So a solution is settled by a forbidden verdict, or
 * by a failure once it has had every verdict that it must get. */
static bool is_settled(const struct solution *solution, enum verdict verdict) {
    if (!(VERDICT_BIT(verdict) & SOLUTION_FAILURES) || unmet_rule(solution))
        return false;
    /* One that need not fail, but may fail only in some ways, is held to those to the end. */
    unsigned permitted = PASSED | REJECTED;
    for (size_t i = 0; i < solution->expectation.count; i++)
        permitted &= solution->expectation.rules[i].permitted;
    return solution->rules_met != 0 || permitted == (PASSED | REJECTED);
}

/* For `verify`, a solution runs on while a later test could break its expectation. A slow one would
 * take too long for that, so it stops at the time-limit that it must get. */
static enum solution_state state_in_verify(const struct scheduler *self, const struct turn *turn) {
    const struct solution *solution = turn->entrant.solution;
    const struct failure *last = &turn->row->first;
    bool may_break = false;
    bool was_to_be_slow = false;
    for (size_t i = 0; i < solution->expectation.count; i++) {
        const struct rule *rule = &solution->expectation.rules[i];
        bool is_open = (rule->required || rule->message) && !(solution->rules_met >> i & 1);
        if (is_open && !rule->is_named)
            return solution->state;
        may_break |= is_open || (~rule->permitted & (PASSED | REJECTED)) != 0;
        was_to_be_slow |= rule->required & TOO_SLOW && rule_covers(rule, key_of(turn));
    }
    /* It goes on until it reaches its margin, if it has one. One that sleeps never will. */
    if (solution->slowest_ns < margin_ns(self, turn->entrant) && last->evidence.excess != OVER_WALL)
        return solution->state;
    if (!may_break && VERDICT_BIT(last->outcome.verdict) & SOLUTION_FAILURES)
        return RUNS_NO_MORE;
    return was_to_be_slow && last->outcome.verdict == VERDICT_TIME_LIMIT ? RUNS_NAMED_TESTS
                                                                         : solution->state;
}

/* Holds the finished row against the solution's expectation, and hands it on. */
static bool end_row(struct scheduler *self, const struct turn *turn, struct error *error) {
    const struct row_sum *sum = turn->row;
    struct solution *solution = turn->entrant.solution;
    enum verdict verdict = sum->first.outcome.verdict;
    bool is_new_verdict = !(solution->verdicts & VERDICT_BIT(verdict));
    solution->verdicts |= VERDICT_BIT(verdict);
    solution->slowest_ns = larger(solution->slowest_ns, sum->usage.largest.cpu_ns);
    if (must_be_fast_on(solution->expectation, key_of(turn)))
        solution->bounding_ns = larger(solution->bounding_ns, sum->usage.largest.cpu_ns);
    solution->has_made_files |= sum->usage.largest.has_made_files;
    solution->total_ns += sum->usage.largest.wall_ns;
    if (VERDICT_BIT(verdict) & SOLUTION_FAILURES && solution->first.outcome.verdict == VERDICT_OK)
        solution->first = sum->first;
    /* A test that cannot be read only now has had no fault of its own to fail the job. */
    bool is_undecided =
        verdict >= VERDICT_JURY_ERROR || (verdict == VERDICT_BAD_INPUT && !sum->has_fault);
    if (is_undecided && solution->undecided.outcome.verdict == VERDICT_OK)
        solution->undecided = sum->first;
    apply_rules(turn->entrant, &sum->first, key_of(turn), sum->messages);
    if (sum->first.outcome.lacks_tool && self->schedule->once_settled == RUNS_NO_MORE)
        solution->state = CANNOT_RUN;
    else if (solution->forbidding_rule || sum->first.outcome.lacks_tool ||
             (!self->schedule->is_verifying && is_settled(solution, verdict)))
        solution->state = self->schedule->once_settled;
    else if (self->schedule->is_verifying)
        solution->state = state_in_verify(self, turn);
    struct contest_row row = {.problem = turn->entrant.problem,
                              .solution = solution,
                              .test = turn->part ? turn->part->name : span_of(""),
                              .problem_name = sum->problem_name,
                              .cases = sum->cases,
                              .digest = sum->digest,
                              .outcome = &sum->first.outcome,
                              .usage = &sum->usage,
                              .evidence = &sum->first.evidence,
                              .is_expected = !solution->forbidding_rule,
                              .is_new_verdict = is_new_verdict};
    return !self->schedule->take_row ||
           self->schedule->take_row(self->schedule->context, &row, error);
}

static void add_to_row(struct row_sum *row, struct turn *turn) {
    const struct test_part *part = turn->part;
    struct result *result = &turn->result;
    if (part->is_first)
        *row = (struct row_sum){.first.test = part->number, .problem_name = part->test.problem};
    if (result->usage.has_started)
        row->points = weigh_award(&turn->entrant.problem->jury, part->test.settings, result->award,
                                  &result->outcome);
    row->cases += part->test.case_count;
    row->digest += part->digest;
    row->messages |= result->messages;
    row->has_fault |= part->fault != NULL;
    if (result->usage.has_started)
        file_usage_add(&row->usage, &result->usage.largest);
    if (row->first.outcome.verdict == VERDICT_OK)
        row->first.evidence = result->evidence;
    outcome_merge(&row->first.outcome, &result->outcome);
    if (part->fault)
        outcome_merge(&row->first.outcome, part->fault);
}

static bool save(const struct schedule *schedule, const struct turn *turn, struct error *error) {
    const struct solution *solution = turn->entrant.solution;
    const struct test_part *part = turn->part;
    AUTO_FREE(buffer) stem = {0};
    if (!turn->result.has_streams)
        return true;
    if (solution->program == &solution->own)
        buffer_printf(&stem, "%s-", solution_name(solution) + solution->own.sources->own_name);
    buffer_add(&stem, input_stem(span_after(part->name, part->own_name)));
    if (part->test.first_case > 1)
        buffer_printf(&stem, "-from-case-%" PRIu64, part->test.first_case);
    return save_failure(schedule->saved, buffer_span(&stem), &turn->result, error);
}

/* Starts that were made while the solution was being stopped count for nothing. */
static bool take_verdict(void *state, struct iteration iteration, struct error *error) {
    struct scheduler *self = state;
    struct schedule *schedule = self->schedule;
    struct turn *turn = iteration.result;
    const struct test_part *part = turn->part;
    struct solution *solution = turn->entrant.solution;
    schedule->cpu_ns += turn->result.is_reused ? 0 : turn->result.usage.largest.cpu_ns;
    if (!solution)
        return true;
    if (!is_wanted(turn)) {
        if (solution->has_failure)
            follow_result(group_of(turn), true, solution->has_failure);
        return true;
    }
    if (!part) {
        *turn->row = (struct row_sum){
            .first = {.test = NOT_FOUND, .outcome = obstacle_to(turn->entrant.problem, solution)},
            .problem_name = ""};
        return end_row(self, turn, error);
    }
    add_to_row(turn->row, turn);
    if (part->is_last && solution->has_failure)
        follow_result(group_of(turn), turn->row->first.outcome.verdict == VERDICT_OK,
                      solution->has_failure);
    if (part->is_last && !turn->entrant.problem->stream)
        solution->by_test[part->number] =
            (struct test_verdict){.is_set = true,
                                  .verdict = (uint8_t)turn->row->first.outcome.verdict,
                                  .cpu_ms = (uint32_t)whole_ms(turn->row->usage.largest.cpu_ns),
                                  .points = turn->row->points};
    if (solution->state == RUNS_WITHOUT_ROWS)
        return true;
    return save(schedule, turn, error) &&
           (!schedule->take_part ||
            schedule->take_part(schedule->context, part, &turn->result, error)) &&
           (!part->is_last || end_row(self, turn, error));
}

bool contest_run(struct contest *contest, struct schedule *schedule, struct error *error) {
    struct loop loop = {.work = start_for_verdict,
                        .emit = take_verdict,
                        .progress = schedule->progress,
                        .what = "tests run"};
    return take_turns(&(struct scheduler){.contest = contest, .schedule = schedule}, loop, error);
}
