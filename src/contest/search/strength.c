/*
 * measure_strength(), at the end of this file, shares a package's time among these steps:
 *
 *   order_by_speed()    puts first the accepted solution whose mutants are cheapest
 *   mutate()            tries its mutants on the stored tests, and then those of the next
 *   find_gaps()         asks the validators for their bounds
 *   search_survivors()  gives new inputs to the mutants that passed, and to the accepted solutions
 *
 * A little after the time, the launchers stop whatever still runs. What was found until then
 * stands.
 */
#include "contest/search/strength.h"

#include "support/base/clock.h"

enum {
    /* What a mutant costs beside the time of its tests, roughly. */
    CPP_BUILD_MS = 600,
    SLOW_STARTS_MS = 100000, /* so that such a solution comes after all that start quickly */

    TIMING_MS = 1000,
};

static void set_last_start(const struct strength *self, uint64_t deadline_ns) {
    launchers_set_deadline(self->contest->toolchain->launchers, deadline_ns);
}

/* --- The order of the solutions --- */

struct timed_solution {
    const struct program *program;
    uint64_t cost_ms;
    size_t index;
};

struct timing {
    const struct accepted *accepted;
    struct timed_solution *solutions;
    bool has_quick;
};

static bool time_solution(void *state, struct iteration iteration, struct error *error) {
    const struct timing *self = state;
    const struct accepted *accepted = self->accepted;
    const struct program *program = accepted_at(accepted, iteration.number);
    const struct jury *jury = &accepted->problem->jury;
    bool is_quick = program_starts_quickly(program);
    AUTO_FREE(result) result = {0};
    struct test_run run = {jury,
                           program,
                           &stored_at(accepted, stored_count(accepted) - 1)->test,
                           launcher_of(accepted->contest, iteration.worker),
                           limits_within(jury->limits, (uint64_t)TIMING_MS * NS_PER_MS),
                           .kept_verdicts = PASSED | TOO_SLOW};
    bool ok = accepted_count(accepted) == 1 || (self->has_quick && !is_quick) ||
              accepted->contest->run_test(&run, &result, error);
    /* Times that differ by chance alone must not change the order. */
    uint64_t cost_ms = whole_ms(result.usage.largest.cpu_ns) / 50 * 500 +
                       (!is_quick                                 ? SLOW_STARTS_MS
                        : program->language->precompiled.size > 0 ? CPP_BUILD_MS
                                                                  : 0);
    self->solutions[iteration.number] =
        (struct timed_solution){program, program->is_of_jury ? 0 : 1 + cost_ms, iteration.number};
    return ok;
}

static int compare_costs(const void *a, const void *b) {
    const struct timed_solution *one = a;
    const struct timed_solution *other = b;
    if (one->cost_ms != other->cost_ms)
        return one->cost_ms < other->cost_ms ? -1 : 1;
    return one->index < other->index ? -1 : 1;
}

/* By the largest test. The first is then the reference too, unless the user has named one. */
static bool order_by_speed(struct accepted *accepted, struct error *error) {
    const struct toolchain *toolchain = accepted->contest->toolchain;
    size_t count = accepted_count(accepted);
    struct timing self = {accepted, allocate(count, sizeof *self.solutions), false};
    for (size_t i = 0; i < count; i++)
        self.has_quick |= program_starts_quickly(accepted_at(accepted, i)) &&
                          can_mutate(accepted_at(accepted, i));
    bool ok = loop_run(&(struct loop){&self, count, (unsigned)toolchain->launchers->count,
                                      toolchain->cancel, .work = time_solution},
                       error);
    if (ok)
        qsort(self.solutions, count, sizeof *self.solutions, compare_costs);
    for (size_t i = 0; ok && i < count; i++)
        BUFFER_ITEMS(&accepted->programs, const struct program *)[i] = self.solutions[i].program;
    free(self.solutions);
    return ok;
}

/* --- The mutants --- */

static bool mutate_solution(struct strength *self, const struct program *original,
                            const struct buffer *passes, struct error *error) {
    struct mutation mutation = {&self->accepted, original, BUFFER_ITEMS(passes, struct pass),
                                self->rounds.seed, .progress = self->progress};
    /* The language's precompiled header is one of the first builds, so the clock waits for it. */
    uint64_t start_ns = wall_ns();
    set_last_start(self, 0);
    bool ok =
        mutant_builder_open(&mutation.builder, original, launcher_of(self->contest, 0), error);
    self->start_ns += wall_ns() - start_ns;
    set_last_start(self, time_at(self, LAST_START));
    ok = ok &&
         mutant_builder_prepare(mutation.builder, original, launcher_of(self->contest, 0), error);
    mutation.deadline_ns = time_at(self, self->why_unsearched ? LAST_ROUND : LAST_NEW_MUTANT);
    ok = ok && try_mutants(&self->mutants, &mutation, error);
    mutant_builder_close(mutation.builder);
    return ok;
}

