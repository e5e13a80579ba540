/* The checks `solution`, `time-limit` and `strength`: do the tests tell good solutions from bad? */
#include "bulk/cases/case_file.h"
#include "commands/verify/checks.h"
#include "report/audit_results.h"
#include "report/contest_text.h"
#include "support/base/clock.h"

static const char *advice_for(const struct solution *solution) {
    if (solution->verdicts & VERDICT_BIT(VERDICT_JURY_ERROR))
        return "Correct the jury, and the solution can be judged.";
    if (standing_of(solution) == UNDECIDED)
        return "See that it can be read, and that a test can be run.";
    if (solution->program->outcome.verdict == VERDICT_COMPILE_ERROR)
        return "Correct it, or give the judges' compiler with --languages.";
    if (solution->miss && !solution->forbidding_rule)
        return "Correct the solution, the groups or the expectation.";
    if (solution->first.outcome.verdict == VERDICT_OK && solution->scores)
        return "Add a test that it fails, or correct the expectation: a test with points passes.";
    if (solution->first.outcome.verdict == VERDICT_OK)
        return "Add a test that it fails, or move it to the accepted solutions.";
    return "Correct the solution, the test or the expectation. --keep DIR saves its output.";
}

/* problemtools goes by the verdict of the whole, which is mostly the first failure. The legacy
 * specification goes by all tests. */
static enum verdict final_verdict(const struct solution *solution) {
    return solution->scores ? solution->scores->verdict : solution->first.outcome.verdict;
}

static bool has_right_final_verdict(const struct solution *solution) {
    unsigned required = solution->expectation.rules->required;
    return !required || required & VERDICT_BIT(final_verdict(solution));
}

static bool breaks_only_later(const struct item *item, const struct solution *solution) {
    return item->package->format == FORMAT_LEGACY && solution->forbidding_rule &&
           solution->first.test < solution->unexpected.test && !unmet_rule(solution) &&
           solution->expectation.rules->required && has_right_final_verdict(solution);
}

/* For one that is as expected. Returns false if it has no flaw. */
static bool add_flaw(struct item *item, const struct solution *solution, const char *subject) {
    const struct package *package = item->package;
    const char *code = program_language_code(solution->program);
    if (package->languages.size > 0 && !has_word(package->languages, "all") &&
        !has_word(package->languages, code))
        add_row(item, GRADE_FAILED, subject, "Add its language there, or remove it.",
                "it is in %s, which is not among the 'languages' of problem.yaml", code);
    else if (package->forbids_writing && solution->has_made_files)
        add_row(item, GRADE_WARNING, subject,
                "Set 'allow_file_writing: true', or make it write none.",
                "it writes files, which the package does not allow");
    else if (package->format == FORMAT_LEGACY && !has_right_final_verdict(solution))
        add_row(item, GRADE_WARNING, subject, "Correct the solution, or move it.",
                "its %s is %s, and problemtools expects that to be the folder's",
                solution->scores ? "verdict for the whole" : "first failure",
                verdict_name(final_verdict(solution)));
    else if (has_stand_in(solution->program))
        add_stand_in_row(item, solution->program);
    return item->rows.size > 0;
}

bool check_solution(struct item *item, struct error *error) {
    const struct solution *solution = solution_at(item->problem, item->index);
    const char *subject = name_in(item->package, solution_name(solution));
    const struct jury_program *unbuilt = jury_unbuilt_judge(item->jury);
    if (!unbuilt && item->problem->is_graded)
        unbuilt = first_unbuilt(&item->jury->graders);
    enum standing standing = standing_of(solution);
    AUTO_FREE(buffer) reason = {0};
    item->cpu_ns = solution->slowest_ns;
    if (!digest_sources(item, solution->program->sources, error))
        return false;
    if (standing == AS_EXPECTED) {
        if (!add_flaw(item, solution, subject))
            add_ok_row(item, subject);
    } else if (standing == UNDECIDED && solution->undecided.outcome.lacks_tool) {
        add_skipped_row(item, subject, &solution->undecided.outcome);
    } else if (standing == NOT_AS_EXPECTED || !unbuilt) { /* that has the package's row */
        add_reason(&reason, item->problem, solution,
                   (struct dropped){.of_tests = strlen(item->package->prefix)});
        add_row(item, breaks_only_later(item, solution) ? GRADE_WARNING : GRADE_FAILED, subject,
                advice_for(solution), "%s", buffer_text(&reason));
    }
    return true;
}

/* A solution that sleeps is stopped by the wall time, and uses little CPU time. */
static bool was_stopped_asleep(const struct item *item, const struct solution *solution) {
    for (size_t i = 0; i < test_count(item->problem); i++)
        if (solution->by_test[i].verdict == VERDICT_TIME_LIMIT &&
            solution->by_test[i].cpu_ms < whole_ms(item->jury->limits.cpu_ns))
            return true;
    return false;
}

