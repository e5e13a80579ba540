#include "contest/judging/schedule.h"

#include "contest/jury/external.h"
#include "support/base/clock.h"
#include "support/base/names.h"

enum { TIMING_SECONDS = 60 }; /* for an accepted solution, while the time limit is not yet known */

/* A start that has passed. If it keeps to the time limit that is derived, it need not be made again
 * then, nor for a link to its test. */
struct timing {
    atomic_bool is_set; /* last, since workers read the rest once they see it */
    struct file_usage usage;
    uint64_t messages; /* a bit for each rule whose message the checker wrote */
};

/* The iterations of the loop that belong to one solution: one for each part of each test. */
struct assignment {
    struct judged_problem *problem;
    struct solution *solution;
    uint64_t first;
};

struct scheduler {
    const struct contest *contest;
    struct schedule *schedule;
    bool is_timing;
    struct buffer assignments;

    /* Of the test whose parts are being emitted. */
    struct failure row;
    struct file_usage usage;
    uint64_t messages;
    struct buffer stem;
};

struct started {
    struct result result;
    uint64_t messages;
};

static bool sets_limit(const struct judged_problem *problem, const struct solution *solution,
                       const struct schedule *schedule) {
    return schedule->derives_limits && problem->jury.lacks_time_limit &&
           solution->expectation.bounds_limit_below;
}

static void list_programs(struct judged_problem *problem, const struct schedule *schedule,
                          struct buffer *list) {
    size_t earlier = list->size;
    bool is_needed = schedule->builds_validators;
    for (size_t i = 0; i < solution_count(problem); i++)
        is_needed |= solution_at(problem, i)->is_reported;
    jury_list_programs(&problem->jury.checkers, list);
    jury_list_programs(&problem->jury.interactors, list);
    if (schedule->builds_validators)
        jury_list_programs(&problem->jury.validators, list);
    for (size_t i = 0; i < solution_count(problem); i++) {
        struct solution *solution = solution_at(problem, i);
        if (solution->program == &solution->own &&
            (solution->is_reported || sets_limit(problem, solution, schedule)))
            buffer_append(list, &solution->program, sizeof(struct program *));
    }
    list->size = is_needed ? list->size : earlier;
}

bool build_listed(const struct toolchain *toolchain, const struct buffer *list,
                  struct loop_progress *progress, struct buffer *notes, struct error *error) {
    struct program **programs = BUFFER_ITEMS(list, struct program *);
    size_t count = BUFFER_COUNT(list, struct program *);
    if ((count > 0 && !programs_build(toolchain, programs, count, progress, error)))
        return false;
    programs_add_notes(programs, count, notes);
    return true;
}

bool contest_build(struct contest *contest, const struct schedule *schedule, struct error *error) {
    struct buffer list = {0};
    for (size_t i = 0; i < judged_count(contest); i++)
        list_programs(judged_at(contest, i), schedule, &list);
    bool ok = build_listed(contest->toolchain, &list, schedule->progress, &contest->notes, error);
    /* Our own answers can judge a built-in package without its checker's compiler. */
    for (size_t i = 0; ok && i < judged_count(contest); i++) {
        struct jury *jury = &judged_at(contest, i)->jury;
        const struct jury_program *unbuilt = jury_unbuilt_judge(jury);
        if (jury->kind == JURY_BOTH && unbuilt && unbuilt->program.lacks_tool)
            jury->kind = JURY_BUILT_IN;
    }
    buffer_free(&list);
    return ok;
}

/* Sets `outcome` to why it cannot be started at all, or to ok. */
static void find_obstacle(const struct assignment *assignment, struct outcome *outcome) {
    const struct jury *jury = &assignment->problem->jury;
    const struct jury_program *unbuilt = jury_unbuilt_judge(jury);
    *outcome = assignment->solution->program->outcome;
    TIDY_(outcome->verdict != VERDICT_OK || jury->kind != JURY_EXTERNAL || !unbuilt ||
          !unbuilt->program.lacks_tool || DONE_(note_unbuilt(unbuilt, outcome)));
}

/* --- In parallel: one start --- */

static const struct assignment *assignment_of(const struct scheduler *self, uint64_t iteration) {
    const struct assignment *assignments = BUFFER_ITEMS(&self->assignments, struct assignment);
    size_t low = 0;
    for (size_t high = BUFFER_COUNT(&self->assignments, struct assignment); high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(assignments[middle].first <= iteration ? &low : &high) = middle;
    }
    return &assignments[low];
}

