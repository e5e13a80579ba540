#include "cli/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/console.h"
#include "support/io/cleanup.h"

enum { GRACE_SECONDS = 2 }; /* ample for cleaning up, and short enough for a person to wait */

static atomic_bool is_cancelled;
static atomic_int caught;
static atomic_int last_resort_status;

static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    (void)sigaction(signal_number, &action, NULL);
}

void die_of(int signal_number) {
    handle(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

void die_if_signalled(void) {
    if (caught != 0)
        die_of(caught);
}

/* Ends a clean-up that takes too long, as when a thread is stuck in a write that nobody reads. */
static void give_up(int signal_number) {
    (void)signal_number;
    die_if_signalled();
}

static void cancel(int signal_number) {
    if (atomic_exchange(&caught, signal_number) == 0) {
        handle(SIGALRM, give_up);
        alarm(GRACE_SECONDS);
    }
    is_cancelled = true;
}

const atomic_bool *catch_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction inherited; /* Keep SIGHUP ignored under nohup. */
        if (sigaction(endings[i], NULL, &inherited) == 0 &&
            (inherited.sa_handler != SIG_IGN || endings[i] != SIGHUP))
            handle(endings[i], cancel);
    }
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    return &is_cancelled;
}

static void fail_for_memory(void) {
    if (last_resort_status == 0)
        return;
    cleanup_run_all();
    console_say_last("dokubatch: out of memory\n");
    _exit(last_resort_status);
}

/* Each thread that calls exit() uses up one handler, and one that found none would end the run. */
static void intercept_exit(void) {
    if (last_resort_status != 0)
        (void)atexit(intercept_exit);
    fail_for_memory();
}

static void diagnose_crash(int signal_number) {
    if (errno == ENOMEM)
        fail_for_memory();
    handle(signal_number, SIG_DFL); /* the instruction runs again on return, and now kills us */
}

void set_last_resort(int failure_status) {
    struct sigaction present; /* leave a sanitizer's handler in place: it says more */
    if (atomic_exchange(&last_resort_status, failure_status) != 0)
        return;
    on_out_of_memory(fail_for_memory);
    (void)atexit(intercept_exit);
    if (sigaction(SIGSEGV, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
        handle(SIGSEGV, diagnose_crash);
}
