/* Gives each solution its scores, with the package's grader if it has one, and holds those against
 * what is expected of it. */
#include "contest/judging/schedule.h"

#include <unistd.h>

enum { LONGEST_GRADE = 4096 };

/* A grader knows no memory limit: for its judges, that is a crash. */
static const char *const grader_words[VERDICT_COUNT] = {[VERDICT_OK] = "AC",
                                                        [VERDICT_WRONG_ANSWER] = "WA",
                                                        [VERDICT_TIME_LIMIT] = "TLE",
                                                        [VERDICT_MEMORY_LIMIT] = "MLE",
                                                        [VERDICT_OUTPUT_LIMIT] = "OLE",
                                                        [VERDICT_RUNTIME_ERROR] = "RTE"};

struct scorer {
    struct contest *contest;
    struct buffer entrants;
    /* The problem whose grader has failed last, and how. It is not started again, as it may hang.
     */
    _Atomic(const struct judged_problem *) failed_problem;
    struct outcome failure;
};

/* The scoring of one solution. */
struct attempt {
    const struct jury *jury;
    struct launcher *launcher;
    struct outcome failure; /* of the grader */
    struct error error;
};

/* --- The package's grader --- */

static bool run_grader(struct attempt *self, const struct test_group *group, struct spool *input,
                       struct buffer *output) {
    const struct jury_program *grader = self->jury->graders.items;
    struct generation start = {grader, group->grader_arguments, self->jury->own_limits,
                               content_of(input)};
    if (self->failure.verdict == VERDICT_OK && first_unbuilt(&self->jury->graders))
        self->failure = outcome_without(grader);
    return self->failure.verdict == VERDICT_OK && self->error.kind == ERROR_NONE &&
           external_generate(self->jury, start, self->launcher, &self->failure, &self->error) &&
           self->failure.verdict == VERDICT_OK &&
           content_load(launcher_stream(self->launcher, STDOUT_FILENO), LONGEST_GRADE, output,
                        &self->error);
}

static struct score read_grade(struct attempt *self, const struct test_group *group,
                               struct spool *input) {
    AUTO_FREE(buffer) output = {0};
    if (!run_grader(self, group, input, &output))
        return (struct score){VERDICT_NOT_JUDGED, .points = NAN};
    struct span line = span_trim((struct span){buffer_text(&output), output.size});
    size_t size = strspn(line.data, "ACWTLEMOR");
    bool is_plain = output.size < LONGEST_GRADE && is_space(line.data[size]) &&
                    !strpbrk(line.data + size, "eE+");
    double points = is_plain ? points_in(span_after(line, smaller(size, line.size))) : NAN;
    for (enum verdict verdict = 0; verdict <= VERDICT_RUNTIME_ERROR; verdict++)
        if (!isnan(points) &&
            span_equals((struct span){line.data, size}, span_of(grader_words[verdict])))
            return (struct score){verdict, .points = points};
    outcome_printf(&self->failure, VERDICT_JURY_ERROR,
                   "%s prints %s for data/%s, expected a verdict and a score, such as AC 40",
                   title_of(self->jury->graders.items).text, quote(line).text, group->name);
    return (struct score){VERDICT_NOT_JUDGED, .points = NAN};
}

static struct score ask_grader(void *context, const struct test_group *group,
                               const struct score *members, size_t count) {
    struct attempt *self = context;
    AUTO_FREE(spool) input = {0};
    for (const struct score *member = members; member < members + count; member++)
        buffer_printf(&input.tail, "%s " POINTS "\n",
                      member->verdict == VERDICT_MEMORY_LIMIT ? "RTE"
                                                              : grader_words[member->verdict],
                      member->points);
    struct start_key key = key_of_start(&self->jury->graders.items->program, "score");
    struct score score;
    key_add_arguments(&key, group->grader_arguments);
    key_add(&key, buffer_span(&input.tail));
    key_add_limits(&key, &self->jury->own_limits);
    if (kept_recall(&key, &score, sizeof score)) {
        kept_note_reuse(&key);
    } else {
        score = read_grade(self, group, &input);
        kept_note_start(&key, is_known(score) ? &score : NULL, sizeof score);
    }
    return score;
}

static bool grade_solution(void *state, struct iteration iteration, struct error *error) {
    struct scorer *self = state;
    struct entrant entrant = BUFFER_ITEMS(&self->entrants, struct entrant)[iteration.number];
    const struct package *package = entrant.problem->package;
    struct attempt *attempt = iteration.result;
    attempt->jury = &entrant.problem->jury;
    attempt->launcher = launcher_partner(launcher_of(self->contest, iteration.worker));
    if (self->failed_problem == entrant.problem)
        attempt->failure.verdict = VERDICT_JURY_ERROR;
    enum verdict obstacle = obstacle_to(entrant.problem, entrant.solution).verdict;
    struct score *tests = allocate(package->tests.count, sizeof *tests);
    for (size_t i = 0; i < package->tests.count; i++) {
        struct test_verdict cell = entrant.solution->by_test[i];
        tests[i].verdict = cell.is_set              ? cell.verdict
                           : obstacle != VERDICT_OK ? obstacle
                                                    : VERDICT_NOT_JUDGED;
        tests[i].points = tests[i].verdict <= VERDICT_RUNTIME_ERROR ? cell.points : NAN;
    }
    entrant.solution->scores = allocate(group_count(package), sizeof(struct score));
    grade_groups(package, tests, (struct grader){ask_grader, attempt}, entrant.solution->scores);
    free(tests);
    *error = attempt->error;
    return error->kind == ERROR_NONE;
}

