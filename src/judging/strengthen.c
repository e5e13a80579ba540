#include "judging/strengthen.h"

#include "base/path.h"

struct strengthener {
    struct judged_problem *problem;
    struct strengthening *options;
    struct buffer passing; /* of size_t: the solutions to try */
    bool is_one_each;      /* each worker has a solution to itself */
    struct names inputs;   /* those written, */
    struct buffer owners;  /* and of size_t, the solution that each was written for */
};

static struct solution *passing_at(const struct strengthener *self, uint64_t number) {
    return solution_at(self->problem, BUFFER_ITEMS(&self->passing, size_t)[number]);
}

static bool stress_one(void *state, struct iteration iteration, struct error *error) {
    const struct strengthener *self = state;
    struct search_options options = self->options->search;
    options.jury = &self->problem->jury;
    options.solution = passing_at(self, iteration.number)->program;
    options.format.problem = self->problem->built_in;
    options.launchers += iteration.worker;
    options.threads = self->is_one_each ? 1 : options.threads;
    options.makes_test = true;
    return search_for_failure(&options, iteration.result, error);
}

static void free_stress(void *result) {
    search_free(result);
}

static bool write_breaking_test(struct strengthener *self, struct solution *solution,
                                const struct search_result *result, struct error *error) {
    struct buffer name = {0};
    buffer_puts(&name, "breaks-");
    for (struct span base = path_base(span_of(solution_name(solution))); base.size > 0;) {
        buffer_add(&name, span_cut(&base, '.'));
        buffer_puts(&name, base.size > 0 ? "-" : ".in");
    }
    bool ok = buffer_check(&name, error) &&
              bundle_add_test(self->options->bundle, buffer_span(&name), result->problem,
                              result->cases.data, found_case_count(result), error);
    buffer_add(&solution->breaking_test, buffer_span(&self->options->bundle->naming.input));
    buffer_free(&name);
    return ok;
}

static bool emit_stress(void *state, struct iteration iteration, struct error *error) {
    struct strengthener *self = state;
    const struct search_result *result = iteration.result;
    struct solution *solution = passing_at(self, iteration.number);
    self->options->cpu_ns += result->totals.cpu_ns;
    solution->broken = result->failure.outcome;
    if (result->failure.outcome.verdict == VERDICT_OK)
        return true;
    struct buffer input = {0};
    add_input(&input, result->problem, result->cases.data, found_case_count(result));
    size_t known = names_count(&self->inputs);
    size_t number = buffer_check(&input, error)
                        ? names_add(&self->inputs, buffer_span(&input), error)
                        : NOT_FOUND;
    buffer_free(&input);
    if (number == NOT_FOUND)
        return false;
    if (number < known) {
        const struct solution *owner =
            passing_at(self, BUFFER_ITEMS(&self->owners, size_t)[number]);
        buffer_add(&solution->breaking_test, buffer_span(&owner->breaking_test));
    } else {
        buffer_append(&self->owners, &(size_t){iteration.number}, sizeof(size_t));
        if (!write_breaking_test(self, solution, result, error))
            return false;
    }
    buffer_text(&solution->breaking_test);
    return buffer_check(&self->owners, error) && buffer_check(&solution->breaking_test, error);
}

bool strengthen(struct judged_problem *problem, struct strengthening *strengthening,
                struct error *error) {
    struct strengthener self = {.problem = problem, .options = strengthening};
    unsigned threads = strengthening->search.threads;
    for (size_t i = 0; problem->built_in && i < solution_count(problem); i++)
        if (verdict_of(solution_at(problem, i)) == VERDICT_OK)
            buffer_append(&self.passing, &i, sizeof i);
    size_t count = BUFFER_COUNT(&self.passing, size_t);
    self.is_one_each = count >= threads; /* shrinking uses one worker, so this is the faster */
    bool ok = buffer_check(&self.passing, error) &&
              loop_run(&(struct loop){.state = &self,
                                      .count = count,
                                      .threads = self.is_one_each ? threads : 1,
                                      .cancel = strengthening->search.io->cancel,
                                      .result_size = sizeof(struct search_result),
                                      .work = stress_one,
                                      .emit = emit_stress,
                                      .free_result = free_stress,
                                      .progress = strengthening->progress,
                                      .what = "solutions stress-tested"},
                       error);
    buffer_free(&self.passing);
    buffer_free(&self.owners);
    names_free(&self.inputs);
    return ok;
}
