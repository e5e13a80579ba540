/* Judges given answers against solved cases. */
#ifndef BULK_CASES_ANSWERS_H
#define BULK_CASES_ANSWERS_H

#include "bulk/cases/answer_reader.h"
#include "bulk/cases/case_file.h"
#include "files/outcome.h"

/* Where verdicts go. */
struct verdict_log {
    struct outcome *outcome;
    struct buffer *scratch;
    /* Unless `rows` is NULL, it gets a row for each failure. */
    struct buffer *rows;
    struct span file;
    const char *row_end;
};

/* For answers that are already cut to fit the cases. */
void judge_answers(const struct verdict_log *log, struct solved_cases cases, struct found found);

/* Records a failure that is not one wrong answer. `message` may lie in the scratch buffer. */
void log_failure(const struct verdict_log *log, enum verdict verdict, const struct problem *problem,
                 uint64_t case_number, struct span message);

/* The same for a fault, in the input or, if `label` names them, in the answers. */
void log_fault(const struct verdict_log *log, enum verdict verdict, const struct problem *problem,
               uint64_t case_number, const char *label, const struct error *fault);

/* What one program printed, being read. Whatever is wrong with its text is a wrong answer. */
struct printed {
    struct verdict_log log;
    struct answer_reader answers;
    struct error fault;
};

static inline struct printed printed_over(struct verdict_log log, struct reader *output,
                                          bool is_by_lines) {
    return (struct printed){.log = log, .answers = answer_reader_over(output, is_by_lines)};
}

/* Judges all that each output has for the cases of a file. False for a fault in that file. */
bool judge_printed_for_file(struct case_file *file, struct printed *outputs, size_t count,
                            struct error *error);

#endif