/* `slowest` is of those that must be fast, `fastest` of those that must be slow; or NULL. */
static bool warn_of_margins(struct item *item, const struct solution *slowest,
                            const struct solution *fastest) {
    const struct package_limits *stated = &item->package->limits;
    double limit = (double)item->jury->limits.cpu_ns;
    bool is_low = slowest && (double)slowest->bounding_ns * stated->accepted_margin > limit;
    bool is_high = fastest && fastest->slowest_ns < (uint64_t)(limit * stated->slow_margin);
    AUTO_FREE(buffer) message = {0};
    item->cpu_ns = slowest ? slowest->bounding_ns : 0;
    if (is_low)
        buffer_printf(&message, "the limit is less than %g times the time of %s%s",
                      stated->accepted_margin, name_in(item->package, solution_name(slowest)),
                      is_high ? ", and " : "");
    if (is_high)
        buffer_printf(&message, "%s takes less than %g times the limit",
                      name_in(item->package, solution_name(fastest)), stated->slow_margin);
    if (is_low || is_high)
        add_row(item, GRADE_WARNING, "",
                is_low && is_high ? "Add tests that set the fast solutions further from the slow."
                : is_low          ? "Raise the time limit, unless the judges' machine is faster."
                                  : "Add a test on which it is slower, or lower the time limit.",
                "%s", buffer_text(&message));
    return is_low || is_high;
}

/* A solution that is not as expected has a row that says so, and tells nothing of the margins. Nor
 * does the time of a stand-in. */
bool check_time_limit(struct item *item, struct error *error) {
    (void)error;
    const struct solution *slowest = NULL;
    const struct solution *fastest = NULL;
    bool lacks_any_tool = false;
    bool has_any_stand_in = false;
    bool has_timed_accepted = false;
    for (size_t i = 0; i < solution_count(item->problem); i++) {
        const struct solution *solution = solution_at(item->problem, i);
        struct expectation expectation = solution->expectation;
        lacks_any_tool |= must_be_fast(expectation) && lacks_tool(solution);
        has_any_stand_in |=
            must_be_fast(expectation) && !lacks_tool(solution) && has_stand_in(solution->program);
        if (standing_of(solution) != AS_EXPECTED || has_stand_in(solution->program))
            continue;
        has_timed_accepted |=
            must_be_fast(expectation) && solution->first.outcome.verdict == VERDICT_OK;
        if (must_be_fast(expectation) && (!slowest || solution->bounding_ns > slowest->bounding_ns))
            slowest = solution;
        if (expectation.must_be_slow && !was_stopped_asleep(item, solution) &&
            (!fastest || solution->slowest_ns < fastest->slowest_ns))
            fastest = solution;
    }
    if (warn_of_margins(item, slowest, fastest))
        return true;
    if (has_timed_accepted) {
        add_ok_row(item, "");
    } else if (has_any_stand_in) {
        add_row(item, GRADE_WARNING, "", "Install the tool that the judges use.",
                "not checked, since the accepted solutions ran under a stand-in");
        mark_unchecked(item);
    } else if (lacks_any_tool) {
        add_row(item, GRADE_SKIPPED, "", INSTALL_ADVICE, "no accepted solution can be run");
    }
    return true;
}

size_t count_strength_items(const struct judged_problem *problem) {
    return problem->built_in && problem->built_in->auditor;
}

bool check_strength(struct item *item, struct error *error) {
    const struct judged_problem *problem = item->problem;
    struct problem_audit audit = {.problem = problem->built_in};
    AUTO_FREE(buffer) verdict = {0};
    for (size_t i = 0; i < part_count(problem); i++) {
        const struct jury_test *test = &part_at(problem, i)->test;
        if (!part_at(problem, i)->can_run)
            continue;
        AUTO_FREE(buffer) cases = {0};
        if (!load_cases(audit.problem, test->input, &cases, error))
            return false;
        struct case_audit *each = allocate(test->case_count, sizeof *each);
        audit.problem->auditor->examine(cases.data, test->case_count, each);
        for (size_t k = 0; k < test->case_count; k++)
            coverage_add(&audit.coverage, &each[k].coverage);
        free(each);
    }
    audit_add_verdict(&audit, &verdict);
    if (is_weak(&audit))
        add_row(item, GRADE_WARNING, "",
                "'dokubatch audit' names them, and its --strengthen writes the missing tests.",
                "%s", buffer_text(&verdict));
    else
        add_ok_row(item, "");
    return true;
}
