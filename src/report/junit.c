#include "report/junit.h"

#include <inttypes.h>

#include "support/base/clock.h"
#include "support/text/escape.h"

bool junit_add(struct junit *junit, struct span name, const char *failure, struct span message,
               uint64_t ns, struct error *error) {
    struct buffer *text = &junit->text;
    text->size = 0;
    buffer_printf(text, "    <testcase classname=\"dokubatch.%s\" name=\"", junit->command);
    add_escaped(text, name, ESCAPE_MARKUP);
    buffer_printf(text, "\" time=\"%.3f\"", seconds_of(ns));
    if (!failure) {
        buffer_puts(text, "/>\n");
    } else if (strcmp(failure, JUNIT_SKIPPED) == 0) {
        buffer_puts(text, ">\n      <skipped message=\"");
        add_escaped(text, message, ESCAPE_MARKUP);
        buffer_puts(text, "\"/>\n    </testcase>\n");
        junit->skipped++;
    } else {
        buffer_printf(text, ">\n      <failure type=\"%s\" message=\"", failure);
        add_escaped(text, message, ESCAPE_MARKUP);
        buffer_printf(text, "\">%s: ", failure); /* GitLab shows the text, Jenkins the message */
        add_escaped(text, message, ESCAPE_MARKUP);
        buffer_puts(text, "</failure>\n    </testcase>\n");
        junit->failures++;
    }
    junit->tests++;
    junit->ns += ns;
    return spool_append(&junit->cases, buffer_span(text), error);
}

bool junit_write(struct junit *junit, struct output *output, struct error *error) {
    static const char *const openings[] = {"<testsuites", "  <testsuite"};
    /* Jenkins fails a build on a report with no test case. */
    if (junit->tests == 0 && !junit_add(junit, span_of("empty shard"), JUNIT_SKIPPED,
                                        span_of("nothing falls into this shard"), 0, error))
        return false;
    buffer_puts(&output->pending, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        buffer_printf(&output->pending,
                      "%s name=\"dokubatch %s\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
                      "\" errors=\"0\"",
                      openings[i], junit->command, junit->tests, junit->failures);
        if (junit->skipped > 0)
            buffer_printf(&output->pending, " skipped=\"%" PRIu64 "\"", junit->skipped);
        buffer_printf(&output->pending, " time=\"%.3f\">\n", seconds_of(junit->ns));
    }
    return spool_pour(&junit->cases, spool_whole(&junit->cases), output_write, output, error) &&
           output_write(output, span_of("  </testsuite>\n</testsuites>\n"), error);
}

void junit_free(struct junit *junit) {
    spool_free(&junit->cases);
    buffer_free(&junit->text);
}
