#include "support/base/clock.h"

/* The CPU clock takes a system call, and a tiny file would need ten. The wall clock takes none,
 * and stands in for this long. A report shows whole milliseconds. */
enum { ESTIMATE_NS = NS_PER_MS / 10 };

uint64_t thread_cpu_ns(void) {
    static _Thread_local uint64_t wall_at_reading, reading, latest;
    uint64_t now = wall_ns();
    if (now - wall_at_reading >= ESTIMATE_NS) {
        wall_at_reading = now;
        reading = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    }
    uint64_t estimate = reading + (now - wall_at_reading);
    latest = estimate > latest ? estimate : latest;
    return latest;
}
