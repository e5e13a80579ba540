#include "proc/family.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/kcmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/descriptor.h"

enum {
    PATH_SIZE = 64, /* holds /proc/PID/task/TID/smaps_rollup */
    /* Finding out which pages are shared takes milliseconds. Below the memory limit it is done
     * only if the peak could rise by more than a shell or a compiler's driver takes. */
    PEAK_TOLERANCE_KIB = 8 << 10,
};

struct family_member {
    pid_t pid;
    pid_t parent;
    /* One that has memory, or 0. A main thread that has left has none, while the others run on. */
    pid_t thread;
    uint64_t memory_kib;
};

/* What is remembered of a process from one sample to the next. */
struct record {
    uint64_t sample;
    uint64_t cpu_ns;
};

struct status {
    bool is_runnable;
    uint64_t cpu_ns; /* with that of the children that it has reaped */
    uint64_t memory_kib;
};

static size_t member_count(const struct family *family) {
    return BUFFER_COUNT(&family->members, struct family_member);
}

static struct family_member *member_at(const struct family *family, size_t index) {
    return &BUFFER_ITEMS(&family->members, struct family_member)[index];
}

/* Of a thread, or with `thread` 0 of the whole process. Fields are numbered as in proc(5). */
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

/* Adds a process to this sample, unless it changed parents just now and is in it already. */
static void add_member(struct family *family, pid_t pid, pid_t parent) {
    struct error error;
    size_t number = names_add(&family->pids, (struct span){(const char *)&pid, sizeof pid}, &error);
    if (number == BUFFER_COUNT(&family->records, struct record))
        buffer_push(&family->records, sizeof(struct record));
    if (number == NOT_FOUND || family->records.failed) {
        family->members.failed = true;
        return;
    }
    struct record *record = &BUFFER_ITEMS(&family->records, struct record)[number];
    if (record->sample == family->samples)
        return;
    record->sample = family->samples;
    buffer_append(&family->members, &(struct family_member){.pid = pid, .parent = parent},
                  sizeof(struct family_member));

    clockid_t clock;
    uint64_t cpu_ns = clock_getcpuclockid(pid, &clock) == 0 ? clock_ns(clock) : 0;
    family->seen_ns += larger(cpu_ns, record->cpu_ns) - record->cpu_ns;
    record->cpu_ns = larger(cpu_ns, record->cpu_ns);
}

typedef void child_visitor(struct family *family, pid_t child, pid_t parent);

/* The list can be of any length. It needs no memory, so that a family can always be killed. */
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

static void visit_threads(struct family *family, size_t index) {
    pid_t pid = member_at(family, index)->pid;
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
    DIR *threads = opendir(path);
    for (const struct dirent *entry; threads && (entry = readdir(threads)) != NULL;) {
        uint64_t thread;
        if (!span_to_number(span_of(entry->d_name), &thread))
            continue;
        family->tasks++;
        struct family_member *member = member_at(family, index);
        if (!family->is_runnable || !member->thread) {
            struct status status = read_status(pid, (pid_t)thread);
            family->is_runnable |= status.is_runnable;
            if (status.memory_kib > 0)
                *member =
                    (struct family_member){pid, member->parent, (pid_t)thread, status.memory_kib};
        }
        visit_children(family, pid, (pid_t)thread, add_member);
    }
    if (threads)
        (void)closedir(threads);
}

/* Its resident memory, with each shared page divided among those who share it. */
static uint64_t proportional_kib(const struct family_member *member) {
    char path[PATH_SIZE];
    char text[2048];
    /* Between vfork() and exec(), a child has no memory but its parent's. */
    if (!member->thread || syscall(SYS_kcmp, member->pid, member->parent, KCMP_VM, 0, 0) == 0)
        return 0;
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/smaps_rollup", (int)member->pid,
                   (int)member->thread);
    const char *line = strstr(read_kernel_file(path, text, sizeof text).data, "\nPss:");
    if (!line) /* it has ended, or does not let us look */
        return read_status(member->pid, member->thread).memory_kib;
    struct span rest = span_trim(span_of(line + strlen("\nPss:")));
    uint64_t kib;
    return span_to_number(span_cut(&rest, ' '), &kib) ? kib : 0;
}

/* A process that ends just after it was read leaves its share to those that are read next. Reading
 * each twice, and taking the less, keeps that share from counting twice. */
static uint64_t unshared_kib(const struct family *family) {
    uint64_t sum = 0;
    for (int pass = 0; pass < 2; pass++) {
        sum = 0;
        for (size_t i = 0; i < member_count(family); i++) {
            struct family_member *member = member_at(family, i);
            member->memory_kib = smaller(member->memory_kib, proportional_kib(member));
            sum += member->memory_kib;
        }
    }
    return sum;
}

bool family_sample(struct family *family, const struct limits *limits, struct usage *usage) {
    family->samples++;
    family->members.size = family->tasks = 0;
    family->is_runnable = false;
    add_member(family, family->leader, getpid());
    visit_children(family, getpid(), getpid(), add_member);

    uint64_t cpu_ns = family->reaped_ns;
    uint64_t resident_kib = 0;
    for (size_t i = 0; i < member_count(family); i++) {
        if (limits->tasks > 0 && family->tasks > limits->tasks)
            return true; /* they may multiply faster than we can count them */
        cpu_ns += read_status(member_at(family, i)->pid, 0).cpu_ns;
        visit_threads(family, i);
        resident_kib += member_at(family, i)->memory_kib;
        usage->memory_kib = larger(usage->memory_kib, member_at(family, i)->memory_kib);
    }
    /* The kernel's account lacks the children of a process that ignores SIGCHLD. */
    usage->cpu_ns = larger(usage->cpu_ns, larger(cpu_ns, family->seen_ns));
    if (member_count(family) > 1 &&
        resident_kib > smaller(usage->memory_kib + PEAK_TOLERANCE_KIB,
                               limits->memory_kib + limits->runtime_kib))
        usage->memory_kib = larger(usage->memory_kib, unshared_kib(family));
    errno = ENOMEM;
    return !family->members.failed;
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
    /* Before it is reaped, the number of its group cannot have passed to another. */
    (void)kill(-family->leader, SIGKILL);
    (void)kill(family->leader, SIGKILL);
    if (getpid() == 1) /* in a sandbox, where this ends them all before any can fork again */
        (void)kill(-1, SIGKILL);
    /* Those that left the group become our children as their parents die. */
    for (pid_t pid = reap(family, family->leader, 0, usage); pid > 0;) {
        pid = reap(family, -1, WNOHANG, usage);
        if (pid == 0 && visit_children(family, getpid(), getpid(), kill_child))
            pid = reap(family, -1, 0, usage);
    }
    buffer_free(&family->members);
    buffer_free(&family->records);
    names_free(&family->pids);
}
