/* The two sets of rules by which an ICPC package turns its folders of tests into groups. */
#include "contest/package/formats.h"

#include <math.h>
#include <stddef.h>

enum { SECRET_POINTS = 100 }; /* in 2025-09, unless the package says otherwise */

/* --- Keys. Outside a scoring problem, the table has noted them already. --- */

static void take_if(struct reading *self, const struct tree_node *node, void *field, bool is_sound,
                    const char *expected) {
    if (self->package->is_scoring && is_sound)
        read_text(self, node, field);
    else if (self->package->is_scoring)
        refuse_value(self, node, expected);
}

void read_test_score(struct reading *self, const struct tree_node *node, void *field) {
    take_if(self, node, field, !isnan(points_in(span_of(node->text))), "a number");
}

void read_range(struct reading *self, const struct tree_node *node, void *field) {
    struct span rest = span_of(node->text);
    double lowest = cut_points(&rest);
    take_if(self, node, field, lowest <= cut_points(&rest) && rest.size == 0,
            "the lowest score and then the highest, such as 0 100");
}

void read_max_score(struct reading *self, const struct tree_node *node, void *field) {
    take_if(self, node, field,
            points_in(span_of(node->text)) >= 0 || strcmp(node->text, "unbounded") == 0,
            "a number that is not negative, or unbounded");
}

void read_aggregation(struct reading *self, const struct tree_node *node, void *field) {
    take_if(self, node, field, is_one_of(span_of(node->text), "pass-fail sum min"),
            "pass-fail, sum or min");
}

void read_require_pass(struct reading *self, const struct tree_node *node, void *field) {
    struct newer_scores *stated = field;
    stated->require_pass = as_words(self, self->package->is_scoring ? node : NULL);
    stated->file = self->file;
    stated->place = node->place;
}

void read_grading(struct reading *self, const struct tree_node *node, void *field) {
    if (!is_one_of(span_of(node->text), "default custom"))
        refuse_value(self, node, "default or custom");
    else if (strcmp(node->text, "custom") == 0 && !self->package->grader)
        NOTE_ON(self, NOTE_FAULT, node, "found no program in graders/ for it: add one");
    read_text(self, node, field);
}

void read_problem_grading(struct reading *self, const struct tree_node *node, void *field) {
    struct package *package = field;
    package->minimizes = strcmp(tree_text(node, "objective"), "min") == 0;
    read_keys(self, node->kind == NODE_MAP ? node : NULL, grading_keys, &self->overrides);
}

/* --- The legacy rules --- */

static struct test_folder *folder_of(const struct test_group *group) {
    return (struct test_folder *)((char *)group - offsetof(struct test_folder, group));
}

static const char *settings_file(struct reading *self, const struct test_group *group,
                                 const char *name) {
    return arena_printf(self->arena, ICPC_TESTS "%s%s%s", group->name, group->parent ? "/" : "",
                        name);
}

static struct span first_stated(const char *first, const char *second, const char *otherwise) {
    return span_of(first ? first : second ? second : otherwise);
}

/* The last mode of each kind counts, and an unknown word is passed over. */
static void take_grader_flags(struct test_group *group) {
    static const char *const aggregations[] = {"sum", "avg", "min", "max"};
    static const char *const modes[] = {"worst_error no_errors", "first_error", "always_accept"};
    for (struct span rest = group->grader_arguments; rest.size > 0;) {
        struct span word = span_cut(&rest, '\0');
        for (enum aggregation i = 0; i < COUNT_OF(aggregations); i++)
            group->aggregation = is_one_of(word, aggregations[i]) ? i : group->aggregation;
        for (enum verdict_mode i = 0; i < COUNT_OF(modes); i++)
            group->verdict_mode = is_one_of(word, modes[i]) ? i : group->verdict_mode;
    }
    group->accepts_any = has_word(group->grader_arguments, "accept_if_any_accepted");
    group->ignores_sample = has_word(group->grader_arguments, "ignore_sample");
}

