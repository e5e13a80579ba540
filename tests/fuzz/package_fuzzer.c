/* The bytes are the files of a package: each is a "|", a name, a line feed and its text. */
#include "contest/judging/grading.h"
#include "contest/package/packages.h"
#include "fuzz/compare.h"

static void require_sound_tests(const struct package *package, struct package_tests tests) {
    struct buffer list = {0};
    for (size_t i = 0; i < tests.count; i++) {
        const struct package_test *test = &tests.items[i];
        require(test->input && span_starts_with(span_of(test->name), package->prefix));
        list.size = 0;
        buffer_add(&list, test->checker_arguments);
        for (size_t j = 0; j < package->validator_count; j++)
            package_add_validator_arguments(package, test, &package->validators[j], &list);
        require(list.size == 0 || list.data[list.size - 1] == '\0');
    }
    buffer_free(&list);
}

static struct score first_member(void *context, const struct test_group *group,
                                 const struct score *members, size_t count) {
    (void)context;
    require(group->has_grader && count > 0);
    return *members;
}

/* Any tree that has no fault can be graded, and passes if all its tests do. */
static void require_gradable(const struct package *package) {
    struct score *tests = allocate(package->tests.count, sizeof *tests);
    struct score *groups = allocate(group_count(package), sizeof *groups);
    grade_groups(package, tests, (struct grader){.ask = first_member}, groups);
    require(groups->verdict == VERDICT_OK || groups->verdict == VERDICT_JURY_ERROR);
    free(tests);
    free(groups);
}

static void require_sound(const struct package *package) {
    require(package->limits.accepted_margin >= 1 && package->limits.passes >= 1);
    require_sound_tests(package, package->tests);
    require_sound_tests(package, package->invalid_inputs);
    require_sound_tests(package, package->invalid_outputs);
    for (size_t i = 0; i < package->solution_count; i++) {
        struct expectation expectation = package->solutions[i].expectation;
        require(expectation.count >= 1 && expectation.count <= MOST_RULES);
        for (const struct rule *rule = expectation.rules;
             rule < expectation.rules + expectation.count; rule++) {
            require(rule->permitted && *rule->wanted && !(rule->message && rule->required));
            rule_covers(rule, "secret/group/1-hard");
        }
    }
    bool has_fault = false;
    for (size_t i = 0; i < note_count(package); i++)
        has_fault |= note_at(package, i)->kind == NOTE_FAULT && *note_at(package, i)->text;
    require(has_fault == package->has_fault);
    if (!has_fault && package->is_graded)
        require_gradable(package);
}

/* No folder or archive gives a name with an empty part. */
static bool is_path(const char *name) {
    return *name && *name != '/' && !strstr(name, "//") && name[strlen(name) - 1] != '/';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const atomic_bool never;
    struct io io = {.cancel = &never};
    struct spool store = {0};
    struct buffer name = {0};
    struct error error;
    struct package *package = package_create();
    for (struct span rest = {(const char *)data, size}; rest.size > 0;) {
        struct span text = span_cut(&rest, '|');
        name.size = 0;
        buffer_add(&name, span_cut(&text, '\n'));
        struct content content = {.spool = &store, .extent = {spool_whole(&store).size, text.size}};
        require(spool_append(&store, text, &error));
        if (is_path(buffer_text(&name)))
            package_add_file(package, (struct stored_file){name.data, .content = content});
    }
    struct package_origin origin = {"p/", .store = &store, .opener.io = &io, .inspects = true};
    require(package_read(package, &origin, &error));
    require_sound(package);
    package_free(package);
    spool_free(&store);
    buffer_free(&name);
    return 0;
}
