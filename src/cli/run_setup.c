#include "cli/run_setup.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/base/path.h"
#include "support/proc/confinement.h"
#include "support/text/prose.h"

struct rounds rounds_of(const struct settings *settings) {
    return (struct rounds){value_or(settings->seed, 1), settings->rounds.value,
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
           FATAL(error,
                 "--io takes two different file names without folders, as in "
                 "input.txt:output.txt, not %s",
                 quote(span_of(io)).text);
}

/* Returns a list, whose data is NULL if `text` is. */
static struct span split_words(const char *text, struct buffer *list) {
    for (const char *next = text; next && *(next += strspn(next, " \t\r\n"));) {
        size_t size = strcspn(next, " \t\r\n");
        list_add(list, (struct span){next, size});
        next += size;
    }
    return text ? buffer_span(list) : (struct span){0};
}

static bool start_launchers(struct run_setup *setup, struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    bool takes_command = settings->command & (RUN | STRESS);
    bool has_landlock = landlock_version() > 0;
    bool is_default = !settings->is_sandboxed && !settings->is_unconfined;
    *setup = (struct run_setup){
        .toolchain = {.languages = &setup->languages,
                      .sandbox = settings->is_sandboxed || (is_default && !has_landlock)
                                     ? &setup->sandbox
                                     : NULL,
                      .is_sandbox_stand_in = is_default && !has_landlock,
                      .confines = is_default && has_landlock,
                      .has_landlock = has_landlock,
                      .hiding = &setup->hiding,
                      .of_user = &setup->users_toolchain,
                      .launchers = &setup->launchers,
                      .cancel = session->job.io.cancel,
                      .skips_missing = settings->skips_missing,
                      .memory_mib = settings->memory_limit.value},
        .jury_options = {.seconds = settings->time_limit,
                         .memory_mib = settings->memory_limit.value,
                         .output_mib = settings->output_limit.value,
                         .protocol = settings->protocol},
        .stats = &session->job.stats,
        .contest = contest_of(&setup->toolchain, &setup->jury_options)};
    if (settings->is_sandboxed && settings->is_unconfined)
        return FATAL(error, "--sandbox does not go with --no-sandbox");
    if (takes_command && settings->program.count == 0)
        return FATAL(error, "name the program after --, as in: -- ./solution");
    /* A command on built-in tests can do without a temporary folder. */
    bool has_scratch = !(takes_command || settings->command == AUDIT) ||
                       (settings->io && !settings->is_sandboxed) ||
                       access(temporary_folder(), W_OK | X_OK) == 0;
    bool has_users_program = takes_command || settings->checker || settings->validator ||
                             settings->generator || settings->reference;
    setup->jury_options.checker_arguments =
        split_words(settings->checker_arguments, &setup->checker_arguments);
    setup->jury_options.generator_arguments =
        split_words(settings->generator_arguments ? settings->generator_arguments : SEED_WORD,
                    &setup->generator_arguments);
    if (settings->generator_arguments && !settings->generator)
        return FATAL(error, "--generator-args needs --generator");
    return (!settings->io || read_file_names(settings->io, &setup->jury_options.files, error)) &&
           launchers_start(&setup->launchers, session->job.threads, has_scratch,
                           setup->toolchain.confines && !has_users_program, error);
}

static bool read_languages(struct session *session, struct languages *languages,
                           struct error *error) {
    enum { LARGEST_FILE = 1 << 20 }; /* hundreds of times the built-in table */
    const char *path = session->settings->languages;
    if (!languages_add_built_in(languages, error))
        return false;
    if (!path)
        return true;
    AUTO_CLOSE(stream) text = {0};
    bool ok = stream_open_text(&text, path, &(struct opener){&session->job.io, NULL}, error);
    if (ok) {
        struct span json = reader_peek(stream_reader(&text), LARGEST_FILE);
        ok = (json.size < LARGEST_FILE ||
              FAULT(error, "found over 1 MiB, expected a table of languages")) &&
             reader_check(stream_reader(&text), error) && languages_add(languages, json, error);
    }
    return ok || error_escalate(error, path);
}

static bool open_sandbox(struct run_setup *setup, const struct session *session,
                         struct error *error) {
    const struct settings *settings = session->settings;
    const char *others[] = {settings->from,
                            settings->keep,
                            setup->toolchain.cache,
                            settings->checker,
                            settings->validator,
                            settings->generator,
                            settings->reference,
                            settings->strengthen,
                            setup->launchers.scratch.size > 0 ? setup->launchers.scratch.data
                                                              : NULL};
    const struct words secrets[] = {
        session->job.selection.paths, settings->solutions, {others, COUNT_OF(others)}};
    bool ok = sandbox_open(&setup->sandbox, error);
    if (!ok && setup->sandbox.command.size == 0 && setup->toolchain.is_sandbox_stand_in)
        return true; /* bubblewrap is missing, which matters only once a program needs it */
    for (size_t list = 0; list < COUNT_OF(secrets); list++)
        for (size_t i = 0; ok && i < secrets[list].count; i++)
            if (secrets[list].items[i])
                sandbox_hide(&setup->sandbox, secrets[list].items[i]);
    return ok;
}

/* A link could otherwise have us hand any file of the user's to a program in the sandbox. */
static void keep_links_within(struct run_setup *setup, struct session *session) {
    const char *destination = session->settings->strengthen;
    const struct words named[] = {session->job.selection.paths,
                                  session->settings->solutions,
                                  {&destination, destination != NULL}};
    session->job.selection.bounds = &setup->bounds;
    for (size_t list = 0; list < COUNT_OF(named); list++)
        for (size_t i = 0; i < named[list].count; i++) {
            char real[PATH_MAX];
            if (realpath(named[list].items[i], real))
                names_add(&setup->bounds, span_of(real));
        }
}

/* `ulimit -s` in bash lowers the hard limit too, which only root can raise again. */
static void warn_of_small_stack(const struct run_setup *setup, const struct job *job) {
    struct rlimit stack;
    struct limits limits = limits_for(NULL, &setup->jury_options);
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_max >= stack_size_for(&limits))
        return;
    char text[160];
    (void)snprintf(text, sizeof text,
                   "a program's stack can grow only to %" PRIu64
                   " KiB, the hard limit that 'ulimit -Hs' shows, and not to the memory limit",
                   (uint64_t)stack.rlim_max >> 10);
    job->notify(NOTICE_WARNING, NULL, NOWHERE, text);
}

