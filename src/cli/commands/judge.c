#include "commands/judge/judge.h"
#include "cli/commands.h"
#include "cli/starts.h"
#include "text/prose.h"

static bool read_languages(struct session *session, struct languages *languages,
                           struct error *error) {
    enum { LARGEST_FILE = 1 << 20 }; /* hundreds of times the built-in table */
    const char *path = session->settings->languages;
    if (!languages_add_built_in(languages, error))
        return false;
    if (!path)
        return true;
    struct stream text = {0};
    bool ok = stream_open_text(&text, path, &(struct opener){&session->job.io, NULL}, error);
    if (ok) {
        struct span json = reader_peek(stream_reader(&text), LARGEST_FILE);
        ok = (json.size < LARGEST_FILE ||
              FAULT(error, "found over 1 MiB, expected a table of languages")) &&
             reader_check(stream_reader(&text), error) && languages_add(languages, json, error);
    }
    stream_close(&text);
    return ok || error_escalate(error, path);
}

static void add_written(struct buffer *out, const struct bundle *bundle, const char *what,
                        const char *destination) {
    buffer_printf(out, "%s %stest%s written to %s\n", grouped(bundle->test_count).text, what,
                  plural(bundle->test_count), destination);
}

/* The test with which --strengthen broke a solution has no row. `scratch` keeps what it holds. */
static void note_surprise(const struct judge *judge, const struct submission *submission,
                          struct buffer *scratch) {
    size_t start = scratch->size;
    add_surprise(judge, submission, scratch);
    const char *text = buffer_text(scratch);
    note_finding(submission->name.data, submission->breaking_test.data,
                 scratch->failed ? "" : text + start);
    scratch->size = start;
}

/* With -q, only what is not as expected is told. */
static void add_summary(struct session *session, const struct judge *judge) {
    const struct settings *settings = session->settings;
    struct buffer *out = &session->summary;
    session->counts_no_cases = session->is_summary_vital = true;
    for (size_t i = 0; i < submission_count(judge); i++)
        if (!is_as_expected(submission_at(judge, i)))
            note_surprise(judge, submission_at(judge, i), out);
    if (!settings->is_quiet && submission_count(judge) > 0)
        judge_add_table(judge, out);
    judge_add_surprises(judge, out);
    if (settings->is_quiet)
        return;
    if (settings->strengthen)
        add_written(out, &session->bundle, "new ", settings->strengthen);
    if (settings->minimize) {
        judge_add_sole_tests(judge, out);
        add_written(out, &session->minimized, "", settings->minimize);
    }
    judge_add_headline(judge, out);
    judge_add_time_range(judge, out);
}

static bool judge_all(struct session *session, struct judge *judge, struct starts *starts,
                      struct error *error) {
    const struct settings *settings = session->settings;
    struct junit *junit = judge->report->junit;
    if (!judge_read_tests(judge, error) || !judge_find_solutions(judge, error))
        return false;
    starts->jury.limits =
        limits_of(settings, judge->package->limits.seconds, judge->package->limits.memory_mib,
                  judge->package->limits.output_mib);
    starts->toolchain.memory_mib = starts->jury.limits.memory_kib >> 10;
    starts->toolchain.languages = judge->options.languages;
    bool ok =
        judge_build(judge, error) && judge_run(judge, error) &&
        (!settings->strengthen ||
         judge_strengthen(judge, rounds_of(settings), &session->bundle, error)) &&
        (!settings->minimize || judge_minimize(judge, error)) &&
        (!settings->html || judge_add_page(judge, &session->outputs[OUTPUT_HTML].pending, error)) &&
        (!junit || (judge_fill_junit(judge, junit, error) &&
                    junit_write(junit, &session->outputs[OUTPUT_JUNIT], error)));
    if (ok)
        add_summary(session, judge);
    return ok;
}

static bool run_judge(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    if (settings->minimize && settings->shard.count > 0)
        return FAILURE(error, "--minimize needs every solution, so it does not go with --shard");
    session_open_report(session, "judge");
    struct starts starts;
    struct languages languages = {0};
    struct judge judge = judge_create(
        &session->report,
        &(struct judge_options){settings->solutions, &languages, &starts.jury, &starts.toolchain,
                                &starts.launchers, &starts.kept, &session->progress.loop,
                                settings->stops_at_first_failure,
                                settings->minimize ? &session->minimized : NULL});
    bool ok = starts_open(&starts, session, STARTS_SOURCES, error) &&
              session_start(session, settings->strengthen, error) &&
              session_take_paths(session, false, error) &&
              read_languages(session, &languages, error) &&
              starts_prepare(&starts, session, error) && judge_all(session, &judge, &starts, error);
    starts_close(&starts);
    judge_free(&judge);
    languages_free(&languages);
    return ok;
}

const struct command judge_command = {
    JUDGE,
    "judge",
    "TESTS... [--solutions PATH]...",
    "Which of these solutions pass, and which tests matter?",
    "Builds each source file and runs it on every test of one problem, as a contest judge would. "
    "A solution in a folder such as wrong_answer is expected to get that verdict, and any other "
    "to pass. The exit status is 1 if an expectation fails.",
    {{"judge tests/ --solutions subs/ --html judge.html", "a folder of sources, with a page"},
     {"judge package.zip --sandbox", "the submissions of an ICPC package"},
     {"judge tests/ --solutions subs/ --strengthen extra/",
      "write tests that break those that pass"},
     {"judge tests/ --solutions subs/ --minimize few/", "keep only the tests that matter"}},
    run_judge,
};
