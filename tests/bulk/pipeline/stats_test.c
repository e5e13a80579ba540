#include "bulk/pipeline/stats.h"

#include "harness/test.h"
#include "support/base/clock.h"

TEST(stats, ranks_the_files_by_time) {
    struct stats stats = {0};
    struct buffer name = {0};
    struct buffer json = {0};
    for (uint64_t i = 0; i < 200; i++) {
        uint64_t seconds = i * 77 % 200 + 1;
        name.size = 0;
        buffer_printf(&name, "f%d", (int)seconds);
        stats_time_file(&stats, buffer_span(&name), 1, seconds * NS_PER_SECOND);
    }
    stats_write_json(&stats, &(struct circumstances){.kernel = "", .inflater = ""}, &json);
    EXPECT_PART(buffer_text(&json),
                "\"min\": 1.0,\n    \"median\": 100.0,\n    \"p99\": 198.0,\n    \"max\": 200.0");
    EXPECT_TEXT(buffer_text(&stats.slowest[0].name), "f200");
    EXPECT_TEXT(buffer_text(&stats.slowest[SLOWEST_KEPT - 1].name), "f191");
    stats_free(&stats);
    buffer_free(&name);
    buffer_free(&json);
}
