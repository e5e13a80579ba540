/* From a source file to a program that can be started, or to a compile error. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "programs/java_names.h"
#include "programs/program.h"
#include "text/escape.h"

enum {
    /* What the ICPC package format gives a compiler by default. */
    BUILD_MEMORY_KIB = 2 << 20,
    BUILD_OUTPUT_SIZE = 256 << 20, /* a program with a large initialised array is this big */
    DIAGNOSTICS_READ = 256 << 10,  /* a few thousand lines of warnings may come before the error */
};

static bool find_tool(const char *name, const struct toolchain *toolchain, struct buffer *path) {
    char real[PATH_MAX];
    if (toolchain->sandbox)
        return sandbox_find_executable(name, path);
    if (!find_executable(name, NULL, path))
        return false;
    if (*buffer_text(path) == '/' || path->failed)
        return true;
    if (!realpath(path->data, real)) /* it will be started in another folder */
        return false;
    path->size = 0;
    buffer_puts(path, real);
    return true;
}

/* A word with a placeholder names what the build makes, which is not there to be looked for. */
static bool check_tools(const struct program *program, struct error *error) {
    const struct language *language = program->language;
    const struct toolchain *toolchain = program->toolchain;
    const struct buffer *commands[] = {&language->build, &language->run};
    struct buffer path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(commands); i++) {
        const char *tool = commands[i]->size > 0 ? commands[i]->data : NULL;
        path.size = 0;
        if (tool && !strchr(tool, '{') && !find_tool(tool, toolchain, &path))
            ok = buffer_check(&path, error) &&
                 FAILURE(error,
                         "cannot find %s%s, which %s needs: install it, or name another "
                         "with --languages",
                         tool, toolchain->sandbox ? " in the system's folders" : "",
                         program->sources->name);
    }
    buffer_free(&path);
    return ok;
}

static bool set_values(struct program *program, struct span source, const char *folder,
                       struct error *error) {
    const struct buffer *pattern = &program->language->source;
    struct span user_name = span_of(program->sources->name);
    struct buffer *values = program->values;
    struct buffer *path = &values[PLACEHOLDER_SOURCE];
    buffer_puts(&values[PLACEHOLDER_FOLDER], folder);
    buffer_printf(&values[PLACEHOLDER_PROGRAM], "%s/program", folder);
    add_java_names(source, &values[PLACEHOLDER_CLASS], &values[PLACEHOLDER_MAIN]);

    struct buffer name = {0};
    if (pattern->size > 0)
        add_filled_in(&name, span_of(pattern->data), values, &(struct limits){0});
    else
        buffer_puts(&name, "solution");
    struct span extension = span_after(user_name, path_without_extension(user_name).size);
    bool is_as_listed = memmem(program->language->extensions.data,
                               program->language->extensions.size, extension.data, extension.size);
    for (size_t i = 0; pattern->size == 0 && i < extension.size; i++)
        buffer_putc(&name, (char)(is_as_listed ? extension.data[i] : to_lower(extension.data[i])));
    buffer_printf(path, "%s/%s", folder, buffer_text(&name));
    bool ok = buffer_check(&name, error);
    buffer_free(&name);
    for (size_t i = 0; i < PLACEHOLDERS; i++) {
        buffer_text(&values[i]);
        ok = ok && buffer_check(&values[i], error);
    }
    return ok;
}

static bool write_source(const struct program *program, struct span source, struct error *error) {
    struct spool bytes = {0};
    bool ok =
        (mkdir(program->values[PLACEHOLDER_FOLDER].data, S_IRWXU) == 0 ||
         SYSTEM_FAILURE(error, "cannot write a file in %s", temporary_folder())) &&
        spool_append(&bytes, source, error) &&
        content_copy(content_of(&bytes), program->values[PLACEHOLDER_SOURCE].data, S_IRWXU, error);
    spool_free(&bytes);
    return ok;
}

