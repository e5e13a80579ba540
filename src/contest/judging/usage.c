#include "contest/judging/runner.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/base/clock.h"

void file_usage_add(struct file_usage *file, const struct usage *usage) {
    file->has_started = true;
    if (usage->excess == OVER_CPU || usage->excess == OVER_WALL)
        file->largest.excess = usage->excess;
    file->largest.has_made_files |= usage->has_made_files;
    file->largest.cpu_ns = larger(file->largest.cpu_ns, usage->cpu_ns);
    file->largest.wall_ns = larger(file->largest.wall_ns, usage->wall_ns);
    file->largest.own_wall_ns = larger(file->largest.own_wall_ns, usage->own_wall_ns);
    file->largest.memory_kib = larger(file->largest.memory_kib, usage->memory_kib);
}

struct usage_cells usage_cells(const struct file_usage *usage, const char *end) {
    const struct usage *most = &usage->largest;
    struct usage_cells cells;
    if (usage->has_started)
        (void)snprintf(cells.text, sizeof cells.text, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "%s",
                       whole_ms(most->cpu_ns), whole_ms(most->wall_ns), most->memory_kib, end);
    else
        (void)snprintf(cells.text, sizeof cells.text, ",,,%s", end);
    return cells;
}
