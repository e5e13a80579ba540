#include "commands/stress.h"

#include "commands/load/load_contest.h"
#include "contest/judging/schedule.h"
#include "contest/jury/external.h"
#include "support/base/clock.h"

static void add_bare_problem(struct contest *contest, const struct job *job) {
    struct judged_problem *problem = buffer_push(&contest->problems, sizeof *problem);
    jury_open(&problem->jury, job->packages.are_all_external ? JURY_EXTERNAL : JURY_BUILT_IN, NULL,
              contest->jury_options);
}

static bool load(struct contest *contest, struct job *job, struct program *solution,
                 struct error *error) {
    const struct packages *packages = &job->packages;
    job->packages.loading = LOAD_NAMED;
    if (!load_contest(contest, job, &(struct contest_plan){.ready = solution}, error) ||
        !DONE_(tell_package_notes(job, false)))
        return false;
    if (packages->count == 0 && !packages->are_all_external)
        return FATAL(error, "stress reads no paths but a package: name the program after --, and "
                            "an input with --from");
    if (packages->count > 1)
        return FATAL(error, "stress takes one problem, and these are %zu packages",
                     packages->count);
    return packages->count == 0 || !packages->items[0]->has_fault ||
           FATAL(error, "cannot use %s, for its faults", packages->items[0]->name);
}

static bool build(struct contest *contest, struct program *solution, struct error *error) {
    const struct jury *jury = &judged_at(contest, 0)->jury;
    struct buffer list = {0};
    if (solution->sources) {
        solution->package = jury->kind == JURY_EXTERNAL ? jury->package : NULL;
        buffer_append(&list, &solution, sizeof(struct program *));
    }
    jury_list_programs(&jury->checkers, &list);
    jury_list_programs(&jury->interactors, &list);
    bool ok = build_listed(contest->toolchain, &list, NULL, &contest->notes, error);
    buffer_free(&list);
    if (ok && solution->sources && solution->outcome.verdict != VERDICT_OK)
        return FATAL(error, "cannot build %s: %s", solution->sources->name,
                     solution->outcome.message);
    const struct jury_program *unbuilt = jury_unbuilt_judge(jury);
    struct outcome outcome = {0};
    return ok && (!unbuilt ||
                  (DONE_(note_unbuilt(unbuilt, &outcome)) && FATAL(error, "%s", outcome.message)));
}

bool stress(struct contest *contest, struct job *job, const struct stress_options *options,
            struct search_result *result, struct error *error) {
    if (!(job->selection.paths.count > 0 ? load(contest, job, options->solution, error)
                                         : DONE_(add_bare_problem(contest, job))) ||
        !build(contest, options->solution, error))
        return false;
    struct judged_problem *problem = judged_at(contest, 0);
    struct panel panel = PANEL_OF(problem);
    struct search_options search = {.jury = &problem->jury,
                                    .panel = &panel,
                                    .solution = options->solution,
                                    .format = job->selection.format,
                                    .from = options->from,
                                    .rounds = options->rounds,
                                    .launchers = contest->toolchain->launchers->items,
                                    .threads = job->threads,
                                    .io = &job->io,
                                    .kernel = job->kernel,
                                    .keeps_streams = options->keeps_streams};
    if (problem->built_in)
        search.format.problem = problem->built_in;
    if (problem->jury.kind != JURY_EXTERNAL)
        return search.format.problem || search.from
                   ? search_cases(&search, result, error)
                   : FATAL(error, "stress needs -p PROBLEM, since no test says which it is");
    if (problem->jury.lacks_time_limit)
        buffer_printf(&contest->notes,
                      "The package states no time limit, so each start had %g s.\n",
                      seconds_of(problem->jury.limits.cpu_ns));
    bool ok = panel_build(&panel, contest, false, NULL, error) && panel_seat(&panel, error) &&
              search_text(&search, result, error);
    panel_free(&panel);
    return ok;
}
