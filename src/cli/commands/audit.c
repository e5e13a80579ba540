#include "commands/audit/audit.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "report/audit_page.h"

static bool write_audit(struct session *session, const struct audit *audit, struct error *error) {
    const struct settings *settings = session->settings;
    for (size_t i = 0; i < audit->count; i++) {
        if (settings->leaks && audit->findings[i].repeats.overlap_count > 0)
            note_finding(NULL, NULL, "two sets share a case");
        if (settings->is_strict && traits_count(survivors_of(&audit->findings[i])) > 0)
            note_finding(NULL, NULL, "a mutant survives");
        /* The page shows the missing cases even if they are not written as tests. */
        if ((settings->strengthen || (settings->html && audit->findings[i].problem->generator)) &&
            !audit_strengthen(&audit->findings[i], settings->strengthen ? &session->bundle : NULL,
                              error))
            return false;
    }
    if (!session_gives_away_stdout(session))
        audit_add_text(audit, settings->strengthen, &session->outputs[OUTPUT_RESULTS].pending);
    if (settings->html)
        add_audit_page(&session->outputs[OUTPUT_HTML].pending, audit);
    return (!settings->json ||
            audit_add_json(audit, &session->outputs[OUTPUT_JSON].pending, error)) &&
           (!settings->strengthen || conclude_bundle(session, settings->strengthen));
}

static bool run_audit(struct session *session, struct error *error) {
    struct audit audit = {0};
    bool ok =
        session_start(session, session->settings->strengthen, error) &&
        session_take_paths(session, false, error) &&
        audit_suite(&audit, &session->job,
                    session->settings->leaks ? &session->outputs[OUTPUT_LEAKS] : NULL, error) &&
        write_audit(session, &audit, error);
    audit_free(&audit);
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
