#include "engine/stored_report.h"

#include <sys/stat.h>

#include "base/path.h"
#include "io/file_source.h"
#include "text/escape.h"

static struct source *open_source(struct stored_report *report, struct error *error) {
    struct stat status;
    if (strcmp(report->path, "-") != 0 && stat(report->path, &status) == 0 &&
        S_ISREG(status.st_mode))
        return file_source_open(report->path, true, report->io, error);
    if (!report->is_copied &&
        !spool_append_source(&report->copy,
                             file_source_open(report->path, false, report->io, error), error))
        return NULL;
    report->is_copied = true;
    return spool_source_open(&report->copy, spool_whole(&report->copy), error);
}

static bool read_row(struct stored_report *report, struct row *row, struct error *error) {
    enum row_status status = csv_reader_next(&report->csv, row, error);
    if (status == ROW_END)
        row->count = 0;
    else if (status == ROW_READ && !row->has_line_ending)
        return FAULT_AT(error, ((struct place){row->line, row->text.size + 1}),
                        "found the report cut short inside a row, expected a line ending");
    return status == ROW_READ || status == ROW_END;
}

static bool is_header(const struct row *row) {
    static const char *const starts[][4] = {{"file", "case", "problem", "k"},
                                            {"file", "problem", "cases", "digest"},
                                            {"file", "problem", "cases", "verdict"}};
    for (size_t i = 0; row->count > 4 && row->count <= MOST_COLUMNS && i < COUNT_OF(starts); i++) {
        size_t same = 0;
        while (same < 4 && span_equals(row->cells[same], span_of(starts[i][same])))
            same++;
        if (same == 4)
            return true;
    }
    return false;
}

static bool learn_columns(struct stored_report *report, const struct row *header,
                          struct error *error) {
    static const char *const measured[] = {"cpu_ms", "wall_ms", "memory_kib"};
    if (!is_header(header))
        return FAULT(error,
                     "found %s, expected the header of a report by solve, check, validate or run",
                     header->count > 0 ? quote(header->text).text : "an empty file");
    for (size_t i = 0; i < header->count; i++)
        if (names_add(&report->columns, header->cells[i], error) == NOT_FOUND)
            return false;
    for (size_t i = 0; i < COUNT_OF(measured); i++) {
        size_t column = names_find(&report->columns, span_of(measured[i]));
        report->measured |= column != NOT_FOUND ? 1U << column : 0;
    }
    report->has_cases = span_equals(header->cells[1], span_of("case"));
    report->cpu_column = names_find(&report->columns, span_of(measured[0]));
    return true;
}

bool stored_report_rewind(struct stored_report *report, struct pool *pool, struct error *error) {
    struct row header;
    if (!stream_start_text(&report->stream, open_source(report, error), 0,
                           &(struct opener){report->io, pool}, error))
        return false;
    report->csv.lines = lines_over(stream_reader(&report->stream));
    report->csv.delimiter = ',';
    return read_row(report, &header, error) && learn_columns(report, &header, error);
}

static bool has_our_columns(const struct stored_report *report, const struct row *header) {
    bool is_same = header->count == names_count(&report->columns);
    for (size_t i = 0; is_same && i < header->count; i++)
        is_same = span_equals(header->cells[i], names_at(&report->columns, i));
    return is_same;
}

static struct span stripped(struct span name, size_t parts) {
    while (parts > 0 && path_folder(name).size > 0)
        parts -= span_cut(&name, '/').size > 0;
    return name;
}

bool stored_report_next(struct stored_report *report, struct stored_row *stored,
                        struct error *error) {
    struct row *row = &stored->row;
    do { /* joined shards bring their headers along */
        if (!read_row(report, row, error))
            return false;
    } while (row->count > 0 && has_our_columns(report, row));
    if (row->count == 0)
        return true;

    struct place place = {row->line, 1};
    if (is_header(row))
        return FAULT_AT(error, place, "found the header of another kind of report, expected a row");
    if (row->count != names_count(&report->columns))
        return FAULT_AT(error, place, "found a row of %zu cell%s, expected %zu", row->count,
                        plural(row->count), names_count(&report->columns));
    stored->file = stripped(row->cells[0], report->strip);
    stored->case_number = 0;
    return !report->has_cases || span_to_number(row->cells[1], &stored->case_number) ||
           FAULT_AT(error, csv_reader_place(&report->csv, row, 1),
                    "found %s, expected a case number", quote(row->cells[1]).text);
}

void stored_report_pause(struct stored_report *report) {
    stream_close(&report->stream);
}

void stored_report_close(struct stored_report *report) {
    names_free(&report->columns);
    spool_free(&report->copy);
    csv_reader_free(&report->csv);
}
