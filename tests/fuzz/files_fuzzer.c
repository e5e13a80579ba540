/* Whole commands on one file: gzip, archives with their names and links, and reports for diff. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "commands/batch.h"
#include "commands/diff/diff.h"
#include "fuzz/compare.h"
#include "support/io/descriptor.h"

enum use { SOLVE_WITH_ZLIB, SOLVE_WITH_ISAL, CHECK, DIFF, TASKS };

static void ignore(enum notice notice, const char *name, struct place place, const char *text) {
    (void)notice;
    (void)name;
    (void)place;
    (void)text;
}

/* The number of cases if all went well, or -1. */
static int64_t carry_out(enum use task, const char *path) {
    static const atomic_bool never;
    struct output output;
    struct error error;
    struct guard guard = {0};
    struct job job = job_of(&output, &guard, ignore, &never);
    job.selection.paths = (struct words){&path, 1};
    job.io.use_isal &= task != SOLVE_WITH_ZLIB;
    job.threads = 1;
    struct diff diff = {0};
    require(output_open(&output, "/dev/null", DEFLATE_NONE, &error));
    bool ok;
    if (task == DIFF)
        ok = diff_open(&diff, &job, (struct diff_options){.paths = {path, path}}, &error) &&
             diff_write(&diff, &output, &error);
    else if (task == CHECK)
        ok = check_suite(&(struct report){.job = &job}, &error);
    else
        ok = solve_suite(&job, SOLVE_CSV, false, &error);
    for (enum change change = 0; change < CHANGE_KINDS; change++)
        require(diff.changes[change] == 0);
    int64_t cases = ok && job.stats.faults == 0 ? (int64_t)job.stats.cases : -1;
    if (task == DIFF)
        diff_close(&diff);
    job_close(&job);
    output_close(&output);
    return cases;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int fd = memfd_create("input", 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    require(write_all(fd, (struct span){(const char *)data, size}));
    int64_t cases[TASKS];
    for (enum use task = 0; task < TASKS; task++)
        cases[task] = carry_out(task, path);
    require(cases[SOLVE_WITH_ZLIB] == cases[SOLVE_WITH_ISAL]);
    discard_descriptor(&fd);
    return 0;
}
