#include "built_in/built_in.h"

#include "bulk/problems/generator.h"

struct new_input input_of_cases(const struct problem *problem, const void *cases, size_t count) {
    struct new_input input = {.problem = problem->name, .case_count = count};
    add_input(&input.text, problem, cases, count);
    return input;
}

static bool solve_input(const struct new_input *input, struct buffer *cases, struct error *error) {
    struct content text = view_input(input, &(struct spool){0}).input;
    return load_cases(problem_named(span_of(input->problem)), text, cases, error);
}

static bool draw(const struct input_source *source, uint64_t seed, uint64_t round,
                 struct new_input *input, struct error *error) {
    const struct problem *problem = ((const struct case_source *)source)->format.problem;
    if (!need_generator(problem, error))
        return false;
    void *cases = allocate(problem->most_cases, problem->case_size);
    *input = input_of_cases(problem, cases, generate_round(problem, seed, round, cases));
    free(cases);
    return true;
}

/* A file that is more than one legal input is tried part by part. */
static bool try_file(const struct input_source *source, const char *path, struct series *series,
                     struct error *error) {
    const struct case_source *self = (const struct case_source *)source;
    AUTO_CLOSE(case_file) file;
    enum attempt last = ATTEMPT_PASSES;
    bool has_cases = false;
    bool ok = case_file_open(&file, path, self->io, &self->format, true, error);
    while (ok && last == ATTEMPT_PASSES && case_file_next(&file, file.reader.problem->most_cases) &&
           case_file_check(&file, error)) {
        struct solved_cases part = file.part;
        last = search_attempt(series, input_of_cases(part.problem, part.items, part.count), error);
        has_cases = true;
    }
    ok = ok && last != ATTEMPT_ERROR && case_file_check(&file, error) &&
         (has_cases || FAULT(error, "found no cases, expected a failing input"));
    return ok || error_escalate(error, path);
}

struct shrinking {
    const struct problem *problem;
    struct series *series;
    struct error *error;
};

static enum attempt attempt_smaller(void *context, const void *cases, size_t count) {
    const struct shrinking *self = context;
    return search_attempt(self->series, input_of_cases(self->problem, cases, count), self->error);
}

static bool shrink(const struct new_input *failing, struct series *series, struct error *error) {
    struct shrinking self = {problem_named(span_of(failing->problem)), series, error};
    AUTO_FREE(buffer) cases = {0};
    return solve_input(failing, &cases, error) &&
           shrink_cases(self.problem, &cases, attempt_smaller, &self);
}

static bool add_answer(const struct new_input *input, struct buffer *out, struct error *error) {
    AUTO_FREE(buffer) cases = {0};
    bool ok = solve_input(input, &cases, error);
    if (ok)
        add_answers(out, problem_named(span_of(input->problem)), cases.data, input->case_count);
    return ok;
}

struct case_source case_source_of(struct job *job, const struct problem *problem) {
    struct case_source self = {{draw, try_file, shrink, add_answer}, job->format, &job->io};
    self.format.problem = problem ? problem : job->format.problem;
    self.format.takes_bare_grids = true; /* as in any file that the user names */
    return self;
}
