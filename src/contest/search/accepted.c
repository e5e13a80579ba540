/* Builds the accepted solutions, and chooses those that are trusted by the stored tests. */
#include "contest/search/accepted.h"

#include "contest/judging/schedule.h"

/* Each is a number of the smallest tests. */
enum {
    BRUTE_FORCE_TESTS = 5, /* even a brute force passes these in time */
    FIRST_TESTS = 16,      /* even Java passes these in a few seconds */
};

/* --- Building --- */

static bool check_built(const struct jury_programs *programs, bool may_lack_tool,
                        struct error *error) {
    for (size_t i = 0; i < programs->count; i++) {
        const struct outcome *build = &programs->items[i].program.outcome;
        if (build->verdict != VERDICT_OK && !(may_lack_tool && build->lacks_tool))
            return FATAL(error, "%s", outcome_without(&programs->items[i]).message);
    }
    return true;
}

bool check_input_makers(const struct contest *contest, const struct jury *jury,
                        struct error *error) {
    /* Without a validator no input is edited, but those of a generator would pass as legal. */
    bool may_lack_validator = contest->toolchain->skips_missing || jury->generators.count == 0;
    return jury_knows_answers(jury) || (check_built(&jury->validators, may_lack_validator, error) &&
                                        check_built(&jury->generators, false, error) &&
                                        check_built(&jury->references, false, error));
}

bool check_one_problem(const struct contest *contest, struct error *error) {
    const struct jury_options *options = contest->jury_options;
    return judged_count(contest) == 1 ||
           !(options->generator || options->reference || options->validator) ||
           FATAL(error,
                 "--generator, --reference and --validator are for one problem, and these are %zu "
                 "packages",
                 judged_count(contest));
}

bool accepted_build(struct accepted *self, struct contest *contest,
                    const struct judged_problem *problem, bool has_own_solutions,
                    struct loop_progress *progress, struct error *error) {
    const struct jury *jury = &problem->jury;
    const struct package *package = jury->package;
    *self = (struct accepted){.contest = contest,
                              .problem = problem,
                              .has_own_solutions = has_own_solutions && package,
                              .of_package = contest_of(contest->toolchain, jury->options)};
    if (jury_knows_answers(jury))
        return true;
    if (!contest_build(contest, WITH_INPUT_MAKERS, progress, error))
        return false;

    struct judged_problem *others = contest_add_problem(&self->of_package, (struct jury){0});
    for (size_t i = 0; package && !has_own_solutions && i < package->solution_count; i++) {
        struct solution solution = {.own = {&package->solutions[i].sources, .package = package},
                                    .is_reported = true};
        if (is_stated_accepted(package->solutions[i].expectation) &&
            program_has_language(&solution.own, contest->toolchain->languages))
            buffer_append(&others->solutions, &solution, sizeof solution);
    }
    for (size_t i = 0; i < solution_count(others); i++)
        solution_at(others, i)->program = &solution_at(others, i)->own;
    bool ok = contest_build(&self->of_package, NO_EXTRAS, progress, error);
    buffer_add(&contest->notes, buffer_span(&self->of_package.notes));
    return ok;
}

void accepted_free(struct accepted *self) {
    contest_free(&self->of_package);
    buffer_free(&self->programs);
    buffer_free(&self->tests);
    buffer_free(&self->tested);
    buffer_free(&self->open_disagreement);
}

/* --- The list --- */

/* The reference is the one that the user has named, or else the first that starts quickly. */
static void trust(struct accepted *self, const struct program *program) {
    buffer_append(&self->programs, &program, sizeof(const struct program *));
    const struct program **programs = BUFFER_ITEMS(&self->programs, const struct program *);
    if (!programs[0]->is_of_jury && program_starts_quickly(program) &&
        !program_starts_quickly(programs[0])) {
        programs[accepted_count(self) - 1] = programs[0];
        programs[0] = program;
    }
}

void accepted_remove(struct accepted *self, const struct program *program) {
    self->has_new_reference |= program == accepted_at(self, 0);
    struct accepted before = {.programs = self->programs};
    self->programs = (struct buffer){0};
    for (size_t i = 0; i < accepted_count(&before); i++)
        if (accepted_at(&before, i) != program)
            trust(self, accepted_at(&before, i));
    buffer_free(&before.programs);
}

const char *why_no_edits(const struct accepted *self) {
    const struct jury *jury = &self->problem->jury;
    if (self->needs_stored_answers)
        return "the jury reads a test's answer file, which cannot be made for a new input";
    if (jury->validators.count == 0)
        return "there is no validator to say which inputs are legal: name one with --validator";
    const struct jury_program *unbuilt = first_unbuilt(&jury->validators);
    if (unbuilt)
        return unbuilt->program.outcome.lacks_tool ? "the tool of a validator is not installed"
                                                   : "a validator does not build";
    if (accepted_count(self) == 0 && jury_needs_answers(jury) &&
        (!jury->options->checker || jury->package))
        return "there is no accepted solution to answer a new input: name one with --reference";
    return NULL;
}

