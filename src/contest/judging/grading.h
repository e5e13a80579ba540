/* From the results of tests to the scores of groups. Nothing here starts a program. */
#ifndef CONTEST_JUDGING_GRADING_H
#define CONTEST_JUDGING_GRADING_H

#include <math.h>
#include <stdatomic.h>

#include "contest/package/package.h"

/* The result of a test or of a group. */
struct score {
    enum verdict verdict;
    double points;   /* NAN if the verdict is neither ok nor the solution's doing */
    bool is_skipped; /* a judge does not run this group, after a failure in another */
};

static inline bool is_known(struct score score) {
    return !isnan(score.points);
}

/* Stands for the package's own grader. */
struct grader {
    struct score (*ask)(void *context, const struct test_group *group, const struct score *members,
                        size_t count);
    void *context;
};

/* Fills `groups`, which has room for each of the package's, from a result for each of its tests. It
 * looks only at the tests that a judge would run. */
void grade_groups(const struct package *package, const struct score *tests, struct grader grader,
                  struct score *groups);

/* These two tell which tests those are, while the results come in their order. `has_failure` is by
 * group, and false at first. A test may be asked about early: once it is not needed, it stays so.
 */
bool is_needed_for_score(const struct test_group *own, const atomic_bool *has_failure);
void follow_result(const struct test_group *own, bool has_passed, atomic_bool *has_failure);

#endif