/* Sets `path` to the file that the first word of `command` names. */
static bool find_first_word(const struct program *program, const struct buffer *command,
                            struct buffer *path, struct error *error) {
    if (strchr(command->data, '{'))
        add_filled_in(path, span_of(command->data), program->values, &(struct limits){0});
    else if (!find_tool(command->data, program->toolchain, path))
        return cannot_start(command->data, errno, error);
    buffer_text(path);
    return buffer_check(path, error);
}

void program_add_renamed(const struct program *program, struct span text, struct buffer *out) {
    if (!program->sources) {
        buffer_add(out, text);
        return;
    }
    const char *path = program->values[PLACEHOLDER_SOURCE].data;
    const char *copy = path_base(span_of(path)).data;
    const char *folder = program->values[PLACEHOLDER_FOLDER].data;
    while (text.size > 0) {
        size_t size = 1;
        if (span_starts_with(text, folder)) {
            size = smaller(strlen(folder) + 1, text.size);
        } else if (span_starts_with(text, copy)) {
            size = strlen(copy);
            buffer_add(out, path_base(span_of(program->sources->name)));
        } else {
            buffer_putc(out, *text.data);
        }
        text = span_after(text, size);
    }
}

/* The first line that reports an error, or else the first that is no heading. */
static struct span first_error(struct span text) {
    static const char *const marks[] = {"error:", "Error:", "error[",
                                        "Fatal:", "undefined reference"};
    struct span fallback = span_of("");
    while (text.size > 0) {
        struct span line = span_cut(&text, '\n');
        if (span_trim(line).size == 0 || is_space(*line.data) || *line.data == '#')
            continue; /* an indented line quotes the source */
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (memmem(line.data, line.size, marks[i], strlen(marks[i])))
                return span_trim(line);
        fallback = fallback.size > 0 ? fallback : span_trim(line);
    }
    return fallback;
}

static bool is_disk_full(const char *folder, struct span diagnostics) {
    static const char cause[] = "No space left on device";
    struct statvfs disk;
    return memmem(diagnostics.data, diagnostics.size, cause, strlen(cause)) &&
           statvfs(folder, &disk) == 0 &&
           (uint64_t)disk.f_bavail * disk.f_frsize < BUILD_OUTPUT_SIZE;
}

static bool note_compile_error(struct program *program, const struct launch *compiler,
                               struct launcher *launcher, const struct usage *usage,
                               struct error *error) {
    struct buffer text = {0};
    struct buffer line = {0};
    bool ok =
        content_load(launcher_stream(launcher, STDERR_FILENO), DIAGNOSTICS_READ, &text, error) &&
        content_load(launcher_stream(launcher, STDOUT_FILENO), DIAGNOSTICS_READ, &text, error);
    if (ok && is_disk_full(compiler->folder, buffer_span(&text)))
        ok = FAILURE(error, "cannot build in %s: the disk is full", temporary_folder());
    if (usage->excess == WITHIN_LIMITS)
        program_add_renamed(program, first_error(buffer_span(&text)), &line);
    if (line.size == 0) {
        buffer_puts(&line, "the compiler: ");
        explain_ending(&compiler->limits, usage, &line);
    }
    text.size = 0;
    add_escaped(&text, buffer_span(&line), ESCAPE_CONTROLS);
    outcome_note(&program->outcome, VERDICT_COMPILE_ERROR, 0, buffer_span(&text));
    ok = ok && buffer_check(&line, error) && buffer_check(&text, error);
    buffer_free(&text);
    buffer_free(&line);
    return ok;
}