bool load_stored(const struct accepted *self, size_t number, unsigned worker, struct buffer *out,
                 struct error *error) {
    const struct test_part *part = stored_at(self, number);
    out->size = 0;
    return (make_if_promised(part->test.input, launcher_of(self->contest, worker), error) &&
            content_load(part->test.input, SIZE_MAX, out, error)) ||
           error_escalate(error, part->name.data);
}

/* --- One program on the smallest stored tests, until it fails one --- */

struct trial {
    const struct accepted *accepted;
    const struct program *program;
    unsigned failures;            /* the verdicts that count */
    const struct content *answer; /* is used in place of the stored ones; or NULL */
    struct buffer *passes;        /* or NULL */

    atomic_bool has_failed;
    struct outcome outcome;
    const char *test;
};

static bool run_stored(void *state, struct iteration iteration, struct error *error) {
    const struct trial *self = state;
    const struct contest *contest = self->accepted->contest;
    struct jury_test test = stored_at(self->accepted, iteration.number)->test;
    test.answer = self->answer ? *self->answer : test.answer;
    test.has_answer |= self->answer != NULL;
    struct test_run run = {&self->accepted->problem->jury,
                           self->program,
                           &test,
                           launcher_of(contest, iteration.worker),
                           limits_for_solution(&self->accepted->problem->jury, self->program),
                           .kept_verdicts = PASSED};
    return contest->run_test(&run, iteration.result, error);
}

static bool note_first_failure(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct trial *self = state;
    const struct result *ending = iteration.result;
    struct pass pass = {ending->usage.largest.cpu_ns, ending->award.value};
    if (self->passes)
        buffer_append(self->passes, &pass, sizeof pass);
    enum verdict verdict = ending->outcome.verdict;
    /* A failure under a stand-in is not the program's fault, but its answers are of no more use. */
    if (ending->outcome.lacks_tool)
        verdict =
            ending->evidence.excess == WITHIN_LIMITS ? VERDICT_WRONG_ANSWER : VERDICT_TIME_LIMIT;
    if (self->has_failed || !(VERDICT_BIT(verdict) & self->failures))
        return true;
    self->outcome = ending->outcome;
    self->test = stored_at(self->accepted, iteration.number)->name.data;
    self->has_failed = true;
    return true;
}

static void free_result(void *result) {
    result_free(result);
}

static bool run_trial(struct trial *trial, size_t most_tests, struct error *error) {
    const struct toolchain *toolchain = trial->accepted->contest->toolchain;
    struct loop loop = {.state = trial,
                        .count = smaller(most_tests, stored_count(trial->accepted)),
                        .threads = (unsigned)toolchain->launchers->count,
                        .cancel = toolchain->cancel,
                        .result_size = sizeof(struct result),
                        .free_result = free_result,
                        .work = run_stored,
                        .emit = note_first_failure,
                        .is_enough = &trial->has_failed};
    return loop.count == 0 || loop_run(&loop, error);
}

/* --- Choosing --- */

/* A missing tool is no fault of the package, so that line goes to the notes. */
static void note_left_out(struct accepted *self, const struct program *program,
                          const struct outcome *outcome, const char *test) {
    struct buffer *out = outcome->lacks_tool ? &self->contest->notes : self->left_out;
    self->lacks_tool |= outcome->lacks_tool;
    escaped_printf(out, "%s answers no new input, since it gets %s%s%s", program->sources->name,
                   verdict_name(outcome->verdict), *test ? " on " : "", test);
    if (outcome->lacks_tool || !*test)
        buffer_printf(out, ": %s", outcome->message);
    buffer_putc(out, '\n');
}

static bool try_or_remove(struct accepted *self, struct trial *trial, size_t most_tests,
                          struct error *error) {
    if (!run_trial(trial, most_tests, error))
        return false;
    if (trial->has_failed && trial->outcome.verdict == VERDICT_BAD_INPUT)
        return FATAL(error, "%s: %s", trial->test, trial->outcome.message); /* it cannot be read */
    if (trial->has_failed) {
        note_left_out(self, trial->program, &trial->outcome, trial->test);
        accepted_remove(self, trial->program);
    }
    return true;
}

/* Of those from `first` on, the reference gets every test, and each other the smallest. */
static bool remove_failing(struct accepted *self, size_t first, size_t most_tests,
                           struct error *error) {
    for (size_t i = first; i < accepted_count(self);) {
        struct trial trial = {self, accepted_at(self, i), SOLUTION_FAILURES, .test = ""};
        size_t count = self->is_hurried ? most_tests * program_starts_quickly(trial.program)
                       : i == 0         ? SIZE_MAX
                                        : most_tests;
        if (!try_or_remove(self, &trial, count, error))
            return false;
        i += !trial.has_failed;
    }
    self->have_passed_all = most_tests >= stored_count(self) && !self->is_hurried;
    return true;
}

bool accepted_test(struct accepted *self, const struct program *program, struct buffer *passes,
                   struct error *error) {
    struct trial trial = {self, program, ~(unsigned)PASSED, .passes = passes, .test = ""};
    passes->size = 0;
    buffer_append(&self->tested, &program, sizeof(const struct program *));
    bool ok = try_or_remove(self, &trial, SIZE_MAX, error);
    passes->size *= !trial.has_failed;
    return ok;
}

