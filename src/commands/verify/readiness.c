#include "commands/judge.h"
#include "commands/verify/checks.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"

static const char *gist_of(const char *message) {
    size_t digits = span_starts_with(span_of(message), "line ")
                        ? strspn(message + strlen("line "), "0123456789")
                        : 0;
    const char *end = message + strlen("line ") * (digits > 0) + digits;
    return digits > 0 && span_starts_with(span_of(end), ": ") ? end + strlen(": ") : message;
}

/* Equal for rows that have the same check and grade, and the same `text`. */
static uint64_t hash_with(const struct verify_row *row, const char *text) {
    return hash_more(hash_more(row->grade + 1, span_of(row->check)), span_of(text));
}

/* A row without advice goes with those of the same message. `numbers` has those of the groups. */
static void add_to_group(struct verified_package *package, struct key_set *numbers,
                         const struct verify_row *row) {
    const char *gist = gist_of(row->message);
    uint64_t key = hash_with(row, *row->advice ? row->advice : gist);
    if (key_set_add(numbers, key, row_group_count(package) + 1) == 0) {
        struct row_group first = {.package = package->problem->package, .gist = gist};
        buffer_append(&package->groups, &first, sizeof first);
    }
    struct row_group *group = row_group_at(package, key_set_get(numbers, key) - 1);
    if (group->gist && strcmp(group->gist, gist) != 0)
        group->gist = NULL;
    if (group->count < MOST_SHOWN_OF_GROUP)
        group->rows[group->count] = row;
    group->count++;
}

/* A missing tool or a flaw of tests is one finding, whichever files it is about. */
static uint64_t identity_of(const struct row_group *group) {
    const struct verify_row *first = group->rows[0];
    uint64_t hash = hash_with(first, group->gist);
    bool names_files =
        first->grade != GRADE_SKIPPED && is_one_of(span_of(first->check), "package solution");
    for (size_t i = 0; names_files && i < smaller(group->count, MOST_SHOWN_OF_GROUP); i++)
        hash = hash_more(hash, span_of(group->rows[i]->subject));
    return hash;
}

static void join_alike_groups(const struct verification *verification) {
    AUTO_FREE(key_set) lasts = {0}; /* by identity: the package and the index of its last group */
    for (size_t p = 0; p < verified_count(verification); p++)
        for (size_t i = 0; i < row_group_count(verified_at(verification, p)); i++) {
            struct row_group *group = row_group_at(verified_at(verification, p), i);
            if (!group->gist)
                continue;
            uint64_t last = key_set_get(&lasts, identity_of(group));
            key_set_put(&lasts, identity_of(group), (uint64_t)(p + 1) << 32 | i);
            group->is_repeat = last > 0;
            if (group->is_repeat)
                row_group_at(verified_at(verification, (last >> 32) - 1), (uint32_t)last)
                    ->next_alike = group;
        }
}

static void take_rows_of_grade(const struct verification *verification,
                               struct verified_package *package, enum grade grade) {
    bool blocks = grade == GRADE_FAILED ||
                  (grade == GRADE_SKIPPED && !verification->contest.toolchain->skips_missing) ||
                  (grade == GRADE_WARNING && verification->is_strict);
    AUTO_FREE(key_set) numbers = {0};
    for (size_t i = 0; i < verify_row_count(package); i++) {
        struct verify_row *row = verify_row_at(package, i);
        if (row->grade != grade)
            continue;
        row->is_finding = blocks;
        package->is_ready &= !row->is_finding;
        add_to_group(package, &numbers, row);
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
        buffer_puts(&text, !package->is_ready       ? "NOT READY"
                           : package->unchecked > 0 ? "ready as far as checked"
                                                    : "ready");
        add_grade_counts(&text, package->by_grade);
        verification->results[i].text = arena_take(&verification->texts, &text).data;
        verification->results[i].tone = !package->is_ready             ? TONE_BAD
                                        : row_group_count(package) > 0 ? TONE_DOUBTFUL
                                                                       : TONE_GOOD;
    }
    join_alike_groups(verification);
}
