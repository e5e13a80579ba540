/* The commands that read tests and say what is in them. */
#include "cli/commands.h"
#include "cli/summary.h"
#include "engine/check.h"
#include "engine/solve.h"

bool list_files(struct session *session, enum command_id command, struct error *error) {
    struct job *job = &session->job;
    job->selection.wants_answers = command == CHECK;
    session->counts_no_cases = true;
    return session_start(session, NULL, error) && session_take_paths(session, false, error) &&
           suite_open(&job->suite, &job->selection, &job->io, error) &&
           suite_add_manifest(&job->suite, &job->output->pending, error);
}

bool command_solve(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    if (settings->has_details && settings->format != SOLVE_CSV)
        return FAILURE(error, "--details needs --format csv");
    return session_start(session, NULL, error) && session_take_paths(session, true, error) &&
           solve_suite(&session->job, settings->format, settings->has_details, error);
}

bool command_check(struct session *session, struct error *error) {
    struct report *report = session_report(session, "check");
    return session_start(session, NULL, error) && session_take_paths(session, false, error) &&
           check_suite(report, error) && conclude_report(session, true, error);
}

bool command_validate(struct session *session, struct error *error) {
    struct report *report = session_report(session, "validate");
    return session_start(session, NULL, error) && session_take_paths(session, true, error) &&
           validate_suite(report, error) && conclude_report(session, false, error);
}
