#include "bulk/cases/case_file.h"
#include "bulk/pipeline/job.h"

/* The digest goes on past a bad row, as solve does. The count ends at the first fault. */
static bool read_through(const struct job *job, struct piece *piece, size_t *count,
                         struct error *fault, struct error *error) {
    enum { CASES_AT_ONCE = 1024 }; /* few enough to stay in the processor's cache */
    struct format_choice format = format_of(job, piece->test);
    AUTO_CLOSE(case_file) file;
    *count = 0;
    bool is_open =
        case_file_open_bytes(&file, content_of(&piece->test->bytes), &format, false, fault);
    *error = *fault;
    for (bool is_first = true; is_open; is_first = false, file.passes_bad_rows = true) {
        for (; case_file_next(&file, CASES_AT_ONCE); *count += is_first ? file.part.count : 0)
            piece->digest +=
                file.part.problem->digest(file.part.items, file.part.count, file.part.first_case);
        is_open = !case_file_check(&file, error) && file.status == ROW_BAD;
        if (is_first && case_file_check(&file, fault))
            fault->kind = error->kind = ERROR_NONE;
    }
    return error->kind != ERROR_FATAL;
}

bool count_cases(const struct job *job, struct piece *piece, struct error *error) {
    return read_through(job, piece, &piece->count, &piece->fault, error);
}

bool set_digest(const struct job *job, const struct batch *batch, struct piece *piece,
                struct error *error) {
    if (piece->test->kind != INPUT_TEST)
        return true;
    if (!gives_cases(job->feeding.reading))
        return read_through(job, piece, &(size_t){0}, &(struct error){0}, error);
    if (piece->count > 0)
        piece->digest =
            piece->problem->digest(cases_of(batch, piece), piece->count, piece->first_case);
    return true;
}
