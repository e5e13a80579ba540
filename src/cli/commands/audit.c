#include "commands/audit/audit.h"
#include "cli/commands.h"
#include "cli/run_setup.h"
#include "support/base/clock.h"

enum { AUDIT_SECONDS = 60 }; /* for each package of another problem */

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
    return ok;
}

/* They need a job of their own, since the session's may have run. */
static bool audit_others(struct session *session, struct audit *audit, struct job *job,
                         struct run_setup *setup, struct destination *destination,
                         struct error *error) {
    const struct settings *settings = session->settings;
    struct strength model = {&setup->contest, .rounds = rounds_of(settings),
                             .progress = &session->progress.loop, .report.saved = &setup->saved,
                             .wants_gap_tests = settings->strengthen != NULL};
    if (model.rounds.ns == 0)
        model.rounds.ns = (uint64_t)AUDIT_SECONDS * NS_PER_SECOND;
    *job = job_beside(&session->job, session->job.selection.paths);
    job->selection = session->job.selection;
    if (setup->launchers.scratch.size == 0)
        return FATAL(error, "cannot write in %s, where the programs of packages are built",
                     temporary_folder());
    if (!destination->problem)
        destination->toolchain = setup->toolchain;
    if (!audit_packages(audit, job, &model, settings->strengthen ? destination : NULL, error))
        return false;
    for (size_t i = 0; i < audit->package_count; i++) {
        const struct strength *strength = &audit->packages[i];
        note_search_findings(session, &strength->report);
        if (settings->is_strict && strength->by_state[MUTANT_SURVIVOR] > 0)
            note_finding(NULL, NULL, "a mutant survives");
        if (settings->is_strict && !was_audited(strength))
            note_finding(NULL, NULL, "a package got no search");
        /* They stand in the report, which may have been given away. */
        if (session_gives_away_stdout(session) && strength->report.findings.size > 0) {
            buffer_add(&session->summary, buffer_span(&strength->report.findings));
            session->is_summary_vital = true;
        }
    }
    buffer_add(&session->summary, buffer_span(&setup->contest.notes));
    add_reuse(&session->summary, setup->toolchain.kept);
    session->job.stats.faults += job->stats.faults;
    session->counts_no_cases = session->job.stats.files == 0;
    return true;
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
    if (settings->markdown)
        audit_add_markdown(audit, strengthened, &session->outputs[OUTPUT_MARKDOWN].pending);
    if (settings->json)
        audit_add_json(audit, &session->outputs[OUTPUT_JSON].pending);
    if (settings->strengthen)
        add_tests_written(&session->summary, &session->bundle, "", settings->strengthen);
}

static bool run_audit(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    bool starts_programs = is_package_to_append(settings->strengthen, settings->appends);
    struct job *job = &session->job;
    AUTO_CLOSE(job) of_others = {0};
    AUTO_CLOSE(run_setup) setup = {0};
    AUTO_CLOSE(destination) destination = {0};
    AUTO_FREE(audit) audit = {0};
    job->audits_others = true;
    if (!(starts_programs ? run_setup_open : run_setup_begin)(&setup, session, error) ||
        !open_destination(&destination, &setup, session, error))
        return false;
    struct output *leaks = settings->leaks ? &session->outputs[OUTPUT_LEAKS] : NULL;
    if (!job->is_external && !(audit_suite(&audit, job, leaks, error) &&
                               strengthen_all(session, &audit, &destination, error)))
        return false;
    if ((job->is_external || job->other_packages > 0) &&
        !((starts_programs || run_setup_open(&setup, session, error)) &&
          audit_others(session, &audit, &of_others, &setup, &destination, error)))
        return false;
    if (destination.refusals.size > 0) {
        note_finding(NULL, NULL, "a new test was not added");
        buffer_add(&session->summary, buffer_span(&destination.refusals));
        session->is_summary_vital = true;
    }
    write_audit(session, &audit, destination.refusals.size == 0 ? settings->strengthen : NULL);
    return true;
}

const struct command audit_command = {
    AUDIT,
    "audit",
    "PATH...",
    "Would these tests catch a wrong solution?",
    "Runs wrong solutions, the mutants, on the tests and names those that survive. For our two "
    "problems they are built in, and it also finds values never reached, repeated cases, and "
    "puzzles with several valid solutions. For any other package they are its accepted solutions, "
    "each with one slip, and a survivor comes with the input that proves it wrong.",
    {{"audit contest/ --html strength.html", "each package, with a page"},
     {"audit tests/ --strengthen extra/", "and write the tests that are missing"},
     {"audit train.csv test.csv --leaks leaks.csv", "list the cases that two sets share"}},
    run_audit,
};
