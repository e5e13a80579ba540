#include "support/proc/serve.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/base/hash.h"
#include "support/io/cleanup.h"
#include "support/io/descriptor.h"
#include "support/proc/confinement.h"
#include "support/proc/scratch.h"

/* Making a ruleset opens every path in it, and a search starts a few programs in turn. */
enum { KEPT_RULESETS = 8 };

struct ruleset {
    uint64_t hash; /* of its rules; 0 if it is unused */
    int fd;
};

struct server {
    int socket;
    int child_signals;
    bool is_in_sandbox;
    bool is_filtered;                       /* so its programs need no filter of their own */
    int executable;                         /* dokubatch itself, opened for the first sandbox */
    int landlock;                           /* its version */
    struct ruleset rulesets[KEPT_RULESETS]; /* the newest first */

    struct request request;
    int ruleset; /* of the request, or -1 */
    struct buffer text;
    struct span texts[REQUEST_TEXTS];
    struct buffer words;     /* of char *: the arguments of the next child */
    struct buffer variables; /* of char *: its environment */
    struct buffer own_words; /* a list of the words and variables that we add to the request's */
};

static void add_pointer(struct buffer *pointers, const char *word) {
    buffer_append(pointers, &word, sizeof word);
}

static void add_pointers(struct buffer *pointers, struct span list) {
    while (list.size > 0)
        add_pointer(pointers, span_cut(&list, '\0').data);
}

static bool read_texts(struct server *self) {
    size_t size = REQUEST_TEXTS;
    for (size_t i = 0; i < REQUEST_TEXTS; i++)
        size += self->request.sizes[i];
    self->text.size = self->words.size = self->variables.size = self->own_words.size = 0;
    char *text = buffer_push(&self->text, size);
    int fd = self->request.files[STDOUT_FILENO];
    errno = fd < 0 ? EMFILE : EIO;
    if (fd < 0 || read_at(fd, text, size, 0) != (ssize_t)size)
        return false;
    for (size_t i = 0; i < REQUEST_TEXTS; text += self->request.sizes[i++] + 1)
        self->texts[i] = (struct span){text, self->request.sizes[i]};
    return true;
}

/* Adds the variables of our own environment that the request does not set. */
static void inherit_environment(struct buffer *variables) {
    size_t count = BUFFER_COUNT(variables, char *);
    for (char **variable = environ; *variable; variable++) {
        size_t name_size = strcspn(*variable, "=") + 1;
        bool is_set = false;
        for (size_t i = 0; i < count && !is_set; i++)
            is_set = strncmp(BUFFER_ITEMS(variables, char *)[i], *variable, name_size) == 0;
        if (!is_set)
            add_pointer(variables, *variable);
    }
}

/* Returns the child's pid, or -1 with errno set. */
static pid_t spawn(struct server *self, const char *path, const int *streams,
                   bool (*prepare)(const struct server *self)) {
    int report[2]; /* exec() closes it, or else the child writes its errno there */
    if (!self->request.is_confined)
        inherit_environment(&self->variables);
    add_pointer(&self->words, NULL);
    add_pointer(&self->variables, NULL);
    if (pipe2(report, O_CLOEXEC) != 0)
        return -1;
    /* vfork() is faster, but then the child's peak memory starts at our own. That is small in a
     * forked launcher, but megabytes in a sandbox, where dokubatch has been loaded anew. */
    /* NOLINTBEGIN(clang-analyzer-*fork): the child makes only system calls, which Linux allows */
    pid_t pid = self->is_in_sandbox ? fork() : vfork();
    if (pid == 0) {
        sigset_t none;
        sigemptyset(&none);
        if (setpgid(0, 0) == 0 && dup2(streams[0], 0) >= 0 && dup2(streams[1], 1) >= 0 &&
            dup2(streams[2], 2) >= 0 && prepare(self) && sigprocmask(SIG_SETMASK, &none, NULL) == 0)
            execve(path, BUFFER_ITEMS(&self->words, char *),
                   BUFFER_ITEMS(&self->variables, char *));
        (void)syscall(SYS_write, report[1], &errno, sizeof errno);
        _exit(1);
    }
    /* NOLINTEND(clang-analyzer-*fork) */
    int code = pid < 0 ? errno : 0;
    discard_descriptor(&report[1]);
    if (pid > 0 && read(report[0], &code, sizeof code) < 0)
        code = errno;
    discard_descriptor(&report[0]);
    if (pid > 0 && code != 0)
        family_end(&(struct family){.leader = pid}, &(struct usage){0});
    errno = code;
    return code == 0 ? pid : -1;
}

