/* CSV and JSON, from detection to cases. */
#include "fuzz/compare.h"
#include "support/text/csv_reader.h"

/* Every cell of every row, also of those that no table would use. */
static struct buffer cells_of(struct span bytes, size_t step) {
    struct reader reader;
    struct row row;
    struct error error;
    struct buffer out = {0};
    reader_open(&reader, trickle_open(bytes, step), false);
    struct csv_reader csv = csv_reader_over(&reader, ',');
    for (enum row_status status; (status = csv_reader_next(&csv, &row, &error)) <= ROW_BAD;) {
        buffer_printf(&out, "%d %d %zu:", status, (int)row.line, row.text.size);
        for (size_t i = 0; i < row.count; i++) {
            buffer_add(&out, row.cells[i]);
            buffer_putc(&out, '\n');
        }
    }
    csv_reader_free(&csv);
    reader_close(&reader);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span bytes = {(const char *)data, size};
    if (span_starts_with(bytes, "\x1F\x8B"))
        return 0;
    require_same_reading(bytes, (struct reading){.shows_cells = true});
    require_same(cells_of(bytes, 1), cells_of(bytes, WHOLE));
    return 0;
}
