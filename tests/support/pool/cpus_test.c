#include "support/pool/pool.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "harness/test.h"
#include "support/base/span.h"

TEST(cpus, heeds_the_tightest_quota_of_either_version) {
    static const char *const tree[][2] = {
        {"a", NULL},
        {"a/cpu.max", "250000 100000\n"},
        {"a/b", NULL},
        {"a/b/cpu.max", "max 100000\n"},
        {"cpu", NULL},
        {"cpu/cpu.cfs_quota_us", "-1\n"},
        {"cpu/c", NULL},
        {"cpu/c/cpu.cfs_quota_us", "50000\n"},
        {"cpu/c/cpu.cfs_period_us", "100000\n"},
    };
    char root[] = "/tmp/dokubatch-test-XXXXXX";
    char paths[COUNT_OF(tree)][100];
    EXPECT(mkdtemp(root) != NULL);
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/%s", root, tree[i][0]);
        FILE *file = tree[i][1] ? fopen(paths[i], "we") : NULL;
        EXPECT(file ? fputs(tree[i][1], file) >= 0 && fclose(file) == 0
                    : mkdir(paths[i], 0700) == 0);
    }
    EXPECT_EQUAL(cgroup_cpus(root, "0::/a/b\n"), 3);
    EXPECT_EQUAL(cgroup_cpus(root, "0::/\n"), UINT_MAX);
    EXPECT_EQUAL(cgroup_cpus(root, "3:cpuset:/c\n2:cpuacct,cpu:/\n"), UINT_MAX);
    EXPECT_EQUAL(cgroup_cpus(root, "2:cpuacct,cpu:/c\n0::/a\n"), 1);
    for (size_t left = COUNT_OF(tree); left > 0; left--)
        EXPECT_EQUAL(remove(paths[left - 1]), 0);
    EXPECT_EQUAL(remove(root), 0);
}
