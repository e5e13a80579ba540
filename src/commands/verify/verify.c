#include "commands/verify/verify.h"

#include <inttypes.h>

#include "commands/load/load.h"
#include "commands/verify/checks.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"

static size_t count_one(const struct judged_problem *problem) {
    (void)problem;
    return 1;
}

/* A package with a fault in a descriptor gets only the first of these. */
static const struct {
    const char *name;
    item_counter *count;
    item_checker *run;
} checks[] = {
    {"package", count_one, check_package},
    {"input", count_input_items, check_input},
    {"answer", count_answer_items, check_answer},
    {"validator", count_validator_items, check_validators},
    {"checker", count_checker_items, check_checker},
    {"solution", solution_count, check_solution},
    {"score", count_score_items, check_score},
    {"time-limit", count_one, check_time_limit},
    {"strength", count_strength_items, check_strength},
};

/* One iteration of the loop. */
struct step {
    struct verified_package *package;
    uint32_t check;
    uint32_t index;
};

struct verifier {
    struct verification *verification;
    struct buffer steps;
    struct key_set uses; /* by the hash of a row's key: how many rows have wanted it */
};

static bool check_item(void *state, struct iteration iteration, struct error *error) {
    const struct verifier *self = state;
    const struct step *step = &BUFFER_ITEMS(&self->steps, struct step)[iteration.number];
    const struct judged_problem *problem = step->package->problem;
    const struct contest *contest = &self->verification->contest;
    struct item *item = iteration.result;
    *item = (struct item){.problem = problem,
                          .package = problem->package,
                          .jury = &problem->jury,
                          .toolchain = contest->toolchain,
                          .launcher = launcher_partner(launcher_of(contest, iteration.worker)),
                          .index = step->index,
                          .wants_digest = self->verification->has_digests};
    return checks[step->check].run(item, error);
}

static void free_item(void *result) {
    struct item *item = result;
    buffer_free(&item->rows);
    arena_free(&item->texts);
}

/* `diff` needs a key for each row, so a second finding about one subject is "SUBJECT:2". */
static void make_subject_unique(struct verifier *self, const struct step *step,
                                struct verify_row *row) {
    struct arena *texts = &self->verification->texts;
    const char *subject = row->subject;
    for (;;) {
        uint64_t key =
            hash_more(hash_mix((uintptr_t)step->package) + step->check, span_of(subject));
        uint64_t uses = key_set_get(&self->uses, key) + 1;
        key_set_put(&self->uses, key, uses);
        if (uses == 1)
            break;
        subject = arena_printf(texts, "%s:%" PRIu64, subject, uses);
    }
    row->subject = arena_copy(texts, span_of(subject)).data;
}

static bool take_rows(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct verifier *self = state;
    const struct step *step = &BUFFER_ITEMS(&self->steps, struct step)[iteration.number];
    const struct item *item = iteration.result;
    struct arena *texts = &self->verification->texts;
    for (size_t i = 0; i < BUFFER_COUNT(&item->rows, struct verify_row); i++) {
        struct verify_row row = BUFFER_ITEMS(&item->rows, struct verify_row)[i];
        row.check = checks[step->check].name;
        row.message = arena_copy(texts, span_of(row.message)).data;
        make_subject_unique(self, step, &row);
        buffer_append(&step->package->rows, &row, sizeof row);
        step->package->by_grade[row.grade]++;
        step->package->unchecked += row.is_unchecked;
    }
    return true;
}

static bool run_checks(struct verification *verification, struct loop_progress *progress,
                       struct error *error) {
    const struct contest *contest = &verification->contest;
    struct verifier self = {.verification = verification};
    buffer_push(&verification->packages, judged_count(contest) * sizeof(struct verified_package));
    for (size_t i = 0; i < judged_count(contest); i++) {
        struct verified_package *package = verified_at(verification, i);
        package->problem = judged_at(contest, i);
        size_t check_count = package->problem->package->has_fault ? 1 : COUNT_OF(checks);
        for (struct step step = {.package = package}; step.check < check_count; step.check++) {
            size_t count = checks[step.check].count(package->problem);
            for (step.index = 0; step.index < count; step.index++)
                buffer_append(&self.steps, &step, sizeof step);
        }
    }
    struct loop loop = {.state = &self,
                        .count = BUFFER_COUNT(&self.steps, struct step),
                        .threads = (unsigned)contest->toolchain->launchers->count,
                        .cancel = contest->toolchain->cancel,
                        .result_size = sizeof(struct item),
                        .work = check_item,
                        .emit = take_rows,
                        .free_result = free_item,
                        .progress = progress,
                        .what = "checks made"};
    bool ok = loop_run(&loop, error);
    buffer_free(&self.steps);
    key_set_free(&self.uses);
    return ok;
}