static void apply_legacy_rules(struct reading *self, struct test_group *group) {
    struct package *package = self->package;
    struct test_folder *folder = folder_of(group);
    const struct stated_scores *own = &folder->stated;
    const struct stated_scores *all = &self->overrides;
    bool is_overridden = all->on_reject && is_one_of(span_of(all->on_reject), "first_error grade");
    group->stops_at_failure =
        is_one_of(first_stated(is_overridden ? all->on_reject : NULL, own->on_reject, "break"),
                  "break first_error");
    group->has_grader = own->grading && strcmp(own->grading, "custom") == 0;
    group->grader_arguments = own->grader_flags;
    if (!group->has_grader)
        take_grader_flags(group);
    struct span range = first_stated(all->range, own->range, "-inf inf");
    group->lowest = cut_points(&range);
    group->highest = cut_points(&range);
    group->reject_points = points_in(first_stated(all->reject_score, own->reject_score, "0"));
    folder->test.points = points_in(first_stated(all->accept_score, own->accept_score, "1"));
    folder->test.full_score = INFINITY;
    if (package->is_scoring && package->format != FORMAT_LEGACY)
        group->score_file = SCORE_ALLOWED;
    if (package->is_scoring && self->checker_scores)
        group->score_file = SCORE_NEEDED;
    package->is_graded |=
        group->has_grader || group->accepts_any || group->verdict_mode == ALWAYS_ACCEPT;

    if (group->ignores_sample && group->parent)
        add_note(self, package->format == FORMAT_LEGACY ? NOTE_REFUSED : NOTE_DOUBT,
                 settings_file(self, group, "testdata.yaml"), "grader_flags", NOWHERE,
                 "it has or inherits ignore_sample, which only data/ may have: give it "
                 "grader_flags of its own without that");
    else if (group->ignores_sample && group->stops_at_failure)
        add_note(self, NOTE_DOUBT, settings_file(self, group, "testdata.yaml"), "on_reject",
                 NOWHERE,
                 "with ignore_sample, a failed sample would still keep the secret tests from "
                 "being judged: set 'on_reject: continue'");
}

/* --- The rules of 2025-09 --- */

static bool is_named(const struct test_group *group, const char *name) {
    return strcmp(group->name, name) == 0;
}

/* Any other folder only holds tests of the group above it. */
static bool is_newer_group(struct reading *self, const struct test_group *group) {
    const struct test_folder *folder = folder_of(group);
    return !group->parent || !group->parent->parent ||
           (is_named(group->parent, "secret") &&
            (folder->stated.newer.max_score ||
             package_file(self->package, span_of(settings_file(self, group, GROUP_SETTINGS)))));
}

static struct span aggregation_of(const struct test_group *group) {
    return first_stated(folder_of(group)->stated.newer.aggregation, NULL,
                        is_named(group, "secret") ? "sum" : "pass-fail");
}

static void add_newer_requirements(struct reading *self, struct test_group *group) {
    const struct newer_scores *stated = &folder_of(group)->stated.newer;
    struct group_link link = {.file = stated->file, .place = stated->place};
    for (struct span rest = stated->require_pass; rest.size > 0;) {
        struct span name = span_cut(&rest, '\0');
        if (is_one_of(name, "sample") && !find_group(self, name))
            continue; /* with no sample, none can fail */
        const struct test_group *other = add_requirement(self, group, name, link);
        if (other && !is_newer_group(self, other))
            add_note(self, NOTE_FAULT, link.file, "require_pass", link.place,
                     "found %s, which is no group: give it a " GROUP_SETTINGS, quote(name).text);
        else if (other && (strcmp(other->name, group->name) > 0 ||
                           !is_one_of(aggregation_of(other), "pass-fail")))
            add_note(self, NOTE_DOUBT, link.file, "require_pass", link.place,
                     "found %s, expected sample or an earlier group that is pass-fail",
                     quote(name).text);
    }
}

