#include "report/contest_text.h"

#include "bulk/problems/problem.h"
#include "support/base/clock.h"
#include "support/base/names.h"
#include "support/base/path.h"
#include "support/text/prose.h"

bool lacks_tool(const struct solution *solution) {
    return solution->undecided.outcome.lacks_tool && standing_of(solution) == UNDECIDED;
}

struct standings standings_of(const struct judged_problem *problem) {
    struct standings sum = {0};
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported)
            continue;
        sum.solutions++;
        sum.by_standing[standing_of(solution)]++;
        sum.lacking_tools += lacks_tool(solution);
        sum.has_jury_error |= (solution->verdicts & VERDICT_BIT(VERDICT_JURY_ERROR)) != 0;
    }
    return sum;
}

const char *judged_name(const struct judged_problem *problem) {
    if (problem->package)
        return problem->package->name;
    return problem->built_in ? problem->built_in->title : "";
}

const char *without_folder(const char *name, struct span folder) {
    return strncmp(name, folder.data, folder.size) == 0 ? name + folder.size : name;
}

/* Whether the limit must allow its time. Where no expectation is stated, its verdicts decide. */
static bool is_accepted(const struct solution *solution) {
    unsigned failures = solution->verdicts & SOLUTION_FAILURES;
    if (!must_be_fast(solution->expectation) || !(solution->verdicts & (PASSED | TOO_SLOW)))
        return false;
    return !failures ||
           (solution->expectation.is_accepted && standing_of(solution) == AS_EXPECTED) ||
           (solution->expectation.is_stated && failures == TOO_SLOW);
}

/* Whether its time is one that the limit must stop. */
static bool is_slow(const struct solution *solution) {
    return solution->verdicts & (PASSED | REJECTED) &&
           (solution->expectation.must_be_slow ||
            (solution->verdicts & TOO_SLOW && !solution->expectation.is_stated));
}

uint64_t slowest_accepted_ns(const struct judged_problem *problem) {
    uint64_t slowest = 0;
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (is_accepted(solution))
            slowest =
                larger(slowest, solution->verdicts & TOO_SLOW ? problem->jury.limits.cpu_ns + 1
                                                              : larger(solution->slowest_ns, 1));
    }
    return slowest;
}

static void add_standings(struct buffer *out, struct standings sum) {
    size_t unexpected = sum.by_standing[NOT_AS_EXPECTED];
    size_t undecided = sum.by_standing[UNDECIDED];
    if (unexpected > 0)
        buffer_printf(out, "%s not as expected", grouped(unexpected).text);
    else if (undecided == 0)
        buffer_puts(out, sum.solutions == 1 ? "as expected" : "all as expected");
    else if (undecided < sum.solutions)
        buffer_printf(out, "%s as expected", grouped(sum.by_standing[AS_EXPECTED]).text);
    if (undecided > 0)
        buffer_printf(out, "%s%s not judged", undecided < sum.solutions ? ", " : "",
                      grouped(undecided).text);
    buffer_puts(out, sum.has_jury_error ? ", and the jury is at fault" : "");
}

void add_result(struct buffer *out, const struct judged_problem *problem) {
    if (problem->package && problem->package->has_fault)
        buffer_puts(out, "not judged, for a fault");
    else if (solution_count(problem) == 0)
        buffer_puts(out, "no solution to judge");
    else
        add_standings(out, standings_of(problem));
}

struct dropped shared_folders(const struct contest *contest) {
    struct span packages = {0};
    struct span solutions = {0};
    struct span tests = {0};
    for (size_t p = 0; p < judged_count(contest); p++) {
        const struct judged_problem *problem = judged_at(contest, p);
        packages = path_shared_folders(packages, span_of(judged_name(problem)));
        for (size_t i = 0; i < solution_count(problem); i++)
            solutions =
                path_shared_folders(solutions, span_of(solution_name(solution_at(problem, i))));
        for (size_t i = 0; i < test_count(problem); i++)
            tests = path_shared_folders(tests, test_at(problem, i)->name);
    }
    /* Among several problems, a name must still say which it belongs to. */
    size_t most = judged_count(contest) > 1 ? packages.size : SIZE_MAX;
    return (struct dropped){.of_problems = packages.size,
                            .of_solutions = smaller(solutions.size, most),
                            .of_tests = smaller(tests.size, most)};
}

