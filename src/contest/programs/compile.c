#include <sys/stat.h>
#include <unistd.h>

#include "contest/programs/build.h"
#include "support/base/clock.h"
#include "support/base/path.h"
#include "support/proc/scratch.h"
#include "support/text/escape.h"

#define VERSION_ENVIRONMENT "LC_ALL=C\0CCACHE_DISABLE=1"

enum {
    /* The slowest compile that we have timed, of C++ with <regex>, takes a third of this. */
    BUILD_SECONDS = 15,
    BUILD_OUTPUT_SIZE = 1 << 30,  /* a program with a large initialised array is this big */
    DIAGNOSTICS_READ = 256 << 10, /* a few thousand lines of warnings may come before the error */
};

/* Sets `path` to the file that the first word of `command` names. */
static bool find_first_word(const struct program *program, const struct buffer *command,
                            struct buffer *path, struct error *error) {
    if (strchr(command->data, '{'))
        add_filled_in(path, span_of(command->data), program->values, &(struct limits){0});
    else if (!find_tool(command->data, program->toolchain, path))
        return cannot_start(command->data, errno, error);
    buffer_text(path);
    return true;
}

void program_add_renamed(const struct program *program, struct span text, struct buffer *out) {
    if (program->values[PLACEHOLDER_SOURCE].size == 0) {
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
        } else if (program->origin.size > 0 && span_starts_with(text, program->origin.data)) {
            size = smaller(program->origin.size + 1, text.size);
        } else if (program->original_name && span_starts_with(text, copy)) {
            size = strlen(copy);
            buffer_puts(out, program->original_name);
        } else {
            buffer_putc(out, *text.data);
        }
        text = span_after(text, size);
    }
}

/* The first line that reports an error, or else the first that is no heading. */
static struct span first_error(struct span text) {
    static const char *const signs[] = {
        "error:", "Error:", "error[", "Fatal:", "undefined reference", "error CS"};
    struct span fallback = span_of("");
    while (text.size > 0) {
        struct span line = span_cut(&text, '\n');
        if (span_trim(line).size == 0 || is_space(*line.data) || *line.data == '#')
            continue; /* an indented line quotes the source */
        line = span_trim(line);
        if (span_contains_any(line, signs, COUNT_OF(signs))) {
            struct span next = span_cut(&text, '\n'); /* ghc gives the cause there */
            bool goes_on = span_ends_with_any_case(line, "error:") && next.size > 0;
            return goes_on ? span_between(line.data, next.data + next.size) : line;
        }
        fallback = fallback.size > 0 ? fallback : line;
    }
    return fallback;
}

bool note_compile_error(struct program *program, struct launcher *launcher,
                        const struct limits *limits, const struct usage *usage,
                        struct error *error) {
    AUTO_FREE(buffer) text = {0};
    AUTO_FREE(buffer) line = {0};
    bool ok =
        content_load(launcher_stream(launcher, STDERR_FILENO), DIAGNOSTICS_READ, &text, error) &&
        content_load(launcher_stream(launcher, STDOUT_FILENO), DIAGNOSTICS_READ, &text, error);
    bool has_complained = span_contains(buffer_span(&text), NO_SPACE_LEFT);
    if (ok && scratch_is_full(program->values[PLACEHOLDER_FOLDER].data,
                              has_complained ? BUILD_OUTPUT_SIZE : 1))
        ok = FATAL(error, "cannot build in %s: the disk is full", temporary_folder());
    if (usage->excess == WITHIN_LIMITS)
        program_add_renamed(program, first_error(buffer_span(&text)), &line);
    if (line.size == 0) {
        buffer_puts(&line, "the compiler: ");
        explain_ending(limits, usage, &line);
    }
    struct span cause = buffer_span(&line);
    text.size = 0;
    add_escaped(&text, span_cut(&cause, '\n'), ESCAPE_CONTROLS);
    buffer_puts(&text, cause.size > 0 ? " " : "");
    add_escaped(&text, span_trim(cause), ESCAPE_CONTROLS);
    outcome_note(&program->outcome, VERDICT_COMPILE_ERROR, 0, buffer_span(&text));
    return ok && program_note_refusal(program, launcher, &program->outcome, error);
}

static struct limits build_limits(const struct program *program) {
    const struct language *language = program->language;
    const struct package_limits *stated = program->package ? &program->package->limits : NULL;
    double seconds = language->build_seconds ? (double)language->build_seconds : BUILD_SECONDS;
    if (stated && stated->build_seconds > 0 && !(language->is_users && language->build_seconds))
        seconds = stated->build_seconds;
    uint64_t cpu_ns = (uint64_t)(seconds * NS_PER_SECOND);
    uint64_t mib =
        stated && stated->build_memory_mib ? stated->build_memory_mib : FORMAT_MEMORY_MIB;
    return (struct limits){.cpu_ns = cpu_ns,
                           .wall_ns = cpu_ns + NS_PER_SECOND,
                           .memory_kib = mib << 10,
                           .output_size = BUILD_OUTPUT_SIZE};
}

