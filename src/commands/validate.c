#include "commands/batch.h"

#include "bulk/cases/case_file.h"

/* With --digest, even an illegal file needs its cases read. So its bytes are kept, and read once
 * here and once for the digest. If a fault cut them short, it stays the cause. */
static bool validate_bytes(const struct report *report, struct piece *piece, struct error *error) {
    struct format_choice format = format_of(report->job, piece->test);
    struct error read_fault = piece->fault;
    AUTO_CLOSE(case_file) file;
    bool ok = case_file_open_bytes(&file, content_of(&piece->test->bytes), &format, false, error) ||
              error->kind == ERROR_FAULT;
    piece->fault = (struct error){0};
    if (ok)
        read_exactly(&file.text, file.reader.is_table, piece);
    if (piece->fault.kind == ERROR_FATAL) {
        *error = piece->fault;
        ok = false;
    } else if (read_fault.kind != ERROR_NONE) {
        read_fault.place = piece->fault.place;
        piece->fault = read_fault;
    }
    return ok;
}

static bool report_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                         struct error *error) {
    (void)worker;
    const struct report *report = state;
    if (report->has_digests && piece->test->kind == INPUT_TEST &&
        !validate_bytes(report, piece, error))
        return false;
    struct verdict_log log = report_log(report, batch, piece);
    note_piece_fault(&log, piece);
    return report_digest(report, batch, piece, error);
}

bool validate_suite(struct report *report, struct error *error) {
    struct job_steps steps = {.feeding.reading = report->has_digests ? READ_BYTES : READ_EXACT,
                              .work = report_piece,
                              .emit = report_emit};
    report_start(report, "");
    return job_run(report->job, &steps, report, error);
}
