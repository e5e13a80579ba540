/* The verdict on a file, or on a part of one. A zeroed outcome is "ok". */
#ifndef FILES_OUTCOME_H
#define FILES_OUTCOME_H

#include "support/base/buffer.h"

/* The first verdict stands. Only one from VERDICT_NO_INPUT on replaces one that is listed above. */
enum verdict {
    VERDICT_OK,
    VERDICT_WRONG_ANSWER,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_RUNTIME_ERROR,
    VERDICT_COMPILE_ERROR,
    VERDICT_NO_INPUT,
    VERDICT_NO_ANSWER,
    VERDICT_BAD_INPUT,
    VERDICT_JURY_ERROR,
    VERDICT_NOT_JUDGED,
    VERDICT_COUNT,
};

/* A set of verdicts has this bit for each. */
#define VERDICT_BIT(verdict) (1U << (verdict))

/* The verdicts that count against a solution. The others are about a test or its jury. */
#define SOLUTION_FAILURES (VERDICT_BIT(VERDICT_NO_INPUT) - 1 - VERDICT_BIT(VERDICT_OK))

struct outcome {
    enum verdict verdict;
    bool is_malformed;  /* the first wrong answer is not even of the right form */
    bool lacks_tool;    /* it is not-judged for a missing tool, or failed under its stand-in */
    size_t wrong_token; /* of that answer: see struct mistake */
    uint64_t right;
    uint64_t counts; /* right answers to a table that were counts, where a grid would do too */
    uint64_t failed;
    uint64_t first_case; /* 0 if no one case is to blame */
    char message[400];
};

const char *verdict_name(enum verdict verdict);

/* Whether outcome_note() with this verdict would be the one that stands. */
bool outcome_is_open_to(const struct outcome *outcome, enum verdict verdict);

void outcome_note(struct outcome *outcome, enum verdict verdict, uint64_t case_number,
                  struct span message);

/* The message is cut to fit. */
void outcome_set_message(struct outcome *outcome, struct span message);

/* Like outcome_note(), where no one case is to blame. */
PRINTF_LIKE(3)
void outcome_printf(struct outcome *outcome, enum verdict verdict, const char *format, ...);
void outcome_note_fault(struct outcome *outcome, enum verdict verdict, const struct error *fault);

void outcome_merge(struct outcome *outcome, const struct outcome *later);

/* Appends "line 4, column 3: found ...", as a report holds a fault. */
void add_fault_text(struct buffer *out, const struct error *fault);

#endif
