#ifndef SUPPORT_BASE_CLOCK_H
#define SUPPORT_BASE_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum { NS_PER_MS = 1000 * 1000, NS_PER_SECOND = 1000 * NS_PER_MS };

static inline uint64_t clock_ns(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now); /* fails only for an unknown clock */
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

static inline uint64_t wall_ns(void) {
    return clock_ns(CLOCK_MONOTONIC);
}

/* This thread's CPU time, to within a tenth of a millisecond. It never goes back. */
uint64_t thread_cpu_ns(void);

static inline uint64_t thread_ns(bool wanted) {
    return wanted ? thread_cpu_ns() : 0;
}

/* For pthread_cond_timedwait(). */
static inline struct timespec deadline_in_ms(uint64_t ms) {
    uint64_t ns = clock_ns(CLOCK_REALTIME) + ms * NS_PER_MS;
    return (struct timespec){(time_t)(ns / NS_PER_SECOND), (long)(ns % NS_PER_SECOND)};
}

static inline uint64_t whole_ms(uint64_t ns) {
    return (ns + NS_PER_MS / 2) / NS_PER_MS;
}

static inline double seconds_of(uint64_t ns) {
    return (double)ns / NS_PER_SECOND;
}

#endif
