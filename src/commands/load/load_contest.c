#include "commands/load/load_contest.h"

#include "commands/load/hide_tests.h"
#include "commands/load/load_solutions.h"
#include "contest/jury/external.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"

struct loader {
    struct contest *contest;
    struct job *job;
    const struct contest_plan *plan;
    size_t current; /* the problem of the last test */
};

/* `name` must last as long as the contest. */
static struct judged_test *add_test(struct judged_problem *problem, struct span name,
                                    size_t own_name) {
    static const struct outcome no_fault;
    struct judged_test *test = buffer_push(&problem->tests, sizeof *test);
    *test =
        (struct judged_test){name, own_name, .first_part = part_count(problem), .fault = &no_fault};
    return test;
}

static void add_fault(const struct loader *self, struct judged_test *test,
                      const struct outcome *fault) {
    if (fault->verdict == VERDICT_OK)
        return;
    struct outcome *sum = test->fault->verdict != VERDICT_OK
                              ? (struct outcome *)test->fault
                              : arena_push(&self->contest->texts, sizeof *sum);
    if (!sum)
        return;
    outcome_merge(sum, fault);
    test->fault = sum;
}

/* To the last test. */
static void add_part(struct judged_problem *problem, struct test_part part) {
    part.test = test_count(problem) - 1;
    test_at(problem, part.test)->part_count++;
    buffer_append(&problem->parts, &part, sizeof part);
}

static void take_settings(struct judged_test *test, const struct package_test *settings) {
    test->settings = settings;
    test->key = settings->key;
    test->has_answer = settings->answer && !settings->answer->fault;
    if (test->has_answer)
        test->answer = settings->answer->content;
}

/* --- External tests --- */

static void note_fault(const struct loader *self, struct judged_test *test, enum verdict verdict,
                       const char *name, const char *text) {
    struct outcome fault = {.failed = 1};
    outcome_note(&fault, verdict, 1, span_of(text));
    add_fault(self, test, &fault);
    self->job->notify(NOTICE_FAULT, name, NOWHERE, text);
    self->job->stats.faults++;
}

static bool end_external_test(const struct loader *self, struct judged_problem *problem,
                              struct content input, struct error *error) {
    struct judged_test *test = test_at(problem, test_count(problem) - 1);
    struct jury_test both = {.input = input, .answer = test->has_answer ? &test->answer : NULL};
    test->case_count = 1;
    if (test->fault->verdict == VERDICT_OK && self->plan->wants_digests &&
        !external_digest(&both, &test->digest, error)) {
        if (error->kind != ERROR_FAULT)
            return false;
        note_fault(self, test, VERDICT_BAD_INPUT, test->name.data, error->text);
    }
    if (test->fault->verdict == VERDICT_OK && !test->has_answer &&
        jury_needs_answers(&problem->jury))
        note_fault(self, test, VERDICT_NO_ANSWER, test->name.data, NO_STORED_ANSWER);
    add_part(problem, (struct test_part){.first_case = 1,
                                         .count = test->fault->verdict == VERDICT_OK,
                                         .input = input});
    return true;
}

/* Scoring problems link one test into many groups. 0 if it has no such identity. */
static uint64_t identity_of(const struct package_test *test) {
    if (test->file_count > 0 || test->input->fault || !test->answer || test->answer->fault)
        return 0;
    uint64_t input = content_identity(test->input->content);
    uint64_t answer = content_identity(test->answer->content);
    uint64_t hash = hash_more(hash_mix(input) + answer, test->arguments);
    return input && answer ? hash_more(hash, test->checker_arguments) : 0;
}

static void find_links(struct judged_problem *problem) {
    struct key_set seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < part_count(problem); i++) {
        uint64_t identity = identity_of(test_at(problem, i)->settings);
        part_at(problem, i)->original = identity ? key_set_get(&seen, identity) : 0;
        ok = part_at(problem, i)->original > 0 || !identity ||
             DONE_(key_set_put(&seen, identity, i + 1));
    }
    key_set_free(&seen);
}

static bool add_package_test(const struct loader *self, struct judged_problem *problem,
                             const struct package_test *stored, struct error *error) {
    const struct package *package = problem->package;
    size_t own_name = strlen(package->prefix);
    if (!package->is_named) /* in a contest, the names of kept files must tell the problems apart */
        own_name -= smaller(own_name, strlen(package->problem) + 1);
    struct judged_test *test = add_test(problem, span_of(stored->name), own_name);
    take_settings(test, stored);
    if (stored->input->fault) {
        note_fault(self, test, VERDICT_BAD_INPUT, stored->name, stored->input->fault);
    } else if (stored->answer && stored->answer->fault) {
        FAULT(error, "its answer: %s", stored->answer->fault);
        note_fault(self, test, VERDICT_BAD_INPUT, stored->name, error->text);
    }
    return end_external_test(self, problem, stored->input->content, error);
}