/* Call launch_free() whatever this returns. */
static bool describe_build(const struct program *program, struct launch *launch,
                           struct error *error) {
    const struct language *language = program->language;
    uint64_t mib = program->toolchain->memory_mib;
    if (mib == 0)
        mib = program->package ? program->package->limits.memory_mib : DEFAULT_MEMORY_MIB;
    struct limits of_solution = {.memory_kib = mib << 10}; /* for {memory_mib} and {stack_kib} */
    *launch = (struct launch){.limits = build_limits(program),
                              .folder = program->values[PLACEHOLDER_FOLDER].data};
    add_filled_in(&launch->arguments, buffer_span(&language->build), program->values, &of_solution);
    add_filled_in(&launch->environment, buffer_span(&language->build_environment), program->values,
                  &of_solution);
    /* A message goes into reports, and must be the same in a terminal and under cron. */
    if (!sets_variable(buffer_span(&language->build_environment), span_of("LC_ALL")))
        list_add(&launch->environment, span_of("LC_ALL=C"));
    confine_launch(program, launch);
    /* Only a compiler that asks for this folder gets it, and never a package's own script. */
    if (span_contains(buffer_span(&language->build), "{shared}") ||
        span_contains(buffer_span(&language->build_environment), "{shared}"))
        list_add(&launch->writable, buffer_span(&program->values[PLACEHOLDER_SHARED]));
    return find_first_word(program, &language->build, &launch->path, error);
}

/* A variable leads to the header, so that the command and the key are the same without it. */
static bool offer_header(const struct program *header, struct launch *launch, struct buffer *mounts,
                         struct error *error) {
    const struct sandbox *sandbox = header->toolchain->sandbox;
    const char *folder = header->values[PLACEHOLDER_FOLDER].data;
    const char *others = sandbox ? NULL : getenv("CPLUS_INCLUDE_PATH");
    bool has_others = others && *others;
    struct buffer environment = {0};
    buffer_printf(&environment, "CPLUS_INCLUDE_PATH=%s%s%s%c", folder, has_others ? ":" : "",
                  has_others ? others : "", '\0');
    for (struct span rest = buffer_span(&launch->environment); rest.size > 0;) {
        struct span setting = span_cut(&rest, '\0');
        if (!span_starts_with(setting, "CPLUS_INCLUDE_PATH="))
            list_add(&environment, setting);
    }
    buffer_free(&launch->environment);
    launch->environment = environment;
    if (launch->readable.size > 0)
        list_add(&launch->readable, span_of(folder));
    return !sandbox || sandbox_show(sandbox, mounts, folder, error);
}

/* `header` is a precompiled one, or NULL. */
static bool run_compiler(const struct program *program, struct launch *launch,
                         const struct program *header, struct launcher *launcher,
                         struct usage *usage, struct error *error) {
    const struct toolchain *toolchain = program->toolchain;
    AUTO_FREE(buffer) mounts = {0};
    bool ok = !header || offer_header(header, launch, &mounts, error);
    launch->purpose = OF_BUILD;
    if (toolchain->sandbox)
        sandbox_enclose(toolchain->sandbox, buffer_span(&mounts), 0, launch);
    return ok &&
           launcher_run(launcher, launch, (struct content){0}, toolchain->cancel, usage, error);
}

bool ask_version(struct compiler *compiler, const struct language *language,
                 const struct toolchain *toolchain, struct launcher *launcher,
                 struct error *error) {
    struct program asker = {.toolchain = toolchain, .language = language, .is_of_jury = true};
    AUTO_FREE(launch) launch = {.limits = build_limits(&asker), .has_fresh_folder = true};
    struct usage usage = {0};
    bool ok = true;
    if (language->version.size > 0 && may_cache(language, toolchain) &&
        find_tool(language->version.data, toolchain, &launch.path)) {
        buffer_add(&launch.arguments, buffer_span(&language->version));
        buffer_append(&launch.environment, VERSION_ENVIRONMENT, sizeof VERSION_ENVIRONMENT);
        confine_launch(&asker, &launch);
        ok = run_compiler(&asker, &launch, NULL, launcher, &usage, error);
        for (int fd = STDOUT_FILENO; ok && has_ended_well(&usage) && fd <= STDERR_FILENO; fd++)
            ok = content_load(launcher_stream(launcher, fd), DIAGNOSTICS_READ, &compiler->version,
                              error);
    }
    (void)clock_gettime(CLOCK_REALTIME_COARSE, &compiler->began);
    return ok;
}

