#include "cli/commands.h"
#include "commands/batch.h"

static bool run_solve(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    if (settings->has_details && settings->format != SOLVE_CSV)
        return FATAL(error, "--details needs --format csv");
    if (settings->format == SOLVE_JUDGE)
        session->results_format = AS_TEXT;
    return session_start(session, NULL, error) &&
           solve_suite(&session->job, settings->format, settings->has_details, error);
}

const struct command solve_command = {
    SOLVE,
    "solve",
    "[PATH...]",
    "What are the answers?",
    "Solves every case and writes a CSV row for each. A faulty file keeps the rows before its "
    "fault and gets a row that names it; the other files are still solved.",
    {{"solve tests/ -o answers.csv.gz --stats stats.json", "a folder, with timing statistics"},
     {"solve --format judge < 01.in", "as a contest solution would"},
     {"solve --format files archive.tar.gz", "one digest for each file"}},
    run_solve,
};
