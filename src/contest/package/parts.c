/* Reads a package by the table of its files, and notes each file that nothing has read. */
#include "contest/package/formats.h"

#include <fnmatch.h>

#include "support/base/path.h"

const char *of_other_format(enum package_format format) {
    return format == FORMAT_LEGACY
               ? "is of the 2025-09 format: we read it, but problemtools and Kattis do not"
               : "is of the legacy format: we read it, but BAPCtools and other judges of 2025-09 "
                 "do not";
}

/* Sets `subject` to what the pattern matches: the file, or the outermost such folder above it. */
static bool matches(const char *pattern, const char *name, struct buffer *subject) {
    bool is_folder = pattern[strlen(pattern) - 1] == '/';
    if (is_lower(*pattern) && *pattern != *name)
        return false;
    subject->size = 0;
    buffer_puts(subject, name);
    if (!is_folder)
        return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        subject->size = 0;
        buffer_add(subject, span_between(name, slash + 1));
        if (fnmatch(pattern, buffer_text(subject), FNM_EXTMATCH) == 0) {
            subject->size--;
            return true;
        }
    }
    return false;
}

/* The start of `name` up to the end of its first part that judges do not see; or empty. */
static struct span illegal_part(const char *name) {
    for (struct span rest = span_of(name); rest.size > 0;) {
        struct span part = span_cut(&rest, '/');
        if (!is_legal_name(part) && strcmp(name, DOMJUDGE_TIME_LIMIT) != 0)
            return span_between(name, part.data + part.size);
    }
    return span_of("");
}

/* Returns whether the file needs no more notes. */
static bool inspect_file(struct reading *self, const struct part *parts,
                         const struct stored_file *file, struct buffer *subject) {
    enum package_format format = self->package->format;
    struct span illegal = illegal_part(file->name);
    struct span base = path_base(illegal);
    if (illegal.size > 0 && format == FORMAT_LEGACY && !span_equals(base, span_of(".gitignore"))) {
        add_note(self, NOTE_DOUBT, name_to_find(self, illegal, ""), NULL, NOWHERE,
                 "problemtools refuses this name: remove it, or use only letters, digits and _ . - "
                 "with neither of the last two first");
        return true;
    }
    if (span_starts_with(base, ".") || span_equals(base, span_of("__pycache__")))
        return true;
    const struct part *part = parts;
    while (part->pattern && !matches(part->pattern, file->name, subject))
        part++;
    if (part->pattern && !(part->traits & 1U << format)) {
        bool is_refused = part->traits & EXCLUSIVE && format == FORMAT_LEGACY;
        add_note(self, is_refused ? NOTE_REFUSED : NOTE_DOUBT, buffer_text(subject), NULL, NOWHERE,
                 "%s%s", part->remark ? part->remark : "it ",
                 part->remark ? "" : of_other_format(format));
        return true;
    }
    if (part->check && !file->fault)
        part->check(self, file);
    return part->check || part->traits & HARMLESS || file->fault;
}

/* One note does for the outermost folder of which nothing was read. `read_before` counts the files
 * that were, up to each index. */
static void note_unchecked(struct reading *self, const char *name, const size_t *read_before) {
    const char *end = name;
    while (*(end = strchrnul(end + 1, '/'))) {
        struct files folder = files_in(self, name_to_find(self, span_between(name, end), "/"));
        size_t first = (size_t)(folder.items - self->package->files);
        if (read_before[first + folder.count] == read_before[first])
            break;
    }
    add_note(self, NOTE_UNCHECKED, name_to_find(self, span_between(name, end), ""), NULL, NOWHERE,
             "not checked, since it is no part of a package that we know: correct its name or its "
             "place, or remove it");
}

void read_parts(struct reading *self, const struct part *parts) {
    const struct package *package = self->package;
    for (const struct part *part = parts; part->pattern; part++)
        if (part->read &&
            (!(part->traits & FOR_VERIFY) || (self->origin->inspects && !package->has_fault &&
                                              part->traits & 1U << package->format)))
            part->read(self, part->pattern);
    if (!self->origin->inspects || package->has_fault)
        return;
    AUTO_FREE(buffer) subject = {0};
    size_t *read_before = allocate(package->file_count + 1, sizeof *read_before);
    for (size_t i = 0; i < package->file_count; i++)
        read_before[i + 1] = read_before[i] + self->is_seen[i];
    for (size_t i = 0; i < package->file_count; i++)
        if (!inspect_file(self, parts, &package->files[i], &subject) && !self->is_seen[i])
            note_unchecked(self, package->files[i].name, read_before);
    free(read_before);
}
