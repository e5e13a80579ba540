#include "support/proc/serve.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/kcmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/io/descriptor.h"

enum {
    PATH_SIZE = 64, /* holds /proc/PID/task/TID/smaps_rollup */
    /* Finding out which pages are shared takes milliseconds. Below the memory limit we do so
     * only if the peak could rise by more than this, the size of a shell or a compiler's driver. */
    PEAK_TOLERANCE_KIB = 8 << 10,
};

struct process {
    pid_t pid;
    pid_t parent;
    /* A thread through which its memory can be read, or 0. That need not be the main thread, which
     * shows no memory once it has exited, although the others run on. */
    pid_t thread;
    uint64_t memory_kib;
};

/* What is remembered of a process from one sample to the next. */
struct record {
    uint64_t sample; /* the last one that had it */
    uint64_t cpu_ns;
};

struct status {
    bool is_runnable;
    uint64_t cpu_ns; /* with that of the children that it has reaped */
    uint64_t memory_kib;
};

DEFINE_LIST(process, family, processes, process)

/* Reads /proc for a thread, or for the whole process if `thread` is 0. The fields are numbered as
 * in proc(5). */
static struct status read_status(pid_t pid, pid_t thread) {
    enum { STATE = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
    char path[PATH_SIZE];
    char text[1024];
    if (thread)
        (void)snprintf(path, sizeof path, "/proc/%d/task/%d/stat", (int)pid, (int)thread);
    else
        (void)snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    const char *name_end = strrchr(read_kernel_file(path, text, sizeof text).data, ')');
    struct span rest = span_trim(span_of(name_end ? name_end + 1 : ""));
    struct status status = {.is_runnable = span_starts_with(rest, "R")};
    for (int field = STATE; field <= RESIDENT_PAGES; field++) {
        uint64_t value;
        if (!span_to_number(span_cut(&rest, ' '), &value))
            continue;
        if (field >= FIRST_TIME && field <= LAST_TIME)
            status.cpu_ns += value * (NS_PER_SECOND / (uint64_t)sysconf(_SC_CLK_TCK));
        if (field == RESIDENT_PAGES)
            status.memory_kib = value * ((uint64_t)sysconf(_SC_PAGESIZE) >> 10);
    }
    return status;
}

/* Adds a process to this sample, once: one that has just been orphaned is listed by two parents. */
static void add_process(struct family *family, pid_t pid, pid_t parent) {
    size_t number = names_add(&family->pids, (struct span){(const char *)&pid, sizeof pid});
    if (number == BUFFER_COUNT(&family->records, struct record))
        buffer_push(&family->records, sizeof(struct record));
    struct record *record = &BUFFER_ITEMS(&family->records, struct record)[number];
    if (record->sample == family->samples)
        return;
    record->sample = family->samples;
    buffer_append(&family->processes, &(struct process){.pid = pid, .parent = parent},
                  sizeof(struct process));

    clockid_t clock;
    uint64_t cpu_ns = clock_getcpuclockid(pid, &clock) == 0 ? clock_ns(clock) : 0;
    family->seen_ns += larger(cpu_ns, record->cpu_ns) - record->cpu_ns;
    record->cpu_ns = larger(cpu_ns, record->cpu_ns);
}

typedef void child_visitor(struct family *family, pid_t child, pid_t parent);

/* Returns whether there is any child. This allocates nothing, however many there are, so that a
 * family can always be killed. */
static bool visit_children(struct family *family, pid_t pid, pid_t thread, child_visitor *visit) {
    char path[PATH_SIZE];
    char text[4096];
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/children", (int)pid, (int)thread);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool has_any = false;
    pid_t child = 0;
    for (ssize_t got; fd >= 0 && (got = read(fd, text, sizeof text)) > 0;)
        for (ssize_t i = 0; i < got; i++) {
            if (is_digit(text[i])) {
                child = child * 10 + (text[i] - '0');
            } else if (child > 0) {
                visit(family, child, pid);
                child = 0;
                has_any = true;
            }
        }
    discard_descriptor(&fd);
    return has_any;
}

/* Notes whether the thread is asleep in a read of the input, or only for a set time. */
static void note_sleep(struct family *family, pid_t pid, pid_t thread) {
    char path[PATH_SIZE];
    char text[256];
    char *rest;
    struct stat status;
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/syscall", (int)pid, (int)thread);
    long call = strtol(read_kernel_file(path, text, sizeof text).data, &rest, 10);
    if (*rest != ' ')
        return;
    int argument = (int)strtol(rest, NULL, 16);
    family->is_pausing |= call == SYS_nanosleep || call == SYS_clock_nanosleep ||
                          (call == SYS_pselect6 && argument == 0);
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/fd/%d", (int)pid, (int)thread, argument);
    family->is_reading |= (call == SYS_read || call == SYS_readv) && stat(path, &status) == 0 &&
                          status.st_ino == family->input;
}

static void visit_threads(struct family *family, size_t index) {
    pid_t pid = process_at(family, index)->pid;
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
    DIR *threads = opendir(path);
    for (const struct dirent *entry; threads && (entry = readdir(threads)) != NULL;) {
        uint64_t thread;
        if (!span_to_number(span_of(entry->d_name), &thread))
            continue;
        family->tasks++;
        struct process *process = process_at(family, index);
        if (!family->is_runnable || !process->thread) {
            struct status status = read_status(pid, (pid_t)thread);
            family->is_runnable |= status.is_runnable;
            if (status.memory_kib > 0)
                *process = (struct process){pid, process->parent, (pid_t)thread, status.memory_kib};
        }
        if (family->input && !family->is_runnable)
            note_sleep(family, pid, (pid_t)thread);
        visit_children(family, pid, (pid_t)thread, add_process);
    }
    if (threads)
        (void)closedir(threads);
}

/* The resident memory of a process, with each shared page divided among those that share it. */
static uint64_t proportional_kib(const struct process *process) {
    char path[PATH_SIZE];
    char text[2048];
    /* Between vfork() and exec(), a child has no memory but its parent's. */
    if (!process->thread || syscall(SYS_kcmp, process->pid, process->parent, KCMP_VM, 0, 0) == 0)
        return 0;
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/smaps_rollup", (int)process->pid,
                   (int)process->thread);
    const char *line = strstr(read_kernel_file(path, text, sizeof text).data, "\nPss:");
    if (!line) /* it has ended, or does not let us look */
        return read_status(process->pid, process->thread).memory_kib;
    struct span rest = span_trim(span_of(line + strlen("\nPss:")));
    uint64_t kib;
    return span_to_number(span_cut(&rest, ' '), &kib) ? kib : 0;
}

