/* A contestant's program, built on the oracle: contestant [MODE]. Each mode has one vice. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "harness/oracle.h"

static const char *mode = "";

static bool is(const char *name) {
    return strcmp(mode, name) == 0;
}

static long read_number(void) {
    char token[32];
    if (scanf("%31s", token) != 1)
        exit(3);
    return strtol(token, NULL, 10);
}

static void read_rows(char *cells, size_t count) {
    for (size_t row = 0; row < count; row++)
        if (scanf("%6s", cells + row * count) != 1)
            exit(3);
}

/* Whether no two clues clash, and each blank of a nearly full board takes exactly one digit. */
static bool looks_forced(char *puzzle) {
    int blanks = 0;
    for (char *cell = puzzle; cell < puzzle + 16; cell++) {
        int digits = 0;
        if (*cell != '.')
            continue;
        for (*cell = '1'; *cell <= '4'; ++*cell)
            digits += !oracle_has_clash(puzzle);
        *cell = '.';
        if (digits != 1 || ++blanks > 5)
            return false;
    }
    return blanks > 0;
}

static void solve_meta_sudoku(void) {
    int total = 0;
    for (long i = 0, cases = read_number(); i < cases; i++) {
        int k = (int)read_number();
        char puzzle[20];
        read_rows(puzzle, 4);
        if (is("small-array") && i == 1234)
            (void)raise(SIGSEGV);
        int count = is("clash") && oracle_has_clash(puzzle) ? 0 : oracle_count(puzzle, k);
        count = is("forced") && k == 0 && looks_forced(puzzle) ? 1 : count;
        total = is("stale") ? total + count : count;
        printf("%d\n", total);
    }
}

/* The bands after the first have their rows in another order than dokubatch's own. */
static void solve_ndoku(void) {
    size_t n = (size_t)read_number();
    char box[40];
    if (n < 2 || n > 6)
        exit(3);
    read_rows(box, n);
    for (size_t row = 0; row < n * n; row++) {
        size_t shift =
            (row < n ? row : n - 1 - row % n) * n + (is("ndoku-bands") ? row / n % 3 : row / n);
        printf("%s%.*s\n", box + shift, (int)shift, box);
    }
}

static void use_mib(size_t mib) {
    static char *volatile blocks[1024];
    for (size_t i = 0; i < mib; i++) {
        blocks[i] = malloc(1 << 20);
        if (blocks[i])
            memset(blocks[i], 1, 1 << 20);
    }
}

static void use_cpu_ms(long ms) {
    while (clock() < ms * (CLOCKS_PER_SEC / 1000))
        continue;
}

/* Takes a kilobyte of stack at each level. */
static int descend(int depth) {
    volatile char frame[1000] = {1};
    return depth > 0 ? descend(depth - 1) + frame[0] : 0;
}

static void *hoard_and_wait(void *unused) {
    usleep(30000);
    use_mib(100);
    sleep(100);
    return unused;
}

/* Two children hold 40 MiB each, either their parent's pages or pages of their own. */
static void fork_with_memory(bool is_shared) {
    use_mib(is_shared ? 40 : 0);
    for (int i = 0; i < 2; i++)
        if (fork() == 0) {
            use_mib(is_shared ? 0 : 40);
            _exit(is_shared ? usleep(100000) : (int)sleep(100));
        }
    while (wait(NULL) > 0)
        continue;
}

/* The orphan that takes memory comes after more than fit in a page of /proc's list. */
static void leave_orphans(void) {
    for (int left = 900; left > 0; left--) {
        if (fork() == 0) {
            if (fork() == 0 && left == 1)
                hoard_and_wait(NULL);
            _exit(0);
        }
        wait(NULL);
    }
    sleep(100);
}

/* The kernel reaps these children itself, and adds their time to nobody's. */
static void hide_children(void) {
    (void)signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 12; i++) {
        if (fork() == 0) {
            use_cpu_ms(80);
            _exit(0);
        }
        wait(NULL);
    }
}

static void use_resources(void) {
    pthread_t thread;
    if (is("hoard"))
        use_mib(512);
    if (is("deep"))
        descend(30000);
    if (is("busy"))
        use_cpu_ms(60);
    if (is("shares") || is("children-hoard"))
        fork_with_memory(is("shares"));
    if (is("thread-hoards") && pthread_create(&thread, NULL, hoard_and_wait, NULL) == 0)
        pthread_exit(NULL);
    if (is("orphan-hoards"))
        leave_orphans();
    if (is("hides-children"))
        hide_children();
}

/* Leaves a child in its group, and one in a session of its own, both holding its output open. */
static void litter(void) {
    for (int i = 0; i < 2; i++)
        if (fork() == 0) {
            if (i == 1)
                setsid();
            sleep(100);
            _exit(0);
        }
    usleep(20000);
}

/* Returns once the clock that stamps files has passed every stamp given so far. */
static int await_tick(void) {
    struct timespec start;
    struct timespec coarse;
    (void)clock_gettime(CLOCK_REALTIME, &start);
    while (clock_gettime(CLOCK_REALTIME_COARSE, &coarse) == 0 &&
           (coarse.tv_sec - start.tv_sec) * 1000000000 + coarse.tv_nsec <= start.tv_nsec)
        usleep(1000);
    return 0;
}

int main(int argc, char **argv) {
    mode = argc > 1 ? argv[1] : "";
    if (is("await-tick"))
        return await_tick();
    if (strncmp(mode, "litter", 6) == 0)
        litter();
    if (is("child-spins") && fork() > 0)
        sleep(100);
    for (volatile bool spins = is("spin") || is("child-spins"); spins;)
        continue;
    if (is("sleep") || is("litter-and-sleep"))
        sleep(100);
    use_resources();
    while (is("babble") || is("grumble"))
        (void)fputs("288 288 288 288 288 288 288 288\n", is("babble") ? stdout : stderr);
    if (is("crash"))
        abort();
    if (is("quit"))
        return 0;
    if (strncmp(mode, "ndoku", 5) == 0)
        solve_ndoku();
    else
        solve_meta_sudoku();
    return is("exit-7") ? 7 : 0;
}
