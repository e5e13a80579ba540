#include "contest/package/package.h"
#include "support/base/path.h"

#define ONE_RULE(permitted, required, words)                                                       \
    {                                                                                              \
        { NULL, PASSED | (permitted), required, .wanted = (words) }                                \
    }

/* The folders of submissions/. The legacy format permits more failures in two of them. */
static const struct named_folder {
    const char *name;
    struct rule rules[2];
    struct rule legacy_rules[1]; /* empty if they are the same */
} folders[] = {
    {.name = "accepted", ONE_RULE(0, 0, "ok")},
    {.name = "wrong_answer", ONE_RULE(WRONG, WRONG, "wrong-answer")},
    {"time_limit_exceeded", ONE_RULE(TOO_SLOW, TOO_SLOW, "time-limit"),
     ONE_RULE(TOO_SLOW | WRONG, TOO_SLOW, "time-limit")},
    {"run_time_error", ONE_RULE(CRASHED, CRASHED, "a crash"),
     ONE_RULE(REJECTED, CRASHED, "a crash")},
    {.name = "rejected", ONE_RULE(REJECTED, REJECTED, "a failure on some test")},
    {.name = "brute_force",
     ONE_RULE(TOO_SLOW | CRASHED, TOO_SLOW | CRASHED, "time-limit or a crash")},
    {.name = "partially_accepted",
     {{NULL, PASSED | REJECTED, 0, .wanted = "ok on some secret test"},
      {"secret", PASSED | REJECTED, PASSED, .wanted = "ok on some secret test",
       .is_partial = true}}},
};

bool rule_covers(const struct rule *rule, const char *key) {
    return !rule->tests || glob_matches(rule->tests, key ? key : "secret/");
}

bool must_be_fast_on(struct expectation expectation, const char *key) {
    for (size_t i = 0; i < expectation.count; i++)
        if (expectation.fast_rules >> i & 1 && rule_covers(&expectation.rules[i], key))
            return true;
    return false;
}

struct expectation expectation_of_rules(const struct rule *rules, size_t count, bool is_stated) {
    return (struct expectation){rules,
                                count,
                                is_stated,
                                .is_accepted = rules->permitted == PASSED,
                                .fast_rules = rules->permitted == PASSED,
                                .must_be_slow = rules->required == TOO_SLOW};
}

struct expectation expectation_of_path(struct span path, bool is_icpc_2025) {
    const struct named_folder *found = NULL;
    for (struct span rest = path_folder(path); rest.size > 0;) {
        struct span name = span_cut(&rest, '/');
        for (size_t i = 0; i < COUNT_OF(folders); i++)
            if (span_equals(name, span_of(folders[i].name)))
                found = &folders[i];
    }
    const struct named_folder *folder = found ? found : &folders[0];
    const struct rule *rules =
        !is_icpc_2025 && folder->legacy_rules->wanted ? folder->legacy_rules : folder->rules;
    return expectation_of_rules(rules, folder->rules[1].wanted ? 2 : 1, found != NULL);
}
