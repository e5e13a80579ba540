#include <limits.h>
#include <stdio.h>

#include "contest/programs/build.h"
#include "support/base/utf8.h"
#include "support/io/descriptor.h"
#include "support/proc/scratch.h"

enum {
    OPENING_SIZE = 8 << 10, /* of a source: room for a long comment before the first line of code */
    BUILD_SECONDS = 60,
    ROOM_NEEDED = 512 << 20, /* it takes about 120 MB, and must not crowd out the programs */
    /* It takes as long as three plain builds, and saves 70% of each later one. So five must be left
     * when it is ready, and until then each other worker builds three without it. */
    COST_IN_BUILDS = 3,
    BUILDS_TO_REPAY = 5,
};

/* After another directive, such as a #define or a #pragma, the header could mean something else. */
void add_opening_headers(const struct program *program, struct buffer *names) {
    char opening[OPENING_SIZE];
    if (program->language->precompiled.size == 0)
        return;
    struct span rest = without_bom(
        read_kernel_file(program->values[PLACEHOLDER_SOURCE].data, opening, sizeof opening));
    while (span_equals(cut_code_token(&rest), span_of("#")) &&
           span_equals(cut_code_token(&rest), span_of("include")) &&
           (rest = span_trim(rest)).size > 0) {
        bool is_quoted = *rest.data == '"'; /* it may then be the program's own */
        rest = span_after(rest, 1);
        struct span name = span_cut(&rest, is_quoted ? '"' : '>');
        if (rest.size == 0 || span_contains(name, "..") || *name.data == '/' ||
            (is_quoted && !span_equals(name, span_of(program->language->precompiled.data))))
            return;
        list_add(names, name);
    }
}

bool wants_precompiled(const struct program *program) {
    AUTO_FREE(buffer) names = {0};
    add_opening_headers(program, &names);
    return names.size > 0 && strcmp(names.data, program->language->precompiled.data) == 0;
}

/* gcc looks for NAME.gch beside each NAME that it finds. */
static void publish(struct precompiled *header, struct compiler *compiler) {
    const struct buffer *values = header->program.values;
    char path[PATH_MAX];
    if (header->program.is_built && header->program.outcome.verdict == VERDICT_OK &&
        snprintf(path, sizeof path, "%s/%s.gch", values[PLACEHOLDER_FOLDER].data,
                 header->wrapper.data) < PATH_MAX &&
        rename(values[PLACEHOLDER_PROGRAM].data, path) == 0)
        compiler->precompiled = &header->program;
}

/* Given a .hpp file, the language's own command makes a precompiled header, with the same flags. */
bool precompiled_begin(struct precompiled *header, struct compiler *compiler,
                       const struct program *model, struct span names, size_t count) {
    static char source_name[] = "precompiled.hpp";
    const struct launchers *launchers = model->toolchain->launchers;
    const char *name = names.data;
    if (scratch_is_full(launchers->scratch.data, ROOM_NEEDED))
        return false;
    buffer_printf(&header->wrapper, "%s%c#include_next <%s>\n%c", name, '\0', name, '\0');
    while (names.size > 0)
        buffer_printf(&header->text.tail, "#include <%s>\n", span_cut(&names, '\0').data);
    header->language = *model->language;
    header->language.source = (struct buffer){.data = source_name, .size = sizeof source_name};
    header->language.extra_file = header->wrapper;
    header->language.build_seconds = BUILD_SECONDS;
    header->file = (struct stored_file){.name = source_name, .content = content_of(&header->text)};
    header->sources =
        (struct sources){.name = header->wrapper.data, .files = &header->file, .file_count = 1};
    header->program = (struct program){.sources = &header->sources,
                                       .toolchain = model->toolchain,
                                       .wanted = model->wanted,
                                       .language = &header->language,
                                       .is_header = true};
    if (!begin_build(&header->program, compiler, &(struct error){0}))
        return false;
    publish(header, compiler);
    return !header->program.is_built &&
           count >= COST_IN_BUILDS * (launchers->count - 1) + BUILDS_TO_REPAY;
}

void precompiled_build(struct precompiled *header, struct compiler *compiler,
                       struct launcher *launcher) {
    if (finish_build(&header->program, compiler, launcher, &(struct error){0}))
        publish(header, compiler);
}

void precompiled_free(struct precompiled *header) {
    const struct buffer *folder = &header->program.values[PLACEHOLDER_FOLDER];
    if (folder->size > 0)
        (void)scratch_remove(folder->data);
    program_free(&header->program);
    buffer_free(&header->wrapper);
    spool_free(&header->text);
}
