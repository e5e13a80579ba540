#include <inttypes.h>

#include "cli/commands.h"
#include "cli/starts.h"
#include "text/prose.h"

static void add_failure(struct buffer *out, const struct search_result *result,
                        const struct settings *settings) {
    const struct evidence *evidence = &result->failure.evidence;
    buffer_printf(out, "%s: %s\n  expected %s\n  found    %s\n",
                  verdict_name(result->failure.outcome.verdict), result->failure.outcome.message,
                  evidence->expected.text, evidence->found.text);
    for (struct span rest = span_of(evidence->last_lines); rest.size > 0;) {
        buffer_puts(out, "  stderr   ");
        buffer_add(out, span_cut(&rest, '\n'));
        buffer_putc(out, '\n');
    }
    buffer_printf(
        out, "It failed in round %" PRIu64 ", and was shrunk from %s case%s to %s in %s start%s",
        result->rounds_run, grouped(result->first_count).text, plural(result->first_count),
        grouped(found_case_count(result)).text, grouped(result->shrink_starts).text,
        plural(result->shrink_starts));
    if (result->is_over_budget)
        buffer_printf(out, ".\nThe budget of %s starts or %d s ran out: --from goes on from here",
                      grouped(SHRINK_STARTS).text, SHRINK_SECONDS);
    buffer_puts(out, ".\nRepeat with: dokubatch stress");
    if (!settings->seed.is_set && !settings->from)
        buffer_puts(out, " --seed 1");
    for (const char **word = settings->arguments; *word; word++)
        add_shell_word(out, *word);
    buffer_putc(out, '\n');
}

static bool conclude(struct session *session, struct starts *starts,
                     const struct search_result *result, struct error *error) {
    struct stats *stats = &session->job.stats;
    stats->files = result->totals.starts;
    stats->files_failing = result->totals.failed_starts;
    stats->cases = result->totals.cases;
    stats->cases_right = result->totals.cases_right;
    stats->program_cpu_ns = result->totals.cpu_ns;
    session->counts_no_cases = true;
    session->is_summary_vital = result->failure.outcome.verdict != VERDICT_OK;
    session->has_no_results = !session->is_summary_vital;
    if (session->has_no_results) {
        buffer_printf(&session->summary, "No failure in %s input%s with %s case%s.\n",
                      grouped(result->rounds_run).text, plural(result->rounds_run),
                      grouped(stats->cases).text, plural(stats->cases));
        return true;
    }
    note_finding(NULL, NULL, result->failure.outcome.message);
    if (result->failure.outcome.verdict == VERDICT_MEMORY_LIMIT)
        advise_on_memory(starts, session);
    add_failure(&session->summary, result, session->settings);
    add_input(&session->job.output->pending, result->problem, result->cases.data,
              found_case_count(result));
    return kept_files_save(&starts->kept, span_of("stress"), &result->failure, error);
}

static bool build_solution(struct starts *starts, struct session *session, struct error *error) {
    struct program *solution = &starts->solution;
    return !solution->sources ||
           (programs_build(&starts->toolchain, &solution, 1, NULL, error) &&
            (solution->outcome.verdict == VERDICT_OK ||
             FAILURE(error, "cannot build %s: %s", session->settings->program.items[0],
                     solution->outcome.message)));
}

static bool run_stress(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    struct job *job = &session->job;
    if (!settings->problem && !settings->from)
        return FAILURE(error, "stress needs -p PROBLEM");
    if (settings->paths.count > 0)
        return FAILURE(
            error, "stress reads no paths: name the program after --, and an input with --from");
    struct starts starts;
    struct jury jury = {0};
    struct search_result result = {0};
    bool ok = starts_open(&starts, session, STARTS_COMMAND, error) &&
              session_start(session, NULL, error) && starts_prepare(&starts, session, error) &&
              build_solution(&starts, session, error) &&
              jury_open(&jury, JURY_BUILT_IN, NULL, &starts.jury_options, error) &&
              search_for_failure(&(struct search_options){.jury = &jury,
                                                          .solution = &starts.solution,
                                                          .format = job->selection.format,
                                                          .from = settings->from,
                                                          .rounds = rounds_of(settings),
                                                          .launchers = starts.launchers.items,
                                                          .threads = job->threads,
                                                          .io = &job->io,
                                                          .kernel = job->kernel,
                                                          .keeps_streams = settings->keep != NULL},
                                 &result, error) &&
              conclude(session, &starts, &result, error);
    search_free(&result);
    jury_close(&jury);
    starts_close(&starts);
    return ok;
}

const struct command stress_command = {
    STRESS,
    "stress",
    "-p PROBLEM -- CMD...",
    "What is the smallest input that breaks this program?",
    "Feeds generated inputs to CMD under the limits of run. At the first failure it shrinks the "
    "input, writes it to the output, and exits with 1.",
    {{"stress -p meta-sudoku -- ./solution", "search and shrink"},
     {"stress -p meta-sudoku --from 07.in -o small.in -- ./solution", "shrink a known failure"}},
    run_stress,
};