/* Sets a limit as near to `value` as we may. If it `is_final`, the program cannot raise it. */
static bool set_limit(unsigned resource, uint64_t value, bool is_final) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = smaller(value, limit.rlim_max);
    limit.rlim_max = is_final ? limit.rlim_cur : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

/* The kernel's limits lie just past ours, so that the watcher sees ours passed and names it. */
static bool prepare_program(const struct server *self) {
    const struct limits *limits = &self->request.limits;
    const char *folder = self->texts[TEXT_FOLDER].data;
    return set_limit(RLIMIT_STACK, stack_size_for(limits), false) &&
           (!*folder ||
            (chdir(folder) == 0 && set_limit(RLIMIT_FSIZE, limits->output_size + 1, true))) &&
           (!self->is_in_sandbox || set_limit(RLIMIT_NPROC, 2 * limits->tasks, true)) &&
           (self->ruleset < 0 || landlock_enter(self->ruleset, self->request.is_confined)) &&
           (!self->request.is_confined || self->is_filtered ||
            landlock_filter_calls(self->landlock));
}

/* Opens the input anew through /proc, if that is there, so that the program cannot write to it. */
static int open_input(const struct server *self) {
    int fd = self->request.files[STDIN_FILENO];
    char path[32] = "/dev/null";
    if (self->request.has_wiring)
        return fcntl(self->request.wiring.input, F_DUPFD_CLOEXEC, 0);
    if (self->texts[TEXT_INPUT_FILE].size == 0)
        (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int input = open(path, O_RDONLY | O_CLOEXEC);
    return input >= 0 || lseek(fd, 0, SEEK_SET) != 0 ? input : fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

static bool start_program(struct server *self, struct watch *watch) {
    const char *folder = self->texts[TEXT_FOLDER].data;
    int streams[] = {open_input(self), -1, -1};
    bool ok = streams[STDIN_FILENO] >= 0;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        int ends[] = {-1, -1};
        ok = ok && empty_file(watch->copies[fd]) && pipe2(ends, O_CLOEXEC) == 0 &&
             fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
        watch->pipes[fd] = ends[0];
        streams[fd] = ends[1];
    }
    if (ok && self->request.has_wiring)
        ok = dup3(self->request.wiring.output, streams[STDOUT_FILENO], O_CLOEXEC) >= 0;
    if (ok) {
        if (*folder) /* so that the temporary files of a program that is killed go away too */
            buffer_printf(&self->own_words, "TMPDIR=%s%c", folder, '\0');
        if (*folder && !self->request.is_confined)
            buffer_printf(&self->own_words, "PWD=%s%c", folder, '\0');
        add_pointers(&self->words, self->texts[TEXT_ARGUMENTS]);
        add_pointers(&self->variables, self->texts[TEXT_ENVIRONMENT]);
        add_pointers(&self->variables, buffer_span(&self->own_words));
        watch->start_ns = wall_ns();
        watch->pid = spawn(self, self->texts[TEXT_PATH].data, streams, prepare_program);
    }
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        discard_descriptor(&streams[fd]);
    return ok && watch->pid > 0;
}

static bool name_in_folder(const struct server *self, enum request_text name, char *path) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", self->texts[TEXT_FOLDER].data,
                    self->texts[name].data) < PATH_MAX;
}

static bool prepare_folder(const struct server *self) {
    char path[PATH_MAX];
    if (self->request.has_fresh_folder && !scratch_renew(self->texts[TEXT_FOLDER].data))
        return false;
    for (struct span rest = self->texts[TEXT_COPIED]; rest.size > 0;)
        if (!scratch_copy(span_cut(&rest, '\0').data, self->texts[TEXT_FOLDER].data))
            return false;
    return self->texts[TEXT_INPUT_FILE].size == 0 ||
           (name_in_folder(self, TEXT_INPUT_FILE, path) &&
            scratch_copy_file(self->request.files[STDIN_FILENO], path, 0666));
}