/* If a process ends just after it was read, its share of a page passes to those that are read next,
 * and would count twice. So each process is read twice, and the smaller figure counts. */
static uint64_t family_kib(const struct family *family) {
    uint64_t sum = 0;
    for (int pass = 0; pass < 2; pass++) {
        sum = 0;
        for (size_t i = 0; i < process_count(family); i++) {
            struct process *process = process_at(family, i);
            process->memory_kib = smaller(process->memory_kib, proportional_kib(process));
            sum += process->memory_kib;
        }
    }
    return sum;
}

void family_sample(struct family *family, const struct limits *limits, struct usage *usage) {
    family->samples++;
    family->processes.size = family->tasks = 0;
    family->is_runnable = family->is_reading = family->is_pausing = false;
    add_process(family, family->leader, getpid());
    visit_children(family, getpid(), getpid(), add_process);

    uint64_t cpu_ns = family->reaped_ns;
    uint64_t resident_kib = 0;
    for (size_t i = 0; i < process_count(family); i++) {
        if (limits->tasks > 0 && family->tasks > limits->tasks)
            return; /* they may multiply faster than we can count them */
        cpu_ns += read_status(process_at(family, i)->pid, 0).cpu_ns;
        visit_threads(family, i);
        resident_kib += process_at(family, i)->memory_kib;
        usage->memory_kib = larger(usage->memory_kib, process_at(family, i)->memory_kib);
    }
    /* The kernel's account lacks the children of a process that ignores SIGCHLD. */
    usage->cpu_ns = larger(usage->cpu_ns, larger(cpu_ns, family->seen_ns));
    if (process_count(family) > 1 &&
        resident_kib > smaller(usage->memory_kib + PEAK_TOLERANCE_KIB,
                               limits->memory_kib + limits->runtime_kib))
        usage->memory_kib = larger(usage->memory_kib, family_kib(family));
}

static uint64_t ns_of(struct timeval time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_usec * 1000;
}

/* As wait4(), and adds what the process has used to the account. */
static pid_t reap(struct family *family, pid_t which, int flags, struct usage *usage) {
    struct rusage account;
    int status;
    pid_t pid = wait4(which, &status, flags | __WALL, &account);
    if (pid <= 0)
        return pid;
    if (pid == family->leader) {
        usage->wait_status = status;
        family->leader = 0;
    }
    family->reaped_ns += ns_of(account.ru_utime) + ns_of(account.ru_stime);
    usage->cpu_ns = larger(usage->cpu_ns, family->reaped_ns);
    usage->memory_kib = larger(usage->memory_kib, (uint64_t)account.ru_maxrss);
    return pid;
}

bool family_has_ended(struct family *family, struct usage *usage) {
    for (;;) {
        siginfo_t child = {0};
        if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0 ||
            child.si_pid == family->leader)
            return true;
        if (child.si_pid == 0 || reap(family, child.si_pid, WNOHANG, usage) <= 0)
            return false;
    }
}

static void kill_child(struct family *family, pid_t child, pid_t parent) {
    (void)family;
    (void)parent;
    (void)kill(child, SIGKILL);
}

void family_end(struct family *family, struct usage *usage) {
    /* The group is killed first, since its number may be reused once its leader is reaped. */
    (void)kill(-family->leader, SIGKILL);
    (void)kill(family->leader, SIGKILL);
    if (getpid() == 1) /* in a sandbox, where this ends them all before any can fork again */
        (void)kill(-1, SIGKILL);
    /* Processes that left the group become our children as their parents die. */
    for (pid_t pid = reap(family, family->leader, 0, usage); pid > 0;) {
        pid = reap(family, -1, WNOHANG, usage);
        if (pid == 0 && visit_children(family, getpid(), getpid(), kill_child))
            pid = reap(family, -1, 0, usage);
    }
    buffer_free(&family->processes);
    buffer_free(&family->records);
    names_free(&family->pids);
}
