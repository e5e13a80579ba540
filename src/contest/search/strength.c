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

#include <stdio.h>

#include "support/base/clock.h"

/* In hundredths of the time. */
enum {
    LAST_NEW_SOLUTION = 25,
    LAST_NEW_MUTANT = 50,
    LAST_BOUND = 62,
    LAST_ROUND = 97,
    LAST_START = 105,
    MOST_FOR_HANGS = 20,
};

enum {
    /* What a mutant costs beside the time of its tests, roughly. */
    CPP_BUILD_MS = 600,
    SLOW_STARTS_MS = 100000, /* so that such a solution comes after all that start quickly */

    TIMING_MS = 1000,
    ACCEPTED_STOP_MS = 1000, /* on a new input. It gets the whole limit before it is blamed. */
    RARITY_OF_ACCEPTED = 4,  /* they are searched too, to show whether they disagree */
    ROUNDS_WITHOUT_MUTANTS = 1000, /* which may still show that accepted solutions disagree */
};

static uint64_t time_at(const struct strength *self, unsigned hundredths) {
    return self->start_ns + self->rounds.ns / 100 * hundredths;
}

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

/* --- The search --- */

static void note_survivor(struct mutant *mutant, const struct search_result *result,
                          struct outcome outcome) {
    mutant->state = MUTANT_SURVIVOR;
    mutant->outcome = outcome;
    buffer_add(&mutant->input, buffer_span(&result->input.text));
}

/* One input often breaks several, which then need no shrinking and no test of their own. */
static bool try_other_mutants(struct search *search, const struct search_result *result,
                              struct error *error) {
    for (size_t i = 0; i < target_count(search); i++) {
        struct target *target = target_at(search, i);
        struct mutant *mutant = target->owner;
        struct outcome outcome;
        if (!mutant || mutant->state != MUTANT_UNDECIDED)
            continue;
        if (!search_repeat(search, target, result, 0, &outcome, error))
            return false;
        if (is_failure(&outcome) && outcome.verdict != VERDICT_TIME_LIMIT) {
            note_survivor(mutant, result, outcome);
            target->state = TARGET_CLOSED;
        }
    }
    return true;
}

static bool add_survivor(struct strength *self, const struct target *target, struct outcome outcome,
                         struct error *error) {
    const struct search_result *result = &target->result;
    struct mutant *mutant = target->owner;
    char ending[64];
    (void)snprintf(ending, sizeof ending, "-line-%zu-%zu", mutant->slip->line,
                   mutant->slip->column);
    note_survivor(mutant, result, outcome);
    struct new_test *test =
        add_breaking_test(&self->found, &result->input, &mutant->program, ending);
    return content_load(content_of(&result->agreement.answer), SIZE_MAX, &test->answer, error) &&
           search_report_save(&self->report, buffer_text(&test->name), &result->input.text, error);
}

/* Whether it is a mutant that has been stopped early, on an input on which all accepted agree. */
static bool seems_to_hang(const struct target *target) {
    const struct mutant *mutant = target->owner;
    return mutant && mutant->state == MUTANT_UNDECIDED && target->state == TARGET_CLOSED &&
           target->result.failure.outcome.verdict == VERDICT_TIME_LIMIT &&
           target->result.agreement.trouble.size == 0;
}

/* The proof of a hang takes the whole time limit. So those wait until the search has ended, which
 * leaves time for as many as fit in a share of it. */
static void leave_time_for_hangs(const struct strength *self, struct search *search) {
    size_t count = 0;
    for (size_t i = 0; i < target_count(search); i++)
        count += seems_to_hang(target_at(search, i));
    uint64_t each_ns = search->jury->limits.cpu_ns;
    uint64_t turns = smaller((count + search->threads - 1) / search->threads,
                             self->rounds.ns / 100 * MOST_FOR_HANGS / each_ns);
    search->deadline_ns = time_at(self, LAST_ROUND) - turns * each_ns;
}

/* A survivor must fail each time, where all accepted solutions agree. */
static bool take_result(struct strength *self, struct search *search, struct target *target,
                        struct error *error) {
    const struct search_result *result = &target->result;
    struct outcome outcome = {0};
    if (!search_report_add(&self->report, result, error))
        return false;
    accepted_follow_majority(&self->accepted, &result->agreement);
    for (size_t i = 0; i < target_count(search); i++) /* one finding about each is enough */
        if (has_failed(&result->agreement, target_at(search, i)->program))
            target_at(search, i)->state = TARGET_CLOSED;
    if (result->failure.outcome.verdict == VERDICT_TIME_LIMIT) {
        leave_time_for_hangs(self, search);
        return true;
    }
    if (target->owner && search_has_failure(result) && result->agreement.trouble.size == 0 &&
        !search_repeat(search, target, result, 0, &outcome, error))
        return false;
    if (is_failure(&outcome) && outcome.verdict != VERDICT_TIME_LIMIT)
        return add_survivor(self, target, outcome, error) &&
               try_other_mutants(search, result, error);
    if (!has_failed(&result->agreement, target->program))
        search_again(target);
    return true;
}