/* --- Expectations --- */

static const char *name_of(const struct test_group *group) {
    return group->parent ? group->name : "the whole";
}

/* A score that the package rules out is the jury's fault, and stays there to be seen. */
static void check_ranges(const struct package *package, struct score *scores,
                         struct outcome *outcome) {
    for (size_t i = group_count(package); i-- > 0;) {
        const struct test_group *group = group_at(package, i);
        if (scores[i].verdict == VERDICT_JURY_ERROR && group->ignores_sample && group->parent)
            outcome_printf(outcome, VERDICT_JURY_ERROR, "%s cannot be graded with ignore_sample",
                           group->name);
        if (!package->is_scoring || !group->members || scores[i].is_skipped ||
            !(scores[i].points < group->lowest || scores[i].points > group->highest))
            continue;
        scores[i].verdict = scores[0].verdict = VERDICT_JURY_ERROR;
        outcome_printf(outcome, VERDICT_JURY_ERROR,
                       "%s gives it " POINTS " points, and may give only " POINTS " to " POINTS,
                       name_of(group), scores[i].points, group->lowest, group->highest);
    }
}

/* What the solution has in place of what the rule wants, or NULL if the rule holds. */
static const char *miss_of(struct arena *texts, struct entrant entrant, const struct rule *rule) {
    const struct package *package = entrant.problem->package;
    const struct score *scores = entrant.solution->scores;
    for (size_t i = 0; rule->score && i < group_count(package); i++)
        if (names_group(rule->tests, group_at(package, i)) &&
            (scores[i].points < round_points(rule->score[0]) ||
             scores[i].points > round_points(rule->score[1])))
            return arena_printf(texts, POINTS "%s%s", scores[i].points, i > 0 ? " on " : "",
                                group_at(package, i)->name);
    if (!is_rule_of_whole(entrant.problem, rule))
        return NULL;
    if (!(VERDICT_BIT(scores->verdict) & (rule->required ? rule->required : rule->permitted)))
        return arena_printf(texts, "%s for the whole", verdict_name(scores->verdict));
    if (rule->is_partial && scores->points == best_score(package, group_at(package, 0)))
        return arena_printf(texts, "the full score of " POINTS, scores->points);
    return NULL;
}

static bool take_scores(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct scorer *self = state;
    struct entrant entrant = BUFFER_ITEMS(&self->entrants, struct entrant)[iteration.number];
    const struct package *package = entrant.problem->package;
    struct solution *solution = entrant.solution;
    struct outcome fault = ((const struct attempt *)iteration.result)->failure;
    if (self->failed_problem != entrant.problem && fault.verdict != VERDICT_OK) {
        self->failure = fault;
        self->failed_problem = entrant.problem;
    }
    if (self->failed_problem == entrant.problem) {
        fault = self->failure;
        for (size_t i = 0; i < group_count(package); i++)
            solution->scores[i] = (struct score){fault.verdict, .points = NAN};
    }
    check_ranges(package, solution->scores, &fault);
    if (fault.verdict != VERDICT_OK && solution->undecided.outcome.verdict == VERDICT_OK) {
        solution->undecided = (struct failure){NOT_FOUND, .outcome = fault};
        solution->verdicts |= VERDICT_BIT(fault.verdict);
    }
    bool is_decided = is_known(*solution->scores) && fault.verdict == VERDICT_OK;
    for (size_t i = 0; is_decided && !solution->miss && i < solution->expectation.count; i++) {
        solution->missed_rule = &solution->expectation.rules[i];
        solution->miss = miss_of(&self->contest->memory, entrant, solution->missed_rule);
    }
    return true;
}

bool contest_score(struct contest *contest, struct error *error) {
    struct scorer self = {.contest = contest};
    for (size_t p = 0; p < judged_count(contest); p++) {
        struct judged_problem *problem = judged_at(contest, p);
        for (size_t i = 0; problem->is_graded && i < solution_count(problem); i++)
            if (solution_at(problem, i)->is_reported)
                buffer_append(&self.entrants, &(struct entrant){problem, solution_at(problem, i)},
                              sizeof(struct entrant));
    }
    struct loop loop = {.state = &self,
                        .count = BUFFER_COUNT(&self.entrants, struct entrant),
                        .threads = (unsigned)contest->toolchain->launchers->count,
                        .cancel = contest->toolchain->cancel,
                        .result_size = sizeof(struct attempt),
                        .work = grade_solution,
                        .emit = take_scores};
    bool ok = loop.count == 0 || loop_run(&loop, error);
    buffer_free(&self.entrants);
    return ok;
}
