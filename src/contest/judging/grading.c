#include "contest/judging/grading.h"

/* --- One group, as ICPC's default grader has it --- */

static bool is_worse(enum verdict verdict, enum verdict other) {
    static const int ranks[VERDICT_COUNT] = {[VERDICT_WRONG_ANSWER] = 1,
                                             [VERDICT_OUTPUT_LIMIT] = 2,
                                             [VERDICT_TIME_LIMIT] = 3,
                                             [VERDICT_MEMORY_LIMIT] = 4,
                                             [VERDICT_RUNTIME_ERROR] = 5};
    return ranks[verdict] > ranks[other];
}

static struct score aggregate(const struct test_group *group, const struct score *members,
                              size_t count) {
    enum verdict verdict = VERDICT_OK;
    long double sum = 0;
    double least = INFINITY;
    double most = -INFINITY;
    bool has_passed_one = false;
    for (const struct score *member = members; member < members + count; member++) {
        if (group->verdict_mode == WORST_ERROR ? is_worse(member->verdict, verdict)
                                               : verdict == VERDICT_OK)
            verdict = member->verdict;
        has_passed_one |= member->verdict == VERDICT_OK;
        sum += member->points;
        least = member->points < least ? member->points : least;
        most = member->points > most ? member->points : most;
    }
    const double points[] = {[BY_SUM] = (double)sum,
                             [BY_AVERAGE] = (double)sum / (double)count,
                             [BY_MINIMUM] = least,
                             [BY_MAXIMUM] = most,
                             [ALL_OR_NOTHING] = verdict == VERDICT_OK ? group->highest : 0};
    struct score score = {verdict, .points = points[group->aggregation]};
    if (group->verdict_mode == ALWAYS_ACCEPT || (group->accepts_any && has_passed_one) ||
        (group->verdict_mode == ACCEPT_WITH_POINTS && score.points > 0))
        score.verdict = VERDICT_OK;
    return score;
}

/* --- The tree --- */

struct grading {
    const struct package *package;
    const struct score *tests;
    struct grader grader;
    struct score *groups;
    bool *is_graded;
};

static struct score score_of(const struct grading *self, const struct test_group *group);

static struct score grade(const struct grading *self, const struct test_group *group) {
    for (const struct group_link *link = group->requirements; link; link = link->next) {
        struct score required = score_of(self, link->group);
        if (required.verdict != VERDICT_OK)
            return is_known(required) ? (struct score){required.verdict, .is_skipped = true}
                                      : required;
    }
    AUTO_FREE(buffer) seen = {0};
    struct score unknown = {0};
    for (const struct group_link *link = group->members; link; link = link->next) {
        struct score member = link->group ? score_of(self, link->group) : self->tests[link->test];
        buffer_append(&seen, &member, sizeof member);
        if (!is_known(member) && is_known(unknown))
            unknown = member;
        if (member.verdict != VERDICT_OK && group->stops_at_failure)
            break;
    }
    const struct score *members = BUFFER_ITEMS(&seen, struct score);
    size_t count = BUFFER_COUNT(&seen, struct score);
    if (count == 0 || !is_known(unknown))
        return unknown;
    if (group->has_grader)
        return self->grader.ask(self->grader.context, group, members, count);
    if (group->ignores_sample && count > 2)
        return (struct score){VERDICT_JURY_ERROR, .points = NAN};
    return group->ignores_sample ? aggregate(group, &members[count - 1], 1)
                                 : aggregate(group, members, count);
}

static struct score score_of(const struct grading *self, const struct test_group *group) {
    struct score *score = &self->groups[group->index];
    if (!self->is_graded[group->index])
        *score = grade(self, group);
    if (self->package->has_legacy_scores)
        score->points = round_points(score->points);
    self->is_graded[group->index] = true;
    return *score;
}

void grade_groups(const struct package *package, const struct score *tests, struct grader grader,
                  struct score *groups) {
    struct grading self = {package, tests, grader, groups,
                           allocate(group_count(package), sizeof(bool))};
    bool is_whole_known = is_known(score_of(&self, group_at(package, 0)));
    for (size_t i = 0; i < group_count(package); i++)
        if (self.is_graded[i])
            groups[i].points = round_points(groups[i].points);
        else
            groups[i] =
                (struct score){VERDICT_NOT_JUDGED, is_whole_known ? 0 : NAN, is_whole_known};
    free(self.is_graded);
}

/* --- Which tests that needs --- */

static bool surely_fails(const struct test_group *group, const atomic_bool *has_failure) {
    return has_failure[group->index] && !may_forgive(group);
}

static bool lacks_requirement(const struct test_group *group, const atomic_bool *has_failure) {
    for (; group; group = group->parent)
        for (const struct group_link *link = group->requirements; link; link = link->next)
            if (surely_fails(link->group, has_failure))
                return true;
    return false;
}

/* The group that has made its parent stop is itself judged to its end. */
bool is_needed_for_score(const struct test_group *own, const atomic_bool *has_failure) {
    for (const struct test_group *group = own, *member = NULL; group;
         member = group, group = group->parent)
        if (group->stops_at_failure && has_failure[group->index] &&
            !(member && surely_fails(member, has_failure)))
            return false;
    return own && !lacks_requirement(own, has_failure);
}

void follow_result(const struct test_group *own, bool has_passed, atomic_bool *has_failure) {
    if (!lacks_requirement(own, has_failure) &&
        (has_passed || !is_needed_for_score(own, has_failure)))
        return;
    for (const struct test_group *group = own; group;
         group = may_forgive(group) ? NULL : group->parent)
        has_failure[group->index] = true;
}
