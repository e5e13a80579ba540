/* Starts a program, and says what its ending means. */
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "programs/program.h"

/* A runtime says that it has run out of memory before it prints the stack, which may be long. */
enum { ERRORS_SEARCHED = 1 << 20 };

static bool describe(const struct start *start, struct launch *launch, struct error *error) {
    const struct program *program = start->program;
    const struct language *language = program->language;
    *launch = (struct launch){.limits = start->limits,
                              .has_fresh_folder = program->needs_fresh_folder,
                              .files = start->files};
    buffer_add(&launch->path, buffer_span(&program->path));
    buffer_add(&launch->arguments, buffer_span(&program->words));
    if (language) {
        launch->limits.runtime_kib = language->runtime_mib << 10;
        add_filled_in(&launch->arguments, buffer_span(&language->run), program->values,
                      &start->limits);
        add_filled_in(&launch->environment, buffer_span(&language->environment), program->values,
                      &start->limits);
    }
    if (program->toolchain->sandbox)
        sandbox_confine(program->toolchain->sandbox, buffer_span(&program->mounts), launch);
    return launch_check(launch, error);
}

bool program_run(const struct start *start, struct launcher *launcher, struct usage *usage,
                 struct error *error) {
    struct launch launch;
    bool ok = describe(start, &launch, error) &&
              launcher_run(launcher, &launch, start->input, start->program->toolchain->cancel,
                           usage, error);
    launch_free(&launch);
    return ok;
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

/* A runtime that keeps its heap to the limit crashes by itself, before we see the limit passed. */
static bool note_full_heap(const struct language *language, struct launcher *launcher,
                           struct usage *usage, struct error *error) {
    if (!language || language->out_of_memory.size <= 1 || usage->excess != WITHIN_LIMITS ||
        usage->wait_status == 0)
        return true;
    const char *sign = language->out_of_memory.data;
    struct buffer errors = {0};
    bool ok =
        content_load(launcher_stream(launcher, STDERR_FILENO), ERRORS_SEARCHED, &errors, error);
    if (ok && memmem(buffer_span(&errors).data, errors.size, sign, strlen(sign)))
        usage->excess = OVER_MEMORY;
    buffer_free(&errors);
    return ok;
}

bool program_judge_ending(const struct start *start, struct launcher *launcher,
                          const struct usage *usage, enum verdict *verdict, struct buffer *message,
                          struct error *error) {
    struct usage ending = *usage;
    if (!note_full_heap(start->program->language, launcher, &ending, error))
        return false;
    *verdict = explain_ending(&start->limits, &ending, message);
    if (*verdict == VERDICT_OK && ending.lacks_output_file) {
        *verdict = VERDICT_WRONG_ANSWER;
        buffer_printf(message, "found no file named %.*s, expected the answers in it",
                      (int)start->files.output.size, start->files.output.data);
    }
    return buffer_check(message, error);
}
