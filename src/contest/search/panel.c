#include "contest/search/panel.h"

#include "contest/judging/schedule.h"
#include "contest/jury/jury.h"
#include "support/base/path.h"

enum {
    MOST_MEMO_BYTES = 64 << 20,
    /* Each is a number of the smallest tests. */
    BRUTE_FORCE_TESTS = 5, /* even a brute force passes these in time */
    FIRST_TESTS = 16,      /* even Java passes these in a few seconds */
};

const struct program *panel_reference(const struct panel *panel) {
    return member_count(panel) > 0 ? members_of(panel)[0] : NULL;
}

/* --- The members --- */

static bool build_accepted(struct panel *panel, struct contest *contest,
                           struct loop_progress *progress, struct error *error) {
    const struct package *package = panel->problem->package;
    struct buffer list = {0};
    if (!(panel->accepted = allocate(package->solution_count + 1, sizeof(struct program))))
        return false;
    for (size_t i = 0; i < package->solution_count; i++) {
        struct program *program = &panel->accepted[panel->accepted_count];
        *program = (struct program){.sources = &package->solutions[i].sources, .package = package};
        if (is_stated_accepted(package->solutions[i].expectation) &&
            program_has_language(program, panel->toolchain.languages)) {
            buffer_append(&list, &program, sizeof(struct program *));
            panel->accepted_count++;
        }
    }
    struct program **programs = BUFFER_ITEMS(&list, struct program *);
    bool ok = panel->accepted_count == 0 ||
              programs_build(&panel->toolchain, programs, panel->accepted_count, progress, error);
    programs_add_notes(programs, panel->accepted_count, &contest->notes);
    buffer_free(&list);
    return ok;
}

static bool check_built(const struct jury_programs *programs, bool may_lack_tool,
                        struct error *error) {
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = &programs->items[i].program;
        if (program->outcome.verdict != VERDICT_OK &&
            !(may_lack_tool && program->outcome.lacks_tool))
            return FATAL(error, "%s", outcome_without(&programs->items[i]).message);
    }
    return true;
}

bool panel_build(struct panel *panel, struct contest *contest, bool has_own_solutions,
                 struct loop_progress *progress, struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    if (jury_knows_answers(jury))
        return true;
    panel->toolchain = *contest->toolchain;
    panel->notes = &contest->notes;
    panel->has_own_solutions = has_own_solutions && jury->package;
    return contest_build(contest, WITH_INPUT_MAKERS, progress, error) &&
           check_built(&jury->validators, true, error) &&
           check_built(&jury->generators, false, error) &&
           check_built(&jury->references, false, error) &&
           (!jury->package || has_own_solutions || build_accepted(panel, contest, progress, error));
}

/* By its language and not by a measured time, so that each run has the same reference. */
static bool starts_quickly(const struct program *program) {
    static const char *const endings[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".rs", ".go"};
    return program->sources->file_count > 0 &&
           path_has_ending(span_of(program->sources->files->name), endings, COUNT_OF(endings));
}

static void seat(struct panel *panel, const struct program *program) {
    buffer_append(&panel->members, &program, sizeof(const struct program *));
    const struct program **members = members_of(panel);
    if (!members[0]->is_of_jury && starts_quickly(program) && !starts_quickly(members[0])) {
        members[member_count(panel) - 1] = members[0];
        members[0] = program;
    }
}

void panel_unseat(struct panel *panel, const struct program *member) {
    size_t count = member_count(panel);
    if (member == panel_reference(panel)) { /* its answers go with it */
        key_set_free(&panel->known);
        panel->known = (struct key_set){0};
        panel->memos.size = 0;
    }
    panel->members.size = 0;
    for (size_t i = 0; i < count; i++) /* this writes no further than it has read */
        if (members_of(panel)[i] != member)
            seat(panel, members_of(panel)[i]);
}

