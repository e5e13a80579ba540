#include "commands/gen.h"
#include "cli/commands.h"
#include "cli/session.h"

static bool check_destination(const struct settings *settings, const struct order *order,
                              struct error *error) {
    if (order->bundle && order->is_table)
        return FATAL(error, "a table is one file: it cannot go into a set of tests%s",
                     order->recipe.profile->make_test
                         ? "; for a table of such cases, use --profile varied"
                         : "");
    if (!order->bundle || settings->output)
        return true;
    if (order->recipe.profile->make_test)
        return FATAL(error,
                     "the profile '%s' is a whole set of tests, and needs -o DEST: a folder, a "
                     ".zip or a .tar.gz; for one input, use --profile varied",
                     order->recipe.profile->name);
    return FATAL(error, "%s needs -o DEST: a folder, a .zip or a .tar.gz",
                 settings->files.is_set ? "--files" : "--complete");
}

static bool fill_order(struct session *session, struct order *order, struct error *error) {
    const struct settings *settings = session->settings;
    order->problem = session->job.format.problem;
    if (!order->problem)
        return FATAL(error, "gen needs -p PROBLEM");
    if (settings->paths.count > 0)
        return FATAL(error, "gen reads no paths; -o names where it writes%s",
                     settings->distinct.is_set ? ", and a measure is written as in --distinct=class"
                     : settings->avoided.count > 0 ? ", and each --avoid takes one path"
                                                   : "");
    order->recipe =
        (struct recipe){.seed = value_or(settings->seed, 1),
                        .is_distinct = settings->distinct.is_set,
                        .likeness = (enum likeness)value_or(settings->distinct, BY_CASE)};
    if (!order_choose(order, settings->profile,
                      settings->clues.is_set ? &settings->clues.value : NULL, error))
        return false;
    bool is_whole_set = order->recipe.profile->make_test != NULL;
    order->files = value_or(settings->files, is_whole_set ? TESTS_IN_SET : 1);
    order->cases = value_or(settings->cases, order->problem->most_cases);
    if (is_whole_set)
        order->cases = smaller(order->cases, order->problem->most_cases);
    order->is_table = settings->format != 0;
    if (order->is_table)
        session->results_format = AS_CSV;
    order->avoided = settings->avoided;
    if (is_whole_set || settings->files.is_set || settings->is_complete ||
        (settings->output && names_archive(settings->output)))
        order->bundle = &session->bundle;
    return check_destination(settings, order, error);
}

static bool run_gen(struct session *session, struct error *error) {
    const char *output = session->settings->output;
    struct order order = {0};
    bool ok = fill_order(session, &order, error) &&
              session_start(session, order.bundle ? output : NULL, error) &&
              gen_tests(&session->job, &order, error);
    if (order.bundle)
        add_tests_written(&session->summary, &session->bundle, "", output);
    return ok;
}

const struct command gen_command = {
    GEN,
    "gen",
    "-p PROBLEM",
    "Give me good new tests.",
    "Writes one input, or a set of tests with their answers. The profile contest makes a whole set "
    "that breaks wrong solutions, and varied makes another input for each seed.",
    {{"gen -p ndoku --profile contest -o tests.zip", "a whole test set"},
     {"gen -p meta-sudoku --profile varied --seed 7 --cases 10", "one small input"},
     {"gen -p meta-sudoku --profile unique --distinct --format csv", "a puzzle dataset"}},
    run_gen,
};
