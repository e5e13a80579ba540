#include "support/io/spool.h"

#include "harness/test.h"
#include "support/base/random.h"

TEST(spool, gives_back_any_extent_across_its_file_and_its_memory) {
    struct random random = {1};
    struct spool spool = {0};
    struct buffer all = {0};
    struct error error;
    while (all.size < 3 << 20) {
        size_t start = all.size;
        for (size_t left = random_below(&random, 40000); left > 0; left--)
            buffer_putc(&all, (char)random_next(&random));
        EXPECT(spool_append(&spool, span_after(buffer_span(&all), start), &error));
    }
    EXPECT(spool.owns_file && spool.tail.size > 0);
    for (int round = 0; round < 200; round++) {
        static char out[100000];
        size_t size = random_below(&random, sizeof out);
        size_t offset = round % 2 ? random_below(&random, all.size - size)
                                  : smaller(spool.file_size - size / 2, all.size - size);
        EXPECT(spool_read(&spool, (struct extent){offset, size}, out, &error));
        EXPECT(memcmp(out, all.data + offset, size) == 0);
    }
    spool_free(&spool);
    buffer_free(&all);
}
