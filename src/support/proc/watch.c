#include "support/proc/serve.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/io/cleanup.h"
#include "support/io/descriptor.h"

enum {
    SAMPLE_MS = 10,       /* the unit in which /proc counts CPU time */
    COPY_SIZE = 32 << 10, /* half of what a pipe holds, so that the program need not wait */
    TRICKLE_SIZE = 1 << 10,
    TRICKLE_PAUSE_MS = 1,
};

/* What is polled. The indexes of the two pipes are their descriptors in the program. */
enum { OUR_PARENT, ITS_OUTPUT = STDOUT_FILENO, ITS_ERRORS = STDERR_FILENO, CHILD_SIGNALS, POLLED };

struct watcher {
    const struct watch *watch;
    struct usage *usage;
    struct family family;
    struct pollfd polled[POLLED];
    uint64_t sampled_ns;    /* when the last sample was taken */
    uint64_t asleep_ns;     /* the time in which no thread wanted a CPU */
    uint64_t excused_ns;    /* in a conversation, the time for which the other program was awake */
    uint64_t reading_at_ns; /* when the last sample began, if that found it only reading; or 0 */
    uint64_t seen_ns;       /* the family's CPU time then */
    bool has_flooded;
    bool is_trickling;       /* the last read has found only a few bytes */
    unsigned silent_samples; /* at which it was asleep, and had no standard output */
    int code;                /* the errno that ended the watch, or 0 */
};

static void note_excess(struct usage *usage, bool is_over, enum excess excess) {
    if (is_over && usage->excess == WITHIN_LIMITS)
        usage->excess = excess;
}

/* Copies one read's worth. False when there is no more for now. */
static bool copy_output(struct watcher *self, int stream) {
    struct usage *usage = self->usage;
    char bytes[COPY_SIZE];
    int *fd = &self->polled[stream].fd;
    ssize_t got = *fd >= 0 ? read(*fd, bytes, sizeof bytes) : 0;
    if (got < 0 && errno != EAGAIN && errno != EINTR)
        self->code = errno;
    if (got == 0)
        *fd = -1;
    if (got <= 0)
        return false;
    self->is_trickling = got < TRICKLE_SIZE;
    const struct limits *limits = self->watch->limits;
    uint64_t room = limits->output_size -
                    (limits->spares_errors ? usage->sizes[stream]
                                           : usage->sizes[ITS_OUTPUT] + usage->sizes[ITS_ERRORS]);
    struct span kept = {bytes, smaller((size_t)got, room)};
    usage->sizes[stream] += kept.size;
    if (!write_all(self->watch->copies[stream], kept))
        self->code = errno;
    self->has_flooded |=
        kept.size < (size_t)got && (stream == ITS_OUTPUT || !limits->spares_errors);
    note_excess(usage, self->has_flooded && !limits->tolerates_flood, OVER_OUTPUT);
    return kept.size == (size_t)got && self->code == 0;
}

static void copy_rest(struct watcher *self, int stream) {
    while (copy_output(self, stream))
        continue;
}

/* Only a regular file counts: a link could lead to the answers, and a pipe would never end. The
 * program may have made the file or its folder unreadable, so both get their modes back. */
static void copy_output_file(struct watcher *self) {
    const char *path = self->watch->output_file;
    struct stat status;
    self->usage->sizes[ITS_OUTPUT] = 0;
    self->usage->lacks_output_file = chmod(self->watch->folder, S_IRWXU) != 0 ||
                                     lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
                                     chmod(path, S_IRUSR) != 0;
    if (self->usage->lacks_output_file)
        return;
    int fd = self->polled[ITS_OUTPUT].fd = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 || !empty_file(self->watch->copies[ITS_OUTPUT]))
        self->code = errno;
    else
        copy_rest(self, ITS_OUTPUT);
    discard_descriptor(&fd);
}

/* A thread that waits for a CPU is runnable, so that wait is neither CPU time nor time asleep. */
static void check_limits(struct watcher *self) {
    const struct limits *limits = self->watch->limits;
    struct usage *usage = self->usage;
    usage->own_wall_ns = smaller(usage->wall_ns, usage->cpu_ns + self->asleep_ns -
                                                     smaller(self->asleep_ns, self->excused_ns));
    note_excess(usage, limits->tasks > 0 && self->family.tasks > limits->tasks, OVER_TASKS);
    note_excess(usage, usage->memory_kib > limits->memory_kib + limits->runtime_kib, OVER_MEMORY);
    check_time_limits(limits, usage);
}