static bool add_loose_test(const struct loader *self, struct judged_problem *problem,
                           const struct piece *piece, struct error *error) {
    const struct test *file = piece->test;
    struct judged_test *test = add_test(
        problem, arena_copy(&self->contest->texts, buffer_span(&file->name)), file->own_name);
    struct content input = content_of(&file->bytes);
    if (!test)
        return false;
    test->settings = problem->package ? package_new_test(problem->package) : NULL;
    test->has_answer = file->has_answers;
    add_fault(self, test, &piece->outcome);
    test->answer = content_of(&file->answer_bytes);
    return contest_store(self->contest, &input, error) &&
           contest_store(self->contest, &test->answer, error) &&
           end_external_test(self, problem, input, error);
}

/* --- Built-in tests --- */

static bool write_input(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                        struct error *error) {
    (void)error;
    (void)worker;
    const struct loader *self = state;
    size_t start = batch->results.size;
    bool has_cases = piece->count > 0 && piece->problem;
    if (has_cases)
        add_input(&batch->results, piece->problem, cases_of(batch, piece), piece->count);
    if (has_cases && self->plan->wants_digests)
        piece->digest =
            piece->problem->digest(cases_of(batch, piece), piece->count, piece->first_case);
    piece->results[0] = added_since(&batch->results, start);
    note_piece_fault(&(struct verdict_log){.outcome = &piece->outcome, .scratch = &batch->scratch},
                     piece);
    return true;
}

static void begin_built_in_test(const struct loader *self, struct judged_problem *problem,
                                const struct test *file) {
    struct span name = arena_copy(&self->contest->texts, buffer_span(&file->name));
    struct judged_test *test = add_test(problem, name, file->own_name);
    const struct package_test *stored = problem->jury.kind == JURY_BOTH && file->package
                                            ? package_test_named(file->package, name)
                                            : NULL;
    if (test && stored) {
        take_settings(test, stored);
        if (!problem->by_stored)
            problem->by_stored =
                arena_push(&self->contest->texts, file->package->tests.count * sizeof(size_t));
        if (problem->by_stored)
            problem->by_stored[stored - file->package->tests.items] = test_count(problem);
    }
    if (test)
        test->problem = file->problem;
    TIDY_(test != NULL);
}

static bool add_built_in_piece(const struct loader *self, struct judged_problem *problem,
                               const struct batch *batch, const struct piece *piece,
                               struct error *error) {
    if (piece->is_first && !DONE_(begin_built_in_test(self, problem, piece->test)))
        return false;
    struct judged_test *test = test_at(problem, test_count(problem) - 1);
    struct test_part part = {.first_case = piece->first_case, .count = piece->count};
    if (part.count > 0 && problem->built_in && problem->built_in != piece->problem) {
        FATAL(error,
              "%s is a test of %s, but those before it are of %s: judge one problem at a time",
              test->name.data, piece->problem->name, problem->built_in->name);
        if (judged_count(self->contest) == 1)
            return false;
        if (test->fault->verdict == VERDICT_OK) /* one package must not stop the others */
            note_fault(self, test, VERDICT_BAD_INPUT, test->name.data, error->text);
        part.count = 0;
    }
    add_fault(self, test, &piece->outcome);
    test->case_count += piece->count;
    test->digest += piece->digest;
    if (part.count == 0)
        return !piece->is_last || test->part_count > 0 || DONE_(add_part(problem, part));
    problem->built_in = piece->problem;
    part.cases =
        (struct content){.spool = &(struct spool){.tail = batch->cases},
                         .extent = {piece->cases_at, piece->count * piece->problem->case_size}};
    part.input = (struct content){.spool = &(struct spool){.tail = batch->results},
                                  .extent = piece->results[0]};
    return contest_store(self->contest, &part.cases, error) &&
           contest_store(self->contest, &part.input, error) && DONE_(add_part(problem, part));
}

/* --- Which problem a test belongs to --- */

/* NULL for a loose test among several packages. The tests come in the order of the packages. */
static struct judged_problem *problem_of(struct loader *self, const struct test *file) {
    size_t count = judged_count(self->contest);
    for (size_t tried = 0; tried < count; tried++, self->current = (self->current + 1) % count)
        if (count == 1 || judged_at(self->contest, self->current)->package == file->package)
            return judged_at(self->contest, self->current);
    return NULL;
}

static bool take_piece(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct loader *self = state;
    const struct test *file = piece->test;
    struct span name = buffer_span(&file->name);
    if (file->kind == INPUT_EXTRA_FILE)
        return has_fault(piece) ||
               bundle_add_extra_file(self->plan->extra_files, span_after(name, file->own_name),
                                     &file->bytes, file->is_executable, error);
    if (!file->package && self->job->packages.are_chosen_whole)
        return true;
    struct judged_problem *problem = problem_of(self, file);
    if (!problem && !has_fault(piece)) {
        self->job->notify(NOTICE_WARNING, name.data, NOWHERE,
                          "skipped, since it lies in none of the packages");
        self->job->stats.skipped++;
    }
    if (!problem || (problem->package && problem->package->has_fault) ||
        (file->package && !package_has_in_test_folders(file->package, name)))
        return true;
    return problem->jury.kind == JURY_EXTERNAL
               ? add_loose_test(self, problem, piece, error)
               : add_built_in_piece(self, problem, batch, piece, error);
}

