#include "judging/panel.h"

#include "judging/schedule.h"
#include "jury/external.h"

enum {
    MOST_MEMO_BYTES = 64 << 20,
    VETTING_TESTS = 5, /* the smallest, which even a brute force passes in time */
};

const struct program *panel_reference(const struct panel *panel) {
    return member_count(panel) > 0 ? members_of(panel)[0] : NULL;
}

/* --- The members --- */

static bool is_accepted(struct expectation expectation) {
    return expectation.is_stated && expectation.is_accepted;
}

static bool build_accepted(struct panel *panel, struct contest *contest,
                           struct loop_progress *progress, struct error *error) {
    const struct package *package = panel->problem->package;
    struct buffer list = {0};
    panel->toolchain.skips_missing = true;
    if (!(panel->accepted = allocate(package->solution_count + 1, sizeof(struct program), error)))
        return false;
    for (size_t i = 0; i < package->solution_count; i++) {
        struct program *program = &panel->accepted[panel->accepted_count];
        *program = (struct program){.sources = &package->solutions[i].sources, .package = package};
        if (is_accepted(package->solutions[i].expectation) &&
            program_has_language(program, panel->toolchain.languages)) {
            buffer_append(&list, &program, sizeof(struct program *));
            panel->accepted_count++;
        }
    }
    bool ok = build_listed(&panel->toolchain, &list, progress, &contest->notes, error);
    buffer_free(&list);
    return ok;
}

static bool check_built(const struct jury_programs *programs, bool may_lack_tool,
                        struct error *error) {
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = &programs->items[i].program;
        struct outcome outcome = {0};
        if (program->outcome.verdict != VERDICT_OK && !(may_lack_tool && program->lacks_tool))
            return note_unbuilt(&programs->items[i], &outcome, error) &&
                   FATAL(error, "%s", outcome.message);
    }
    return true;
}

bool panel_build(struct panel *panel, struct contest *contest, bool has_own_solutions,
                 struct loop_progress *progress, struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    struct buffer list = {0};
    if (jury->kind != JURY_EXTERNAL)
        return true;
    panel->toolchain = *contest->toolchain;
    panel->notes = &contest->notes;
    jury_list_programs(&jury->validators, &list);
    jury_list_programs(&jury->generators, &list);
    jury_list_programs(&jury->references, &list);
    bool ok = build_listed(contest->toolchain, &list, progress, &contest->notes, error);
    buffer_free(&list);
    return ok && check_built(&jury->validators, true, error) &&
           check_built(&jury->generators, false, error) &&
           check_built(&jury->references, false, error) &&
           (!jury->package || has_own_solutions || jury->references.count > 0 ||
            build_accepted(panel, contest, progress, error));
}

/* By its language and not by a measured time, so that each run has the same reference. */
static bool starts_quickly(const struct program *program) {
    static const char *const endings[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".rs", ".go"};
    for (size_t i = 0; program->sources->file_count > 0 && i < COUNT_OF(endings); i++)
        if (span_ends_with_any_case(span_of(program->sources->files->name), endings[i]))
            return true;
    return false;
}

static void seat(struct panel *panel, const struct program *program) {
    buffer_append(&panel->members, &program, sizeof(const struct program *));
    const struct program **members = members_of(panel);
    if (!panel->members.failed && starts_quickly(program) && !starts_quickly(members[0])) {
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
    key_set_free(&panel->known);
    buffer_free(&panel->memos);
}

const char *why_no_edits(const struct panel *panel) {
    const struct jury *jury = &panel->problem->jury;
    if (panel->needs_stored_answers)
        return "the jury reads a test's answer file, which cannot be made for a new input";
    if (jury->validators.count == 0)
        return "there is no validator to say which edits are legal: name one with --validator";
    if (jury_unbuilt(&jury->validators))
        return "the tool of a validator is not installed";
    if (!panel_reference(panel) && jury_needs_answers(jury) &&
        (!jury->options->checker || jury->package))
        return "there is no accepted solution to answer a new input: name one with --reference";
    return NULL;
}

/* --- One input --- */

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
                           .limits = member->is_of_jury ? jury_maker_limits(jury) : jury->limits,
                           .answer = answer},
        &result, error);
    struct span last_line = span_of("");
    for (struct span rest = span_of(result.evidence.last_lines); rest.size > 0;)
        last_line = span_trim(span_cut(&rest, '\n'));
    buffer_printf(&message, "%s%s", result.outcome.message, last_line.size > 0 ? ": " : "");
    add_escaped(&message, last_line, ESCAPE_CONTROLS);
    if (result.outcome.verdict != VERDICT_OK)
        outcome_note(outcome, result.outcome.verdict, 0, buffer_span(&message));
    ok = ok && buffer_check(&message, error);
    buffer_free(&message);
    result_free(&result);
    return ok;
}

