/* Starts a program, and says what its ending means. */
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

#include "contest/programs/build.h"
#include "support/base/clock.h"
#include "support/proc/scratch.h"

/* A runtime says that it has run out of memory before it prints the stack, which may be long. */
enum { ERRORS_SEARCHED = 1 << 20 };

static bool has_fresh_folder(const struct start *start) {
    return !start->folder && (start->program->needs_fresh_folder || start->given_count > 0 ||
                              start->files.input.size > 0 || start->files.output.size > 0);
}

/* The launcher copies the files into a fresh folder, since in a sandbox we cannot reach that. */
static bool give_files(const struct start *start, const struct launcher *launcher,
                       struct launch *launch, struct error *error) {
    const struct buffer *data = &start->program->data_folder;
    if (start->folder)
        return copy_files(start->given_files, start->given_count, start->folder, error);
    if (data->size > 0)
        list_add(&launch->copied, buffer_span(data));
    if (start->given_count == 0)
        return true;
    const char *folder = launcher->given_folder.data;
    list_add(&launch->copied, span_of(folder));
    return (scratch_renew(folder) ||
            SYSTEM_FATAL(error, "cannot write a file in %s", temporary_folder())) &&
           copy_files(start->given_files, start->given_count, folder, error);
}

static bool put_in_sandbox(const struct start *start, struct launch *launch, struct error *error) {
    const struct program *program = start->program;
    const struct sandbox *sandbox = program->toolchain->sandbox;
    uint64_t given_size =
        program->data_size + (start->files.input.size > 0 ? start->input.extent.size : 0);
    for (size_t i = 0; i < start->given_count; i++)
        given_size += start->given_files[i].content.extent.size;
    AUTO_FREE(buffer) mounts = {0};
    buffer_add(&mounts, buffer_span(&program->mounts));
    bool ok = true;
    for (struct span rest = buffer_span(&launch->copied); ok && rest.size > 0;)
        ok = sandbox_show(sandbox, &mounts, span_cut(&rest, '\0').data, error);
    sandbox_enclose(sandbox, buffer_span(&mounts), given_size, launch);
    return ok;
}

void describe_run(const struct program *program, struct launch *launch) {
    const struct language *language = program->language;
    launch->limits.runtime_kib = language->runtime_mib << 10;
    add_filled_in(&launch->arguments, buffer_span(&language->run), program->values,
                  &launch->limits);
    add_filled_in(&launch->environment, buffer_span(&language->environment), program->values,
                  &launch->limits);
    confine_launch(program, launch);
}

/* Call launch_free() whatever this returns. */
static bool describe_start(const struct start *start, const struct launcher *launcher,
                           struct launch *launch, struct error *error) {
    const struct program *program = start->program;
    *launch = (struct launch){.limits = start->limits,
                              .purpose = program->purpose,
                              .folder = start->folder,
                              .has_fresh_folder = has_fresh_folder(start),
                              .files = start->files};
    buffer_add(&launch->path, buffer_span(&program->path));
    buffer_add(&launch->arguments, buffer_span(&program->words));
    if (program->language)
        describe_run(program, launch);
    if (!program->accepts_with_zero)
        buffer_add(&launch->arguments, start->arguments);
    return give_files(start, launcher, launch, error) &&
           (!program->toolchain->sandbox || put_in_sandbox(start, launch, error));
}

bool program_run(const struct start *start, struct launcher *launcher, struct usage *usage,
                 struct error *error) {
    AUTO_FREE(launch) launch;
    return describe_start(start, launcher, &launch, error) &&
           launcher_run(launcher, &launch, start->input, start->program->toolchain->cancel, usage,
                        error);
}

static bool does_not_accept(const struct usage *interactor) {
    int status = interactor->wait_status;
    return interactor->excess != WITHIN_LIMITS || !WIFEXITED(status) ||
           (status != 0 && WEXITSTATUS(status) != ICPC_ACCEPTED);
}

bool programs_converse(const struct start *solution, const struct start *interactor,
                       struct launcher *launcher, struct conversation *conversation,
                       struct error *error) {
    AUTO_FREE(launch) of_solution = {0};
    AUTO_FREE(launch) of_interactor = {0};
    bool ok = describe_start(solution, launcher, &of_solution, error) &&
              describe_start(interactor, launcher_partner(launcher), &of_interactor, error);
    /* When both wait, the solution's limit must come first. */
    of_interactor.limits.wall_ns += solution->limits.wall_ns;
    struct speakers speakers = {
        .solution = &of_solution, .interactor = &of_interactor, .is_final = does_not_accept};
    return ok && launcher_converse(launcher, speakers, solution->program->toolchain->cancel,
                                   conversation, error);
}

