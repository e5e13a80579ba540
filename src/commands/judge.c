#include "commands/judge.h"

#include "commands/load/load.h"
#include "commands/minimize.h"
#include "contest/search/strengthen.h"

static bool load(struct contest *contest, const struct report *report,
                 const struct judge_options *options, struct error *error) {
    struct job *job = report->job;
    const struct bundle *minimized = options->minimized;
    struct loader loader = {.contest = contest,
                            .job = job,
                            .selection = job->selection,
                            .choice = options->solutions.count > 0 ? OURS_AND_NAMED : ALL_PACKAGES,
                            .wants_digests = report->has_digests,
                            .solutions = options->solutions,
                            .shard = job->selection.shard};
    loader.selection.shard = (struct shard){0}; /* a shard of `judge` has all the tests */
    if (!load_contest(&loader, error))
        return false;
    tell_package_notes(&loader, true);
    bool has_any = false;
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        has_any |= solution_count(problem) > 0 || (problem->package && problem->package->has_fault);
    }
    if (!has_any)
        return FATAL(error, "judge needs --solutions PATH, or a package that has solutions");
    if (!minimized && !options->strengthened)
        return true;
    const char *option = minimized ? "minimize" : "strengthen";
    if (judged_count(contest) > 1)
        return FATAL(error, "--%s writes the tests of one problem, and these are %zu packages",
                     option, judged_count(contest));
    const struct judged_problem *problem = judged_at(contest, 0);
    return !options->strengthened ||
           destination_check_problem(options->strengthened, problem->built_in, contest, error);
}

static bool improve(struct contest *contest, struct panel *panel, struct job *job,
                    const struct judge_options *options, struct error *error) {
    struct judged_problem *problem = judged_at(contest, 0);
    struct new_tests found = {0};
    struct strengthening strengthening = {
        .search = {.panel = panel,
                   .rounds = options->rounds,
                   .launchers = contest->toolchain->launchers->items,
                   .threads = job->threads,
                   .io = &job->io,
                   .kernel = job->kernel},
        .found = &found,
        .kept = options->saved,
        .report = options->searches,
        .progress = options->progress};
    bool ok =
        (!options->strengthened || (strengthen(problem, &strengthening, error) &&
                                    add_tests(options->strengthened, &found,
                                              problem->built_in ? NULL : problem->package, error) &&
                                    note_written_tests(problem, &strengthening, error))) &&
        (!options->minimized || minimize(problem, options->minimized, error));
    if (options->minimized && !is_icpc(options->minimized->naming.layout) && problem->package &&
        !jury_knows_answers(&problem->jury) && problem->package->format != FORMAT_POLYGON)
        buffer_puts(&contest->notes,
                    "The minimised tests lack the package's checker, arguments and files: "
                    "an ICPC --layout keeps them.\n");
    job->stats.program_cpu_ns += strengthening.cpu_ns;
    buffer_add(&problem->findings, buffer_span(&options->searches->findings));
    if (options->strengthened)
        buffer_add(&problem->findings, buffer_span(&options->strengthened->refusals));
    new_tests_free(&found);
    return ok;
}

bool judge_contest(struct contest *contest, struct report *report,
                   const struct judge_options *options, struct error *error) {
    struct job *job = report->job;
    struct schedule schedule = {.progress = options->progress,
                                .saved = options->saved,
                                .context = &(struct contest_rows){.report = report},
                                .take_row = write_judge_row};
    if (options->stops_at_first_failure)
        schedule.once_settled = options->minimized ? RUNS_WITHOUT_ROWS : RUNS_NO_MORE;
    bool has_all_own_solutions = options->solutions.count == 0 && job->selection.shard.count == 0;
    if (!load(contest, report, options, error) ||
        !contest_build(contest, NO_EXTRAS, options->progress, error))
        return false;
    struct panel panel = PANEL_OF(judged_at(contest, 0));
    bool ok = !options->strengthened ||
              panel_build(&panel, contest, has_all_own_solutions, options->progress, error);
    panel.notes = &panel.problem->findings;
    buffer_puts(&job->output->pending, SOLUTION_COLUMN);
    report_start(report, USAGE_COLUMNS);
    ok = ok && derive_time_limits(contest, options->progress, error) &&
         contest_run(contest, &schedule, error);
    job->stats.program_cpu_ns += schedule.cpu_ns;
    ok = ok && improve(contest, &panel, job, options, error);
    panel_free(&panel);
    return ok;
}
