#include <inttypes.h>

#include "bulk/cases/case_file.h"
#include "harness/expect_reading.h"

/* Each part as "first case+count", and then the line of the fault, if there is one. */
static struct buffer parts_of(const char *text, bool passes_bad_rows) {
    struct buffer out = {0};
    struct spool bytes = {0};
    struct format_choice format = {0};
    struct case_file file = {0};
    struct error error;
    EXPECT(spool_append(&bytes, span_of(text), &error));
    EXPECT(case_file_open_bytes(&file, content_of(&bytes), &format, false, &error));
    file.passes_bad_rows = passes_bad_rows;
    while (case_file_next(&file, 2)) {
        buffer_printf(&out, "%" PRIu64 "+%zu:", file.part.first_case, file.part.count);
        add_answers(&out, file.part.problem, file.part.items, file.part.count);
    }
    if (!case_file_check(&file, &error))
        buffer_printf(&out, "fault in line %" PRIu64, error.place.line);
    case_file_close(&file);
    spool_free(&bytes);
    return out;
}

TEST(case_file, gives_solved_parts_up_to_a_bad_row_or_past_it) {
    const char *table = "puzzle\n" P "\n" Q "\n" P "\nbad\nbad\n" Q "\n";
    struct buffer stopped = parts_of(table, false);
    struct buffer passed = parts_of(table, true);
    EXPECT_TEXT(buffer_text(&stopped), "1+2:24\n1\n3+1:24\nfault in line 5");
    EXPECT_TEXT(buffer_text(&passed), "1+2:24\n1\n3+1:24\n6+1:1\n");
    buffer_free(&stopped);
    buffer_free(&passed);
}
