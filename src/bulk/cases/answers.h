/* Judges given answers against solved cases. */
#ifndef BULK_CASES_ANSWERS_H
#define BULK_CASES_ANSWERS_H

#include "bulk/cases/case_file.h"
#include "bulk/cases/table.h"
#include "bulk/problems/problem.h"
#include "files/outcome.h"

/* --- answer_reader.c --- */

/* Reads the answers that somebody gave, for a few cases at a time: see struct found. */

struct answer_reader {
    bool is_by_lines; /* one line or one cell a case, as for a table, rather than tokens */
    struct scanner scanner;
    struct answer_table *table; /* if the answers have a header */
    struct phrase first_words;  /* the first line, if it may be a header that we do not know */
    const char *puzzle_column;  /* the user's name for it, or NULL; set it before the search */
    bool is_out_of_order; /* a row has another puzzle than its case, so no later row is read */
};

static inline struct answer_reader answer_reader_over(struct reader *reader, bool is_by_lines) {
    return (struct answer_reader){is_by_lines, .scanner = scanner_over(reader)};
}

/* Looks whether the answers are a table with the column `name`, or with a usual one if that is
 * NULL. If so, they are read from that column, and answer_reader_close() is due. */
bool answer_reader_find_column(struct answer_reader *answers, const char *name,
                               struct error *error);

/* Says that another column may be the one to grade; or it is empty. */
struct span answer_reader_warning(const struct answer_reader *answers);

void answer_reader_close(struct answer_reader *answers);

/* Appends what was given for these cases, which is less if the answers run out. With NULL for
 * `cases`, it takes the lines that belong to bad rows. */
bool answer_reader_take(struct answer_reader *answers, const struct problem *problem,
                        const void *cases, size_t count, struct buffer *found, struct error *error);

/* Faults if anything is left. */
bool answer_reader_end(struct answer_reader *answers, struct error *error);

/* --- answers.c --- */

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

/* --- own_checker.c --- */

/* The built-in jury as a contest system's checker: three files, and one verdict. */

struct checked_files {
    const char *input;
    const char *answer;
    const char *output;
};

/* False if there is no verdict, as when the input or the answer is wrong. `problem` is NULL to
 * detect it. */
bool check_files(const struct checked_files *files, const struct problem *problem, struct io *io,
                 struct outcome *outcome, struct error *error);

#endif
