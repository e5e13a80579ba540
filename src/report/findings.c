#include "report/findings.h"

#include "support/text/csv_reader.h"
#include "support/text/escape.h"

enum { KIND, SOLUTION, FILE_NAME, MESSAGE, CELLS };

static void add_row(struct buffer *out, const char *kind, struct finding finding) {
    buffer_printf(out, "%s,", kind);
    add_name_cell(out, finding.solution);
    buffer_putc(out, ',');
    add_name_cell(out, finding.file);
    buffer_putc(out, ',');
    add_text_cell(out, finding.message);
    buffer_putc(out, '\n');
}

void add_findings_start(struct buffer *out, const char *command, const char *working_folder) {
    buffer_puts(out, FINDINGS_HEADER);
    add_row(out, "command",
            (struct finding){span_of(""), span_of(working_folder), span_of(command)});
}

void add_finding(struct buffer *out, struct finding finding) {
    add_row(out, "finding", finding);
}

void add_unpromised(struct buffer *out, struct span solution) {
    add_row(out, "unpromised", (struct finding){solution, span_of(""), span_of("")});
}

static bool take_row(struct finding_list *findings, const struct row *row, struct error *error) {
    if (row->count != CELLS)
        return FAULT_AT(error, ((struct place){row->line, 1}),
                        "found a row of %zu cell%s, expected %d", row->count, plural(row->count),
                        CELLS);
    if (span_equals(row->cells[KIND], span_of("command"))) {
        buffer_add(&findings->command, row->cells[MESSAGE]);
        buffer_add(&findings->working_folder, row->cells[FILE_NAME]);
        return true;
    }
    if (span_equals(row->cells[KIND], span_of("unpromised")))
        return DONE_(names_add(&findings->unpromised, row->cells[SOLUTION]));
    if (!span_equals(row->cells[KIND], span_of("finding")))
        return true;
    struct buffer item = {0};
    for (size_t cell = SOLUTION; cell < CELLS; cell++) {
        buffer_add(&item, row->cells[cell]);
        buffer_putc(&item, '\0');
    }
    names_add(&findings->items, buffer_span(&item));
    buffer_free(&item);
    return true;
}

bool findings_parse(struct finding_list *findings, struct span text, struct error *error) {
    struct reader reader;
    reader_open_span(&reader, text);
    struct csv_reader csv = csv_reader_over(&reader, ',');
    struct row row;
    enum row_status status;
    do
        status = csv_reader_next(&csv, &row, error);
    while (status == ROW_READ && take_row(findings, &row, error));
    csv_reader_free(&csv);
    return status == ROW_END;
}

struct finding finding_at(const struct finding_list *findings, size_t number) {
    struct span rest = names_at(&findings->items, number);
    struct finding finding;
    finding.solution = span_cut(&rest, '\0');
    finding.file = span_cut(&rest, '\0');
    finding.message = span_cut(&rest, '\0');
    return finding;
}

void findings_free(struct finding_list *findings) {
    buffer_free(&findings->command);
    buffer_free(&findings->working_folder);
    names_free(&findings->items);
    names_free(&findings->unpromised);
}
