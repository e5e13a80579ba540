#include "commands/verify/verify.h"
#include "cli/commands.h"
#include "cli/run_setup.h"
#include "report/summaries.h"
#include "support/text/prose.h"

/* A finding is named as `diff` names its row: by the package, a slash and the subject. */
static void note_findings(const struct verification *verification) {
    AUTO_FREE(buffer) path = {0};
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        for (size_t i = 0; i < verify_row_count(package); i++) {
            const struct verify_row *row = verify_row_at(package, i);
            if (!row->is_finding)
                continue;
            path.size = 0;
            buffer_printf(&path, "%s/%s", package->problem->package->name, row->subject);
            note_finding(NULL, buffer_text(&path), row->message);
        }
    }
}

/* With -q, only the findings are told. */
static void add_summary(struct session *session, const struct verification *verification) {
    struct buffer *out = &session->summary;
    bool is_quiet = session->settings->is_quiet;
    session->counts_no_cases = session->is_summary_vital = true;
    if (!is_quiet && verified_count(verification) > 0) {
        add_score_tables(out, MEDIUM_TERMINAL, &verification->contest);
        add_verified_problems(out, MEDIUM_TERMINAL, verification);
    }
    add_row_groups(out, verification, is_quiet);
    if (is_quiet)
        return;
    buffer_add(out, buffer_span(&verification->contest.notes));
    add_reuse(out, verification->contest.toolchain->kept);
    add_tone(out, has_findings() ? TONE_BAD : TONE_GOOD);
    add_verify_headline(out, verification);
    add_tone(out, TONE_PLAIN);
    buffer_puts(out, verified_count(verification) > 0
                         ? ". 'dokubatch audit' looks for weak tests.\n"
                         : "\n");
}

static bool conclude(struct session *session, const struct verification *verification,
                     struct error *error) {
    const struct settings *settings = session->settings;
    struct output *outputs = session->outputs;
    if (!session_gives_away_stdout(session) &&
        !write_verify_csv(&outputs[OUTPUT_RESULTS], verification, error))
        return false;
    if (settings->markdown)
        add_verify_markdown(&outputs[OUTPUT_MARKDOWN].pending, verification);
    note_findings(verification);
    add_summary(session, verification);
    return (!settings->html ||
            add_verify_page(&outputs[OUTPUT_HTML].pending, verification, error)) &&
           (!settings->scores ||
            write_scores_csv(&outputs[OUTPUT_SCORES], &verification->contest, error)) &&
           (!settings->junit || (verification_fill_junit(verification, &session->junit, error) &&
                                 junit_write(&session->junit, &outputs[OUTPUT_JUNIT], error)));
}

static bool run_verify(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    AUTO_FREE(verification) verification = {0};
    AUTO_CLOSE(run_setup) setup = {0};
    verification.contest = contest_of(&setup.toolchain, &setup.jury_options);
    verification.has_digests = settings->has_digest;
    verification.has_page = settings->html != NULL;
    verification.is_strict = settings->is_strict;
    return run_setup_open(&setup, session, error) &&
           verify_packages(&verification, &session->job, &setup.saved, &session->progress.loop,
                           error) &&
           conclude(session, &verification, error);
}

const struct command verify_command = {
    VERIFY,
    "verify",
    "PATH...",
    "Is this contest ready?",
    "Finds every ICPC and Polygon package under the paths, and checks all of it: descriptors, "
    "inputs, answers, validators, checker, solutions, scores and time limit. It runs the packages' "
    "programs, confined. The exit status is 1 if a check fails, or is skipped for a missing tool.",
    {{"verify contest/ -o report.csv --html contest.html", "every package, with a page"},
     {"verify sum.zip --sandbox --strict", "one from elsewhere, and no warning allowed"},
     {"verify contest/ --markdown summary.md", "for a pull request"}},
    run_verify,
};
