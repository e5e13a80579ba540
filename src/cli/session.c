#include "cli/session.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/options.h"
#include "files/selection.h"
#include "support/base/clock.h"
#include "support/io/isal.h"
#include "support/io/read/file_source.h"
#include "support/text/prose.h"

const char *inflater_name(bool use_isal) {
    return use_isal ? "isal" : "zlib";
}

static bool guard_inputs(struct guard *guard, const struct words *paths, struct error *error) {
    for (size_t i = 0; i < paths->count; i++)
        if (!guard_add_input(guard, paths->items[i], error))
            return false;
    return true;
}

/* Every path that an option or an operand names goes through here, whatever the command. */
static bool guard_paths(struct guard *guard, const struct settings *settings, struct error *error) {
    bool ok = settings->output || guard_add_output(guard, "-", error);
    for (const struct option *option = options; ok && option < options + option_count; option++) {
        if (option->kind < READ_PATH || !(option->commands & settings->command))
            continue;
        const void *member = (const char *)settings + option->offset;
        const char *path = option->kind != READ_PATHS ? *(const char *const *)member : NULL;
        if (path == settings->strengthen && path && settings->appends)
            continue; /* its tests may be read, since none is replaced */
        if (option->kind == READ_PATHS)
            ok = guard_inputs(guard, member, error);
        else if (path && option->kind == KEEP_PATH)
            ok = guard_add_keep_folder(guard, path, error);
        else if (path)
            ok = (option->kind == READ_PATH ? guard_add_input : guard_add_output)(guard, path,
                                                                                  error);
    }
    /* An argument of the program may be the script that it runs. */
    return ok && guard_inputs(guard, &settings->paths, error) &&
           guard_inputs(guard, &settings->program, error);
}

/* The first option that implies -p external, or NULL. */
static const char *external_option(const struct settings *settings) {
    const char *const options_given[][2] = {{settings->checker, "checker"},
                                            {settings->checker_arguments, "checker-args"},
                                            {settings->generator, "generator"},
                                            {settings->reference, "reference"},
                                            {settings->validator, "validator"}};
    for (size_t i = 0; i < COUNT_OF(options_given); i++)
        if (options_given[i][0])
            return options_given[i][1];
    return NULL;
}

/* The one step in which the options, as typed, become the settings of the job. */
static bool configure_job(struct job *job, const struct settings *settings, struct error *error) {
    struct selection *selection = &job->selection;
    selection->includes = settings->includes;
    selection->excludes = settings->excludes;
    selection->shard = settings->shard;
    job->format =
        (struct format_choice){settings->problem ? problem_named(span_of(settings->problem)) : NULL,
                               settings->puzzle_column, settings->answer_column, settings->records,
                               .expected = settings->expected};
    const char *external = external_option(settings);
    if (external && job->format.problem)
        return FATAL(error, "--%s is for an external problem, so it does not go with -p %s",
                     external, settings->problem);
    job->is_external = external || (settings->problem && !job->format.problem);
    selection->answers_path = settings->answers;
    selection->manifest_path = settings->manifest;
    job->io.timed = settings->stats != NULL;
    job->threads = (unsigned)value_or(settings->jobs, job->cpus);
    for (enum kernel kernel = 0; settings->kernel && kernel < KERNEL_COUNT; kernel++)
        if (strcmp(settings->kernel, kernel_name(kernel)) == 0)
            job->kernel = kernel;
    if (settings->inflater && strcmp(settings->inflater, "auto") != 0)
        job->io.use_isal = strcmp(settings->inflater, inflater_name(true)) == 0;

    if (job->io.use_isal && !ISAL_IS_BUILT_IN)
        return FATAL(error, "this build has no ISA-L: install it and build again");
    return kernel_is_usable(job->kernel) ||
           FATAL(error, "this processor or this build has no %s kernel", kernel_name(job->kernel));
}