void panel_free(struct panel *panel) {
    for (size_t i = 0; i < panel->accepted_count; i++)
        program_free(&panel->accepted[i]);
    free(panel->accepted);
    buffer_free(&panel->members);
    buffer_free(&panel->tests);
    key_set_free(&panel->known);
    buffer_free(&panel->memos);
}

const char *why_no_edits(const struct panel *panel) {
    const struct jury *jury = &panel->problem->jury;
    if (panel->needs_stored_answers)
        return "the jury reads a test's answer file, which cannot be made for a new input";
    if (jury->validators.count == 0)
        return "there is no validator to say which edits are legal: name one with --validator";
    if (first_unbuilt(&jury->validators))
        return "the tool of a validator is not installed";
    if (!panel_reference(panel) && jury_needs_answers(jury) &&
        (!jury->options->checker || jury->package))
        return "there is no accepted solution to answer a new input: name one with --reference";
    return NULL;
}

bool run_member(const struct panel *panel, const struct program *member,
                const struct jury_test *test, struct launcher *launcher, struct outcome *outcome,
                struct spool *answer, struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    struct result result = {0};
    struct buffer message = {0};
    bool ok = run_test(
        &(struct test_run){.jury = jury,
                           .solution = member,
                           .test = test,
                           .launcher = launcher,
                           .limits = member->is_of_jury ? generator_limits(jury) : jury->limits,
                           .answer = answer},
        &result, error);
    struct span last = last_line(span_of(result.evidence.last_lines));
    buffer_printf(&message, "%s%s", result.outcome.message, last.size > 0 ? ": " : "");
    add_escaped(&message, last, ESCAPE_CONTROLS);
    if (result.outcome.verdict != VERDICT_OK)
        outcome_note(outcome, result.outcome.verdict, 0, buffer_span(&message));
    buffer_free(&message);
    result_free(&result);
    return ok;
}

bool check_members_output(const struct jury *jury, const struct jury_test *test,
                          struct content output, struct launcher *launcher, struct outcome *outcome,
                          struct error *error) {
    struct check check = {
        .test = test, .output = output, .launcher = launcher_partner(launcher), .outcome = outcome};
    return jury_check(jury, &check, error);
}

/* --- The stored tests --- */

static int compare_sizes(const void *a, const void *b) {
    const struct test_part *one = *(const struct test_part *const *)a;
    const struct test_part *other = *(const struct test_part *const *)b;
    if (one->test.input.extent.size != other->test.input.extent.size)
        return one->test.input.extent.size < other->test.input.extent.size ? -1 : 1;
    return one < other ? -1 : one > other;
}

static void list_tests(struct panel *panel) {
    const struct judged_problem *problem = panel->problem;
    for (size_t i = 0; i < part_count(problem); i++)
        if (part_at(problem, i)->can_run)
            buffer_append(&panel->tests, &(const struct test_part *){part_at(problem, i)},
                          sizeof(const struct test_part *));
    if (panel->tests.size > 0)
        qsort(panel->tests.data, stored_count(panel), sizeof(const struct test_part *),
              compare_sizes);
}

/* One member on the smallest tests, until it fails one. */
struct vetting {
    struct panel *panel;
    const struct program *member;
    const struct content *answer; /* in place of the stored ones; or NULL */
    unsigned failures;            /* the verdicts that count */
    atomic_bool has_failed;
    struct outcome outcome;
    const char *test;
};

static bool run_stored(void *state, struct iteration iteration, struct error *error) {
    const struct vetting *self = state;
    const struct panel *panel = self->panel;
    struct jury_test test = stored_at(panel, iteration.number)->test;
    test.answer = self->answer ? *self->answer : test.answer;
    test.has_answer |= self->answer != NULL;
    return run_member(panel, self->member, &test,
                      &panel->toolchain.launchers->items[iteration.worker], iteration.result, NULL,
                      error);
}

static bool note_first_failure(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct vetting *self = state;
    const struct outcome *outcome = iteration.result;
    if (self->has_failed || !(VERDICT_BIT(outcome->verdict) & self->failures))
        return true;
    self->outcome = *outcome;
    self->test = stored_at(self->panel, iteration.number)->name.data;
    self->has_failed = true;
    return true;
}

