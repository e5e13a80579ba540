#include "bulk/pipeline/stats.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "support/base/clock.h"
#include "support/io/descriptor.h"
#include "support/text/document.h"

void stats_time_file(struct stats *stats, struct span name, uint64_t cases, uint64_t ns) {
    buffer_append(&stats->file_ns, &ns, sizeof ns);
    size_t rank = SLOWEST_KEPT - 1;
    struct file_time file = {stats->slowest[rank].name, cases, ns};
    if (ns >= stats->slowest[rank].ns) {
        file.name.size = 0;
        buffer_add(&file.name, name);
        for (; rank > 0 && ns >= stats->slowest[rank - 1].ns; rank--)
            stats->slowest[rank] = stats->slowest[rank - 1];
        stats->slowest[rank] = file;
    }
}

/* Linux starts the peak of getrusage() at the size of our parent, so /proc comes first. */
static uint64_t peak_rss_kib(void) {
    char status[4096];
    const char *line =
        strstr(read_kernel_file("/proc/self/status", status, sizeof status).data, "VmHWM:");
    if (line)
        return strtoull(line + strlen("VmHWM:"), NULL, 10);
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss;
}

void stats_add_verdict(struct stats *stats, const struct outcome *outcome) {
    stats->cases_right += outcome->right;
    stats->files_failing += outcome->verdict != VERDICT_OK;
}

static int compare_times(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void write_file_times(struct stats *stats, struct document *json) {
    static const struct {
        const char *name;
        size_t percent;
    } ranks[] = {{"min", 0}, {"median", 50}, {"p99", 99}, {"max", 100}};
    uint64_t *times = BUFFER_ITEMS(&stats->file_ns, uint64_t);
    size_t count = BUFFER_COUNT(&stats->file_ns, uint64_t);
    if (count > 0)
        qsort(times, count, sizeof *times, compare_times);
    document_open_object(json, "file_seconds");
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        size_t nearest = (count * ranks[i].percent + 99) / 100;
        document_real(json, ranks[i].name, count ? seconds_of(times[nearest - (nearest > 0)]) : 0);
    }
    document_close(json);

    document_open_array(json, "slowest");
    for (size_t i = 0; i < smaller(count, SLOWEST_KEPT); i++) {
        document_open_object(json, NULL);
        document_text(json, "file", buffer_text(&stats->slowest[i].name));
        document_count(json, "cases", stats->slowest[i].cases);
        document_real(json, "seconds", seconds_of(stats->slowest[i].ns));
        document_close(json);
    }
    document_close(json);
}

void stats_write_json(struct stats *stats, const struct circumstances *circumstances,
                      struct buffer *out) {
    static const char *const stage_names[STAGE_COUNT] = {"read", "parse", "solve", "write"};
    static const char *const purposes[PURPOSES] = {"solutions", "builds", "validators", "checkers",
                                                   "generators"};
    double wall_seconds = seconds_of(circumstances->wall_ns + 1);
    struct document json = {0};
    document_count(&json, "files", stats->files);
    document_count(&json, "cases", stats->cases);
    document_count(&json, "errors", stats->faults);
    document_count(&json, "skipped", stats->skipped);
    document_count(&json, "cases_right", stats->cases_right);
    document_count(&json, "files_failing", stats->files_failing);
    document_count(&json, "bytes_read", circumstances->bytes_read);
    document_count(&json, "bytes_inflated", stats->bytes_inflated);
    document_real(&json, "wall_seconds", wall_seconds);
    document_real(&json, "cpu_seconds", seconds_of(clock_ns(CLOCK_PROCESS_CPUTIME_ID)));
    document_real(&json, "program_cpu_seconds", seconds_of(stats->program_cpu_ns));
    document_count(&json, "cases_per_second", (uint64_t)((double)stats->cases / wall_seconds));
    document_count(&json, "peak_rss_kib", peak_rss_kib());
    document_count(&json, "threads", circumstances->threads);
    document_text(&json, "kernel", circumstances->kernel);
    document_text(&json, "inflate", circumstances->inflater);
    document_open_object(&json, "stage_seconds");
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        document_real(&json, stage_names[stage], seconds_of(stats->stage_ns[stage]));
    document_close(&json);
    document_open_object(&json, "program_seconds");
    for (enum purpose purpose = 0; purpose < PURPOSES; purpose++)
        document_real(&json, purposes[purpose], seconds_of(stats->purpose_ns[purpose]));
    document_close(&json);
    document_count(&json, "starts_reused", stats->starts_reused);
    write_file_times(stats, &json);
    document_finish(&json, out);
}

void stats_free(struct stats *stats) {
    buffer_free(&stats->file_ns);
    for (size_t i = 0; i < SLOWEST_KEPT; i++)
        buffer_free(&stats->slowest[i].name);
    names_free(&stats->columns);
}