static bool compile(struct program *program, struct span source, const char *folder,
                    struct launcher *launcher, struct error *error) {
    const struct toolchain *toolchain = program->toolchain;
    const struct buffer *command = &program->language->build;
    if (!set_values(program, source, folder, error) || !write_source(program, source, error))
        return false;
    if (command->size == 0)
        return true;
    uint64_t cpu_ns = program->language->build_seconds * NS_PER_SECOND;
    struct launch compiler = {.limits = {.cpu_ns = cpu_ns,
                                         .wall_ns = cpu_ns + NS_PER_SECOND,
                                         .memory_kib = BUILD_MEMORY_KIB,
                                         .output_size = BUILD_OUTPUT_SIZE},
                              .folder = folder};
    struct usage usage;
    add_filled_in(&compiler.arguments, buffer_span(command), program->values,
                  &(struct limits){.memory_kib = toolchain->memory_mib << 10});
    /* A message goes into reports, and must be the same in a terminal and under cron. */
    list_add(&compiler.environment, span_of("LC_ALL=C"));
    if (toolchain->sandbox)
        sandbox_confine(toolchain->sandbox, span_of(""), &compiler);
    bool ok =
        find_first_word(program, command, &compiler.path, error) &&
        launch_check(&compiler, error) &&
        launcher_run(launcher, &compiler, (struct content){0}, toolchain->cancel, &usage, error);
    if (ok && (usage.excess != WITHIN_LIMITS || usage.wait_status != 0))
        ok = note_compile_error(program, &compiler, launcher, &usage, error);
    launch_free(&compiler);
    return ok;
}

/* A compiler that cannot build the simplest program is broken, and no source is to blame. */
static bool check_compiler(const struct program *failed, struct launcher *launcher,
                           struct error *error) {
    const struct language *language = failed->language;
    struct program probe = {
        .sources = failed->sources, .toolchain = failed->toolchain, .language = language};
    struct buffer folder = {0};
    buffer_printf(&folder, "%s-probe%c", failed->values[PLACEHOLDER_FOLDER].data, '\0');
    bool ok = buffer_check(&folder, error) &&
              compile(&probe, span_of(language->probe.data), folder.data, launcher, error) &&
              (probe.outcome.verdict == VERDICT_OK ||
               FAILURE(error, "%s cannot build even an empty program: %s", language->build.data,
                       probe.outcome.message));
    buffer_free(&folder);
    program_free(&probe);
    return ok;
}

static bool finish_build(struct program *program, struct launcher *launcher, struct error *error) {
    const struct sandbox *sandbox = program->toolchain->sandbox;
    if (program->outcome.verdict != VERDICT_OK)
        return program->language->probe.size == 0 || check_compiler(program, launcher, error);
    program->needs_fresh_folder = true;
    if (!find_first_word(program, &program->language->run, &program->path, error))
        return false;
    struct stat status;
    if (stat(program->path.data, &status) != 0 || !(status.st_mode & S_IXUSR))
        outcome_note(&program->outcome, VERDICT_COMPILE_ERROR, 0,
                     span_of("the compiler made no program that can be started"));
    return !sandbox ||
           sandbox_show(sandbox, &program->mounts, program->values[PLACEHOLDER_FOLDER].data, error);
}

static bool build_one(void *state, struct iteration iteration, struct error *error) {
    struct program *program = ((struct program **)state)[iteration.number];
    struct launchers *launchers = program->toolchain->launchers;
    struct launcher *launcher = &launchers->items[iteration.worker];
    struct buffer source = {0};
    struct buffer folder = {0};
    buffer_printf(&folder, "%s/%zu%c", launchers->scratch.data, launchers->folder_count++, '\0');
    bool ok = buffer_check(&folder, error) &&
              content_load(program->sources->files[0].content, SIZE_MAX, &source, error) &&
              compile(program, buffer_span(&source), folder.data, launcher, error) &&
              finish_build(program, launcher, error);
    buffer_free(&source);
    buffer_free(&folder);
    return ok;
}

bool programs_build(const struct toolchain *toolchain, struct program *const *programs,
                    size_t count, struct loop_progress *progress, struct error *error) {
    for (size_t i = 0; i < count; i++) {
        programs[i]->toolchain = toolchain;
        programs[i]->language =
            language_of(toolchain->languages, span_of(programs[i]->sources->name));
        if (!check_tools(programs[i], error))
            return false;
    }
    return loop_run(&(struct loop){.state = (void *)programs,
                                   .count = count,
                                   .threads = (unsigned)toolchain->launchers->count,
                                   .cancel = toolchain->cancel,
                                   .work = build_one,
                                   .progress = progress,
                                   .what = "solutions built"},
                    error);
}

void program_free(struct program *program) {
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        buffer_free(&program->values[i]);
    buffer_free(&program->path);
    buffer_free(&program->words);
    buffer_free(&program->mounts);
}
