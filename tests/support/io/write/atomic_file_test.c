#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/test.h"
#include "support/io/write/atomic_file.h"

/* A second pipe shows how large the system lets one be. */
TEST(atomic_file, enlarges_a_pipe) {
    int ours[2] = {-1, -1};
    int other[2] = {-1, -1};
    EXPECT(pipe2(ours, O_CLOEXEC) == 0 && pipe2(other, O_CLOEXEC) == 0);
    (void)fcntl(other[1], F_SETPIPE_SZ, 1 << 20);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ours[1]);
    struct atomic_file file;
    struct error error;
    EXPECT(atomic_file_open(&file, path, &error));
    EXPECT_EQUAL(fcntl(ours[0], F_GETPIPE_SZ), fcntl(other[0], F_GETPIPE_SZ));
    atomic_file_close(&file);
    for (size_t i = 0; i < 2; i++)
        EXPECT(close(ours[i]) == 0 && close(other[i]) == 0);
}