void add_failure(struct buffer *out, const struct judged_problem *problem,
                 const struct failure *failure, struct dropped dropped) {
    buffer_puts(out, verdict_name(failure->outcome.verdict));
    if (failure->test != NOT_FOUND)
        escaped_printf(out, " on %s",
                       test_at(problem, failure->test)->name.data + dropped.of_tests);
    buffer_printf(out, "%s%s", *failure->outcome.message ? ": " : "", failure->outcome.message);
}

const char *wanted_of(const struct solution *solution) {
    const struct rule *rule =
        solution->forbidding_rule ? solution->forbidding_rule : unmet_rule(solution);
    if (!rule && solution->miss)
        return solution->missed_rule->is_partial ? "a partial score"
                                                 : solution->missed_rule->wanted;
    return (rule ? rule : solution->expectation.rules)->wanted;
}

void add_reason(struct buffer *out, const struct judged_problem *problem,
                const struct solution *solution, struct dropped dropped) {
    if (solution->broken.verdict != VERDICT_OK) {
        buffer_printf(out, "%sgets %s on %s",
                      solution->first.outcome.verdict == VERDICT_OK ? "passes every test, but "
                                                                    : "",
                      verdict_name(solution->broken.verdict),
                      solution->breaking_test.size > 0 ? "the new test " : "a new input");
        add_escaped(out, buffer_span(&solution->breaking_test), ESCAPE_CONTROLS);
        buffer_printf(out, ": %s", solution->broken.message);
        return;
    }
    if (standing_of(solution) == UNDECIDED) {
        if (solution->undecided.outcome.verdict != VERDICT_OK)
            add_failure(out, problem, &solution->undecided, dropped);
        else
            buffer_puts(out, "no test could be run, so nothing is known of it");
        return;
    }
    const struct failure *failure =
        solution->forbidding_rule ? &solution->unexpected : &solution->first;
    const struct rule *unmet = solution->forbidding_rule ? NULL : unmet_rule(solution);
    escaped_printf(out, "expected %s", wanted_of(solution));
    if (!solution->forbidding_rule && !unmet) {
        escaped_printf(out, ", found %s", solution->miss);
    } else if (!solution->forbidding_rule && failure->outcome.verdict == VERDICT_OK) {
        buffer_puts(out, ", but it passes every test");
        if (has_scores(problem) && is_known(*solution->scores))
            buffer_printf(out, ", for " POINTS " points", solution->scores->points);
    } else if (unmet && failure->test != NOT_FOUND &&
               !rule_covers(unmet, test_at(problem, failure->test)->key)) {
        escaped_printf(out, ", which no test of %s gives", unmet->tests);
    } else {
        buffer_puts(out, ", found ");
        add_failure(out, problem, failure, dropped);
    }
}

void add_sole_tests(struct buffer *out, const struct judged_problem *problem,
                    struct dropped dropped) {
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        size_t test = solution->is_reported ? sole_rejecting_test(problem, solution) : NOT_FOUND;
        if (test != NOT_FOUND)
            escaped_printf(out, "Only %s rejects %s\n",
                           test_at(problem, test)->name.data + dropped.of_tests,
                           solution_name(solution) + dropped.of_solutions);
    }
}

void add_package_notes(struct buffer *out, const struct judged_problem *problem) {
    const struct package *package = problem->package;
    for (size_t i = 0; package && i < note_count(package); i++)
        if (note_at(package, i)->kind == NOTE_UNSUPPORTED)
            escaped_printf(out, "%s: %s\n", package->name, note_at(package, i)->text);
}

