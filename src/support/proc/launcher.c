#include "support/proc/launcher.h"
#include "support/base/clock.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/io/descriptor.h"
#include "support/proc/confinement.h"
#include "support/proc/scratch.h"
#include "support/proc/serve.h"

static void close_descriptors(struct launcher *launcher) {
    discard_descriptor(&launcher->socket);
    for (size_t i = 0; i < STREAMS; i++)
        discard_descriptor(&launcher->files[i]);
}

static bool start_one(struct launchers *launchers, struct launcher *launcher, bool confines_all) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    launcher->pid = fork();
    bool is_child = launcher->pid == 0;
    launcher->socket = ends[is_child];
    discard_descriptor(&ends[!is_child]);
    if (is_child) {
        for (struct launcher *other = launchers->items; other < launcher; other++)
            close_descriptors(other); /* our copies would keep their sockets open */
        serve_requests(launcher->socket, launchers->scratch.size ? launchers->scratch.data : NULL,
                       confines_all);
    }
    return launcher->pid > 0;
}

/* A launcher kills its family when its socket ends. That is not closed here, since a worker may
 * still be using it. */
static void end_launchers(void *context) {
    const struct launchers *launchers = context;
    for (size_t i = 0; i < 2 * launchers->count; i++)
        (void)shutdown(launchers->items[i].socket, SHUT_RDWR);
    for (size_t i = 0; i < 2 * launchers->count; i++) {
        pid_t pid = launchers->items[i].pid;
        while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (launchers->scratch.size > 0)
        (void)scratch_remove(launchers->scratch.data);
}

bool launchers_start(struct launchers *launchers, size_t count, bool has_scratch, bool confines_all,
                     struct error *error) {
    struct launcher *items = allocate(2 * count, sizeof *items);
    *launchers = (struct launchers){.items = items, .count = count};
    for (size_t i = 0; i < 2 * count; i++)
        items[i] = (struct launcher){.pid = -1,
                                     .socket = -1,
                                     .files = {-1, -1, -1},
                                     .partner = &items[(count + i) % (2 * count)]};
    cleanup_add(&launchers->cleanup, end_launchers, launchers);
    if (has_scratch && !scratch_create(&launchers->scratch, error))
        return false;
    for (size_t i = 0; i < 2 * count; i++) {
        if (!start_one(launchers, &items[i], confines_all))
            return SYSTEM_FATAL(error, "cannot start a launcher");
        if (has_scratch) {
            buffer_printf(&items[i].folder, "%s/own-%zu", launchers->scratch.data, i + 1);
            buffer_printf(&items[i].fresh_folder, "%s/work-%zu", launchers->scratch.data, i + 1);
            buffer_printf(&items[i].given_folder, "%s/given-%zu", launchers->scratch.data, i + 1);
        }
    }
    /* A worker that runs a jury holds about twice as many descriptors as one that does not. The
     * launchers exist already, so programs keep the user's own limit. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    return true;
}

void launchers_stop(struct launchers *launchers) {
    cleanup_run(&launchers->cleanup);
    for (size_t i = 0; i < 2 * launchers->count; i++) {
        struct launcher *launcher = &launchers->items[i];
        close_descriptors(launcher);
        buffer_free(&launcher->folder);
        buffer_free(&launcher->fresh_folder);
        buffer_free(&launcher->given_folder);
        buffer_free(&launcher->texts);
    }
    buffer_free(&launchers->scratch);
    free(launchers->items);
    *launchers = (struct launchers){0};
}

static bool write_bytes(void *fd, struct span bytes, struct error *error) {
    return write_all(*(int *)fd, bytes) || SYSTEM_FATAL(error, "cannot store a program's input");
}

static struct span folder_for(const struct launcher *launcher, const struct launch *launch) {
    if (!launch->has_fresh_folder)
        return span_of(launch->folder ? launch->folder : "");
    return launch->sandbox.size > 0 ? span_of(SANDBOX_FOLDER)
                                    : buffer_span(&launcher->fresh_folder);
}

static bool has_died(const struct launch *launch, struct error *error) {
    return FATAL(error, "the process that starts %s has died", launch->arguments.data);
}

void launchers_set_deadline(struct launchers *launchers, uint64_t deadline_ns) {
    for (size_t i = 0; i < 2 * launchers->count; i++)
        launchers->items[i].deadline_ns = deadline_ns;
}

bool check_deadline(const struct launcher *launcher, struct error *error) {
    return launcher->deadline_ns == 0 || wall_ns() < launcher->deadline_ns ||
           ERROR(error, ERROR_FATAL, ETIME, NOWHERE, "the time is up");
}

bool launcher_begin(struct launcher *launcher, const struct launch *launch, struct content input,
                    const struct wiring *wiring, struct error *error) {
    for (size_t i = 0; i < STREAMS; i++) {
        int *fd = &launcher->files[i];
        bool must_empty = *fd >= 0 && i != STDERR_FILENO; /* the launcher empties that one */
        if (*fd < 0)
            *fd = memfd_create("dokubatch", MFD_CLOEXEC);
        if (*fd < 0 || (must_empty && !empty_file(*fd)))
            return SYSTEM_FATAL(error, "cannot store a program's input");
    }
    if (!content_pour(input, write_bytes, &launcher->files[STDIN_FILENO], error))
        return false;

    const struct span texts[REQUEST_TEXTS] = {[TEXT_PATH] = buffer_span(&launch->path),
                                              [TEXT_FOLDER] = folder_for(launcher, launch),
                                              [TEXT_COPIED] = buffer_span(&launch->copied),
                                              [TEXT_INPUT_FILE] = launch->files.input,
                                              [TEXT_OUTPUT_FILE] = launch->files.output,
                                              [TEXT_ARGUMENTS] = buffer_span(&launch->arguments),
                                              [TEXT_ENVIRONMENT] =
                                                  buffer_span(&launch->environment),
                                              [TEXT_SANDBOX] = buffer_span(&launch->sandbox),
                                              [TEXT_WRITABLE] = buffer_span(&launch->writable),
                                              [TEXT_READABLE] = buffer_span(&launch->readable)};
    struct request request;
    memset(&request, 0, sizeof request); /* its padding is sent too */
    request.limits = launch->limits;
    request.has_fresh_folder = launch->has_fresh_folder;
    request.is_confined = launch->is_confined;
    memcpy(request.files, launcher->files, sizeof request.files);
    request.has_wiring = wiring != NULL;
    if (wiring)
        request.wiring = *wiring;
    launcher->texts.size = 0;
    for (size_t i = 0; i < REQUEST_TEXTS; i++) {
        request.sizes[i] = texts[i].size;
        list_add(&launcher->texts, texts[i]);
    }
    if (!write_bytes(&launcher->files[STDOUT_FILENO], buffer_span(&launcher->texts), error))
        return false;
    return request_send(launcher->socket, &request) ||
           (errno == EPIPE ? has_died(launch, error)
                           : SYSTEM_FATAL(error, "cannot start %s", launch->arguments.data));
}