static bool make_ready(struct program *program, struct error *error) {
    const struct sandbox *sandbox = program->toolchain->sandbox;
    program->is_built = true;
    if (program->outcome.verdict != VERDICT_OK || program->is_header)
        return true;
    program->needs_fresh_folder = true;
    program->accepts_with_zero = program->language->accepts_with == 0;
    if (!find_first_word(program, &program->language->run, &program->path, error))
        return false;
    struct stat status;
    if (stat(program->path.data, &status) != 0 || !S_ISREG(status.st_mode) ||
        !(status.st_mode & S_IXUSR))
        outcome_note(&program->outcome, VERDICT_COMPILE_ERROR, 0,
                     span_of("the compiler made no program that can be started"));
    return !sandbox ||
           sandbox_show(sandbox, &program->mounts, program->values[PLACEHOLDER_FOLDER].data, error);
}

/* Builds with nothing to read but the program's own files and the compiler's. If that does not
 * settle its outcome, it may need other files, and so it is built again without the cache. */
static bool compile_for_cache(struct program *program, struct cached_build *cached,
                              const struct program *header, struct launcher *launcher,
                              struct error *error) {
    AUTO_FREE(launch) launch;
    struct usage usage;
    bool is_refused;
    bool ok = describe_build(program, &launch, error) && limit_reading(program, &launch, error) &&
              run_compiler(program, &launch, header, launcher, &usage, error) &&
              was_refused(launcher, &is_refused, error);
    if (ok && usage.excess != WITHIN_LIMITS)
        ok = note_compile_error(program, launcher, &launch.limits, &usage, error) &&
             make_ready(program, error);
    else if (ok && usage.wait_status == 0 && !is_refused)
        ok = make_ready(program, error);
    if (!ok || !program->is_built || program->outcome.verdict != VERDICT_OK)
        return ok;
    if (header)
        buffer_add(&cached->headers, buffer_span(&header->headers));
    /* With a precompiled header whose own list is unknown, the program's list is incomplete. */
    if ((!header || header->headers.size > 0) && complete_cached_build(cached, program))
        cached_build_save(cached);
    else
        cached->headers.size = 0;
    return true;
}

bool finish_build(struct program *program, const struct compiler *compiler,
                  struct launcher *launcher, struct error *error) {
    const struct program *header = program->opens_with_header ? compiler->precompiled : NULL;
    AUTO_FREE(launch) launch;
    struct usage usage;
    AUTO_FREE(cached_build) cached = {.began = compiler->began};
    AUTO_FREE(buffer) last_failure = {0};
    bool is_restored = false;
    bool ok = describe_build(program, &launch, error);
    bool has_key = ok && make_build_key(&cached, program, &launch, buffer_span(&compiler->version));
    /* A compile error is never kept. A note of it only spares the first of its two builds. */
    bool notes_failure = has_key && launcher && program->toolchain->kept;
    if (notes_failure)
        cache_load_results(cached.cache, cached.key, &last_failure);
    if (has_key) {
        ok = cached_build_restore(&cached, &program->origin, &is_restored, error);
        if (ok && is_restored)
            ok = make_ready(program, error);
        else if (ok && launcher && last_failure.size == 0)
            ok = compile_for_cache(program, &cached, header, launcher, error);
    }
    if (ok && launcher && !program->is_built) {
        ok = run_compiler(program, &launch, header, launcher, &usage, error) &&
             (has_ended_well(&usage) ||
              note_compile_error(program, launcher, &launch.limits, &usage, error)) &&
             make_ready(program, error);
        if (ok && notes_failure && has_ended_well(&usage) == (last_failure.size > 0))
            cache_save_results(cached.cache, cached.key,
                               span_of(last_failure.size ? "" : "failed"));
    }
    if (program->is_header)
        buffer_add(&program->headers, buffer_span(&cached.headers));
    if (ok)
        make_program_key(program, &cached);
    return ok;
}

bool begin_build(struct program *program, const struct compiler *compiler, struct error *error) {
    program_free(program);
    program->outcome = (struct outcome){0};
    buffer_add(&program->installation, buffer_span(&compiler->installation));
    if (!fill_build_folder(program, error)) {
        outcome_note_fault(&program->outcome, VERDICT_NOT_JUDGED, error);
        program->is_built = true;
        return error->kind == ERROR_FAULT;
    }
    if (program->language->build.size > 0)
        return finish_build(program, compiler, NULL, error);
    if (!make_ready(program, error))
        return false;
    make_program_key(program, NULL);
    return true;
}

void program_free(struct program *program) {
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        buffer_free(&program->values[i]);
    buffer_free(&program->path);
    buffer_free(&program->words);
    buffer_free(&program->mounts);
    buffer_free(&program->installation);
    buffer_free(&program->data_folder);
    buffer_free(&program->origin);
    buffer_free(&program->headers);
    program->data_size = 0;
    *program->key = '\0';
    program->is_built = false;
}