void add_headline(struct buffer *out, const struct contest *contest, uint64_t faults) {
    struct standings sum = {0};
    size_t tests = 0;
    for (size_t i = 0; i < judged_count(contest); i++) {
        struct standings more = standings_of(judged_at(contest, i));
        tests += test_count(judged_at(contest, i));
        sum.solutions += more.solutions;
        sum.has_jury_error |= more.has_jury_error;
        for (enum standing standing = 0; standing <= UNDECIDED; standing++)
            sum.by_standing[standing] += more.by_standing[standing];
    }
    if (judged_count(contest) > 1)
        buffer_printf(out, "%s problems, ", grouped(judged_count(contest)).text);
    buffer_printf(out, "%s solution%s on %s test%s: ", grouped(sum.solutions).text,
                  plural(sum.solutions), grouped(tests).text, plural(tests));
    if (sum.solutions > 0)
        add_standings(out, sum);
    else
        buffer_puts(out, "nothing judged");
    if (judged_count(contest) == 1 && judged_at(contest, 0)->findings.size > 0)
        buffer_puts(out, ", but the search found something that needs a look");
    if (faults > 0)
        buffer_printf(out, ", and %s fault%s in the files", grouped(faults).text, plural(faults));
    buffer_putc(out, '\n');
}

/* A solution that was stopped is known only to need more than the limit. */
static uint64_t fastest_slow_ns(const struct judged_problem *problem, bool *was_stopped) {
    uint64_t fastest = UINT64_MAX;
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        uint64_t ns =
            solution->verdicts & TOO_SLOW ? problem->jury.limits.cpu_ns : solution->slowest_ns;
        if (is_slow(solution) && !is_accepted(solution) && ns < fastest) {
            fastest = ns;
            *was_stopped = solution->verdicts & TOO_SLOW;
        }
    }
    return fastest;
}

struct margins margins_of(const struct judged_problem *problem) {
    const struct package *package = problem->package;
    return package ? (struct margins){package->limits.accepted_margin, package->limits.slow_margin}
                   : (struct margins){2, 1.5};
}

/* The range is in hundredths of a second, rounded inwards. */
void add_time_range(struct buffer *out, const struct judged_problem *problem) {
    enum { HUNDREDTH_NS = NS_PER_SECOND / 100 };
    double below = margins_of(problem).below;
    double above = margins_of(problem).above;
    bool was_stopped = false;
    uint64_t limit_ns = problem->jury.limits.cpu_ns;
    uint64_t accepted_ns = slowest_accepted_ns(problem);
    uint64_t slow_ns = fastest_slow_ns(problem, &was_stopped);
    double from = (double)((uint64_t)((double)accepted_ns * below / HUNDREDTH_NS) + 1) / 100;
    double to = (double)(uint64_t)((double)slow_ns / above / HUNDREDTH_NS) / 100;
    if (problem->jury.has_derived_limit)
        buffer_printf(out, "The time limit of %g s is derived from the accepted solutions.\n",
                      seconds_of(limit_ns));
    else if (problem->jury.lacks_time_limit)
        buffer_printf(out, "The time limit is %g s, with no accepted solution to derive it from.\n",
                      seconds_of(limit_ns));
    if (accepted_ns == 0) {
        buffer_puts(out, "No solution is accepted, so no time limit can be suggested.\n");
    } else if (accepted_ns > limit_ns) {
        buffer_printf(out, "An accepted solution needs more than the time limit of %g s.\n",
                      seconds_of(limit_ns));
    } else if (slow_ns == UINT64_MAX || (from > to && was_stopped)) {
        buffer_printf(out,
                      "A time limit of %.2f s or more passes the accepted solutions with a "
                      "margin of %g",
                      from, below);
        buffer_puts(out, slow_ns == UINT64_MAX
                             ? ".\n"
                             : ". A higher --time-limit would show the margin of the slow ones.\n");
    } else if (from > to) {
        buffer_printf(out,
                      "No time limit has both a margin of %g over the accepted solutions (up to "
                      "%.2f s) and of %g under the slow ones (from %.2f s).\n",
                      below, seconds_of(accepted_ns), above, seconds_of(slow_ns));
    } else {
        buffer_printf(out,
                      "A time limit from %.2f s to %s%.2f s passes the accepted solutions with a "
                      "margin of %g, and stops the slow ones with a margin of %g.\n",
                      from, was_stopped ? "at least " : "", to, below, above);
    }
}