static bool run_vetting(struct vetting *vetting, size_t most, struct error *error) {
    const struct toolchain *toolchain = &vetting->panel->toolchain;
    struct loop loop = {.state = vetting,
                        .count = smaller(most, stored_count(vetting->panel)),
                        .threads = (unsigned)toolchain->launchers->count,
                        .cancel = toolchain->cancel,
                        .result_size = sizeof(struct outcome),
                        .work = run_stored,
                        .emit = note_first_failure,
                        .is_enough = &vetting->has_failed};
    return loop.count == 0 || loop_run(&loop, error);
}

static void note_left_out(struct panel *panel, const struct program *member,
                          const struct outcome *outcome, const char *test) {
    add_escaped(panel->notes, span_of(member->sources->name), ESCAPE_CONTROLS);
    buffer_printf(panel->notes, " answers no new input, since it gets %s%s",
                  verdict_name(outcome->verdict), *test ? " on " : "");
    add_escaped(panel->notes, span_of(test), ESCAPE_CONTROLS);
    buffer_putc(panel->notes, '\n');
}

/* A reference that the user has named may be a brute force, so only a wrong answer counts. */
static bool vet_named_reference(struct panel *panel, struct error *error) {
    struct vetting vetting = {panel, &panel->problem->jury.references.items->program,
                              .failures = WRONG};
    return run_vetting(&vetting, BRUTE_FORCE_TESTS, error) &&
           (!vetting.has_failed ||
            FATAL(error, "the reference %s gets wrong-answer on %s: %s",
                  vetting.member->sources->name, vetting.test, vetting.outcome.message));
}

/* The reference gets every test, and each other member the `most` smallest. */
static bool vet_accepted(struct panel *panel, size_t first, size_t most, struct error *error) {
    for (size_t i = first; i < member_count(panel);) {
        struct vetting vetting = {panel, members_of(panel)[i], .failures = SOLUTION_FAILURES,
                                  .test = ""};
        if (!run_vetting(&vetting, i == 0 ? SIZE_MAX : most, error))
            return false;
        if (!vetting.has_failed) {
            i++;
            continue;
        }
        note_left_out(panel, vetting.member, &vetting.outcome, vetting.test);
        panel_unseat(panel, vetting.member);
    }
    panel->are_all_vetted = most >= stored_count(panel);
    return true;
}

bool panel_vet_all(struct panel *panel, struct error *error) {
    return panel->are_all_vetted || vet_accepted(panel, 1, SIZE_MAX, error);
}

/* An interactor, or a checker of several passes, needs no answer unless it reads the stored one. It
 * may take an empty one for a bound of 0, so it also gets the answer of the largest test. */
static bool try_other_answers(struct panel *panel, struct error *error) {
    struct vetting vetting = {panel, panel_reference(panel),
                              .answer = &(struct content){.spool = &(struct spool){0}},
                              .failures = WRONG | VERDICT_BIT(VERDICT_JURY_ERROR)};
    if (!vetting.member || jury_needs_answers(&panel->problem->jury) || stored_count(panel) == 0)
        return true;
    const struct jury_test *largest = &stored_at(panel, stored_count(panel) - 1)->test;
    bool ok = run_vetting(&vetting, BRUTE_FORCE_TESTS, error);
    vetting.answer = &largest->answer;
    ok = ok && (vetting.has_failed || !largest->has_answer ||
                run_vetting(&vetting, BRUTE_FORCE_TESTS, error));
    panel->needs_stored_answers = vetting.has_failed;
    return ok;
}