struct hang {
    struct search *search;
    struct target *target;
    struct outcome outcome; /* under the real limits; ok if the time has run out first */
};

static bool run_to_limit(void *state, struct iteration iteration, struct error *error) {
    struct hang *hang = (struct hang *)state + iteration.number;
    hang->target->stop_ns = 0;
    if (search_repeat(hang->search, hang->target, &hang->target->result, iteration.worker,
                      &hang->outcome, error))
        return true;
    hang->outcome = (struct outcome){0};
    return is_past_deadline(error);
}

static bool prove_hangs(struct strength *self, struct search *search, struct error *error) {
    AUTO_FREE(buffer) list = {0};
    for (size_t i = 0; i < target_count(search); i++)
        if (seems_to_hang(target_at(search, i)))
            buffer_append(&list, &(struct hang){search, target_at(search, i), .outcome = {0}},
                          sizeof(struct hang));
    struct hang *hangs = BUFFER_ITEMS(&list, struct hang);
    size_t count = BUFFER_COUNT(&list, struct hang);
    bool ok = count == 0 ||
              loop_run(&(struct loop){hangs, count, search->threads,
                                      search->contest->toolchain->cancel, .work = run_to_limit},
                       error);
    for (size_t i = 0; ok && i < count; i++)
        ok = !is_failure(&hangs[i].outcome) ||
             add_survivor(self, hangs[i].target, hangs[i].outcome, error);
    return ok;
}

static bool search_survivors(struct strength *self, struct error *error) {
    AUTO_FREE(search)
    search = {self->contest,
              &self->problem->jury,
              .accepted = &self->accepted,
              .rounds = self->rounds,
              .threads = (unsigned)self->contest->toolchain->launchers->count,
              .makes_test = true,
              .is_time_fixed = true,
              .progress = self->progress,
              .gaps = &self->gaps};
    uint64_t now_ns = wall_ns();
    search.rounds.ns = larger(time_at(self, LAST_ROUND), now_ns + 1) - now_ns;
    for (size_t i = 0; i < accepted_count(&self->accepted); i++) {
        struct target *target = search_add(&search, accepted_at(&self->accepted, i), NULL);
        target->rarity = RARITY_OF_ACCEPTED;
        target->stop_ns = (uint64_t)ACCEPTED_STOP_MS * NS_PER_MS;
    }
    for (size_t i = 0; i < mutant_count(&self->mutants); i++) {
        struct mutant *mutant = mutant_at(&self->mutants, i);
        if (mutant->state == MUTANT_UNDECIDED)
            search_add(&search, &mutant->program, mutant)->stop_ns = mutant->stop_ns;
    }
    if (target_count(&search) == accepted_count(&self->accepted) && search.rounds.count == 0)
        search.rounds.count = ROUNDS_WITHOUT_MUTANTS;
    bool ok;
    for (struct target *target; (ok = search_next(&search, &target, error)) && target;)
        if (!(ok = take_result(self, &search, target, error)))
            break;
    ok = ok && prove_hangs(self, &search, error);
    /* The time may have run out before an accepted solution's failure was looked into. */
    for (size_t i = 0; i < target_count(&search); i++) {
        const struct target *target = target_at(&search, i);
        if (target->owner || target->state == TARGET_CLOSED ||
            !is_failure(&target->result.first_outcome) ||
            target->result.first_outcome.verdict == VERDICT_TIME_LIMIT)
            continue;
        struct jury_finding *doubt = &search.summary.reference_failure;
        if (doubt->line.size == 0) {
            escaped_printf(
                &doubt->line,
                "the accepted solutions disagree on a new input: %s gets %s" MAY_ALLOW_TOO_MUCH,
                target->program->sources->name, verdict_name(target->result.first_outcome.verdict));
            buffer_add(&doubt->input, buffer_span(&target->result.first_input.text));
        }
    }
    self->summary = search.summary;
    self->summary.reference_failure = (struct jury_finding){0};
    if (search.summary.sample_legal > 0)
        self->inputs_tried = search.summary.rounds_run - search.summary.rejected_count;
    self->found.are_in_doubt |= search_has_doubt(&search);
    return (ok || is_past_deadline(error)) && search_report_end(&self->report, &search, error) &&
           ok;
}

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
    if (self->accepted.contest)
        accepted_free(&self->accepted);
}