static bool add_problem(const struct loader *self, const struct package *package,
                        struct error *error) {
    const struct contest_plan *plan = self->plan;
    struct judged_problem *problem = buffer_push(&self->contest->problems, sizeof *problem);
    bool is_external = package ? package->is_external : self->job->packages.are_all_external;
    bool has_own_solutions = package && plan->solutions.count == 0 && !plan->ready;
    problem->package = package;
    jury_open(&problem->jury,
              is_external         ? JURY_EXTERNAL
              : has_own_solutions ? JURY_BOTH
                                  : JURY_BUILT_IN,
              package, self->contest->jury_options);
    bool ok = true;
    bool has_tests = is_external && package && !package->has_fault;
    for (size_t i = 0; ok && has_tests && i < package->tests.count; i++)
        ok = !is_in_shard(&self->job->selection, package->tests.items[i].name) ||
             add_package_test(self, problem, &package->tests.items[i], error);
    return ok && DONE_(find_links(problem));
}

/* Built-in packages may be joined into one problem, as loose tests are. */
static bool add_problems(const struct loader *self, struct error *error) {
    const struct packages *packages = &self->job->packages;
    size_t count = packages->count;
    bool is_one = count <= 1 || self->plan->solutions.count > 0;
    for (size_t i = 0; i < count; i++) {
        const struct package *package = packages->items[i];
        if (is_one && count > 1 && package->is_external)
            return FATAL(error,
                         "with --solutions, all tests must be of one problem, but %s is "
                         "one of %zu packages",
                         package->name, count);
        if ((!is_one || i + 1 == count) && !add_problem(self, package, error))
            return false;
    }
    return count > 0 || add_problem(self, NULL, error);
}

static bool add_solutions(const struct loader *self, struct error *error) {
    const struct toolchain *toolchain = self->contest->toolchain;
    bool ok = (!toolchain->confines || hide_tests(toolchain->hiding, self->job, error));
    for (size_t i = 0; ok && i < judged_count(self->contest); i++)
        ok = load_solutions(self->contest, judged_at(self->contest, i), self->job, self->plan,
                            error);
    return ok;
}

bool load_contest(struct contest *contest, struct job *job, const struct contest_plan *plan,
                  struct error *error) {
    struct loader self = {.contest = contest, .job = job, .plan = plan};
    struct job_steps steps = {
        .feeding = {.reading = READ_LEGAL_INPUTS,
                    .goal = plan->extra_files ? FIND_TESTS_AND_EXTRA_FILES : FIND_TESTS},
        .work = write_input,
        .emit = take_piece};
    if (!job_find_packages(job, error) || !add_problems(&self, error))
        return false;
    /* Beside several packages a loose test is only warned of, so it need not be understood. */
    job->selection.are_loose_tests_external =
        judged_count(contest) > 1 || judged_at(contest, 0)->jury.kind == JURY_EXTERNAL;
    return job_run(job, &steps, &self, error) && add_solutions(&self, error);
}

bool load_external_packages(struct contest *contest, struct job *job,
                            const struct contest_plan *plan, struct error *error) {
    struct loader self = {.contest = contest, .job = job, .plan = plan};
    for (size_t i = 0; i < job->packages.count; i++) {
        const struct package *package = job->packages.items[i];
        if (package->is_external && !add_problem(&self, package, error))
            return false;
    }
    return judged_count(contest) == 0 || add_solutions(&self, error);
}

static void tell_nothing(enum notice notice, const char *name, struct place place,
                         const char *text) {
    (void)notice, (void)name, (void)place, (void)text;
}

bool load_packages_quietly(struct contest *contest, struct job *job, struct error *error) {
    const struct contest_plan plan = {0};
    job->packages.loading = LOAD_ALL;
    job->packages.are_chosen_whole = true;
    if (!job_find_packages(job, error))
        return false;
    notifier *notify = job->notify;
    uint64_t faults = job->stats.faults;
    bool has_built_in = false;
    for (size_t i = 0; i < job->packages.count; i++)
        has_built_in |= !job->packages.items[i]->is_external;
    job->notify = tell_nothing;
    bool ok = (has_built_in ? load_contest : load_external_packages)(contest, job, &plan, error);
    job->notify = notify;
    job->stats.faults = faults;
    return ok;
}

void tell_package_notes(struct job *job, bool tells_ignored) {
    struct buffer name = {0};
    for (size_t i = 0; i < job->packages.count; i++) {
        const struct package *package = job->packages.items[i];
        for (size_t n = 0; n < package->note_count; n++) {
            const struct package_note *note = &package->notes[n];
            bool is_fault = note->kind == NOTE_FAULT;
            name.size = 0;
            buffer_printf(&name, "%s%s", package->prefix, note->file);
            if (is_fault || (note->kind == NOTE_IGNORED && tells_ignored))
                job->notify(is_fault ? NOTICE_FAULT : NOTICE_WARNING, buffer_text(&name),
                            note->place, note->text);
            job->stats.faults += is_fault;
        }
    }
    buffer_free(&name);
}
