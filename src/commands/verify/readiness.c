#include "commands/judge.h"
#include "commands/verify/checks.h"

/* A row without advice is a group of its own. */
static struct row_group *group_for(struct verified_package *package, const struct verify_row *row) {
    for (size_t i = 0; *row->advice && i < row_group_count(package); i++) {
        const struct verify_row *first = row_group_at(package, i)->rows[0];
        if (first->grade == row->grade && first->check == row->check &&
            strcmp(first->advice, row->advice) == 0)
            return row_group_at(package, i);
    }
    return buffer_push(&package->groups, sizeof(struct row_group));
}

static void take_rows_of_grade(const struct verification *verification,
                               struct verified_package *package, enum grade grade) {
    bool blocks = grade == GRADE_FAILED ||
                  (grade == GRADE_SKIPPED && !verification->contest.toolchain->skips_missing) ||
                  (grade == GRADE_WARNING && verification->is_strict);
    for (size_t i = 0; i < verify_row_count(package); i++) {
        struct verify_row *row = verify_row_at(package, i);
        if (row->grade != grade)
            continue;
        row->is_finding = blocks;
        package->is_ready &= !row->is_finding;
        struct row_group *group = group_for(package, row);
        if (group->count < MOST_SHOWN_OF_GROUP)
            group->rows[group->count] = row;
        group->count++;
    }
}

void decide_readiness(struct verification *verification) {
    size_t count = verified_count(verification);
    verification->results = arena_push(&verification->texts, count * sizeof(struct cell));
    for (size_t i = 0; i < count; i++) {
        struct verified_package *package = verified_at(verification, i);
        package->is_ready = true;
        package->has_failing_solution = has_finding(&verification->contest, package->problem);
        for (enum grade grade = GRADE_FAILED; grade > GRADE_OK; grade--)
            take_rows_of_grade(verification, package, grade);

        struct buffer text = {0};
        buffer_puts(&text, package->is_ready ? "ready" : "NOT READY");
        add_grade_counts(&text, package->by_grade);
        verification->results[i].text = arena_take(&verification->texts, &text).data;
        verification->results[i].tone = !package->is_ready             ? TONE_BAD
                                        : row_group_count(package) > 0 ? TONE_DOUBTFUL
                                                                       : TONE_GOOD;
    }
}
