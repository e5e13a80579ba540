#include "support/pool/pool.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "support/base/path.h"
#include "support/io/descriptor.h"

/* Both versions of cgroups grant so many microseconds of CPU in each period. */
static const struct hierarchy {
    const char *controller;
    const char *mount;
    const char *quota_file;
    const char *period_file;
    int period_word;
} hierarchies[] = {
    {"", "", "cpu.max", "cpu.max", 1},
    {"cpu", "/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", 0},
};

/* 0 for a missing file and for "max" or "-1", which mean no limit. */
static uint64_t read_word(const char *folder, const char *file, int word) {
    char path[PATH_MAX + NAME_MAX];
    char text[64];
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    struct span rest = span_trim(read_kernel_file(path, text, sizeof text));
    for (int skipped = 0; skipped < word; skipped++)
        span_cut(&rest, ' ');
    uint64_t number;
    return span_to_number(span_cut(&rest, ' '), &number) ? number : 0;
}

static size_t tightest_quota(const char *root, const struct hierarchy *hierarchy,
                             struct span group) {
    size_t cpus = UINT_MAX;
    for (;; group.size = path_folder(group).size - 1) {
        char folder[PATH_MAX];
        (void)snprintf(folder, sizeof folder, "%s%s%.*s", root, hierarchy->mount, (int)group.size,
                       group.data);
        uint64_t quota = read_word(folder, hierarchy->quota_file, 0);
        uint64_t period =
            quota ? read_word(folder, hierarchy->period_file, hierarchy->period_word) : 0;
        if (period > 0)
            cpus = smaller(cpus, (quota + period - 1) / period);
        if (path_folder(group).size == 0)
            return cpus;
    }
}

static bool lists(struct span controllers, const char *wanted) {
    do
        if (span_equals(span_cut(&controllers, ','), span_of(wanted)))
            return true;
    while (controllers.size > 0);
    return false;
}

unsigned cgroup_cpus(const char *root, const char *membership) {
    size_t cpus = UINT_MAX;
    for (struct span rest = span_of(membership); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n'); /* ID:CONTROLLERS:GROUP */
        span_cut(&line, ':');
        struct span controllers = span_cut(&line, ':');
        for (size_t i = 0; i < COUNT_OF(hierarchies); i++)
            if (lists(controllers, hierarchies[i].controller))
                cpus = smaller(cpus, tightest_quota(root, &hierarchies[i], line));
    }
    return (unsigned)cpus;
}

unsigned usable_cpus(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    char membership[4096];
    read_kernel_file("/proc/self/cgroup", membership, sizeof membership);
    return (unsigned)smaller(cpus > 0 ? (size_t)cpus : 1,
                             cgroup_cpus("/sys/fs/cgroup", membership));
}