/* Each must first pass every stored test, and so must the reference. */
static bool mutate(struct strength *self, struct error *error) {
    struct accepted *accepted = &self->accepted;
    AUTO_FREE(buffer) passes = {0};
    for (size_t i = 0; i < accepted_count(accepted);) {
        const struct program *program = accepted_at(accepted, i);
        bool is_wanted = can_mutate(program) || (i == 0 && !program->is_of_jury);
        if (mutant_count(&self->mutants) > 0 && wall_ns() > time_at(self, LAST_NEW_SOLUTION))
            break;
        if (is_wanted && !accepted_test(accepted, program, &passes, error))
            return false;
        if (is_wanted && passes.size == 0)
            continue; /* it has left the list */
        if (can_mutate(program) && !mutate_solution(self, program, &passes, error))
            return false;
        i++;
    }
    return true;
}

/* --- The gaps --- */

/* A test that closes a gap needs an answer on which all agree. */
static bool answer_gaps(struct strength *self, struct error *error) {
    for (size_t i = 0; self->wants_gap_tests && i < gap_count(&self->gaps); i++) {
        const struct gap *gap = gap_at(&self->gaps, i);
        struct new_input input = {gap->input, package_model_test(self->problem->package), NULL, 0};
        struct jury_test view = view_input(&input, &(struct spool){0});
        AUTO_FREE(agreement) agreement = {0};
        if (!accepted_compare(&self->accepted, &view, &agreement, error) ||
            !search_report_add_finding(
                &self->report, &(struct jury_finding){agreement.trouble, gap->input}, 0, error))
            return false;
        self->found.are_in_doubt |= agreement.failed.size > 0;
        if (agreement.trouble.size > 0)
            continue;
        struct new_test *test = buffer_push(&self->found.items, sizeof *test);
        test->input = copy_input(&input);
        buffer_printf(&test->name, "gap-%s.in", gap->name);
        if (!content_load(content_of(&agreement.answer), SIZE_MAX, &test->answer, error))
            return false;
    }
    return true;
}

/* --- The whole --- */

static const char *why_no_mutants(const struct accepted *accepted) {
    for (size_t i = 0; i < accepted_count(accepted); i++)
        if (can_mutate(accepted_at(accepted, i)))
            return NULL;
    return "it has no accepted solution in C, C++, Java or Python that runs and passes its tests";
}

static bool take_steps(struct strength *self, struct buffer *left_out, struct error *error) {
    struct accepted *accepted = &self->accepted;
    const struct jury *jury = &self->problem->jury;
    const struct jury_program *unbuilt = jury_unbuilt_judge(jury);
    unbuilt = unbuilt ? unbuilt : first_unbuilt(&jury->validators);
    if (unbuilt &&
        !(unbuilt->program.outcome.lacks_tool && self->contest->toolchain->skips_missing))
        buffer_printf(left_out, "%s\n", outcome_without(unbuilt).message);
    if (jury_unbuilt_judge(jury)) {
        self->why_unmutated = "its outputs cannot be judged";
        return true;
    }
    accepted->is_hurried = true;
    if (!accepted_choose(accepted, left_out, error))
        return false;
    self->why_unmutated = stored_count(accepted) == 0 ? "it has no test" : why_no_mutants(accepted);
    self->why_unsearched = why_no_edits(accepted);
    if (self->why_unmutated)
        return true;
    if (!order_by_speed(accepted, error) || !mutate(self, error))
        return false;
    self->why_unmutated = why_no_mutants(accepted);
    if (self->why_unmutated || self->why_unsearched)
        return true;
    return find_gaps(&self->gaps, accepted, stored_count(accepted), time_at(self, LAST_BOUND),
                     error) &&
           answer_gaps(self, error) && search_survivors(self, error);
}

bool measure_strength(struct strength *self, struct error *error) {
    AUTO_FREE(buffer) left_out = {0};
    if (!accepted_build(&self->accepted, self->contest, self->problem, false, self->progress,
                        error))
        return false;
    const struct jury *jury = &self->problem->jury;
    if (jury->generators.count + jury->references.count > 0 &&
        !check_input_makers(self->contest, jury, error))
        return false;
    self->start_ns = wall_ns();
    self->gaps.is_incomplete = true;
    set_last_start(self, time_at(self, LAST_START));
    bool ok = take_steps(self, &left_out, error) || is_past_deadline(error);
    set_last_start(self, 0);

    for (size_t i = 0; i < accepted_count(&self->accepted); i++)
        self->solutions_unmutated += can_mutate(accepted_at(&self->accepted, i)) &&
                                     !has_mutated(&self->mutants, accepted_at(&self->accepted, i));
    sort_mutants(&self->mutants);
    for (size_t i = 0; i < mutant_count(&self->mutants); i++) {
        const struct mutant *mutant = mutant_at(&self->mutants, i);
        if (self->by_state[mutant->state]++ == 0 && mutant->state == MUTANT_UNJUDGED)
            buffer_printf(&left_out, "a mutant has no verdict: %s\n", mutant->outcome.message);
    }
    for (struct span rest = buffer_span(&left_out); rest.size > 0;)
        search_report_add_line(&self->report, span_cut(&rest, '\n'));
    self->found.are_in_doubt |= self->accepted.open_disagreement.size > 0;
    search_report_add_line(&self->report, buffer_span(&self->accepted.open_disagreement));
    search_report_missing_tool(&self->report, &self->accepted);
    return ok;
}

void strength_free(struct strength *self) {
    search_report_free(&self->report);
    new_tests_free(&self->found);
    gaps_free(&self->gaps);
    mutants_free(&self->mutants);
    accepted_free(&self->accepted);
}
