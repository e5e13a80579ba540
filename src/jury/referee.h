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

/* One program's output, being read. Whatever is wrong with its text is a wrong answer. */
struct contestant {
    struct referee referee;
    struct answer_reader answers;
    struct error trouble;
};

/* The cases of a test. If `reader` is set, they are read from it, and `solved` gets their count. */
struct test_cases {
    struct case_reader *reader;
    struct solved_cases solved;
};

static inline struct contestant contestant_over(struct referee referee, struct reader *output,
                                                const struct test_cases *cases) {
    bool is_table = cases->reader && cases->reader->is_table;
    return (struct contestant){referee, answer_reader_over(output, is_table), {0}};
}

/* Judges each contestant's whole output. False for a faulty input. */
bool judge_contestants(struct test_cases *cases, struct contestant *contestants, size_t count,
                       struct error *error);

#endif