/* Tells the state of our program, and learns how long the other was awake. */
static void exchange_states(struct watcher *self, const struct wiring *wiring) {
    /* Threads are not all seen at one instant, and one may have just woken another. So several must
     * be found reading twice, with no CPU time used in between. */
    const struct family *family = &self->family;
    uint64_t earlier_ns = family->seen_ns == self->seen_ns ? self->reading_at_ns : 0;
    bool is_reading = family->is_reading && !family->is_runnable && !family->is_pausing;
    self->reading_at_ns = is_reading ? self->watch->start_ns + self->sampled_ns : 0;
    self->seen_ns = family->seen_ns;
    uint64_t waiting_at_ns = is_reading && family->tasks > 1 ? earlier_ns : self->reading_at_ns;

    struct program_state state = {.awake_ns = self->sampled_ns - self->asleep_ns,
                                  .asleep_ns = self->asleep_ns,
                                  .cpu_ns = self->usage->cpu_ns,
                                  .waiting_at_ns = waiting_at_ns,
                                  .has_closed_output = wiring->output < 0};
    struct program_state other = {0};
    uint64_t other_offset = (1 - wiring->side) * sizeof other;
    if (pwrite(wiring->states, &state, sizeof state, (off_t)(wiring->side * sizeof state)) < 0 ||
        read_at(wiring->states, (char *)&other, sizeof other, other_offset) < 0)
        self->code = errno;
    self->excused_ns = other.awake_ns;
}

/* We hold the output of a program in a conversation, so that the other sees its end only after we
 * have. But one that closes it, and then waits, means the other to see that now. */
static void pass_on_closed_output(struct watcher *self, struct wiring *wiring) {
    enum { ENOUGH_SAMPLES = 5 };
    char path[48];
    struct stat status;
    (void)snprintf(path, sizeof path, "/proc/%d/fd/1", (int)self->watch->pid);
    if (!self->family.is_runnable && lstat(path, &status) != 0 && errno == ENOENT &&
        ++self->silent_samples >= ENOUGH_SAMPLES)
        discard_descriptor(&wiring->output);
}

static void sample(struct watcher *self) {
    const struct watch *watch = self->watch;
    struct usage *usage = self->usage;
    struct stat status;
    family_sample(&self->family, watch->limits, usage);
    if (!self->family.is_runnable)
        self->asleep_ns += usage->wall_ns - self->sampled_ns;
    self->sampled_ns = usage->wall_ns;
    if (watch->wiring) {
        pass_on_closed_output(self, watch->wiring);
        exchange_states(self, watch->wiring);
    }
    if (watch->output_file && lstat(watch->output_file, &status) == 0)
        note_excess(usage, (uint64_t)status.st_size > watch->limits->output_size, OVER_OUTPUT);
}

/* Waits for the next event or sample. False once the program has ended, or is to be killed. */
static bool watch_awhile(struct watcher *self) {
    struct signalfd_siginfo signal;
    /* A program that flushes each line would wake us for each, at its cost and ours. */
    if (self->is_trickling)
        (void)poll(&self->polled[CHILD_SIGNALS], 1, TRICKLE_PAUSE_MS);
    self->is_trickling = false;
    if (poll(self->polled, POLLED, SAMPLE_MS) < 0 && errno != EINTR)
        self->code = errno;
    self->usage->wall_ns = wall_ns() - self->watch->start_ns;
    if (self->polled[OUR_PARENT].revents)
        return false;
    for (int stream = ITS_OUTPUT; stream <= ITS_ERRORS; stream++)
        if (self->polled[stream].revents)
            copy_output(self, stream);
    if (self->polled[CHILD_SIGNALS].revents &&
        read(self->watch->child_signals, &signal, sizeof signal) < 0 && errno != EAGAIN)
        self->code = errno;
    bool is_due = self->usage->wall_ns - self->sampled_ns >= (uint64_t)SAMPLE_MS * NS_PER_MS;
    if ((is_due || self->polled[CHILD_SIGNALS].revents) &&
        family_has_ended(&self->family, self->usage))
        return false;
    if (is_due)
        sample(self);
    return true;
}

static void end_family(void *context) {
    struct watcher *self = context;
    family_end(&self->family, self->usage);
}

int watch_to_end(const struct watch *watch, struct usage *usage) {
    struct watcher self = {.watch = watch,
                           .usage = usage,
                           .family.leader = watch->pid,
                           .polled = {{watch->parent, POLLIN, 0},
                                      {watch->pipes[ITS_OUTPUT], POLLIN, 0},
                                      {watch->pipes[ITS_ERRORS], POLLIN, 0},
                                      {watch->child_signals, POLLIN, 0}}};
    struct cleanup cleanup;
    cleanup_add(&cleanup, end_family, &self);
    struct stat input;
    if (watch->wiring && fstat(watch->wiring->input, &input) == 0)
        self.family.input = input.st_ino;
    while (usage->excess == WITHIN_LIMITS && self.code == 0 && watch_awhile(&self))
        check_limits(&self);
    cleanup_run(&cleanup);
    copy_rest(&self, ITS_OUTPUT);
    copy_rest(&self, ITS_ERRORS);
    if (watch->output_file)
        copy_output_file(&self);
    check_limits(&self);
    note_excess(usage, self.has_flooded && usage->wait_status == 0, OVER_OUTPUT);
    return self.code;
}
