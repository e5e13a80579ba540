/* The points of Polygon's tests, and its groups with their policies and dependencies. */
#include "contest/package/formats.h"

enum { PERCENT = 100 };

static double points_of(const struct tree_node *node) {
    double points = points_in(span_of(tree_text(node, "points")));
    return points > 0 ? points : 0;
}

void check_points(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    if (!(points_in(span_of(node->text)) >= 0))
        refuse_value(self, node, "a number that is not negative");
}

/* A group that is not declared gives each test its points, and so does the whole. */
static struct test_group *group_named(struct reading *self, const char *name) {
    struct test_group *group = find_group(self, span_of(name));
    if (group)
        return group;
    group = arena_push(self->arena, sizeof *group);
    add_group(self, group, span_of(name), *name ? group_at(self->package, 0) : NULL);
    group->verdict_mode = *name ? FIRST_ERROR : ACCEPT_WITH_POINTS;
    group->score_file = SCORE_ALLOWED;
    return group;
}

static const struct tree_node *first_declared(const struct tree_node *set) {
    return tree_child(tree_child(set, "groups"), "group");
}

void declare_polygon_groups(struct reading *self, const struct tree_node *set) {
    group_named(self, "");
    for (const struct tree_node *node = first_declared(set); node; node = tree_next_alike(node)) {
        if (find_group(self, span_of(tree_text(node, "name"))))
            NOTE_ON(self, NOTE_FAULT, node, "found a group with no name of its own: give it one");
        group_named(self, tree_text(node, "name"));
    }
}

void add_to_polygon_group(struct reading *self, struct package_test *test,
                          const struct tree_node *node) {
    test->group = group_named(self, tree_text(node, "group"));
    test->points = test->full_score = points_of(node);
    test->group->highest = round_points(test->group->highest + test->points);
    test->group->is_shown = test->group->parent;
}

/* Under complete-group, each test stands for all the group's points, and the worst one counts. */
static void apply_policy(struct reading *self, const struct tree_node *node) {
    struct test_group *group = group_named(self, tree_text(node, "name"));
    const struct tree_node *policy = tree_child(node, "points-policy");
    if (policy && !is_one_of(span_of(policy->text), "complete-group each-test"))
        refuse_value(self, policy, "complete-group or each-test");
    if (!group->is_shown)
        add_note(self, NOTE_DOUBT, self->file, arena_printf(&self->tree, "group %s", group->name),
                 node->place, "found no test in this group: add one, or remove it");
    if (group->is_shown && policy && strcmp(policy->text, "complete-group") == 0) {
        double stated = tree_child(node, "points") ? points_of(node) : group->highest;
        if (stated != group->highest)
            NOTE_ON(self, NOTE_DOUBT, tree_child(node, "points"),
                    "the group has " POINTS " points, which count, and its tests " POINTS
                    ": make them agree",
                    stated, group->highest);
        group->highest = stated;
        group->aggregation = BY_MINIMUM;
        group->stops_at_failure = true;
    }
    for (const struct tree_node *one = tree_child(tree_child(node, "dependencies"), "dependency");
         one; one = tree_next_alike(one))
        add_requirement(self, group, span_of(tree_text(one, "group")),
                        (struct group_link){.file = self->file, .place = one->place});
}

void score_polygon_tests(struct reading *self, const struct tree_node *judging,
                         const struct tree_node *set) {
    struct package *package = self->package;
    struct test_group *whole = group_at(package, 0);
    bool is_percent =
        strcmp(tree_text(judging, "treat-points-from-checker-as-percent"), "true") == 0;
    for (const struct tree_node *node = first_declared(set); node; node = tree_next_alike(node))
        apply_policy(self, node);
    for (size_t i = 1; i < group_count(package); i++)
        whole->highest = round_points(whole->highest + group_at(package, i)->highest);
    package->is_graded = package->is_scoring = whole->highest > 0;
    for (size_t i = 0; i < package->tests.count; i++) {
        struct package_test *test = (struct package_test *)&package->tests.items[i];
        test->points = test->group->aggregation == BY_MINIMUM ? test->group->highest : test->points;
        if (is_percent || test->full_score == 0) /* a group's points are often on its last test */
            test->full_score = is_percent ? PERCENT : test->points;
    }
    link_groups(self);
}
