#include "proc/launcher.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/descriptor.h"
#include "proc/sandbox.h"
#include "proc/scratch.h"
#include "proc/serve.h"

enum { CANCEL_CHECK_MS = 20 }; /* too short for a person to notice after Ctrl-C */

static void close_descriptors(struct launcher *launcher) {
    discard_descriptor(&launcher->socket);
    for (size_t i = 0; i < LAUNCHER_FILES; i++)
        discard_descriptor(&launcher->files[i]);
}

static bool start_one(struct launchers *launchers, struct launcher *launcher) {
    int ends[2];
    for (size_t i = 0; i < LAUNCHER_FILES; i++) {
        launcher->files[i] = memfd_create("dokubatch", MFD_CLOEXEC);
        if (launcher->files[i] < 0)
            return false;
    }
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    launcher->pid = fork();
    int code = errno;
    bool is_child = launcher->pid == 0;
    launcher->socket = ends[is_child];
    discard_descriptor(&ends[!is_child]);
    if (is_child) {
        for (struct launcher *other = launchers->items; other < launcher; other++)
            close_descriptors(other); /* or they would never see their parent hang up */
        serve_requests(launcher->socket, launchers->scratch.size ? launchers->scratch.data : NULL);
    }
    errno = code;
    return launcher->pid > 0;
}

bool launchers_start(struct launchers *launchers, size_t count, bool has_scratch,
                     struct error *error) {
    *launchers = (struct launchers){.items = calloc(count, sizeof(struct launcher))};
    if (!launchers->items)
        return OUT_OF_MEMORY(error);
    if (has_scratch && !scratch_create(&launchers->scratch, error))
        return false;
    while (launchers->count < count) {
        struct launcher *launcher = &launchers->items[launchers->count++];
        *launcher = (struct launcher){.pid = -1, .socket = -1, .files = {-1, -1, -1, -1}};
        if (!start_one(launchers, launcher))
            return SYSTEM_FAILURE(error, "cannot start a launcher");
        if (has_scratch)
            buffer_printf(&launcher->fresh_folder, "%s/work-%zu", launchers->scratch.data,
                          launchers->count);
        if (!buffer_check(&launcher->fresh_folder, error))
            return false;
    }
    return true;
}

void launchers_stop(struct launchers *launchers) {
    for (size_t i = 0; i < launchers->count; i++)
        close_descriptors(&launchers->items[i]);
    for (size_t i = 0; i < launchers->count; i++) {
        struct launcher *launcher = &launchers->items[i];
        while (launcher->pid > 0 && waitpid(launcher->pid, NULL, 0) < 0 && errno == EINTR)
            continue;
        buffer_free(&launcher->fresh_folder);
        buffer_free(&launcher->request);
    }
    if (launchers->scratch.size > 0)
        (void)scratch_remove(launchers->scratch.data);
    buffer_free(&launchers->scratch);
    free(launchers->items);
    *launchers = (struct launchers){0};
}

static bool write_bytes(void *fd, struct span bytes, struct error *error) {
    return write_all(*(int *)fd, bytes) || SYSTEM_FAILURE(error, "cannot store a program's input");
}

static bool store(int fd, struct content bytes, struct error *error) {
    return (empty_file(fd) || SYSTEM_FAILURE(error, "cannot store a program's input")) &&
           content_pour(bytes, write_bytes, &fd, error);
}

static struct span folder_for(const struct launcher *launcher, const struct launch *launch) {
    if (!launch->has_fresh_folder)
        return span_of(launch->folder ? launch->folder : "");
    return launch->sandbox.size > 0 ? span_of(SANDBOX_FOLDER)
                                    : buffer_span(&launcher->fresh_folder);
}

static bool write_request(struct launcher *launcher, const struct launch *launch,
                          struct request *request, struct error *error) {
    const struct span texts[REQUEST_TEXTS] = {[TEXT_PATH] = buffer_span(&launch->path),
                                              [TEXT_FOLDER] = folder_for(launcher, launch),
                                              [TEXT_INPUT_FILE] = launch->files.input,
                                              [TEXT_OUTPUT_FILE] = launch->files.output,
                                              [TEXT_ARGUMENTS] = buffer_span(&launch->arguments),
                                              [TEXT_ENVIRONMENT] =
                                                  buffer_span(&launch->environment),
                                              [TEXT_SANDBOX] = buffer_span(&launch->sandbox)};
    memset(request, 0, sizeof *request); /* its padding is sent too */
    request->limits = launch->limits;
    request->has_fresh_folder = launch->has_fresh_folder;
    memcpy(request->files, launcher->files, sizeof request->files);
    launcher->request.size = 0;
    for (size_t i = 0; i < REQUEST_TEXTS; i++) {
        request->sizes[i] = texts[i].size;
        list_add(&launcher->request, texts[i]);
    }
    return buffer_check(&launcher->request, error) &&
           store(launcher->files[REQUEST_FILE],
                 content_of(&(struct spool){.tail = launcher->request}), error);
}

/* bubblewrap has said why on standard error. */
static bool cannot_make_sandbox(const struct launcher *launcher, struct error *error) {
    char text[256];
    ssize_t got = read_at(launcher->files[STDERR_FILENO], text, sizeof text, 0);
    struct span rest = {text, got > 0 ? (size_t)got : 0};
    struct span line = got > 0 ? span_cut(&rest, '\n') : span_of("it ended without a word");
    return FAILURE(error, "cannot set up the sandbox: %.*s", (int)line.size, line.data);
}

bool launcher_run(struct launcher *launcher, const struct launch *launch, struct content input,
                  const atomic_bool *cancel, struct usage *usage, struct error *error) {
    struct request request;
    struct reply reply;
    if (!store(launcher->files[STDIN_FILENO], input, error) ||
        !write_request(launcher, launch, &request, error))
        return false;
    bool has_asked = send(launcher->socket, &request, sizeof request, MSG_NOSIGNAL) > 0;
    while (has_asked &&
           poll(&(struct pollfd){launcher->socket, POLLIN, 0}, 1, CANCEL_CHECK_MS) <= 0)
        if (*cancel)
            return INTERRUPTED(error);
    const char *name = launch->arguments.data;
    if (!has_asked || recv(launcher->socket, &reply, sizeof reply, 0) != sizeof reply)
        return FAILURE(error, "the process that starts %s has died", name);
    *usage = reply.usage;
    usage->sizes[STDIN_FILENO] = (uint64_t)lseek(launcher->files[STDIN_FILENO], 0, SEEK_END);
    for (size_t i = 0; i < COUNT_OF(launcher->streams); i++)
        launcher->streams[i] = spool_view(launcher->files[i], usage->sizes[i], NULL);
    errno = reply.code;
    switch (reply.failed_step) {
    case STEP_NONE:
        return true;
    case STEP_SANDBOX:
        return reply.code ? SYSTEM_FAILURE(error, "cannot set up the sandbox")
                          : cannot_make_sandbox(launcher, error);
    case STEP_FOLDER:
        return SYSTEM_FAILURE(error, "cannot prepare a working folder for %s", name);
    case STEP_START:
        return cannot_start(name, reply.code, error);
    default:
        return SYSTEM_FAILURE(error, "cannot watch %s", name);
    }
}