bool session_open(struct session *session, const struct settings *settings,
                  const atomic_bool *cancel, struct error *error) {
    enum command_id command = settings->command;
    *session = (struct session){
        .settings = settings, .junit.command = settings->command_name, .start_ns = wall_ns()};
    session->report = (struct report){&session->job, settings->lists_failures, settings->has_digest,
                                      .junit = settings->junit ? &session->junit : NULL};
    if (command & (GEN | AUDIT | STRESS | NIGHTLY) || settings->wants_list)
        session->results_format = AS_TEXT;
    session->hides_results = command & (JUDGE | VERIFY) && !settings->output &&
                             !settings->is_quiet && !settings->wants_list && isatty(STDERR_FILENO);
    session->job =
        job_of(&session->outputs[OUTPUT_RESULTS], &session->guard, console_notify, cancel);
    if (settings->has_digest && settings->lists_failures)
        return FATAL(error,
                     "--digest needs a row for each file, so it does not go with --failures");
    if (settings->appends && !settings->strengthen)
        return FATAL(error, "--append needs --strengthen DEST");
    return guard_paths(&session->guard, settings, error) &&
           configure_job(&session->job, settings, error);
}

bool session_gives_away_stdout(const struct session *session) {
    const struct settings *settings = session->settings;
    const char *paths[] = {settings->stats, settings->json,     settings->html,
                           settings->leaks, settings->markdown, settings->scores};
    for (size_t i = 0; !settings->output && i < COUNT_OF(paths); i++)
        if (paths[i] && (strcmp(paths[i], "-") == 0 || strcmp(paths[i], "/dev/stdout") == 0))
            return true;
    return false;
}

static void add_path(struct buffer *paths, const char *path) {
    buffer_append(paths, &path, sizeof path);
}

static bool take_paths(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    if (settings->command & (GEN | DIFF) ||
        (settings->command == STRESS && settings->paths.count == 0))
        return true;
    struct selection *selection = &session->job.selection;
    struct buffer *paths = &session->paths;
    for (size_t i = 0; i < settings->paths.count; i++)
        add_path(paths, settings->paths.items[i]);
    if (settings->files_from) {
        if (!read_path_list(settings->files_from, &session->job.io, &session->listed_paths, error))
            return false;
        for (struct span rest = buffer_span(&session->listed_paths); rest.size > 0;)
            add_path(paths, span_cut(&rest, '\0').data);
    } else if (settings->paths.count == 0) {
        if (!(settings->command & (SOLVE | VALIDATE)) || settings->wants_list)
            return FATAL(error, "name a file, a folder or an archive, or - for standard input");
        if (isatty(STDIN_FILENO) && !settings->is_quiet)
            console_say("dokubatch: reading standard input; end it with Ctrl-D");
        add_path(paths, STANDARD_INPUT);
    }
    selection->paths =
        (struct words){BUFFER_ITEMS(paths, const char *), BUFFER_COUNT(paths, const char *)};
    return true;
}

static void print_warning(const char *name, const char *text) {
    console_notify(NOTICE_WARNING, name, NOWHERE, text);
}

static bool write_nothing(int fd, struct span text) {
    (void)fd;
    (void)text;
    return true;
}

static bool open_output(struct session *session, enum output_role role, const char *path,
                        struct error *error) {
    const enum output_format formats[OUTPUTS] = {[OUTPUT_RESULTS] = session->results_format,
                                                 [OUTPUT_STATS] = AS_JSON,
                                                 [OUTPUT_JUNIT] = AS_XML,
                                                 [OUTPUT_JSON] = AS_JSON,
                                                 [OUTPUT_HTML] = AS_HTML,
                                                 [OUTPUT_LEAKS] = AS_CSV,
                                                 [OUTPUT_MARKDOWN] = AS_TEXT,
                                                 [OUTPUT_SCORES] = AS_CSV};
    struct output *output = &session->outputs[role];
    session->is_open[role] = true;
    if (!output_open(output, path, session->job.io.use_isal ? DEFLATE_ISAL : DEFLATE_ZLIB, error))
        return false;
    warn_if_misnamed(path, formats[role]);
    if (isatty(output->file.fd))
        output->write_to_terminal = role == OUTPUT_RESULTS && session->hides_results
                                        ? write_nothing
                                        : console_write_results;
    return true;
}

static bool open_bundle(struct session *session, struct bundle *bundle, const char *path,
                        struct error *error) {
    const struct settings *settings = session->settings;
    if (path && strcmp(path, "-") == 0)
        return FATAL(error, "tests go to a folder or an archive, not to standard output");
    if (path && !names_archive(path))
        warn_if_misnamed(path, AS_FOLDER_OF_TESTS);
    /* That of --strengthen is opened by its destination. */
    return !path || path == settings->strengthen ||
           bundle_open(bundle, path, &session->guard, settings->layout, settings->is_complete,
                       error);
}