struct large_files {
    struct kept_results *kept;
    struct buffer contents;
};

/* Whoever reads the file next will meet its fault again. */
static bool hash_file(void *state, struct iteration iteration, struct error *error) {
    const struct large_files *files = state;
    struct content content = BUFFER_ITEMS(&files->contents, struct content)[iteration.number];
    return kept_digest(files->kept, content, &(struct digest){0}, error) ||
           error->kind == ERROR_FAULT;
}

/* Nobody runs ahead of a kept result, so one worker would otherwise read all the tests. */
static bool hash_large_tests(const struct contest *contest, struct error *error) {
    enum { LARGE_SIZE = 64 << 10 };
    struct large_files files = {.kept = contest->toolchain->kept};
    for (size_t p = 0; files.kept && p < judged_count(contest); p++)
        for (size_t i = 0; i < 2 * part_count(judged_at(contest, p)); i++) {
            const struct test_part *part = part_at(judged_at(contest, p), i / 2);
            const struct content *content = i % 2 ? &part->test.answer : &part->test.input;
            if (content->extent.size >= LARGE_SIZE)
                buffer_append(&files.contents, content, sizeof *content);
        }
    struct loop loop = {&files, BUFFER_COUNT(&files.contents, struct content),
                        (unsigned)contest->toolchain->launchers->count, contest->toolchain->cancel,
                        .work = hash_file};
    bool ok = loop.count == 0 || loop_run(&loop, error);
    buffer_free(&files.contents);
    return ok;
}

bool verify_packages(struct verification *verification, struct job *job,
                     struct saved_failures *saved, struct loop_progress *progress,
                     struct error *error) {
    struct contest *contest = &verification->contest;
    struct loader loader = {.contest = contest,
                            .job = job,
                            .selection = job->selection,
                            .choice = WHOLE_PACKAGES,
                            .wants_scores = true,
                            .inspects = true,
                            .progress = progress};
    struct schedule schedule = {.progress = progress,
                                .saved = saved,
                                .once_settled = RUNS_NO_MORE,
                                .is_verifying = true,
                                .shows_evidence = verification->has_page};
    bool is_shard = job->selection.shard.count > 0;
    bool has_globs = job->selection.includes.count + job->selection.excludes.count > 0;
    bool is_loaded = load_contest(&loader, error);
    bool has_any = names_count(&loader.package_names) > 0;
    names_free(&loader.package_names);
    buffer_free(&loader.problem_lists);
    if (!is_loaded)
        return false;
    if (judged_count(contest) == 0)
        return (is_shard && has_any) ||
               (has_globs
                    ? FATAL(error, "found no package that --include and --exclude leave")
                    : FATAL(error, "found no package: that is a folder with problem.yaml or "
                                   "problem.xml. 'dokubatch check' and 'judge' take loose tests"));
    bool ok = contest_build(contest, WITH_VALIDATORS, progress, error) &&
              hash_large_tests(contest, error) && derive_time_limits(contest, progress, error) &&
              contest_run(contest, &schedule, error) && contest_score(contest, error) &&
              run_checks(verification, progress, error);
    decide_readiness(verification);

    /* For --stats and the nightly's history, a row counts as a file. */
    struct stats *stats = &job->stats;
    stats->program_cpu_ns += schedule.cpu_ns;
    for (size_t i = 0; i < verified_count(verification); i++) {
        const struct verified_package *package = verified_at(verification, i);
        stats->files += verify_row_count(package);
        stats->cases_right += package->by_grade[GRADE_OK];
        stats->skipped += package->by_grade[GRADE_SKIPPED];
        for (size_t row = 0; row < verify_row_count(package); row++)
            stats->files_failing += verify_row_at(package, row)->is_finding;
    }
    stats->cases = stats->files;
    return ok;
}
