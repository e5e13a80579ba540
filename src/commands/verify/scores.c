/* The check `score`: what each solution earns, and whether the solutions tell the groups apart. */
#include "commands/verify/checks.h"
#include "report/summaries.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"

/* The last item is for the groups. */
size_t count_score_items(const struct judged_problem *problem) {
    return has_scores(problem) ? solution_count(problem) + 1 : 0;
}

/* A solution with no score has a row of the check `solution` that says why. */
static void check_own_score(struct item *item, const struct solution *solution) {
    const struct package *package = item->package;
    double best = best_score(package, group_at(package, 0));
    if (solution->scores->verdict >= VERDICT_COMPILE_ERROR)
        return;
    AUTO_FREE(buffer) text = {0};
    add_scores(&text, package, solution->scores);
    bool falls_short = is_stated_accepted(solution->expectation) &&
                       standing_of(solution) == AS_EXPECTED && isfinite(best) &&
                       solution->scores->points != best;
    add_row(item, falls_short ? GRADE_WARNING : GRADE_OK, name_in(package, solution_name(solution)),
            falls_short
                ? "An accepted solution should get the full score: correct the points, or move it."
                : "",
            "%s", buffer_text(&text));
}

/* Equal for two groups in which each solution earns the same share. */
static uint64_t results_in(const struct judged_problem *problem, const struct test_group *group) {
    uint64_t hash = 1;
    double best = best_score(problem->package, group);
    for (size_t i = 0; i < solution_count(problem); i++) {
        struct score score = solution_at(problem, i)->scores[group->index];
        double share = isfinite(best) && best != 0 ? round_points(score.points / best) : 1;
        share = score.verdict == VERDICT_OK || score.points != 0 ? share : 0;
        hash = hash_more(hash, (struct span){(const char *)&share, sizeof share});
    }
    return hash | 1;
}

static bool is_subtask(const struct test_group *group) {
    return group->is_shown && !group->members->group && group->highest != group->lowest &&
           !span_starts_with(span_of(group->name), "sample");
}

/* A solution with no score might tell any two apart. */
static void find_alike_groups(struct item *item) {
    const struct judged_problem *problem = item->problem;
    const struct package *package = item->package;
    bool has_partial = false;
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (solution->scores->verdict >= VERDICT_COMPILE_ERROR)
            return;
        has_partial |=
            solution->first.outcome.verdict != VERDICT_OK && solution->scores->points != 0;
    }
    AUTO_FREE(key_set) seen = {0};
    for (size_t i = 0; has_partial && i < group_count(package); i++) {
        const struct test_group *group = group_at(package, i);
        uint64_t first = is_subtask(group) ? key_set_add(&seen, results_in(problem, group), i) : 0;
        if (first > 0)
            add_row(item, GRADE_WARNING,
                    arena_printf(&item->texts, "%s%s",
                                 package->format == FORMAT_POLYGON ? "problem.xml:group " : "data/",
                                 group->name),
                    "Add a partial solution that solves only one of them, or join them.",
                    "no solution tells it from the group %s", group_at(package, first)->name);
    }
}

bool check_score(struct item *item, struct error *error) {
    (void)error;
    if (item->index < solution_count(item->problem))
        check_own_score(item, solution_at(item->problem, item->index));
    else
        find_alike_groups(item);
    return true;
}