static uint64_t messages_in(struct expectation expectation, struct span feedback) {
    uint64_t found = 0;
    for (size_t i = 0; i < expectation.count; i++) {
        const char *message = expectation.rules[i].message;
        if (message && memmem(feedback.data, feedback.size, message, strlen(message)))
            found |= UINT64_C(1) << i;
    }
    return found;
}

static uint64_t margin_ns(const struct scheduler *self, const struct assignment *assignment) {
    const struct judged_problem *problem = assignment->problem;
    if (!self->schedule->measures_margin || !assignment->solution->expectation.bounds_limit_above)
        return 0;
    return (uint64_t)((double)problem->jury.limits.cpu_ns * problem->package->limits.slow_margin);
}

static bool start_one(void *state, struct iteration iteration, struct error *error) {
    const struct scheduler *self = state;
    const struct assignment *assignment = assignment_of(self, iteration.number);
    const struct judged_problem *problem = assignment->problem;
    const struct solution *solution = assignment->solution;
    struct started *started = iteration.result;
    size_t index = iteration.number - assignment->first;
    if (solution->program->outcome.verdict != VERDICT_OK || index == part_count(problem) ||
        part_at(problem, index)->count == 0 ||
        (solution->has_stopped && (self->is_timing || !self->schedule->needs_every_mark)))
        return true;
    size_t original = part_at(problem, index)->original;
    const struct timing *timing =
        &solution->timings[original > 0 && !solution->timings[index].is_set ? original - 1 : index];
    if (timing->is_set &&
        (self->is_timing || is_within_time(&problem->jury.limits, &timing->usage.largest))) {
        *started = (struct started){.result = {.outcome.right = 1, .usage = timing->usage},
                                    .messages = timing->messages};
        return true;
    }
    struct jury_test test;
    struct buffer cases = {0};
    struct test_run run = {.jury = &problem->jury,
                           .solution = solution->program,
                           .test = &test,
                           .launcher =
                               &self->contest->toolchain->launchers->items[iteration.worker],
                           .limits = problem->jury.limits,
                           .stopped_at_ns = margin_ns(self, assignment),
                           .keeps_streams = self->schedule->kept->folder && !self->is_timing};
    for (size_t i = 0; i < solution->expectation.count; i++)
        run.keeps_feedback |= solution->expectation.rules[i].message != NULL;
    if (self->is_timing)
        limits_set_time(&run.limits, TIMING_SECONDS);
    bool ok = load_part(problem, part_at(problem, index), &test, &cases, error) &&
              run_test(&run, &started->result, error);
    started->messages = messages_in(solution->expectation, buffer_span(&started->result.feedback));
    buffer_free(&cases);
    return ok;
}

static void free_started(void *started) {
    result_free(&((struct started *)started)->result);
}

/* --- In order: the time limit --- */

static void note_timing(struct timing *timing, const struct started *started) {
    if (timing->is_set || !started->result.usage.has_started ||
        started->result.outcome.verdict != VERDICT_OK)
        return;
    timing->usage = started->result.usage;
    timing->messages = started->messages;
    timing->is_set = true;
}

/* Only an external test needs this, and it has one part. */
static bool emit_timing(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    const struct assignment *assignment = assignment_of(state, iteration.number);
    const struct started *started = iteration.result;
    const struct result *result = &started->result;
    struct solution *solution = assignment->solution;
    if (solution->has_stopped || !result->usage.has_started)
        return true;
    note_timing(&solution->timings[iteration.number - assignment->first], started);
    solution->has_stopped = result->outcome.verdict == VERDICT_TIME_LIMIT;
    return true;
}

static void derive_limit(struct judged_problem *problem) {
    uint64_t slowest_ns = 0;
    for (size_t i = 0; i < solution_count(problem); i++) {
        struct solution *solution = solution_at(problem, i);
        solution->has_stopped = false;
        for (size_t test = 0; solution->timings && test < test_count(problem); test++)
            if (solution->timings[test].is_set)
                slowest_ns = larger(slowest_ns, solution->timings[test].usage.largest.cpu_ns + 1);
    }
    if (slowest_ns == 0)
        return;
    const struct package_limits *stated = &problem->package->limits;
    double steps = seconds_of(slowest_ns) * stated->accepted_margin / stated->resolution;
    limits_set_time(&problem->jury.limits, (double)((uint64_t)steps + 1) * stated->resolution);
    problem->jury.has_derived_limit = true;
}