bool panel_seat(struct panel *panel, struct error *error) {
    const struct judged_problem *problem = panel->problem;
    size_t named = problem->jury.references.count;
    if (named > 0)
        seat(panel, &problem->jury.references.items->program);
    for (const struct program *program = panel->accepted;
         program && program < panel->accepted + panel->accepted_count; program++)
        if (program->outcome.verdict == VERDICT_OK)
            seat(panel, program);
        else if (!program->outcome.lacks_tool)
            note_left_out(panel, program, &program->outcome, "");
    list_tests(panel);
    if ((named > 0 && !vet_named_reference(panel, error)) ||
        !vet_accepted(panel, named, FIRST_TESTS, error))
        return false;

    /* These have been run on every test already. */
    bool takes_solutions = panel->has_own_solutions || member_count(panel) == 0;
    panel->are_all_vetted |= takes_solutions;
    for (size_t i = 0; takes_solutions && i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (is_stated_accepted(solution->expectation) && verdict_of(solution) == VERDICT_OK)
            seat(panel, solution->program);
    }
    return try_other_answers(panel, error);
}

/* --- A new input --- */

/* It is followed by the answer, or by the message of another verdict. */
struct memo {
    uint64_t verdict;
    uint64_t size;
};

static bool recall(struct panel *panel, uint64_t key, struct outcome *outcome, struct spool *answer,
                   bool *is_known, struct error *error) {
    bool ok = true;
    pthread_mutex_lock(&panel->lock);
    uint64_t place = key_set_get(&panel->known, key);
    *is_known = place > 0;
    if (*is_known) {
        struct memo memo;
        memcpy(&memo, panel->memos.data + place - 1, sizeof memo);
        struct span text = {panel->memos.data + place - 1 + sizeof memo, memo.size};
        if (memo.verdict == VERDICT_OK)
            ok = spool_append(answer, text, error);
        else
            outcome_note(outcome, (enum verdict)memo.verdict, 0, text);
    }
    pthread_mutex_unlock(&panel->lock);
    return ok;
}

static bool remember(struct panel *panel, uint64_t key, const struct outcome *outcome,
                     const struct spool *answer, struct error *error) {
    bool is_ok = outcome->verdict == VERDICT_OK;
    struct memo memo = {.verdict = outcome->verdict,
                        .size = is_ok ? spool_whole(answer).size : strlen(outcome->message)};
    bool ok = true;
    pthread_mutex_lock(&panel->lock);
    size_t place = panel->memos.size;
    if (place + memo.size < MOST_MEMO_BYTES) {
        buffer_append(&panel->memos, &memo, sizeof memo);
        buffer_puts(&panel->memos, is_ok ? "" : outcome->message);
        ok = (!is_ok || content_load(content_of(answer), SIZE_MAX, &panel->memos, error)) &&
             DONE_(key_set_put(&panel->known, key, place + 1));
    }
    pthread_mutex_unlock(&panel->lock);
    return ok;
}

/* A checker may look only at the input, and then nothing else would show a wrong reference. */
static bool ask_reference(const struct panel *panel, struct jury_test test,
                          struct launcher *launcher, struct outcome *outcome, struct spool *answer,
                          struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    if (!run_member(panel, panel_reference(panel), &test, launcher, outcome, answer, error))
        return false;
    struct content output = content_of(answer);
    test.answer = output;
    test.has_answer = true;
    return outcome->verdict != VERDICT_OK || jury->checkers.count == 0 ||
           check_members_output(jury, &test, output, launcher, outcome, error);
}

bool panel_prepare(struct panel *panel, const struct jury_test *test, struct launcher *launcher,
                   struct outcome *outcome, struct spool *answer, struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    const struct program *reference = jury_needs_answers(jury) ? panel_reference(panel) : NULL;
    uint64_t key;
    bool is_known;
    if (!external_digest(test, &key, error))
        return false;
    key += (uintptr_t)test->settings;
    return recall(panel, key, outcome, answer, &is_known, error) &&
           (is_known ||
            (jury_validate(jury,
                           &(struct check){.test = test, .launcher = launcher, .outcome = outcome},
                           error) &&
             (outcome->verdict != VERDICT_OK || !reference ||
              ask_reference(panel, *test, launcher, outcome, answer, error)) &&
             remember(panel, key, outcome, answer, error)));
}