void launcher_kill(const struct launcher *launcher) {
    request_kill(launcher->socket);
}

/* bubblewrap has said why on standard error. */
static bool cannot_make_sandbox(const struct launcher *launcher, struct error *error) {
    char text[256];
    ssize_t got = read_at(launcher->files[STDERR_FILENO], text, sizeof text - 1, 0);
    text[got > 0 ? got : 0] = '\0';
    text[strcspn(text, "\n")] = '\0';
    return FATAL(error, "cannot set up the sandbox: %s%s",
                 got > 0 ? text : "it ended without a word", sandbox_advice(text));
}

bool launcher_finish(struct launcher *launcher, const struct launch *launch, struct usage *usage,
                     struct error *error) {
    const char *name = launch->arguments.data;
    struct reply reply;
    ssize_t got;
    do
        got = recv(launcher->socket, &reply, sizeof reply, 0);
    while (got < 0 && errno == EINTR);
    if (got != sizeof reply)
        return has_died(launch, error);
    *usage = reply.usage;
    launcher->cpu_ns[launch->purpose] += usage->cpu_ns;
    usage->sizes[STDIN_FILENO] = (uint64_t)lseek(launcher->files[STDIN_FILENO], 0, SEEK_END);
    for (size_t i = 0; i < STREAMS; i++)
        launcher->streams[i] = spool_view(launcher->files[i], usage->sizes[i]);
    errno = reply.code;
    switch (reply.failed_step) {
    case STEP_NONE:
        return true;
    case STEP_ALLOCATE:
        out_of_memory();
    case STEP_SANDBOX:
        return reply.code ? SYSTEM_FATAL(error, "cannot set up the sandbox")
                          : cannot_make_sandbox(launcher, error);
    case STEP_FOLDER:
        return SYSTEM_FATAL(error, "cannot prepare a working folder for %s", name);
    case STEP_CONFINE:
        return SYSTEM_FATAL(error, "cannot confine %s, which --no-sandbox would run freely", name);
    case STEP_START:
        return cannot_start(name, reply.code, error);
    default:
        return SYSTEM_FATAL(error, "cannot watch %s", name);
    }
}

bool launcher_run(struct launcher *launcher, const struct launch *launch, struct content input,
                  const atomic_bool *cancel, struct usage *usage, struct error *error) {
    if (!check_deadline(launcher, error) || !launcher_begin(launcher, launch, input, NULL, error))
        return false;
    while (poll(&(struct pollfd){launcher->socket, POLLIN, 0}, 1, CANCEL_CHECK_MS) <= 0) {
        if (*cancel)
            return INTERRUPTED(error);
        if (!check_deadline(launcher, error)) {
            launcher_kill(launcher);
            launcher_finish(launcher, launch, usage, &(struct error){0});
            return false;
        }
    }
    return launcher_finish(launcher, launch, usage, error);
}
