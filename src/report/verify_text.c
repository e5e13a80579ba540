/* The rows of `verify` in words. */
#include "report/summaries.h"

enum { SHOWN_OF_GROUP = 3 };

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
    size_t by_grade[GRADES] = {0};
    for (size_t i = 0; i < count; i++) {
        unready += !verified_at(verification, i)->is_ready;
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
    add_grade_counts(out, by_grade);
}

static void add_group(struct buffer *out, const struct package *package,
                      const struct row_group *group, size_t dropped) {
    /* "and 1 more" would take the line that the row itself can have. */
    size_t shown = group->count <= SHOWN_OF_GROUP + 1 ? group->count : SHOWN_OF_GROUP;
    for (size_t i = 0; i < shown; i++) {
        const struct verify_row *row = group->rows[i];
        struct span folder = span_of(*row->subject ? package->prefix : package->name);
        add_tone(out, row->grade == GRADE_FAILED ? TONE_BAD : TONE_DOUBTFUL);
        buffer_printf(out, "%-7s  ", grade_name(row->grade));
        add_tone(out, TONE_PLAIN);
        add_escaped(out, span_after(folder, smaller(dropped, folder.size)), ESCAPE_CONTROLS);
        escaped_printf(out, "%s: %s\n", row->subject, row->message);
    }
    if (shown < group->count)
        buffer_printf(out, "%9sand %s more of the kind\n", "", grouped(group->count - shown).text);
    if (*group->rows[0]->advice)
        buffer_printf(out, "%9s%s\n", "", group->rows[0]->advice);
}

void add_row_groups(struct buffer *out, const struct verification *verification, bool is_brief) {
    size_t dropped = is_brief ? 0 : shared_folders(&verification->contest).of_problems;
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        for (size_t i = 0; i < row_group_count(package); i++)
            if (!is_brief || row_group_at(package, i)->rows[0]->is_finding)
                add_group(out, package->problem->package, row_group_at(package, i), dropped);
    }
}

/* How many of the packages from `first` up to `end` have a note of this text. */
static size_t count_with_note(const struct verification *verification, size_t first, size_t end,
                              const char *text) {
    size_t count = 0;
    for (size_t p = first; p < end; p++) {
        const struct package *package = verified_at(verification, p)->problem->package;
        for (size_t i = 0; i < package->note_count; i++)
            count += strcmp(package->notes[i].text, text) == 0;
    }
    return count;
}

/* A note that several packages share, as all of a scored contest do, is said once. */
void add_verify_notes(struct buffer *out, const struct verification *verification) {
    size_t count = verified_count(verification);
    for (size_t p = 0; p < count; p++) {
        const struct package *package = verified_at(verification, p)->problem->package;
        for (size_t i = 0; i < package->note_count; i++) {
            const char *text = package->notes[i].text;
            if (package->notes[i].kind != NOTE_INFO ||
                count_with_note(verification, 0, p, text) > 0)
                continue;
            size_t others = count_with_note(verification, p + 1, count, text);
            add_escaped(out, span_of(package->name), ESCAPE_CONTROLS);
            if (others > 0)
                buffer_printf(out, " and %s more", grouped(others).text);
            escaped_printf(out, ": %s\n", text);
        }
    }
    buffer_add(out, buffer_span(&verification->contest.notes));
}
