/* The tree of groups. Each format fills it by its own rules: see icpc_scores.c and
 * polygon_groups.c.
 */
#include "contest/package/reading.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { MOST_DEPENDENT_GROUPS = 1000 }; /* a chain of them is followed by recursion */

double round_points(double points) {
    char text[DBL_MAX_10_EXP + 16];
    (void)snprintf(text, sizeof text, "%f", points);
    return strtod(text, NULL) + 0.0; /* never -0 */
}

double cut_points(struct span *text) {
    char word[128];
    char *end;
    size_t size = 0;
    *text = span_trim(*text);
    while (size < text->size && !is_space(text->data[size]))
        size++;
    (void)snprintf(word, sizeof word, "%.*s", (int)smaller(size, sizeof word), text->data);
    *text = span_trim(span_after(*text, size));
    double points = strtod(word, &end);
    return size > 0 && end == word + size && !strpbrk(word, "xX") ? points : NAN;
}

double points_in(struct span text) {
    double points = cut_points(&text);
    return text.size == 0 && isfinite(points) ? points : NAN;
}

bool names_group(const char *glob, const struct test_group *group) {
    if (!glob || !group->parent)
        return !glob && !group->parent;
    return group->members && glob_matches(glob, group->name) &&
           (!group->parent->parent || !glob_matches(glob, group->parent->name));
}

void add_group(struct reading *self, struct test_group *group, struct span name,
               struct test_group *parent) {
    *group = (struct test_group){arena_copy(self->arena, name).data,
                                 names_add(&self->group_names, name), .parent = parent};
    buffer_append(&self->package->groups, &group, sizeof(struct test_group *));
}

struct test_group *find_group(const struct reading *self, struct span name) {
    size_t index = names_find(&self->group_names, name);
    return index == NOT_FOUND ? NULL : group_at(self->package, index);
}

static void prepend(struct reading *self, const struct group_link **list, struct group_link link) {
    link.next = *list;
    *list = memcpy(arena_push(self->arena, sizeof link), &link, sizeof link);
}

static const char *requirement_key(const struct reading *self) {
    return self->package->format == FORMAT_POLYGON ? "dependency" : "require_pass";
}

const struct test_group *add_requirement(struct reading *self, struct test_group *group,
                                         struct span name, struct group_link link) {
    link.group = name.size > 0 ? find_group(self, name) : NULL;
    self->dependent_groups += !group->requirements;
    if (!link.group)
        add_note(self, NOTE_FAULT, link.file, requirement_key(self), link.place,
                 "found %s for '%s', expected the name of a group%s", quote(name).text,
                 requirement_key(self),
                 self->package->format == FORMAT_POLYGON ? "" : ", such as secret/g1");
    else if (self->dependent_groups > MOST_DEPENDENT_GROUPS)
        add_note(self, NOTE_FAULT, "", NULL, NOWHERE,
                 "found over 1,000 groups that depend on others, expected fewer");
    else
        prepend(self, &group->requirements, link);
    return link.group;
}

enum visit { NOT_VISITED, ON_PATH, VISITED };

/* `last` is the requirement that the path took last. Any circle that closes here holds it. */
static void find_circle(struct reading *self, const struct test_group *group,
                        const struct group_link *last, enum visit *visits) {
    if (visits[group->index] == ON_PATH && last)
        add_note(self, NOTE_FAULT, last->file, requirement_key(self), last->place,
                 "found a circle of dependencies through the group %s, expected none",
                 quote(span_of(last->group->name)).text);
    if (visits[group->index] != NOT_VISITED)
        return;
    visits[group->index] = ON_PATH;
    for (const struct group_link *link = group->requirements; link; link = link->next)
        find_circle(self, link->group, link, visits);
    for (const struct group_link *link = group->members; link; link = link->next)
        if (link->group)
            find_circle(self, link->group, last, visits);
    visits[group->index] = VISITED;
}

void link_groups(struct reading *self) {
    const struct package *package = self->package;
    for (size_t i = package->tests.count; i-- > 0;) {
        struct group_link link = {.test = i};
        for (struct test_group *group = package->tests.items[i].group; group;
             group = group->members->next ? NULL : group->parent) {
            prepend(self, &group->members, link);
            link.group = group;
        }
    }
    enum visit *visits = allocate(group_count(package), sizeof *visits);
    for (size_t i = 0; i < group_count(package); i++)
        find_circle(self, group_at(package, i), NULL, visits);
    free(visits);
}
