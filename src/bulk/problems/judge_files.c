#include "bulk/problems/judge_files.h"

#include <stdio.h>

bool next_judge_file(const struct problem *problem, const char *prefix, size_t *cursor,
                     struct judge_file *file) {
    while (judge_files[*cursor].name) {
        *file = judge_files[(*cursor)++];
        struct span rest = span_of(file->name);
        if (span_equals(span_cut(&rest, '/'), span_of(problem->name)) &&
            span_starts_with(rest, prefix)) {
            file->name = rest.data;
            return true;
        }
    }
    return false;
}

const char *need_judge_file(const struct problem *problem, const char *name, struct error *error) {
    struct judge_file file;
    if (next_judge_file(problem, name, &(size_t){0}, &file))
        return file.text;
    FATAL(error, "%s has no %s to give to a judge", problem->name, name);
    return NULL;
}

/* The parts include their shared header, which in one file stands before them instead. */
static void add_part(struct buffer *out, const char *text) {
    buffer_putc(out, '\n');
    for (struct span rest = span_of(text); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n');
        if (!span_starts_with(line, "#include \""))
            buffer_printf(out, "%.*s\n", (int)line.size, line.data);
    }
}

static void add_shared_part(struct buffer *out, const char *name) {
    for (const struct judge_file *file = judge_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            add_part(out, file->text);
}

bool add_judge_program(struct buffer *out, const struct problem *problem, const char *role,
                       const char *protocol, struct error *error) {
    char header[64];
    char source[64];
    char main_source[64];
    (void)snprintf(header, sizeof header, "%s.h", role);
    (void)snprintf(source, sizeof source, "%s.c", role);
    (void)snprintf(main_source, sizeof main_source, "protocols/%s_%s.c", protocol, role);
    const char *rules = need_judge_file(problem, source, error);
    if (!rules)
        return false;
    buffer_printf(out, "/* The %s %s of %s, from dokubatch. It is both C99 and C++11. */\n",
                  protocol, role, problem->title);
    add_shared_part(out, header);
    add_shared_part(out, source);
    add_part(out, rules);
    add_shared_part(out, main_source);
    return true;
}
