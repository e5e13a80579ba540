/* Judges given answers against solved cases. */
#ifndef JURY_REFEREE_H
#define JURY_REFEREE_H

#include "cases/answer_reader.h"
#include "cases/case_file.h"
#include "cases/outcome.h"

struct referee {
    struct outcome *outcome;
    struct buffer *scratch;
    /* Unless `rows` is NULL, it gets a row for each failure. */
    struct buffer *rows;
    struct span file;
    const char *row_end;
};

/* For answers that are already cut to fit the cases. */
void referee_judge(const struct referee *referee, struct solved_cases cases, struct found found);

/* Records a failure that is not one wrong answer. `message` may lie in the scratch buffer. */
void referee_object(const struct referee *referee, enum verdict verdict,
                    const struct problem *problem, uint64_t case_number, struct span message);

/* The same for a fault, in the input or, if `label` names them, in the answers. */
void referee_object_to(const struct referee *referee, enum verdict verdict,
                       const struct problem *problem, uint64_t case_number, const char *label,
                       const struct error *fault);

/* What one program printed, being read. Whatever is wrong with its text is a wrong answer. */
struct printed {
    struct referee referee;
    struct answer_reader answers;
    struct error fault;
};

static inline struct printed printed_over(struct referee referee, struct reader *output,
                                          bool is_by_lines) {
    return (struct printed){.referee = referee, .answers = answer_reader_over(output, is_by_lines)};
}

/* Judges all that was printed for these cases. */
bool referee_judge_printed(struct printed *printed, struct solved_cases cases, struct error *error);

/* The same for several outputs and the cases of a file. False for a fault in that file. */
bool referee_judge_file(struct case_file *file, struct printed *outputs, size_t count,
                        struct error *error);

#endif
