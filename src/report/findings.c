#include "report/findings.h"

#include "support/text/csv_reader.h"
#include "support/text/escape.h"

enum { KIND, SOLUTION, FILE_NAME, MESSAGE, CELLS };

static void add_row(struct buffer *out, const char *kind, struct span solution, struct span file,
                    struct span message) {
    buffer_printf(out, "%s,", kind);
    add_name_cell(out, solution);
    buffer_putc(out, ',');
    add_name_cell(out, file);
    buffer_putc(out, ',');
    add_text_cell(out, message);
    buffer_putc(out, '\n');
}

void add_findings_start(struct buffer *out, const char *command, const char *working_folder) {
    buffer_puts(out, FINDINGS_HEADER);
    add_row(out, "command", span_of(""), span_of(working_folder), span_of(command));
}

/* A finding with no text at all is about every row of a report without solutions. One that names
 * both a solution and a file, or neither, is about no row, and no row's name has a NUL. */
static struct span key_of_finding(struct finding finding) {
    if (finding.solution.size > 0)
        return finding.file.size == 0 ? finding.solution : finding.text;
    return finding.file.size > 0 || finding.message.size == 0 ? finding.file : finding.text;
}

void add_finding_key(struct buffer *out, struct span file, struct span key) {
    add_row(out, "key", key, file, span_of(""));
}

void add_finding(struct buffer *out, struct finding finding) {
    add_row(out, "finding", finding.solution, finding.file, finding.message);
    if (finding.key.size > 0 && !span_equals(finding.key, key_of_finding(finding)))
        add_finding_key(out, finding.file, finding.key);
}

void add_unpromised(struct buffer *out, struct span solution) {
    add_row(out, "unpromised", solution, span_of(""), span_of(""));
}

static void take_finding(struct finding_list *list, const struct span *cells) {
    struct buffer text = {0};
    for (size_t cell = SOLUTION; cell < CELLS; cell++) {
        buffer_add(&text, cells[cell]);
        buffer_putc(&text, '\0');
    }
    struct finding finding = {.text = arena_take(&list->memory, &text)};
    struct span rest = finding.text;
    finding.solution = span_cut(&rest, '\0');
    finding.file = span_cut(&rest, '\0');
    finding.message = span_cut(&rest, '\0');
    finding.key = key_of_finding(finding);
    if (names_add(&list->texts, finding.text) == finding_count(list))
        buffer_append(&list->items, &finding, sizeof finding);
}

bool findings_parse(struct finding_list *list, struct span text, struct error *error) {
    struct reader reader;
    reader_open_span(&reader, text);
    AUTO_FREE(csv_reader) csv = csv_reader_over(&reader, ',');
    for (;;) {
        struct row row;
        enum row_status status = csv_reader_next(&csv, &row, error);
        if (status != ROW_READ)
            return status == ROW_END;
        if (row.count != CELLS)
            return FAULT_AT(error, ((struct place){row.line, 1}),
                            "found a row of %zu cell%s, expected %d", row.count, plural(row.count),
                            CELLS);
        if (span_equals(row.cells[KIND], span_of("command"))) {
            list->command = arena_copy(&list->memory, row.cells[MESSAGE]).data;
            list->working_folder = arena_copy(&list->memory, row.cells[FILE_NAME]).data;
        } else if (span_equals(row.cells[KIND], span_of("finding"))) {
            take_finding(list, row.cells);
        } else if (span_equals(row.cells[KIND], span_of("key")) && finding_count(list) > 0) {
            struct finding *last = finding_at(list, finding_count(list) - 1);
            if (span_equals(last->file, row.cells[FILE_NAME]))
                last->key = arena_copy(&list->memory, row.cells[SOLUTION]);
        } else if (span_equals(row.cells[KIND], span_of("unpromised"))) {
            names_add(&list->unpromised, row.cells[SOLUTION]);
        }
    }
}

void findings_free(struct finding_list *list) {
    buffer_free(&list->items);
    names_free(&list->texts);
    names_free(&list->unpromised);
    arena_free(&list->memory);
}
