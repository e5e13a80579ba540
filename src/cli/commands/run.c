#include "commands/run.h"
#include "cli/commands.h"
#include "cli/run_setup.h"
#include "cli/session.h"

static bool run_run(struct session *session, struct error *error) {
    AUTO_CLOSE(run_setup) setup = {0};
    struct run_options options = {.solution = &setup.solution,
                                  .saved = &setup.saved,
                                  .progress = &session->progress.loop,
                                  .notes = &session->summary,
                                  .is_raw = session->settings->is_raw};
    if (!run_setup_open(&setup, session, error) ||
        !run_suite(&setup.contest, &session->report, &options, error))
        return false;
    if (session->report.files_by_verdict[VERDICT_MEMORY_LIMIT] > 0)
        advise_on_memory(&setup, session);
    return conclude_report(session, error);
}

const struct command run_command = {
    RUN,
    "run",
    "PATH... -- CMD...",
    "Does this program pass them?",
    "Starts CMD on each input, without a shell, and judges its output. A lone source file is built "
    "first. Our own problems need no answer files; any other needs them, or a checker. It enforces "
    "limits; for a program that you do not trust, add --sandbox.",
    {{"run tests.zip -- ./solution", "a compiled solution"},
     {"run tests/ --time-limit 5 --junit report.xml -- python3 solution.py", "in CI"},
     {"run package/ -- solution.cpp", "on an ICPC or Polygon package of any problem"},
     {"run tests/ --checker-args 'float_tolerance 1e-6' -- solution.cpp",
      "on loose tests of any problem"}},
    run_run,
};
