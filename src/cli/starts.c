#include "cli/starts.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/path.h"
#include "jury/built_in.h"

/* The limits are those that most contests set. 200 rounds of a C program take under a second. */
enum {
    DEFAULT_SECONDS = 2,
    DEFAULT_MEMORY_MIB = 256,
    DEFAULT_OUTPUT_MIB = 64,
    DEFAULT_ROUNDS = 200
};

struct limits limits_of(const struct settings *settings, double seconds, uint64_t memory_mib,
                        uint64_t output_mib) {
    seconds = settings->time_limit > 0 ? settings->time_limit : seconds;
    uint64_t cpu_ns = (uint64_t)((seconds > 0 ? seconds : DEFAULT_SECONDS) * NS_PER_SECOND);
    return (struct limits){
        .cpu_ns = cpu_ns,
        .wall_ns =
            2 * cpu_ns + NS_PER_SECOND, /* for one that waits for a disk, or is loaded slowly */
        .memory_kib = value_or(settings->memory_limit, memory_mib ? memory_mib : DEFAULT_MEMORY_MIB)
                      << 10,
        .output_size =
            value_or(settings->output_limit, output_mib ? output_mib : DEFAULT_OUTPUT_MIB) << 20};
}

struct rounds rounds_of(const struct settings *settings) {
    return (struct rounds){
        value_or(settings->seed, 1),
        value_or(settings->rounds, settings->seconds > 0 ? UINT64_MAX : DEFAULT_ROUNDS),
        (uint64_t)(settings->seconds * NS_PER_SECOND)};
}

/* "-" keeps the standard stream, and becomes an empty name. */
static bool take_file_name(struct span text, struct span *name) {
    *name = (struct span){text.data, span_equals(text, span_of("-")) ? 0 : text.size};
    return text.size > 0 && text.size <= NAME_MAX && !memchr(text.data, '/', text.size) &&
           !memchr(text.data, ':', text.size) && !span_equals(text, span_of(".")) &&
           !span_equals(text, span_of(".."));
}

static bool read_file_names(const char *io, struct named_files *files, struct error *error) {
    struct span rest = span_of(io);
    struct span input = span_cut(&rest, ':');
    return (take_file_name(input, &files->input) && take_file_name(rest, &files->output) &&
            !span_equals(input, rest)) ||
           FAILURE(error,
                   "--io takes two different file names without folders, as in "
                   "input.txt:output.txt, not %s",
                   quote(span_of(io)).text);
}

bool starts_open(struct starts *starts, const struct session *session, enum start_kind kind,
                 struct error *error) {
    const struct settings *settings = session->settings;
    *starts =
        (struct starts){.has_command = kind == STARTS_COMMAND,
                        .toolchain = {.sandbox = settings->is_sandboxed ? &starts->sandbox : NULL,
                                      .launchers = &starts->launchers},
                        .jury = {.limits = limits_of(settings, 0, 0, 0), .check = built_in_check}};
    if (starts->has_command && settings->program.count == 0)
        return FAILURE(error, "name the program after --, as in: -- ./solution");
    bool has_scratch = !starts->has_command || (settings->io && !settings->is_sandboxed);
    return (!settings->io || read_file_names(settings->io, &starts->jury.files, error)) &&
           launchers_start(&starts->launchers, session->job.threads, has_scratch, error);
}

static bool open_sandbox(struct starts *starts, const struct session *session,
                         struct error *error) {
    const struct settings *settings = session->settings;
    const char *others[] = {settings->from, settings->keep,
                            starts->launchers.scratch.size > 0 ? starts->launchers.scratch.data
                                                               : NULL};
    const struct words secrets[] = {
        session->job.selection.paths, settings->solutions, {others, COUNT_OF(others)}};
    bool ok = sandbox_open(&starts->sandbox, error);
    for (size_t list = 0; list < COUNT_OF(secrets); list++)
        for (size_t i = 0; ok && i < secrets[list].count; i++)
            ok = !secrets[list].items[i] ||
                 sandbox_hide(&starts->sandbox, secrets[list].items[i], error);
    return ok;
}

/* `ulimit -s` in bash lowers the hard limit too, which only root can raise again. */
static void warn_of_small_stack(const struct starts *starts, const struct job *job) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 ||
        stack.rlim_max >= stack_size_for(&starts->jury.limits))
        return;
    char text[160];
    (void)snprintf(text, sizeof text,
                   "a program's stack can grow only to %" PRIu64
                   " KiB, the hard limit that 'ulimit -Hs' shows, and not to the memory limit",
                   (uint64_t)stack.rlim_max >> 10);
    job->notify(NOTICE_WARNING, NULL, NOWHERE, text);
}

bool starts_prepare(struct starts *starts, struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    starts->toolchain.cancel = session->job.io.cancel;
    warn_of_small_stack(starts, &session->job);
    return kept_files_open(&starts->kept, settings->keep, &session->guard, settings->kept_list,
                           error) &&
           (!settings->is_sandboxed || open_sandbox(starts, session, error)) &&
           (!starts->has_command ||
            program_of_command(&starts->command, &starts->toolchain, settings->program.items,
                               starts->jury.files, error));
}

void advise_on_memory(const struct starts *starts, const struct session *session) {
    const struct words *words = &session->settings->program;
    bool is_java = false;
    for (size_t i = 0; i < words->count; i++)
        is_java |= span_equals(path_base(span_of(words->items[i])), span_of("java"));
    if (!is_java)
        return;
    /* The rest is for the virtual machine itself. */
    uint64_t heap_mib = (starts->jury.limits.memory_kib >> 10) * 3 / 4;
    char text[200];
    (void)snprintf(text, sizeof text,
                   "Java fills memory with garbage unless it is told the limit: start it as 'java "
                   "-XX:+UseSerialGC -Xmx%" PRIu64 "m', or let 'dokubatch judge' start it",
                   heap_mib);
    session->job.notify(NOTICE_NOTE, NULL, NOWHERE, text);
}

void starts_close(struct starts *starts) {
    launchers_stop(&starts->launchers);
    program_free(&starts->command);
    kept_files_close(&starts->kept);
    sandbox_close(&starts->sandbox);
}
