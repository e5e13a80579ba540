#include "support/io/cleanup.h"

#include <sys/wait.h>
#include <unistd.h>

#include "harness/test.h"

static int digits;

static void add_digit(void *digit) {
    digits = 10 * digits + *(int *)digit;
}

TEST(cleanup, runs_each_once_and_the_newest_first) {
    struct cleanup cleanups[4] = {0};
    int numbers[] = {1, 2, 3};
    for (int i = 0; i < 3; i++)
        cleanup_add(&cleanups[i], add_digit, &numbers[i]);
    digits = 0;
    cleanup_run(&cleanups[1]);
    cleanup_run(&cleanups[1]);
    cleanup_run(&cleanups[3]);
    cleanup_lock(); /* as when memory runs out while a draft is being made */
    cleanup_run_all();
    cleanup_unlock();
    cleanup_unlock();
    EXPECT_EQUAL(digits, 231);
}

TEST(cleanup, leaves_what_belongs_to_the_parent) {
    struct cleanup parents;
    struct cleanup childs;
    digits = 0;
    cleanup_add(&parents, add_digit, &(int){1});
    pid_t child = fork();
    if (child == 0) {
        cleanup_add(&childs, add_digit, &(int){2});
        cleanup_run_all();
        _exit(digits);
    }
    int status = 0;
    EXPECT(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 2);
    cleanup_run(&parents);
}
