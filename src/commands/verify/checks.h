/*
 * The checks of `verify`. They run once the programs are built and the solutions judged.
 *
 * A check has any number of items in a package, such as its inputs. Items are checked in parallel,
 * and each gives its rows. A file that cannot be checked because of a `failed` row gets none.
 */
#ifndef COMMANDS_VERIFY_CHECKS_H
#define COMMANDS_VERIFY_CHECKS_H

#include "report/verify_rows.h"

/* One item of one check. */
struct item {
    const struct judged_problem *problem;
    const struct package *package;
    const struct jury *jury;
    const struct toolchain *toolchain;
    struct launcher *launcher;
    size_t index;
    bool wants_digest;

    uint64_t cpu_ns; /* of its slowest start so far */
    uint64_t digest; /* for its rows; 0 if they have none */
    struct buffer rows;
    struct arena texts;
};

typedef size_t item_counter(const struct judged_problem *problem);
typedef bool item_checker(struct item *item, struct error *error);

#define INSTALL_ADVICE "Install the tool, or go on without it by --skip-missing."
#define RESTORE_ADVICE "Restore the file, or generate it again."

/* --- item.c --- */

/* `subject` is named from the package's root. `advice` is a constant sentence, or is empty. */
PRINTF_LIKE(5)
void add_row(struct item *item, enum grade grade, const char *subject, const char *advice,
             const char *format, ...);

void add_ok_row(struct item *item, const char *subject);

/* Says that the last row is about a part that was not checked. */
void mark_unchecked(struct item *item);

/* An ok row, unless the file of a test is no text as the ICPC formats want it. */
bool add_text_row(struct item *item, const struct stored_file *file, const char *subject,
                  struct error *error);

/* For an outcome that lacks a tool, and for a program that ran under another tool than its own. */
void add_skipped_row(struct item *item, const char *subject, const struct outcome *outcome);
void add_stand_in_row(struct item *item, const struct program *program);

/* Whether all these programs were built. If a tool is missing, it adds a `skipped` row. A program
 * that does not build has its row from the check `package`. */
bool are_built_else_skip(struct item *item, const struct jury_programs *programs,
                         const char *subject);

enum { REFUSED = VERDICT_BIT(VERDICT_BAD_INPUT) }; /* by a validator */

/* Calls `question`, one of the jury's methods. A file that cannot be read gives a bad-input. Only
 * the verdicts in the set `expected` are kept. */
bool ask_jury(struct item *item, jury_question *question, unsigned expected,
              const struct jury_test *test, struct content output, struct outcome *outcome,
              struct error *error);

/* For a file of a test that cannot be read, or could not be made. */
void add_fault_row(struct item *item, const struct stored_file *file, bool is_made,
                   const char *subject);

/* A name as the report shows it, without the package's prefix. */
const char *name_in(const struct package *package, const char *name);

/* --- digests.c: each sets the item's digest, if that is wanted and its files can be read --- */
bool digest_test(struct item *item, const struct package_test *test, struct error *error);
bool digest_sources(struct item *item, const struct sources *sources, struct error *error);
bool digest_descriptors(struct item *item, struct error *error);

/* --- package.c --- */
item_checker check_package;

/* --- on_disk.c --- */
item_checker check_on_disk;

/* --- inputs.c --- */
item_counter count_input_items;
item_checker check_input;

/* --- outputs.c --- */
item_counter count_answer_items, count_checker_items;
item_checker check_answer, check_checker;

/* --- junk.c --- */
item_counter count_validator_items;
item_checker check_validators, check_on_junk;

/* --- solutions.c --- */
item_counter count_strength_items;
item_checker check_solution, check_time_limit, check_strength;

/* --- scores.c --- */
item_counter count_score_items;
item_checker check_score;

/* --- readiness.c --- */

/* Decides which rows are findings, and so which packages are ready, once all rows are there. */
void decide_readiness(struct verification *verification);

#endif
