#include "commands/judge.h"

bool is_finding(const struct contest *contest, const struct solution *solution) {
    bool is_skipped = contest->toolchain->skips_missing && lacks_tool(solution);
    return solution->is_reported && standing_of(solution) != AS_EXPECTED && !is_skipped;
}

/* Every shard's solutions count, since those that can be judged may all lie in other shards. */
static bool has_none_to_judge(const struct judged_problem *problem) {
    return standings_of(problem).lacking_tools == solution_count(problem);
}

bool has_finding(const struct contest *contest, const struct judged_problem *problem) {
    for (size_t i = 0; i < solution_count(problem); i++)
        if (is_finding(contest, solution_at(problem, i)))
            return true;
    return has_none_to_judge(problem);
}

/* A jury that fails one solution mostly fails them all in the same way, which is said once. */
void add_finding_lines(struct buffer *out, const struct contest *contest,
                       const struct judged_problem *problem, struct dropped dropped) {
    const char *last_jury_error = "";
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        const struct outcome *undecided = &solution->undecided.outcome;
        bool is_jury_error = undecided->verdict == VERDICT_JURY_ERROR;
        if (!is_finding(contest, solution))
            continue;
        if (standing_of(solution) == NOT_AS_EXPECTED || !is_jury_error) {
            escaped_printf(out, "%s: ", solution_name(solution) + dropped.of_solutions);
            add_reason(out, problem, solution, dropped);
            buffer_putc(out, '\n');
        }
        if (is_jury_error && strcmp(undecided->message, last_jury_error) != 0) {
            escaped_printf(out, "%s: ", solution_name(solution) + dropped.of_solutions);
            add_failure(out, problem, &solution->undecided, dropped);
            buffer_putc(out, '\n');
            last_jury_error = undecided->message;
        }
    }
    buffer_add(out, buffer_span(&problem->findings));
    if (has_none_to_judge(problem) && !(problem->package && problem->package->has_fault)) {
        escaped_printf(out,
                       "%s: ", *judged_name(problem) ? judged_name(problem) : EXTERNAL_PROBLEM);
        buffer_printf(out, "found no solution%s\n",
                      solution_count(problem) > 0 ? " that the installed tools can judge" : "");
    }
}

struct judgement judgement_of(const struct contest *contest, uint64_t faults) {
    struct judgement self = {contest, .faults = faults};
    self.results = arena_push(&self.memory, judged_count(contest) * sizeof *self.results);
    self.findings = arena_push(&self.memory, judged_count(contest) * sizeof *self.findings);
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        struct buffer text = {0};
        add_result(&text, problem);
        self.results[i].text = arena_take(&self.memory, &text).data;
        self.results[i].tone = has_finding(contest, problem)             ? TONE_BAD
                               : standings_of(problem).lacking_tools > 0 ? TONE_DOUBTFUL
                                                                         : TONE_GOOD;
        add_finding_lines(&text, contest, problem, WHOLE_NAMES);
        self.findings[i] = arena_take(&self.memory, &text);
    }
    return self;
}

static const char *junit_failure(const struct contest *contest, const struct solution *solution) {
    enum standing standing = standing_of(solution);
    if (standing != UNDECIDED)
        return standing == AS_EXPECTED ? NULL : "unexpected";
    if (lacks_tool(solution))
        return is_finding(contest, solution) ? JUNIT_MISSING_TOOL : JUNIT_SKIPPED;
    return verdict_name(solution->verdicts & VERDICT_BIT(VERDICT_JURY_ERROR) ? VERDICT_JURY_ERROR
                                                                             : VERDICT_NOT_JUDGED);
}

/* A solution is one test case, which passes if it fails as it was meant to. */
static bool add_test_cases(const struct contest *contest, const struct judged_problem *problem,
                           struct junit *junit, struct error *error) {
    AUTO_FREE(buffer) message = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported)
            continue;
        message.size = 0;
        if (standing_of(solution) != AS_EXPECTED)
            add_reason(&message, problem, solution, WHOLE_NAMES);
        ok = junit_add(junit, span_of(solution_name(solution)), junit_failure(contest, solution),
                       buffer_span(&message), solution->total_ns, error);
    }
    for (size_t i = 0; ok && i < test_count(problem); i++) {
        const struct judged_test *test = test_at(problem, i);
        if (test->fault->verdict != VERDICT_OK && !test->fault->lacks_tool)
            ok = junit_add(junit, test->name, verdict_name(test->fault->verdict),
                           span_of(test->fault->message), 0, error);
    }
    if (ok && problem->findings.size > 0)
        ok = junit_add(junit, span_of("new inputs"), "unexpected", buffer_span(&problem->findings),
                       0, error);
    if (ok && has_none_to_judge(problem)) {
        message.size = 0;
        add_result(&message, problem);
        ok = junit_add(junit, span_of(judged_name(problem)), verdict_name(VERDICT_NOT_JUDGED),
                       buffer_span(&message), 0, error);
    }
    return ok;
}

bool contest_fill_junit(const struct contest *contest, struct junit *junit, struct error *error) {
    for (size_t i = 0; i < judged_count(contest); i++)
        if (!add_test_cases(contest, judged_at(contest, i), junit, error))
            return false;
    return true;
}
