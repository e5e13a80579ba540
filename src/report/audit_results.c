#include "report/audit_results.h"

#include "support/text/escape.h"
#include "support/text/prose.h"

const char *audit_file_name(const struct audit *audit, uint32_t file) {
    return audit->file_names.data + BUFFER_ITEMS(&audit->file_offsets, size_t)[file];
}

static struct traits missing_from(struct traits set, size_t count) {
    struct traits missing = {0};
    for (size_t i = 0; i < count; i++)
        traits_add_if(&missing, i, !traits_have(set, i));
    return missing;
}

struct traits survivors_of(const struct problem_audit *results) {
    return missing_from(results->coverage.kills, results->problem->auditor->mutant_count());
}

struct traits gaps_of(const struct problem_audit *results) {
    return missing_from(results->coverage.goals, results->problem->auditor->goal_count);
}

bool is_weak(const struct problem_audit *results) {
    return traits_count(survivors_of(results)) + traits_count(gaps_of(results)) > 0;
}

void audit_add_verdict(const struct problem_audit *results, struct buffer *out) {
    size_t mutants = results->problem->auditor->mutant_count();
    unsigned survivors = traits_count(survivors_of(results));
    unsigned gaps = traits_count(gaps_of(results));
    if (survivors > 0)
        buffer_printf(out, "Weak: %u of %zu wrong solutions pass%s", survivors, mutants,
                      survivors == 1 ? "es" : "");
    else
        buffer_printf(out, "%s: all %zu wrong solutions fail", gaps ? "Fair" : "Strong", mutants);
    if (gaps > 0)
        buffer_printf(out, ", %s there %s %u gap%s.", survivors ? "and" : "but",
                      gaps == 1 ? "is" : "are", gaps, plural(gaps));
    else
        buffer_puts(out, survivors ? "." : ", and there is no gap.");
}

void audit_add_leaked(const struct repeat_counts *repeats, struct buffer *out) {
    uint64_t count = repeats->leaked_same + repeats->leaked_symmetric;
    buffer_printf(out, "%s case%s in an earlier file too: %s the same, %s symmetric",
                  grouped(count).text, count == 1 ? " is" : "s are",
                  grouped(repeats->leaked_same).text, grouped(repeats->leaked_symmetric).text);
}
