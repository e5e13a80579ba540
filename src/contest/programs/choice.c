#include "contest/programs/build.h"
#include "support/base/path.h"
#include "support/base/utf8.h"

enum { FIRST_LINE_SIZE = 256 }; /* as much as the kernel reads of a #! line */

static const struct stored_file *file_named(const struct sources *sources, struct span name) {
    for (size_t i = 0; i < sources->file_count; i++)
        if (span_equals(span_of(sources->files[i].name), name))
            return &sources->files[i];
    return NULL;
}

unsigned scopes_of(const struct program *program) {
    const struct package *package = program->package;
    const struct sources *sources = program->sources;
    bool is_icpc = package && package->format != FORMAT_POLYGON;
    bool has_scripts =
        program->is_of_jury && sources->is_folder &&
        (file_named(sources, span_of("build")) || file_named(sources, span_of("run")));
    return (package ? IN_PACKAGE : 0U) | (is_icpc ? IN_ICPC : 0U) |
           (program->is_of_jury ? IN_JURY | IN_PACKAGE : 0U) | (has_scripts ? WITH_SCRIPTS : 0U);
}

const struct stored_file *lone_source(const struct program *program) {
    const struct sources *sources = program->sources;
    bool is_polygon = program->package && program->package->format == FORMAT_POLYGON;
    if (sources->file_count == 0 || (sources->is_folder && !is_polygon))
        return NULL;
    const struct stored_file *file =
        file_named(sources, sources->entry_point ? span_of(sources->entry_point)
                                                 : path_base(span_of(sources->name)));
    return file ? file : sources->files;
}

/* The first file of the language that has the most. A tie goes to the earlier of the table. */
static const struct stored_file *typical_file(const struct sources *sources,
                                              const struct languages *languages, unsigned scopes) {
    const struct stored_file *best = NULL;
    size_t most = 0;
    for (size_t k = 0; k < language_count(languages); k++) {
        const struct stored_file *first = NULL;
        size_t count = 0;
        for (size_t i = 0; i < sources->file_count; i++)
            if (language_of(languages, span_of(sources->files[i].name), scopes) ==
                    language_at(languages, k) &&
                count++ == 0)
                first = &sources->files[i];
        best = count > most ? first : best;
        most = larger(most, count);
    }
    return best;
}

/* A first line can only tell a language from the one that would stand in for it. */
static bool choose_by_first_line(const struct stored_file *file, const struct languages *languages,
                                 const struct language **language, struct error *error) {
    AUTO_FREE(buffer) start = {0};
    bool ok = file->fault || content_load(file->content, FIRST_LINE_SIZE, &start, error) ||
              error->kind == ERROR_FAULT;
    const char *line = buffer_text(&start);
    if (ok && start.size > 0) {
        start.data[strcspn(line, "\n")] = '\0';
        const struct language *other =
            language_matching(languages, without_bom(span_of(line)).data, 0);
        if (other && other->if_missing.size > 0 &&
            language_named(languages, other->if_missing.data) == *language)
            *language = other;
    }
    return ok;
}

bool choose_language(const struct program *program, const struct languages *languages,
                     const struct language **language, struct error *error) {
    const struct sources *sources = program->sources;
    unsigned scopes = scopes_of(program);
    if (scopes & WITH_SCRIPTS) {
        *language = language_matching(languages, "", WITH_SCRIPTS);
        return true;
    }
    const struct stored_file *file = lone_source(program);
    file = file ? file : typical_file(sources, languages, scopes);
    const struct language *by_extension =
        file ? language_of(languages, span_of(file->name), scopes) : NULL;
    const struct language *chosen =
        sources->language ? language_named(languages, sources->language) : NULL;
    /* Polygon has a type for each version of each compiler, so an unknown one means little. */
    if (!chosen && (!sources->language || !(scopes & IN_ICPC))) {
        chosen = by_extension;
        if (by_extension && !choose_by_first_line(file, languages, &chosen, error))
            return false;
    }
    if (by_extension && by_extension->is_users && !(chosen && chosen->is_users))
        chosen = by_extension;
    *language = chosen ? language_variant(languages, chosen, scopes) : NULL;
    return true;
}

bool program_has_language(const struct program *program, const struct languages *languages) {
    const struct language *language;
    /* After a fatal error the answer is yes, so that the build meets that error and reports it. */
    return !choose_language(program, languages, &language, &(struct error){0}) || language;
}

const char *program_language_code(const struct program *program) {
    const struct language *base = language_base(program->toolchain->languages, program->wanted);
    if (program->sources->language)
        return program->sources->language;
    return base->codes.size > 0 ? base->codes.data : base->name.data;
}