static void add_signal(struct buffer *out, int number) {
    static const char *const names[] = {
        [SIGABRT] = "SIGABRT", [SIGALRM] = "SIGALRM", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGHUP] = "SIGHUP",   [SIGILL] = "SIGILL",   [SIGINT] = "SIGINT",   [SIGKILL] = "SIGKILL",
        [SIGPIPE] = "SIGPIPE", [SIGQUIT] = "SIGQUIT", [SIGSEGV] = "SIGSEGV", [SIGSYS] = "SIGSYS",
        [SIGTERM] = "SIGTERM", [SIGTRAP] = "SIGTRAP", [SIGXCPU] = "SIGXCPU", [SIGXFSZ] = "SIGXFSZ"};
    buffer_printf(out, "killed by signal %d", number);
    if ((size_t)number < COUNT_OF(names) && names[number])
        buffer_printf(out, " (%s)", names[number]);
}

/* A message names the limit and never a measurement, so that it is the same from night to night. */
enum verdict explain_ending(const struct limits *limits, const struct usage *usage,
                            struct buffer *message) {
    int status = usage->wait_status;
    switch (usage->excess) {
    case OVER_CPU:
        buffer_printf(message, "used over %g s of CPU time", seconds_of(limits->cpu_ns));
        return VERDICT_TIME_LIMIT;
    case OVER_WALL:
        buffer_printf(message, "still running after %g s of wall time",
                      seconds_of(limits->wall_ns));
        return VERDICT_TIME_LIMIT;
    case OVER_MEMORY:
        buffer_printf(message, "used over %" PRIu64 " MiB of memory", limits->memory_kib >> 10);
        return VERDICT_MEMORY_LIMIT;
    case OVER_OUTPUT:
        buffer_printf(message, "wrote over %" PRIu64 " MiB", limits->output_size >> 20);
        return VERDICT_OUTPUT_LIMIT;
    case OVER_TASKS:
        buffer_printf(message, "had over %d processes and threads", SANDBOX_TASKS);
        return VERDICT_RUNTIME_ERROR;
    default:
        if (WIFSIGNALED(status))
            add_signal(message, WTERMSIG(status));
        else if (status != 0)
            buffer_printf(message, "exit status %d", WEXITSTATUS(status));
        return status != 0 ? VERDICT_RUNTIME_ERROR : VERDICT_OK;
    }
}

/* A program may fail to write without a word, or remove its files before it ends. So the disk is
 * to blame if it is quite full, or if it is nearly so and the program has complained. */
static bool lacked_room(const struct start *start, const struct buffer *errors) {
    const struct toolchain *toolchain = start->program->toolchain;
    bool is_on_disk = start->folder || (has_fresh_folder(start) && !toolchain->sandbox);
    return is_on_disk && scratch_is_full(toolchain->launchers->scratch.data,
                                         span_contains(buffer_span(errors), NO_SPACE_LEFT)
                                             ? start->limits.output_size
                                             : 1);
}

bool program_judge_ending(const struct start *start, struct launcher *launcher,
                          const struct usage *usage, enum verdict *verdict, struct buffer *message,
                          struct error *error) {
    const struct language *language = start->program->language;
    struct usage ending = *usage;
    AUTO_FREE(buffer) errors = {0};
    bool has_crashed = usage->excess == WITHIN_LIMITS && usage->wait_status != 0;
    bool ok = !has_crashed || content_load(launcher_stream(launcher, STDERR_FILENO),
                                           ERRORS_SEARCHED, &errors, error);
    if (ok && (has_crashed || start->files.output.size > 0) && lacked_room(start, &errors))
        ok = FATAL(error, "cannot run a program in %s: the disk is full", temporary_folder());
    /* A runtime that keeps its heap to the limit gives up before we see the limit passed. */
    if (language && language->out_of_memory.size > 1 &&
        span_contains(buffer_span(&errors), language->out_of_memory.data))
        ending.excess = OVER_MEMORY;
    *verdict = explain_ending(&start->limits, &ending, message);
    if (*verdict == VERDICT_OK && ending.lacks_output_file) {
        *verdict = VERDICT_WRONG_ANSWER;
        buffer_printf(message, "found no file named %.*s, expected the answers in it",
                      (int)start->files.output.size, start->files.output.data);
    }
    return ok;
}
