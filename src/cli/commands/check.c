#include "cli/commands.h"
#include "commands/batch.h"

static bool run_check(struct session *session, struct error *error) {
    return session_start(session, NULL, error) && check_suite(&session->report, error) &&
           conclude_report(session, error);
}

const struct command check_command = {
    CHECK,
    "check",
    "PATH...",
    "Are the stored answers right?",
    "Finds each input's answers by the layouts of contest systems, or in a table's own column, "
    "and judges them. Every valid N-doku completion is accepted.",
    {{"check tests.zip", "an archive from any contest system"},
     {"check tests/ --answers outputs/ --failures", "each wrong answer of a solution"},
     {"check puzzles.csv --answer-column prediction", "a model's predictions"},
     {"check --protocol testlib 01.in output.txt 01.ans", "as a judge's checker"}},
    run_check,
};
