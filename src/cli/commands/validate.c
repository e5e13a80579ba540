#include "cli/commands.h"
#include "commands/batch.h"

static bool run_validate(struct session *session, struct error *error) {
    return session_start(session, NULL, error) && validate_suite(&session->report, error) &&
           conclude_report(session, error);
}

const struct command validate_command = {
    VALIDATE,
    "validate",
    "[PATH...]",
    "Do the inputs obey the statement, byte for byte?",
    "Accepts only the statement's exact form and bounds, and names the line, column and cause of "
    "the first fault in each file.",
    {{"validate tests/", "every input in a folder"},
     {"validate --protocol icpc -p ndoku < 01.in", "as a judge's validator"}},
    run_validate,
};