/* A rule holds for a folder and not for its name, so a folder that was made anew needs another. */
static bool choose_ruleset(struct server *self) {
    struct access_rules rules = {.is_confined = self->request.is_confined,
                                 .folder = self->texts[TEXT_FOLDER],
                                 .readable = self->texts[TEXT_READABLE],
                                 .writable = self->texts[TEXT_WRITABLE]};
    struct stat folder;
    self->ruleset = -1;
    if (!rules.is_confined && rules.readable.size == 0)
        return true;
    if (stat(rules.folder.data, &folder) != 0)
        return false;
    uint64_t hash = hash_more(hash_mix(folder.st_ino) + rules.is_confined, rules.folder);
    hash = hash_more(hash_more(hash, rules.readable), rules.writable) | 1;
    for (size_t i = 0; i < KEPT_RULESETS; i++)
        if (self->rulesets[i].hash == hash) {
            self->ruleset = self->rulesets[i].fd;
            return true;
        }
    self->ruleset = landlock_open(self->landlock, rules);
    if (self->ruleset < 0)
        return false;
    if (self->rulesets[KEPT_RULESETS - 1].hash != 0)
        discard_descriptor(&self->rulesets[KEPT_RULESETS - 1].fd);
    memmove(self->rulesets + 1, self->rulesets, (KEPT_RULESETS - 1) * sizeof *self->rulesets);
    self->rulesets[0] = (struct ruleset){hash, self->ruleset};
    return true;
}

static struct reply run_program(struct server *self) {
    char output_path[PATH_MAX];
    struct reply reply = {0};
    struct watch watch = {.limits = &self->request.limits,
                          .parent = self->socket,
                          .child_signals = self->child_signals,
                          .copies = self->request.files,
                          .wiring = self->request.has_wiring ? &self->request.wiring : NULL,
                          .folder = self->texts[TEXT_FOLDER].data,
                          .output_file = self->texts[TEXT_OUTPUT_FILE].size ? output_path : NULL};
    if (!prepare_folder(self) || !name_in_folder(self, TEXT_OUTPUT_FILE, output_path))
        return (struct reply){.failed_step = STEP_FOLDER, .code = errno};
    if (!choose_ruleset(self))
        return (struct reply){.failed_step = STEP_CONFINE, .code = errno};
    /* The clock that stamps files is too coarse to tell the program's files from ours. */
    static const struct timespec long_ago[2];
    struct stat folder;
    bool is_stamped =
        self->request.has_fresh_folder && utimensat(AT_FDCWD, watch.folder, long_ago, 0) == 0;
    if (start_program(self, &watch)) {
        reply.code = watch_to_end(&watch, &reply.usage);
        reply.usage.has_made_files =
            is_stamped && stat(watch.folder, &folder) == 0 && folder.st_mtime != 0;
        reply.failed_step = reply.code ? STEP_WATCH : STEP_NONE;
    } else {
        reply = (struct reply){.failed_step = STEP_START, .code = errno};
    }
    discard_descriptor(&watch.pipes[STDOUT_FILENO]);
    discard_descriptor(&watch.pipes[STDERR_FILENO]);
    return reply;
}

static bool prepare_sandbox(const struct server *self) {
    return fcntl(self->executable, F_SETFD, 0) == 0;
}

/* Starts dokubatch in the sandbox. Its path is hidden there, so it is named by a descriptor. */
static pid_t start_sandbox(struct server *self, int socket) {
    int errors = self->request.files[STDERR_FILENO];
    if (self->executable < 0)
        self->executable = open("/proc/self/exe", O_PATH | O_CLOEXEC);
    if (self->executable < 0 || !empty_file(errors))
        return -1;
    buffer_printf(&self->own_words, "/proc/self/fd/%d%c" SANDBOX_ENTRY "%c", self->executable, '\0',
                  '\0');
    add_pointers(&self->words, self->texts[TEXT_SANDBOX]);
    add_pointers(&self->words, buffer_span(&self->own_words));
    return spawn(self, self->texts[TEXT_SANDBOX].data, (int[]){socket, errors, errors},
                 prepare_sandbox);
}

