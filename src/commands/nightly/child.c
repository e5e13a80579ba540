/* The command runs in a child process, so that the night is recorded however the command ends. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands/nightly/night.h"
#include "support/io/descriptor.h"

enum {
    SHOWN_LOG_LINES = 20,
    LOG_TAIL_SIZE = 8 << 10, /* enough for that many lines */
    CANCEL_CHECK_MS = 100,   /* too short to notice after Ctrl-C */
};

static struct span lines_at_end(struct span text, int count) {
    size_t start = text.size;
    while (start > 0 && (text.data[start - 1] != '\n' || count-- > 0))
        start--;
    return span_after(text, start);
}

static bool has_ended(pid_t pid) {
    siginfo_t child = {0};
    return waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid != 0;
}

/* Copies the child's standard error to the log, until it ends. Returns 0, or the first errno. */
static int copy_to_log(pid_t child, int from, int log, struct buffer *tail,
                       const atomic_bool *cancel) {
    int code = 0;
    bool is_told = false;
    for (char bytes[LOG_TAIL_SIZE];;) {
        if (*cancel && !is_told)
            is_told = kill(child, SIGTERM) == 0;
        bool is_over = has_ended(child); /* another process may still hold the pipe open */
        int ready = poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, CANCEL_CHECK_MS);
        if (ready == 0 && is_over)
            return code;
        if (ready <= 0)
            continue;
        ssize_t got = read(from, bytes, sizeof bytes);
        if (got <= 0)
            return got < 0 ? errno : code;
        if (tail->size > LOG_TAIL_SIZE) {
            memmove(tail->data, tail->data + tail->size - LOG_TAIL_SIZE, LOG_TAIL_SIZE);
            tail->size = LOG_TAIL_SIZE;
        }
        buffer_append(tail, bytes, (size_t)got);
        if (code == 0 && !write_all(log, (struct span){bytes, (size_t)got}))
            code = errno;
    }
}

static bool wait_for(pid_t child, struct error *error) {
    int status;
    if (waitpid(child, &status, 0) <= 0)
        return SYSTEM_FATAL(error, "cannot wait for the job");
    if (WIFSIGNALED(status))
        return FATAL(error, "the job was killed by signal %d (%s)", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) <= 1 ||
           FATAL(error, "the job failed with exit status %d", WEXITSTATUS(status));
}

bool run_in_child(const struct night_plan *plan, const struct night_folder *folder, int lock,
                  struct buffer *last_lines, struct error *error) {
    const char *path = folder->paths[NIGHT_LOG];
    int log = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0)
        return SYSTEM_FATAL(error, "cannot write %s", path);
    AUTO_FREE(buffer) tail = {0};
    /* Running out of memory later would leave the child behind. */
    buffer_reserve(&tail, 2 * (size_t)LOG_TAIL_SIZE);
    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    bool ok = child >= 0 || SYSTEM_FATAL(error, "cannot start the job");
    if (child == 0) {
        discard_descriptor(&ends[0]);
        int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
        /* The child dies with its parent, and must not lock the next night out meanwhile. */
        discard_descriptor(&lock);
        bool is_ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
                        dup2(ends[1], STDERR_FILENO) >= 0 && dup2(nothing, STDIN_FILENO) >= 0;
        plan->run(plan->context, is_ready);
    }
    discard_descriptor(&ends[1]);
    int code = ok ? copy_to_log(child, ends[0], log, &tail, folder->io->cancel) : 0;
    discard_descriptor(&ends[0]);
    if (close(log) != 0 && code == 0)
        code = errno;
    ok = ok && wait_for(child, error);
    errno = code;
    ok = ok && (code == 0 || SYSTEM_FATAL(error, "cannot write %s", path));
    if (!ok)
        buffer_add(last_lines, lines_at_end(buffer_span(&tail), SHOWN_LOG_LINES));
    return ok;
}