/* --- In order: the rows --- */

static void apply_rules(struct solution *solution, const struct failure *row, const char *key,
                        uint64_t messages) {
    enum verdict verdict = row->outcome.verdict;
    for (size_t i = 0; i < solution->expectation.count; i++) {
        const struct rule *rule = &solution->expectation.rules[i];
        if (verdict != VERDICT_COMPILE_ERROR && !rule_covers(rule, key))
            continue;
        if (rule->required & VERDICT_BIT(verdict) || messages >> i & 1)
            solution->rules_met |= UINT64_C(1) << i;
        if (!rule_permits(rule, verdict) && !solution->forbidding_rule) {
            solution->forbidding_rule = rule;
            solution->unexpected = *row;
        }
    }
}

static bool forbids_anything(struct expectation expectation) {
    unsigned permitted = PASSED | REJECTED;
    for (size_t i = 0; i < expectation.count; i++)
        permitted &= expectation.rules[i].permitted;
    return permitted != (PASSED | REJECTED);
}

/* At a verdict that is forbidden, or at a failure once all that is required has been seen. */
static bool is_settled(const struct scheduler *self, const struct assignment *assignment) {
    const struct solution *solution = assignment->solution;
    enum verdict verdict = self->row.outcome.verdict;
    bool is_short_of_margin = solution->slowest_ns < margin_ns(self, assignment) &&
                              self->row.evidence.excess != OVER_WALL;
    return solution->forbidding_rule ||
           (VERDICT_BIT(verdict) & SOLUTION_FAILURES &&
            (solution->rules_met != 0 || !forbids_anything(solution->expectation)) &&
            !unmet_rule(solution) && !is_short_of_margin);
}

static bool emit_row(struct scheduler *self, const struct assignment *assignment,
                     struct error *error) {
    const struct failure *row = &self->row;
    struct solution *solution = assignment->solution;
    enum verdict verdict = row->outcome.verdict;
    struct contest_row shown = {
        .problem = assignment->problem,
        .solution = solution,
        .test = row->test != NOT_FOUND ? test_at(assignment->problem, row->test) : NULL,
        .outcome = &row->outcome,
        .usage = &self->usage,
        .evidence = &row->evidence,
        .is_new_verdict = !(solution->verdicts & VERDICT_BIT(verdict))};
    solution->verdicts |= VERDICT_BIT(verdict);
    solution->slowest_ns = larger(solution->slowest_ns, self->usage.largest.cpu_ns);
    solution->total_ns += self->usage.largest.wall_ns;
    if (VERDICT_BIT(verdict) & SOLUTION_FAILURES && solution->first.outcome.verdict == VERDICT_OK)
        solution->first = *row;
    /* A test that cannot be read only now has had no fault of its own to fail the job. */
    bool was_unread =
        verdict == VERDICT_BAD_INPUT && shown.test && shown.test->fault->verdict == VERDICT_OK;
    if ((verdict >= VERDICT_JURY_ERROR || was_unread) &&
        solution->undecided.outcome.verdict == VERDICT_OK)
        solution->undecided = *row;
    apply_rules(solution, row, shown.test ? shown.test->key : NULL, self->messages);
    shown.is_expected = !solution->forbidding_rule;
    solution->has_stopped =
        !shown.test || (self->schedule->stops_at_first_failure && is_settled(self, assignment));
    return !self->schedule->take_row ||
           self->schedule->take_row(self->schedule->context, &shown, error);
}

static bool keep(struct scheduler *self, const struct assignment *assignment,
                 const struct test_part *part, const struct result *result, struct error *error) {
    const struct sources *sources = assignment->solution->program->sources;
    const struct judged_test *test = test_at(assignment->problem, part->test);
    self->stem.size = 0;
    if (assignment->solution->program == &assignment->solution->own)
        buffer_printf(&self->stem, "%s-", sources->name + sources->own_name);
    add_saved_stem(&self->stem, span_after(test->name, test->own_name), part->first_case);
    return save_failure(self->schedule->kept, buffer_span(&self->stem), result, error);
}

static void begin_row(struct scheduler *self, size_t test) {
    self->row = (struct failure){.test = test};
    self->usage = (struct file_usage){0};
    self->messages = 0;
}