/* For `secret`, and for a group in it. */
static void apply_newer_rules(struct reading *self, struct test_group *group) {
    struct test_folder *folder = folder_of(group);
    const char *file = settings_file(self, group, GROUP_SETTINGS);
    const char *most = folder->stated.newer.max_score;
    bool is_secret = !group->parent->parent;
    bool is_pass_fail = is_one_of(aggregation_of(group), "pass-fail");
    bool is_sum = is_one_of(aggregation_of(group), "sum");
    group->highest = most ? points_in(span_of(most)) : is_secret ? SECRET_POINTS : NAN;
    group->highest = isnan(group->highest) ? INFINITY : group->highest;
    group->aggregation = is_sum ? BY_SUM : BY_MINIMUM;
    group->stops_at_failure = !is_sum;
    group->score_file = is_pass_fail            ? SCORE_FORBIDDEN
                        : isinf(group->highest) ? SCORE_NEEDED
                                                : SCORE_ALLOWED;
    folder->test.points = folder->test.full_score =
        group->highest / (double)(is_sum ? larger(folder->test_count, 1) : 1);
    add_newer_requirements(self, group);
    bool needs_bound = is_pass_fail || (!is_secret && isfinite(group->parent->highest));
    if (isinf(group->highest) && needs_bound && !self->had_fault)
        add_note(self, NOTE_FAULT, file, "max_score", NOWHERE,
                 "found no bound for its score, which it needs since %s: give it a max_score",
                 is_pass_fail ? "it is pass-fail" : "secret has one");
    if (is_secret) {
        group->parent->highest = group->highest;
    } else if (is_one_of(aggregation_of(group->parent), "pass-fail")) {
        group->parent->aggregation = ALL_OR_NOTHING;
        if (!is_pass_fail)
            add_note(self, NOTE_DOUBT, file, "score_aggregation", NOWHERE,
                     "secret is pass-fail, so each of its groups must be: remove this key");
    } else { /* a group that fails may still lower the minimum */
        group->parent->stops_at_failure = false;
    }
}

/* The whole has the score of `secret`. A sample earns nothing, and its checker's score is ignored.
 */
static void apply_top_rules(struct reading *self, struct test_group *group) {
    const struct newer_scores *stated = &folder_of(group)->stated.newer;
    group->ignores_sample = !group->parent;
    group->stops_at_failure = group->parent;
    group->verdict_mode = group->parent ? FIRST_ERROR : ACCEPT_WITH_POINTS;
    group->score_file = SCORE_IGNORED;
    if (stated->max_score || stated->aggregation || stated->require_pass.size > 0)
        add_note(self, NOTE_DOUBT, settings_file(self, group, GROUP_SETTINGS), "scores", NOWHERE,
                 "its keys for scores count for nothing: only secret and its groups may have them");
}

/* --- Both --- */

void score_icpc_tests(struct reading *self) {
    struct package *package = self->package;
    unsigned own = 1U << package->format;
    unsigned formats =
        self->score_formats & own || !self->score_formats ? own : self->score_formats;
    package->has_legacy_scores = formats == LEGACY || !package->is_scoring;
    package->is_graded = package->is_scoring;
    self->had_fault = package->has_fault;
    for (size_t i = 0; i < group_count(package); i++) {
        struct test_group *group = group_at(package, i);
        if (package->has_legacy_scores) {
            apply_legacy_rules(self, group);
            continue;
        }
        group->verdict_mode = FIRST_ERROR;
        if (!is_newer_group(self, group))
            continue;
        (span_starts_with(span_of(group->name), "secret") ? apply_newer_rules
                                                          : apply_top_rules)(self, group);
    }
    const struct test_group *whole = group_at(package, 0);
    self->ignores_samples = package->has_legacy_scores && whole->ignores_sample;
    for (size_t i = 0; i < package->tests.count; i++) {
        struct package_test *test = (struct package_test *)&package->tests.items[i];
        while (!package->has_legacy_scores && !is_newer_group(self, test->group))
            test->group = test->group->parent;
        test->points = folder_of(test->group)->test.points;
        test->full_score = folder_of(test->group)->test.full_score;
        bool counts = !test->is_sample || !whole->ignores_sample;
        for (struct test_group *group = test->group; counts && group->parent; group = group->parent)
            group->is_shown |= group == test->group || group->parent->parent;
    }
    link_groups(self);
}