static bool was_tested(const struct accepted *self, const struct program *program) {
    for (size_t i = 0; i < BUFFER_COUNT(&self->tested, const struct program *); i++)
        if (BUFFER_ITEMS(&self->tested, const struct program *)[i] == program)
            return true;
    return program->is_of_jury;
}

bool accepted_test_doubted(struct accepted *self, const struct agreement *agreement,
                           struct error *error) {
    AUTO_FREE(buffer) passes = {0};
    for (size_t i = 0; self->is_hurried && i < failed_count(agreement); i++)
        if (!was_tested(self, failed_at(agreement, i)->program) &&
            !accepted_test(self, failed_at(agreement, i)->program, &passes, error))
            return false;
    return self->is_hurried || remove_failing(self, 1, SIZE_MAX, error);
}

void accepted_follow_majority(struct accepted *self, const struct agreement *agreement) {
    const struct program **programs = BUFFER_ITEMS(&self->programs, const struct program *);
    size_t i = 0;
    while (i < accepted_count(self) && has_failed(agreement, programs[i]))
        i++;
    if (i == 0 || i == accepted_count(self) || !agreement->has_majority)
        return;
    const struct program *outvoted = programs[0];
    programs[0] = programs[i];
    programs[i] = outvoted;
    self->has_new_reference = true;
}

/* An interactor, or a checker of several passes, needs no answer unless it reads the stored one. It
 * may take an empty one for a bound of 0, so it also gets the answer of the largest test. */
static bool find_if_answers_are_read(struct accepted *self, struct error *error) {
    struct trial trial = {self, accepted_at(self, 0), WRONG | VERDICT_BIT(VERDICT_JURY_ERROR),
                          .answer = &(struct content){.spool = &(struct spool){0}}};
    if (!trial.program || jury_needs_answers(&self->problem->jury) || stored_count(self) == 0)
        return true;
    const struct jury_test *largest = &stored_at(self, stored_count(self) - 1)->test;
    bool ok = run_trial(&trial, BRUTE_FORCE_TESTS, error);
    trial.answer = &largest->answer;
    if (ok && !trial.has_failed && largest->has_answer)
        ok = run_trial(&trial, BRUTE_FORCE_TESTS, error);
    self->needs_stored_answers = trial.has_failed;
    return ok;
}

static int compare_sizes(const void *a, const void *b) {
    const struct test_part *one = a;
    const struct test_part *other = b;
    if (one->test.input.extent.size != other->test.input.extent.size)
        return one->test.input.extent.size < other->test.input.extent.size ? -1 : 1;
    return one->number < other->number ? -1 : one->number > other->number;
}

bool accepted_choose(struct accepted *self, struct buffer *left_out, struct error *error) {
    const struct judged_problem *problem = self->problem;
    const struct judged_problem *others = judged_at(&self->of_package, 0);
    self->left_out = left_out;
    const struct jury_program *unbuilt = first_unbuilt(&problem->jury.validators);
    self->lacks_tool = unbuilt && unbuilt->program.outcome.lacks_tool;
    for (size_t i = 0; i < part_count(problem); i++) {
        const struct test_part *part = part_at(problem, i);
        if (part->can_run && (part->original == 0 || part->original == i + 1))
            buffer_append(&self->tests, part, sizeof *part);
    }
    if (stored_count(self) > 0)
        qsort(self->tests.data, stored_count(self), sizeof(struct test_part), compare_sizes);

    /* A reference that the user has named may be a brute force, so only a wrong answer counts. */
    if (problem->jury.references.count > 0) {
        struct trial trial = {self, &problem->jury.references.items->program, .failures = WRONG};
        if (!run_trial(&trial, BRUTE_FORCE_TESTS, error))
            return false;
        if (trial.has_failed)
            return FATAL(error, "the reference %s gets %s on %s: %s", trial.program->sources->name,
                         verdict_name(trial.outcome.verdict), trial.test, trial.outcome.message);
        trust(self, trial.program);
    }

    /* The notes of the build have named each tool that is missing. */
    for (size_t i = 0; i < solution_count(others); i++) {
        const struct program *program = solution_at(others, i)->program;
        if (program->outcome.verdict == VERDICT_OK)
            trust(self, program);
        else if (program->outcome.lacks_tool)
            self->lacks_tool = true;
        else
            note_left_out(self, program, &program->outcome, "");
    }
    if (!remove_failing(self, problem->jury.references.count, FIRST_TESTS, error))
        return false;

    /* Under `judge`, the problem's solutions have been run on every test already. */
    bool takes_solutions = self->has_own_solutions || accepted_count(self) == 0;
    self->have_passed_all |= takes_solutions;
    for (size_t i = 0; takes_solutions && i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (is_stated_accepted(solution->expectation) && verdict_of(solution) == VERDICT_OK)
            trust(self, solution->program);
    }
    return find_if_answers_are_read(self, error);
}