bool session_start(struct session *session, const char *bundle_path, struct error *error) {
    const struct settings *settings = session->settings;
    /* We show no local times. Without TZ, libc looks at /etc/localtime for each member of an
     * archive. The launchers exist by now, so the programs under test still get the user's TZ. */
    if (setenv("TZ", "UTC0", true) != 0)
        out_of_memory();
    tzset();
    bool has_results_file = settings->output && settings->output != bundle_path;
    const char *paths[OUTPUTS] = {has_results_file ? settings->output : "-",
                                  settings->stats,
                                  settings->junit,
                                  settings->json,
                                  settings->html,
                                  settings->leaks,
                                  settings->markdown,
                                  settings->scores};
    for (enum output_role role = 0; role < OUTPUTS; role++)
        if (paths[role] && !open_output(session, role, paths[role], error))
            return false;
    if (settings->keep)
        warn_if_misnamed(settings->keep, AS_FOLDER);
    if (!open_bundle(session, &session->bundle, bundle_path, error) ||
        !open_bundle(session, &session->minimized, settings->minimize, error))
        return false;
    bool has_bar = !settings->is_quiet && isatty(STDERR_FILENO);
    return (!has_bar || progress_start(&session->progress, &session->job, error)) &&
           take_paths(session, error);
}

bool conclude_report(struct session *session, struct error *error) {
    const struct report *report = &session->report;
    if (session->job.stats.files_failing > report->excused)
        note_failing_rows();
    add_verdict_counts(&session->summary, report, session->settings->command != VALIDATE);
    return !report->junit || junit_write(report->junit, &session->outputs[OUTPUT_JUNIT], error);
}

static bool is_kept(const struct session *session, enum output_role role) {
    bool is_discarded =
        role == OUTPUT_RESULTS && (session->has_no_results || session->job.is_cut_short);
    return session->is_open[role] && !is_discarded;
}

static bool put_bundles_in_place(struct session *session, struct error *error) {
    struct bundle *bundles[] = {&session->bundle, &session->minimized};
    for (size_t i = 0; i < COUNT_OF(bundles); i++)
        for (struct bundle *one = bundles[i]; one && one->writer; one = one->next)
            if (!bundle_finish(one, print_warning, error))
                return false;
    /* Nothing allocates from here on, so running out of memory cannot replace only some outputs. */
    for (size_t i = 0; i < COUNT_OF(bundles); i++)
        for (struct bundle *one = bundles[i]; one && one->writer; one = one->next)
            if (!one->writer->put_in_place(one->writer, error))
                return false;
    return true;
}

bool session_finish(struct session *session, struct error *error) {
    struct job *job = &session->job;
    /* The statistics include the time that the results take to finish. */
    if (is_kept(session, OUTPUT_RESULTS) && !output_finish(job->output, error))
        return false;
    uint64_t elapsed = wall_ns() - session->start_ns;
    struct circumstances circumstances = {elapsed, job->io.bytes_read, job->threads,
                                          kernel_name(job->kernel),
                                          inflater_name(job->io.use_isal)};
    if (session->is_open[OUTPUT_STATS])
        stats_write_json(&job->stats, &circumstances, &session->outputs[OUTPUT_STATS].pending);
    for (enum output_role role = OUTPUT_STATS; role < OUTPUTS; role++)
        if (is_kept(session, role) && !output_finish(&session->outputs[role], error))
            return false;
    if (!session->counts_no_cases)
        add_totals(&session->summary, &session->job.stats, elapsed);
    if (*job->io.cancel)
        return INTERRUPTED(error);
    if (!put_bundles_in_place(session, error))
        return false;
    for (enum output_role role = 0; role < OUTPUTS; role++)
        if (is_kept(session, role) && !atomic_file_commit(&session->outputs[role].file, error))
            return false;
    progress_stop(&session->progress);
    if (!session->settings->is_quiet || session->is_summary_vital)
        console_show_summary(buffer_span(&session->summary));
    if (session->job.stats.faults > 0 && !has_findings())
        note_finding(NULL, NULL, "there are faults in the files");
    return true;
}

void session_close(struct session *session) {
    progress_stop(&session->progress);
    for (enum output_role role = 0; role < OUTPUTS; role++)
        if (session->is_open[role])
            output_close(&session->outputs[role]);
    junit_free(&session->junit);
    bundle_close(&session->bundle);
    bundle_close(&session->minimized);
    job_close(&session->job);
    guard_free(&session->guard);
    buffer_free(&session->summary);
    buffer_free(&session->listed_paths);
    buffer_free(&session->paths);
}