/* Reads the programs that --checker and its like name. */
static bool open_jury(struct run_setup *setup, struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    struct jury_options *jury = &setup->jury_options;
    const struct {
        const char *option;
        const char *path;
        const struct sources **sources;
    } roles[] = {{"checker", settings->checker, &jury->checker},
                 {"validator", settings->validator, &jury->validator},
                 {"generator", settings->generator, &jury->generator},
                 {"reference", settings->reference, &jury->reference}};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        struct program program = {.sources = &setup->of_jury[i].sources, .is_of_jury = true};
        if (!roles[i].path)
            continue;
        *roles[i].sources = program.sources;
        if (!named_sources_open(&setup->of_jury[i], roles[i].path, &session->job.io, error))
            return false;
        if (program_has_language(&program, &setup->languages))
            continue;
        if (program.sources->is_folder || access(roles[i].path, X_OK) != 0)
            return FATAL(error,
                         "--%s takes a source file, a folder or an executable, and no language "
                         "fits %s",
                         roles[i].option, roles[i].path);
        setup->of_jury[i].sources.language = "built already";
    }
    return true;
}

static bool open_solution(struct run_setup *setup, struct session *session, struct error *error) {
    const struct words *words = &session->settings->program;
    const char *path = words->items[0];
    struct stored_file file = {.name = path_base(span_of(path)).data};
    struct sources alone = {.name = path, .files = &file, .file_count = 1};
    struct stat status;
    if (words->count > 1 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        access(path, X_OK) == 0 ||
        !program_has_language(&(struct program){.sources = &alone}, &setup->languages))
        return program_of_command(&setup->solution, &setup->users_toolchain, words->items,
                                  setup->jury_options.files, error);
    setup->solution = (struct program){.sources = &setup->source.sources, .is_users = true};
    return named_sources_open(&setup->source, path, &session->job.io, error);
}

bool run_setup_begin(struct run_setup *setup, struct session *session, struct error *error) {
    return start_launchers(setup, session, error) &&
           session_start(session, session->settings->strengthen, error);
}

