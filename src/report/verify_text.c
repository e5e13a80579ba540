/* The rows of `verify` in words. */
#include "report/summaries.h"

enum { SHOWN_OF_GROUP = 3, INDENT = 9 };

void add_grade_counts(struct buffer *out, const size_t by_grade[GRADES]) {
    const char *separator = ": ";
    for (enum grade grade = GRADE_FAILED; grade > GRADE_OK; grade--) {
        if (by_grade[grade] == 0)
            continue;
        buffer_printf(out, "%s%s %s%s", separator, grouped(by_grade[grade]).text, grade_name(grade),
                      grade == GRADE_WARNING ? plural(by_grade[grade]) : "");
        separator = ", ";
    }
}

void add_verify_headline(struct buffer *out, const struct verification *verification) {
    size_t count = verified_count(verification);
    size_t unready = 0;
    size_t unchecked = 0;
    size_t by_grade[GRADES] = {0};
    for (size_t i = 0; i < count; i++) {
        unready += !verified_at(verification, i)->is_ready;
        unchecked += verified_at(verification, i)->unchecked;
        for (enum grade grade = 0; grade < GRADES; grade++)
            by_grade[grade] += verified_at(verification, i)->by_grade[grade];
    }
    if (count == 1)
        buffer_printf(out, "The package is %sready", unready > 0 ? "not " : "");
    else if (unready > 0)
        buffer_printf(out, "%s of %s packages %s not ready", grouped(unready).text,
                      grouped(count).text, unready == 1 ? "is" : "are");
    else if (count > 0)
        buffer_printf(out, "All %s packages are ready", grouped(count).text);
    else
        buffer_puts(out, "No package was checked");
    if (unready == 0 && by_grade[GRADE_SKIPPED] > 0)
        buffer_puts(out, ", as far as the installed tools can tell");
    if (unready == 0 && unchecked > 0)
        buffer_printf(out, ", but %s part%s not checked", grouped(unchecked).text,
                      unchecked == 1 ? " was" : "s were");
    add_grade_counts(out, by_grade);
}

void add_shared_subject(struct buffer *out, const struct row_group *first) {
    AUTO_FREE(names) subjects = {0};
    size_t unshown = 0;
    for (const struct row_group *group = first; group; group = group->next_alike) {
        size_t shown = smaller(group->count, MOST_SHOWN_OF_GROUP);
        for (size_t i = 0; i < shown; i++)
            names_add(&subjects, span_of(group->rows[i]->subject));
        unshown += group->count - shown;
    }
    size_t shown = smaller(names_count(&subjects), SHOWN_OF_GROUP);
    for (size_t i = 0; i < shown; i++)
        buffer_printf(out, "%s%s", i > 0 ? ", " : "", names_at(&subjects, i).data);
    buffer_puts(out, unshown > 0 || shown < names_count(&subjects) ? " and more" : "");
}

static void add_grade(struct buffer *out, enum grade grade) {
    add_tone(out, grade == GRADE_FAILED ? TONE_BAD : TONE_DOUBTFUL);
    buffer_printf(out, "%-*s", INDENT, grade_name(grade));
    add_tone(out, TONE_PLAIN);
}

static void add_shared_group(struct buffer *out, const struct row_group *first, size_t dropped) {
    AUTO_FREE(buffer) text = {0};
    add_shared_subject(&text, first);
    add_grade(out, first->rows[0]->grade);
    escaped_printf(out, "%s%s%s\n", buffer_text(&text), text.size > 0 ? ": " : "", first->gist);
    text.size = 0;
    for (const struct row_group *group = first; group; group = group->next_alike) {
        const char *name = group->package->name;
        escaped_printf(&text, "%s%s", group == first ? "in " : ", ",
                       name + smaller(dropped, strlen(name)));
    }
    buffer_printf(out, "%*s", INDENT, "");
    add_wrapped(out, buffer_span(&text), INDENT);
}

static void add_group(struct buffer *out, const struct row_group *group, size_t dropped) {
    /* "and 1 more" would take the line that the row itself can have. */
    size_t shown = group->count <= SHOWN_OF_GROUP + 1 ? group->count : SHOWN_OF_GROUP;
    for (size_t i = 0; i < shown; i++) {
        const struct verify_row *row = group->rows[i];
        struct span folder = span_of(*row->subject ? group->package->prefix : group->package->name);
        add_grade(out, row->grade);
        add_escaped(out, span_after(folder, smaller(dropped, folder.size)), ESCAPE_CONTROLS);
        escaped_printf(out, "%s: %s\n", row->subject, row->message);
    }
    if (shown < group->count)
        buffer_printf(out, "%*sand %s more of the kind\n", INDENT, "",
                      grouped(group->count - shown).text);
}

void add_row_groups(struct buffer *out, const struct verification *verification, bool is_brief) {
    size_t dropped = is_brief ? 0 : shared_folders(&verification->contest).of_problems;
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        for (size_t i = 0; i < row_group_count(package); i++) {
            const struct row_group *group = row_group_at(package, i);
            if (group->is_repeat || (is_brief && !group->rows[0]->is_finding))
                continue;
            (group->next_alike ? add_shared_group : add_group)(out, group, dropped);
            if (*group->rows[0]->advice)
                buffer_printf(out, "%*s%s\n", INDENT, "", group->rows[0]->advice);
        }
    }
}
