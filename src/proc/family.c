#include "proc/family.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/descriptor.h"

enum { DEEPEST = 64, LIST_SIZE = 4096 };

typedef void visitor(pid_t pid, struct usage *sum);

/* False if the kernel does not list children. */
static bool visit_descendants(pid_t parent, int depth, visitor *visit, struct usage *sum) {
    char path[64 + sizeof((struct dirent *)0)->d_name];
    (void)snprintf(path, sizeof path, "/proc/%d/task", (int)parent);
    DIR *threads = depth < DEEPEST ? opendir(path) : NULL;
    bool has_any = false;
    for (const struct dirent *thread; threads && (thread = readdir(threads)) != NULL;) {
        char list[LIST_SIZE];
        (void)snprintf(path, sizeof path, "/proc/%d/task/%s/children", (int)parent, thread->d_name);
        struct span rest = read_kernel_file(path, list, sizeof list);
        /* Each number ends in a space: one without it was cut short, and names somebody else. */
        for (uint64_t pid;
             memchr(rest.data, ' ', rest.size) && span_to_number(span_cut(&rest, ' '), &pid);) {
            visit((pid_t)pid, sum);
            visit_descendants((pid_t)pid, depth + 1, visit, sum);
            has_any = true;
        }
    }
    if (threads)
        (void)closedir(threads);
    return has_any;
}

/* The fields are numbered as in proc(5). The times include those of reaped children. */
static void add_usage(pid_t pid, struct usage *sum) {
    enum { AFTER_NAME = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
    char path[32];
    char text[1024];
    (void)snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    const char *name_end = strrchr(read_kernel_file(path, text, sizeof text).data, ')');
    struct span rest = span_trim(span_of(name_end ? name_end + 1 : ""));
    for (int field = AFTER_NAME; field <= RESIDENT_PAGES; field++) {
        uint64_t value;
        if (!span_to_number(span_cut(&rest, ' '), &value))
            continue;
        if (field >= FIRST_TIME && field <= LAST_TIME)
            sum->cpu_ns += value * (NS_PER_SECOND / (uint64_t)sysconf(_SC_CLK_TCK));
        if (field == RESIDENT_PAGES)
            sum->memory_kib += value * ((uint64_t)sysconf(_SC_PAGESIZE) >> 10);
    }
}

static void raise_to(struct usage *usage, const struct usage *seen) {
    usage->cpu_ns = larger(usage->cpu_ns, seen->cpu_ns);
    usage->memory_kib = larger(usage->memory_kib, seen->memory_kib);
}

void family_sample(pid_t eldest, struct usage *usage) {
    struct usage sum = {0};
    if (!visit_descendants(getpid(), 0, add_usage, &sum))
        add_usage(eldest, &sum);
    raise_to(usage, &sum);
}

static void kill_one(pid_t pid, struct usage *unused) {
    (void)unused;
    (void)kill(pid, SIGKILL);
}

static uint64_t ns_of(struct timeval time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_usec * 1000;
}

void family_end(pid_t eldest, struct usage *usage) {
    /* Before it is reaped, the number of its group cannot have passed to another. */
    (void)kill(-eldest, SIGKILL);
    (void)kill(eldest, SIGKILL);
    struct usage sum = {0};
    for (int flags = 0, next = eldest;; next = -1) {
        struct rusage account;
        int status;
        pid_t pid = wait4(next, &status, flags, &account);
        if (pid < 0 && errno != EINTR)
            break;
        if (pid == 0 && !visit_descendants(getpid(), 0, kill_one, NULL))
            break; /* it left the group, and the kernel does not say who it is */
        flags = pid == 0 ? 0 : WNOHANG;
        if (pid <= 0)
            continue;
        usage->wait_status = pid == eldest ? status : usage->wait_status;
        sum.cpu_ns += ns_of(account.ru_utime) + ns_of(account.ru_stime);
        raise_to(&sum, &(struct usage){.memory_kib = (uint64_t)account.ru_maxrss});
    }
    raise_to(usage, &sum);
}