bool run_setup_open(struct run_setup *setup, struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    if (!setup->launchers.items && !run_setup_begin(setup, session, error))
        return false;
    if (!settings->has_no_cache && setup->launchers.scratch.size > 0)
        setup->toolchain.cache = cache_open(&setup->cache);
    if (setup->toolchain.cache && settings->command & (VERIFY | AUDIT))
        setup->toolchain.kept = kept_open(setup->toolchain.cache, settings->is_fresh);
    setup->users_toolchain = setup->toolchain;
    setup->users_toolchain.sandbox = settings->is_sandboxed ? &setup->sandbox : NULL;
    setup->users_toolchain.confines = setup->users_toolchain.is_sandbox_stand_in = false;
    warn_of_small_stack(setup, &session->job);
    /* The jury's feedback is in the scratch folder. The tests are hidden once they are listed. */
    if (setup->launchers.scratch.size > 0)
        hiding_add(&setup->hiding, setup->launchers.scratch.data);
    if (settings->is_sandboxed)
        keep_links_within(setup, session);
    return read_languages(session, &setup->languages, error) &&
           saved_failures_open(&setup->saved, settings->keep, &session->guard, settings->saved_list,
                               error) &&
           (!setup->toolchain.sandbox || open_sandbox(setup, session, error)) &&
           open_jury(setup, session, error) &&
           (settings->program.count == 0 || open_solution(setup, session, error));
}

bool open_destination(struct destination *destination, const struct run_setup *setup,
                      struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    *destination = (struct destination){.path = settings->strengthen,
                                        .appends = settings->appends,
                                        .layout = settings->layout,
                                        .bundle = &session->bundle,
                                        .progress = &session->progress.loop,
                                        .toolchain = setup->toolchain,
                                        .jury_options = setup->jury_options};
    return !settings->strengthen || destination_open(destination, &session->job, error);
}

void note_search_findings(const struct session *session, const struct search_report *report) {
    for (size_t i = 0; i < names_count(&report->headlines); i++)
        note_finding(NULL, NULL, names_at(&report->headlines, i).data);
    if (report->warning)
        session->job.notify(NOTICE_WARNING, session->settings->generator, NOWHERE, report->warning);
}

void add_reuse(struct buffer *out, const struct kept_results *kept) {
    struct reuse reuse = kept_reuse(kept);
    if (reuse.reused > 0)
        buffer_printf(out, "%s of %s starts %s reused; --fresh runs them all.\n",
                      grouped(reuse.reused).text, grouped(reuse.all).text,
                      reuse.reused == 1 ? "was" : "were");
}

void advise_on_memory(const struct run_setup *setup, const struct session *session) {
    const struct words *words = &session->settings->program;
    bool is_java = false;
    for (size_t i = 0; i < words->count; i++)
        is_java |= span_equals(path_base(span_of(words->items[i])), span_of("java"));
    if (!is_java)
        return;
    /* The rest is for the virtual machine itself. */
    uint64_t heap_mib = (limits_for(NULL, &setup->jury_options).memory_kib >> 10) * 3 / 4;
    char text[200];
    (void)snprintf(text, sizeof text,
                   "Java fills memory with garbage unless it is told the limit: start it as 'java "
                   "-XX:+UseSerialGC -Xmx%" PRIu64 "m', or let 'dokubatch judge' start it",
                   heap_mib);
    session->job.notify(NOTICE_NOTE, NULL, NOWHERE, text);
}

void run_setup_close(struct run_setup *setup) {
    for (size_t i = 0; i < 2 * setup->launchers.count; i++)
        for (enum purpose purpose = 0; purpose < PURPOSES; purpose++)
            setup->stats->purpose_ns[purpose] += setup->launchers.items[i].cpu_ns[purpose];
    if (setup->stats)
        setup->stats->starts_reused = kept_reuse(setup->toolchain.kept).reused;
    kept_close(setup->toolchain.kept); /* while the files that were made are still there */
    launchers_stop(&setup->launchers);
    program_free(&setup->solution);
    named_sources_close(&setup->source);
    for (size_t i = 0; i < COUNT_OF(setup->of_jury); i++)
        named_sources_close(&setup->of_jury[i]);
    buffer_free(&setup->checker_arguments);
    buffer_free(&setup->generator_arguments);
    languages_free(&setup->languages);
    saved_failures_close(&setup->saved);
    sandbox_close(&setup->sandbox);
    hiding_free(&setup->hiding);
    names_free(&setup->bounds);
    buffer_free(&setup->cache);
    contest_free(&setup->contest);
}
