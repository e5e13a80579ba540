#include "commands/audit/audit.h"
#include "cli/commands.h"
#include "cli/run_setup.h"

/* The page shows the missing cases even if they are not written as tests. */
static bool strengthen_all(struct session *session, const struct audit *audit,
                           struct destination *destination, struct error *error) {
    const struct settings *settings = session->settings;
    AUTO_FREE(new_tests) found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < audit->count; i++) {
        struct problem_audit *one = &audit->findings[i];
        if (settings->strengthen)
            ok = destination_check_problem(destination, one->problem, NULL, error) &&
                 audit_strengthen(one, &found, error);
        else if (settings->html && one->problem->generator)
            ok = audit_strengthen(one, NULL, error);
    }
    ok = ok && (!settings->strengthen || add_tests(destination, &found, NULL, error));
    if (ok && destination->refusals.size > 0) {
        note_finding(NULL, NULL, "a new test was not added");
        buffer_add(&session->summary, buffer_span(&destination->refusals));
        session->is_summary_vital = true;
    }
    return ok;
}

static void write_audit(struct session *session, const struct audit *audit,
                        const char *strengthened) {
    const struct settings *settings = session->settings;
    for (size_t i = 0; i < audit->count; i++) {
        if (settings->leaks && audit->findings[i].repeats.overlap_count > 0)
            note_finding(NULL, NULL, "two sets share a case");
        if (settings->is_strict && traits_count(survivors_of(&audit->findings[i])) > 0)
            note_finding(NULL, NULL, "a mutant survives");
    }
    if (!session_gives_away_stdout(session))
        audit_add_text(audit, strengthened, &session->outputs[OUTPUT_RESULTS].pending);
    if (settings->html)
        add_audit_page(&session->outputs[OUTPUT_HTML].pending, audit);
    if (settings->json)
        audit_add_json(audit, &session->outputs[OUTPUT_JSON].pending);
    if (settings->strengthen)
        add_tests_written(&session->summary, &session->bundle, "", settings->strengthen);
}

static bool run_audit(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    bool starts_programs = is_package_to_append(settings->strengthen, settings->appends);
    AUTO_FREE(audit) audit = {0};
    AUTO_CLOSE(destination) destination = {0};
    AUTO_CLOSE(run_setup) setup = {0};
    bool ok = (starts_programs ? run_setup_open(&setup, session, error)
                               : session_start(session, settings->strengthen, error)) &&
              open_destination(&destination, &setup, session, error) &&
              audit_suite(&audit, &session->job,
                          settings->leaks ? &session->outputs[OUTPUT_LEAKS] : NULL, error) &&
              strengthen_all(session, &audit, &destination, error);
    if (ok)
        write_audit(session, &audit, destination.refusals.size == 0 ? settings->strengthen : NULL);
    return ok;
}

const struct command audit_command = {
    AUDIT,
    "audit",
    "PATH...",
    "Would these tests catch a wrong solution?",
    "Runs built-in wrong solutions, the mutants, on the tests and names those that survive. It "
    "also finds values never reached, repeated cases, and puzzles with several valid solutions.",
    {{"audit tests/ --html audit.html", "with a page of charts"},
     {"audit tests/ --strengthen extra/", "and write the tests that are missing"},
     {"audit train.csv test.csv --leaks leaks.csv", "list the cases that two sets share"}},
    run_audit,
};