static bool is_among_smallest(const struct judged_problem *problem, const struct test_part *part) {
    size_t before = 0;
    for (size_t i = 0; i < part_count(problem) && before < VETTING_TESTS; i++) {
        const struct test_part *other = part_at(problem, i);
        before +=
            other->count > 0 && other->input.extent.size < part->input.extent.size + (other < part);
    }
    return part->count > 0 && before < VETTING_TESTS;
}

/* Sets `*name` to the first of the smallest tests that the reference fails, or leaves it NULL. */
static bool find_failed_test(struct panel *panel, struct outcome *outcome, const char **name,
                             struct error *error) {
    const struct judged_problem *problem = panel->problem;
    const struct program *reference = panel_reference(panel);
    struct launcher *launcher = panel->toolchain.launchers->items;
    struct buffer cases = {0};
    bool ok = true;
    for (size_t i = 0; ok && !*name && i < part_count(problem); i++) {
        struct jury_test test;
        struct outcome unanswered = {0};
        if (!is_among_smallest(problem, part_at(problem, i)))
            continue;
        *outcome = (struct outcome){0};
        ok = load_part(problem, part_at(problem, i), &test, &cases, error) &&
             run_member(panel, reference, &test, launcher, outcome, NULL, error);
        if (outcome->verdict == VERDICT_WRONG_ANSWER)
            *name = test_at(problem, part_at(problem, i)->test)->name.data;
        if (!ok || outcome->verdict != VERDICT_OK || jury_needs_answers(&problem->jury))
            continue;
        test.answer = &(struct content){.spool = &(struct spool){0}};
        ok = run_member(panel, reference, &test, launcher, &unanswered, NULL, error);
        panel->needs_stored_answers |= unanswered.verdict != VERDICT_OK;
    }
    buffer_free(&cases);
    return ok;
}

static bool vet_reference(struct panel *panel, struct error *error) {
    for (const struct program *reference; (reference = panel_reference(panel)) != NULL;) {
        struct outcome outcome;
        const char *test = NULL;
        if (!find_failed_test(panel, &outcome, &test, error))
            return false;
        if (!test)
            break;
        if (reference->is_of_jury)
            return FATAL(error, "the reference %s gets wrong-answer on %s: %s",
                         reference->sources->name, test, outcome.message);
        add_escaped(panel->notes, span_of(reference->sources->name), ESCAPE_CONTROLS);
        buffer_puts(panel->notes, " answers no new input, since it gets wrong-answer on ");
        add_escaped(panel->notes, span_of(test), ESCAPE_CONTROLS);
        buffer_putc(panel->notes, '\n');
        panel_unseat(panel, reference);
    }
    return buffer_check(panel->notes, error);
}

bool panel_seat(struct panel *panel, struct error *error) {
    const struct judged_problem *problem = panel->problem;
    if (problem->jury.references.count > 0)
        seat(panel, &problem->jury.references.items->program);
    for (size_t i = 0; i < panel->accepted_count; i++)
        if (panel->accepted[i].outcome.verdict == VERDICT_OK)
            seat(panel, &panel->accepted[i]);
    bool has_any = member_count(panel) > 0;
    for (size_t i = 0; !has_any && i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (is_accepted(solution->expectation) && verdict_of(solution) == VERDICT_OK)
            seat(panel, solution->program);
    }
    return buffer_check(&panel->members, error) && vet_reference(panel, error);
}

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
             buffer_check(&panel->memos, error) &&
             key_set_put(&panel->known, key, place + 1, error);
    }
    pthread_mutex_unlock(&panel->lock);
    return ok;
}

bool panel_prepare(struct panel *panel, const struct jury_test *test, struct launcher *launcher,
                   struct outcome *outcome, struct spool *answer, struct error *error) {
    const struct jury *jury = &panel->problem->jury;
    const struct program *reference = jury_needs_answers(jury) ? panel_reference(panel) : NULL;
    uint64_t key;
    uint64_t cpu_ns = 0;
    bool is_known;
    if (!external_digest(test, &key, error))
        return false;
    key += (uintptr_t)test->settings;
    return recall(panel, key, outcome, answer, &is_known, error) &&
           (is_known || (external_validate(jury, test, launcher, outcome, &cpu_ns, error) &&
                         (outcome->verdict != VERDICT_OK || !reference ||
                          run_member(panel, reference, test, launcher, outcome, answer, error)) &&
                         remember(panel, key, outcome, answer, error)));
}