/* Passes the request on to a launcher in a new sandbox, and its reply back. */
static struct reply run_sandbox(struct server *self) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return (struct reply){.failed_step = STEP_SANDBOX, .code = errno};
    bool has_asked = request_send(ends[0], &self->request);
    if (self->request.has_wiring) /* the inner launcher says when the other program sees its end */
        discard_descriptor(&self->request.wiring.output);
    pid_t pid = has_asked ? start_sandbox(self, ends[1]) : -1;
    struct reply reply = {.failed_step = STEP_SANDBOX, .code = pid < 0 ? errno : 0};
    struct reply inner;
    discard_descriptor(&ends[1]);
    if (pid > 0) {
        /* Waits until the inner launcher has replied or died, or our own socket has closed. */
        struct pollfd polled[] = {{ends[0], POLLIN, 0}, {self->socket, POLLIN, 0}};
        while (!polled[0].revents && !(polled[1].revents & ~POLLIN)) {
            if (polled[1].revents) {
                request_kill(ends[0]);
                polled[1].events = 0; /* poll() still reports that the socket has closed */
            }
            if (poll(polled, COUNT_OF(polled), -1) < 0 && errno != EINTR)
                break;
        }
        if (recv(ends[0], &inner, sizeof inner, MSG_DONTWAIT) == sizeof inner)
            reply = inner;
        family_end(&(struct family){.leader = pid}, &(struct usage){0});
    }
    discard_descriptor(&ends[0]);
    return reply;
}

/* Blocks all signals: on Ctrl-C our parent closes the socket. Returns SIGCHLD's signalfd or -1. */
static int become_launcher(void) {
    sigset_t signals;
    sigfillset(&signals);
    (void)sigprocmask(SIG_SETMASK, &signals, NULL);
    /* signal() refuses the two that libc keeps for itself, which make leaves ignored. */
    static const uint64_t default_action[4];
    for (int number = 1; number < NSIG; number++)
        (void)syscall(SYS_rt_sigaction, number, default_action, NULL, NSIG / CHAR_BIT);
    (void)setpgid(0, 0);
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static int parent_socket;

/* Only the parent may print, and it has its own drafts to remove. So it is told to end the run. */
static void end_for_memory(void) {
    static const struct reply reply = {.failed_step = STEP_ALLOCATE};
    cleanup_run_all();
    (void)send(parent_socket, &reply, sizeof reply, MSG_NOSIGNAL);
    _exit(1);
}

static void serve(int socket, bool is_in_sandbox, bool confines_all) {
    parent_socket = socket;
    on_out_of_memory(end_for_memory);
    struct server self = {.socket = socket,
                          .is_in_sandbox = is_in_sandbox,
                          .executable = -1,
                          .landlock = landlock_version()};
    self.child_signals = become_launcher();
    int setup_code = self.child_signals < 0 ? errno : 0;
    /* The kernel compiles each filter anew, which would add a tenth to a small program's start. */
    self.is_filtered = confines_all && landlock_filter_calls(self.landlock);
    while (request_receive(socket, &self.request)) {
        struct reply reply;
        if (setup_code || !read_texts(&self))
            reply =
                (struct reply){.failed_step = STEP_START, .code = setup_code ? setup_code : errno};
        else if (self.texts[TEXT_SANDBOX].size > 0 && !is_in_sandbox)
            reply = run_sandbox(&self);
        else
            reply = run_program(&self);
        request_close(&self.request);
        if (send(socket, &reply, sizeof reply, MSG_NOSIGNAL) < 0)
            break;
    }
}

_Noreturn void serve_requests(int socket, const char *scratch, bool confines_all) {
    serve(socket, false, confines_all);
    if (scratch) /* every launcher tries, and the last one succeeds */
        (void)scratch_remove(scratch);
    _exit(0);
}

/* No descriptor may reach the program, not even one that the user's shell has left open. */
static bool close_all_on_exec(void) {
    DIR *descriptors = opendir("/proc/self/fd");
    bool ok = descriptors != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(descriptors)) != NULL;) {
        uint64_t fd;
        if (span_to_number(span_of(entry->d_name), &fd))
            ok = fcntl((int)fd, F_SETFD, FD_CLOEXEC) == 0;
    }
    return descriptors && closedir(descriptors) == 0 && ok;
}

/* The program cannot signal process 1, and cannot trace one that is not dumpable. */
_Noreturn void serve_in_sandbox(void) {
    bool is_ready = getpid() == 1 && close_all_on_exec() && prctl(PR_SET_DUMPABLE, 0) == 0;
    if (is_ready)
        serve(STDIN_FILENO, true, false);
    _exit(!is_ready);
}
