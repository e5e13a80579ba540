/* Tells a path that is only spelled another way, as "./t" for "t", from a file that has moved. */
#include <limits.h>

#include "commands/nightly/night.h"
#include "support/text/escape.h"
#include "support/text/prose.h"

/* Appends the name as an absolute path without links, and a NUL. Only a part of it need be on the
 * disk, as for a member of an archive. */
static void add_real_path(struct buffer *out, struct span name, const char *working_folder) {
    AUTO_FREE(buffer) path = {0};
    if (name.size > 0 && name.data[0] != '/' && working_folder && *working_folder)
        buffer_printf(&path, "%s/", working_folder);
    buffer_add(&path, name);
    char start[PATH_MAX];
    char real[PATH_MAX];
    for (size_t size = smaller(path.size, PATH_MAX - 1); size > 0; size--) {
        if (size < path.size && path.data[size] != '/')
            continue;
        *(char *)mempcpy(start, path.data, size) = '\0';
        if (realpath(start, real)) {
            buffer_puts(out, real);
            name = span_after(buffer_span(&path), size);
            break;
        }
    }
    buffer_add(out, name);
    buffer_putc(out, '\0');
}

static struct span real_key(struct buffer *out, const struct night_comparison *comparison,
                            size_t which, size_t file) {
    const struct side *side = &comparison->diff.sides[which];
    const char *working_folder = comparison->findings[which].list.working_folder;
    struct key_parts key = key_of(side, file);
    out->size = 0;
    if (side->report.columns.is_of_verify) /* its `solution` is the name of a check */
        buffer_add(out, key.solution);
    else
        add_real_path(out, key.solution, working_folder);
    add_real_path(out, key.file, working_folder);
    return buffer_span(out);
}

static bool is_only_here(const struct side *side, size_t file) {
    return summary_of(side, file)->counterpart == NOT_FOUND || summary_of(side, file)->is_renamed;
}

void add_respelled_names(struct buffer *out, const struct night_comparison *comparison) {
    const struct side *sides = comparison->diff.sides;
    AUTO_FREE(names) lost = {0}; /* the real keys of the files that only the old report has */
    AUTO_FREE(buffer) lost_files = {0}; /* of size_t, by those */
    AUTO_FREE(buffer) key = {0};
    for (size_t file = 0; file < names_count(&sides[OLD].files); file++) {
        if (!is_only_here(&sides[OLD], file))
            continue;
        size_t number = names_add(&lost, real_key(&key, comparison, OLD, file));
        if (number == BUFFER_COUNT(&lost_files, size_t))
            buffer_append(&lost_files, &file, sizeof file);
    }
    size_t count = 0;
    size_t example[SIDES] = {0};
    for (size_t file = 0; lost_files.size > 0 && file < names_count(&sides[NEW].files); file++) {
        size_t number = is_only_here(&sides[NEW], file)
                            ? names_find(&lost, real_key(&key, comparison, NEW, file))
                            : NOT_FOUND;
        if (number != NOT_FOUND && count++ == 0) {
            example[OLD] = BUFFER_ITEMS(&lost_files, size_t)[number];
            example[NEW] = file;
        }
    }
    if (count == 0)
        return;

    struct key_parts old = key_of(&sides[OLD], example[OLD]);
    struct key_parts new = key_of(&sides[NEW], example[NEW]);
    bool is_solution = span_equals(old.file, new.file);
    buffer_printf(out, "The path of %s file%s is only spelled another way, as ",
                  grouped(count).text, plural(count));
    add_escaped(out, is_solution ? new.solution : new.file, ESCAPE_CONTROLS);
    buffer_puts(out, " for ");
    add_escaped(out, is_solution ? old.solution : old.file, ESCAPE_CONTROLS);
    buffer_puts(out, ": spell it as before to compare the results.\n");
}
