/* The search for a built-in problem, which draws its own cases and knows their answers. */
#include "built_in/shrink.h"
#include "bulk/problems/generator.h"
#include "contest/search/searching.h"

static bool try_cases(const struct search *search, unsigned worker, struct round *round,
                      struct error *error) {
    const struct search_options *options = search->options;
    const struct problem *problem = search->result->problem;
    round->count = round->input.size / problem->case_size;
    struct spool text = {0};
    add_input(&text.tail, problem, round->input.data, round->count);
    struct jury_test test = {.input = content_of(&text),
                             .problem = problem->name,
                             .first_case = 1,
                             .case_count = round->count};
    bool ok = run_test(&(struct test_run){.jury = options->jury,
                                          .solution = options->solution,
                                          .test = &test,
                                          .launcher = &options->launchers[worker],
                                          .limits = search->limits,
                                          .keeps_streams = options->keeps_streams},
                       &round->result, error);
    spool_free(&text);
    return ok;
}

static bool play(const struct search *search, uint64_t number, unsigned worker, struct round *round,
                 struct error *error) {
    const struct problem *problem = search->result->problem;
    void *cases = buffer_push(&round->input, problem->most_cases * problem->case_size);
    size_t count = generate_round(problem, search->options->rounds.seed, number, cases);
    round->input.size = count * problem->case_size;
    problem->solve(cases, count, search->options->kernel);
    return try_cases(search, worker, round, error);
}

static bool end(struct search *search, struct round *round, bool *is_last, struct error *error) {
    (void)error;
    *is_last = search_end_round(search, round);
    return true;
}

/* A file that is more than one legal input is tried part by part. */
static bool search_file(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct search_result *result = search->result;
    struct format_choice format = options->format;
    struct case_file file;
    format.takes_bare_grids = true; /* as in any file that the user names */
    bool ok = case_file_open(&file, options->from, options->io, &format, true, error);
    while (ok && !search_has_failure(result) &&
           case_file_next(&file, file.reader.problem->most_cases) &&
           (ok = case_file_check(&file, error))) {
        struct round round = {0};
        result->problem = file.part.problem;
        buffer_append(&round.input, file.part.items, file.part.count * result->problem->case_size);
        ok = try_cases(search, 0, &round, error);
        search_end_round(search, &round);
        round_free(&round);
    }
    ok = ok && case_file_check(&file, error) &&
         (result->rounds_run > 0 || FAULT(error, "found no cases, expected a failing input"));
    case_file_close(&file);
    return ok || error_escalate(error, options->from);
}

static bool find(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    if (options->from)
        return search_file(search, error);
    return need_generator(options->format.problem, error) &&
           search_play(search,
                       &(struct series){.count = options->rounds.count, .play = play, .end = end},
                       error);
}

struct attempts {
    struct search *search;
    struct error *error;
    bool has_error; /* the shrinker only hears that it must stop */
};

static enum attempt attempt_smaller(void *context, const void *cases, size_t count) {
    struct attempts *self = context;
    if (search_is_over_budget(self->search))
        return ATTEMPT_STOP;
    struct round round = {0};
    buffer_append(&round.input, cases, count * self->search->result->problem->case_size);
    self->has_error = !try_cases(self->search, 0, &round, self->error);
    bool fails_alike = search_end_attempt(self->search, &round);
    round_free(&round);
    return self->has_error ? ATTEMPT_STOP : fails_alike ? ATTEMPT_FAILS : ATTEMPT_PASSES;
}

static bool shrink_cases(struct search *search, struct error *error) {
    struct attempts attempts = {.search = search, .error = error};
    struct buffer cases = {0};
    buffer_add(&cases, buffer_span(&search->result->input));
    bool ok = shrink(search->result->problem, &cases, attempt_smaller, &attempts, error) &&
              !attempts.has_error;
    buffer_free(&cases);
    return ok;
}

bool search_cases(const struct search_options *options, struct search_result *result,
                  struct error *error) {
    static const struct search_kind kind = {
        .find = find, .try_input = try_cases, .shrink = shrink_cases};
    struct search search = {
        .kind = &kind, .options = options, .result = result, .limits = options->jury->limits};
    *result = (struct search_result){.problem = options->format.problem};
    bool ok = search_run(&search, error);
    buffer_free(&search.first_input);
    return ok;
}