static bool emit_part(struct scheduler *self, const struct assignment *assignment, size_t index,
                      const struct started *started, struct error *error) {
    const struct result *result = &started->result;
    const struct test_part *part = part_at(assignment->problem, index);
    const struct judged_test *test = test_at(assignment->problem, part->test);
    struct solution *solution = assignment->solution;
    if (index == test->first_part)
        begin_row(self, part->test);
    note_timing(&solution->timings[index], started);
    self->messages |= started->messages;
    if (result->usage.has_started)
        file_usage_add(&self->usage, &result->usage.largest);
    if (self->row.outcome.verdict == VERDICT_OK)
        self->row.evidence = result->evidence;
    outcome_merge(&self->row.outcome, &result->outcome);
    if (!solution->has_stopped && !keep(self, assignment, part, result, error))
        return false;
    if (index + 1 < test->first_part + test->part_count)
        return true;
    outcome_merge(&self->row.outcome, test->fault);
    solution->by_test[part->test] =
        (struct test_verdict){.is_set = true,
                              .verdict = (uint8_t)self->row.outcome.verdict,
                              .cpu_ms = (uint32_t)whole_ms(self->usage.largest.cpu_ns)};
    return solution->has_stopped || emit_row(self, assignment, error);
}

static bool emit_start(void *state, struct iteration iteration, struct error *error) {
    struct scheduler *self = state;
    const struct assignment *assignment = assignment_of(self, iteration.number);
    const struct started *started = iteration.result;
    size_t index = iteration.number - assignment->first;
    self->schedule->cpu_ns += started->result.usage.largest.cpu_ns;
    if (index == 0) {
        begin_row(self, NOT_FOUND);
        find_obstacle(assignment, &self->row.outcome);
    }
    if (self->row.test == NOT_FOUND && self->row.outcome.verdict != VERDICT_OK)
        return index > 0 || emit_row(self, assignment, error);
    if (index == part_count(assignment->problem) ||
        (assignment->solution->has_stopped && !self->schedule->needs_every_mark))
        return true;
    return emit_part(self, assignment, index, started, error);
}

/* --- The loops --- */

/* Each gets at least one iteration, for the row that says why it cannot be started. */
static void add_assignments(struct scheduler *self, struct judged_problem *problem,
                            uint64_t *count) {
    bool is_needed = false;
    for (size_t i = 0; i < solution_count(problem); i++)
        is_needed |= solution_at(problem, i)->is_reported;
    for (size_t i = 0; is_needed && i < solution_count(problem); i++) {
        struct solution *solution = solution_at(problem, i);
        if (self->is_timing ? !sets_limit(problem, solution, self->schedule)
                            : !solution->is_reported)
            continue;
        if (!solution->timings)
            solution->timings = allocate(part_count(problem) + 1, sizeof(struct timing));
        if (!self->is_timing)
            solution->by_test = allocate(test_count(problem) + 1, sizeof(struct test_verdict));
        if (!solution->timings || (!self->is_timing && !solution->by_test))
            return;
        buffer_append(
            &self->assignments,
            &(struct assignment){.problem = problem, .solution = solution, .first = *count},
            sizeof(struct assignment));
        *count += larger(part_count(problem), 1);
    }
}

static bool run_loop(struct contest *contest, struct schedule *schedule, bool is_timing,
                     struct error *error) {
    struct scheduler self = {.contest = contest, .schedule = schedule, .is_timing = is_timing};
    struct loop loop = {.state = &self,
                        .threads = (unsigned)contest->toolchain->launchers->count,
                        .cancel = contest->toolchain->cancel,
                        .result_size = sizeof(struct started),
                        .work = start_one,
                        .emit = is_timing ? emit_timing : emit_start,
                        .free_result = free_started,
                        .progress = schedule->progress,
                        .what = is_timing ? "tests timed" : "tests run"};
    bool ok = true;
    for (size_t i = 0; ok && i < judged_count(contest); i++)
        add_assignments(&self, judged_at(contest, i), &loop.count);
    ok = ok && (loop.count == 0 || loop_run(&loop, error));
    buffer_free(&self.assignments);
    buffer_free(&self.stem);
    return ok;
}

bool contest_run(struct contest *contest, struct schedule *schedule, struct error *error) {
    if (!run_loop(contest, schedule, true, error))
        return false;
    for (size_t i = 0; i < judged_count(contest); i++)
        derive_limit(judged_at(contest, i));
    return run_loop(contest, schedule, false, error);
}
