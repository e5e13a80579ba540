#include "pipeline/digest.h"

/* Reads the cases as solve does: it goes on after a bad row, and stops at any other fault. */
static bool digest_bytes(struct format_choice format, struct piece *piece, struct error *error) {
    enum { CASES_AT_ONCE = 1024 }; /* few enough to stay in the processor's cache */
    struct stream text = {0};
    struct case_reader reader = {0};
    struct buffer cases = {0};
    bool is_open = stream_open_spool(&text, &piece->test->bytes, error) &&
                   case_reader_open(&reader, stream_reader(&text), &format, false, error);
    enum row_status status = is_open ? ROW_READ : ROW_BROKEN;
    for (uint64_t next_case = 1; status == ROW_READ || status == ROW_BAD;) {
        const struct problem *problem = reader.problem;
        size_t count;
        cases.size = 0;
        status = case_reader_read(&reader, &cases, CASES_AT_ONCE, &count, NULL, error);
        problem->solve(cases.data, count, fastest_kernel());
        piece->digest += problem->digest(cases.data, count, next_case);
        next_case += count + (status == ROW_BAD);
    }
    buffer_free(&cases);
    case_reader_close(&reader);
    stream_close(&text);
    return status == ROW_END || error->kind == ERROR_FAULT;
}

bool set_digest(const struct job *job, const struct batch *batch, struct piece *piece,
                struct error *error) {
    if (piece->test->kind != INPUT_TEST)
        return true;
    if (!gives_cases(job->feeding.reading))
        return digest_bytes(format_of(&job->selection, piece->test), piece, error);
    if (piece->count > 0)
        piece->digest =
            piece->problem->digest(cases_of(batch, piece), piece->count, piece->first_case);
    return true;
}
