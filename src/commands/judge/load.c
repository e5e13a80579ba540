/* Reads the tests and the sources once, into a store from which any worker can take them. */
#include <stdlib.h>

#include "base/path.h"
#include "commands/judge/judge.h"

#define ICPC_SOLUTIONS "submissions/"

struct judge judge_create(struct report *report, const struct judge_options *options) {
    struct job *job = report->job;
    struct judge judge = {report, job, *options, .shard = job->selection.shard};
    job->selection.shard = (struct shard){0};
    return judge;
}

static bool store(struct judge *judge, struct span bytes, struct extent *extent,
                  struct error *error) {
    *extent = (struct extent){spool_whole(&judge->store).size, bytes.size};
    return spool_append(&judge->store, bytes, error);
}

bool judge_load(const struct judge *judge, struct extent extent, struct buffer *out,
                struct error *error) {
    out->size = 0;
    char *room = extent.size > 0 ? buffer_push(out, extent.size) : NULL;
    return buffer_check(out, error) && spool_read(&judge->store, extent, room, error);
}

static bool copy_name(struct buffer *copy, const struct buffer *name, struct error *error) {
    buffer_add(copy, buffer_span(name));
    buffer_text(copy);
    return buffer_check(copy, error);
}

static bool add_source(struct judge *judge, const struct test *file, struct error *error) {
    struct span name = buffer_span(&file->name);
    const struct language *language = language_of(judge->options.languages, name, 0);
    bool is_ours = is_in_shard(&(struct selection){.shard = judge->shard}, name.data);
    judge->has_found_sources |= language != NULL;
    if (is_ours && !language && !span_equals(path_base(name), span_of("submissions.yaml"))) {
        judge->job->stats.skipped++;
        judge->job->notify(NOTICE_WARNING, name.data, NOWHERE,
                           "skipped, since no language has its extension");
    }
    if (!is_ours || !language)
        return true;
    struct submission *submission = buffer_push(&judge->submissions, sizeof *submission);
    if (!submission)
        return OUT_OF_MEMORY(error);
    submission->own_name = file->own_name;
    submission->source =
        (struct extent){spool_whole(&judge->store).size, spool_whole(&file->bytes).size};
    return copy_name(&submission->name, &file->name, error) &&
           spool_pour(&file->bytes, spool_whole(&file->bytes), spool_take, &judge->store, error);
}

static bool add_package_file(struct judge *judge, const char *name, const struct spool *bytes,
                             struct error *error) {
    struct extent extent = {spool_whole(&judge->store).size, spool_whole(bytes).size};
    if (strchr(name, '/')) /* the limits stand in the root */
        return true;
    package_add_file(judge->package, (struct stored_file){name, .content = {.spool = &judge->store,
                                                                            .extent = extent}});
    return spool_pour(bytes, spool_whole(bytes), spool_take, &judge->store, error);
}

static bool read_package(struct package *package, struct error *error) {
    if (!package_read(package, &(struct package_origin){.prefix = ""}, error))
        return false;
    for (size_t i = 0; i < package->note_count; i++) {
        const struct package_note *note = &package->notes[i];
        if (note->kind == NOTE_FAULT)
            return FAULT_AT(error, note->place, "%s", note->text) ||
                   error_escalate(error, note->file);
    }
    return true;
}

static bool take_package_file(struct judge *judge, const struct test *file, struct error *error) {
    struct span name = span_after(buffer_span(&file->name), file->own_name);
    struct bundle *minimized = judge->options.minimized;
    if (minimized && is_icpc(minimized->naming.layout) &&
        !bundle_add_extra_file(minimized, name, &file->bytes, file->is_executable, error))
        return false;
    if (!span_starts_with(name, ICPC_SOLUTIONS))
        return add_package_file(judge, name.data, &file->bytes, error);
    return judge->options.solutions.count > 0 || add_source(judge, file, error);
}

static bool write_input(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                        struct error *error) {
    (void)worker;
    const struct judge *judge = state;
    size_t start = batch->results.size;
    if (piece->count > 0)
        add_input(&batch->results, piece->problem, cases_of(batch, piece), piece->count);
    piece->results[0] = added_since(&batch->results, start);
    report_fault(&(struct referee){.outcome = &piece->outcome, .scratch = &batch->scratch}, piece);
    return buffer_check(&batch->results, error) &&
           report_digest(judge->report, batch, piece, error);
}

static bool begin_test(struct judge *judge, const struct test *file, struct error *error) {
    struct judged_test *test = buffer_push(&judge->tests, sizeof *test);
    if (!test)
        return OUT_OF_MEMORY(error);
    test->own_name = file->own_name;
    test->problem = file->problem;
    test->first_part = BUFFER_COUNT(&judge->parts, struct test_part);
    return copy_name(&test->name, &file->name, error);
}

static bool take_piece(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct judge *judge = state;
    if (piece->test->kind == INPUT_EXTRA_FILE)
        return has_fault(piece) || take_package_file(judge, piece->test, error);
    if (piece->count > 0 && judge->problem && judge->problem != piece->problem)
        return FAILURE(error,
                       "%s is a test of %s, but those before it are of %s: judge one "
                       "problem at a time",
                       piece->test->name.data, piece->problem->name, judge->problem->name);
    if (piece->is_first && !begin_test(judge, piece->test, error))
        return false;
    struct judged_test *test = test_at(judge, test_count(judge) - 1);
    outcome_merge(&test->fault, &piece->outcome);
    test->case_count += piece->count;
    test->digest += piece->digest;
    if (piece->count == 0 && !(piece->is_last && test->part_count == 0))
        return true;
    struct test_part *part = buffer_push(&judge->parts, sizeof *part);
    if (!part)
        return OUT_OF_MEMORY(error);
    test->part_count++;
    *part = (struct test_part){test_count(judge) - 1, piece->first_case, .count = piece->count};
    if (piece->count == 0)
        return true;
    judge->problem = piece->problem;
    struct span cases = {cases_of(batch, piece), piece->count * piece->problem->case_size};
    return store(judge, cases, &part->cases, error) &&
           store(judge, part_of(&batch->results, piece->results[0]), &part->text, error);
}

bool judge_read_tests(struct judge *judge, struct error *error) {
    static const struct job_steps steps = {
        {.reading = READ_LEGAL_INPUTS, .goal = FIND_TESTS_AND_EXTRA_FILES},
        write_input,
        take_piece};
    judge->package = package_create(error);
    return judge->package && job_run(judge->job, &steps, judge, error) &&
           read_package(judge->package, error);
}

static bool take_source(void *state, struct batch *batch, struct piece *piece,
                        struct error *error) {
    (void)batch;
    return has_fault(piece) || add_source(state, piece->test, error);
}

static bool read_sources(struct judge *judge, struct error *error) {
    static const struct job_steps steps = {.feeding.goal = FIND_EVERY_FILE, .emit = take_source};
    struct job *job = judge->job;
    struct job finder = {
        .selection = {.paths = judge->options.solutions, .guard = job->selection.guard},
        .io = {.use_isal = job->io.use_isal, .cancel = job->io.cancel},
        .threads = 1,
        .output = job->output,
        .notify = job->notify};
    bool ok = job_run(&finder, &steps, judge, error);
    job->stats.faults += finder.stats.faults;
    bool is_unread = finder.stats.faults > 0 && !judge->has_found_sources;
    job_close(&finder);
    return ok && (!is_unread || FAILURE(error, "cannot read any of the solutions"));
}

static int compare_names(const void *a, const void *b) {
    return natural_compare(((const struct submission *)a)->name.data,
                           ((const struct submission *)b)->name.data);
}

static void free_submission(struct submission *submission) {
    buffer_free(&submission->name);
    buffer_free(&submission->breaking_test);
    program_free(&submission->build);
    free(submission->marks);
}

/* A file that two of the paths lead to is judged once. */
static void sort_submissions(struct judge *judge) {
    size_t kept = 0;
    if (submission_count(judge) > 0)
        qsort(judge->submissions.data, submission_count(judge), sizeof(struct submission),
              compare_names);
    for (size_t i = 0; i < submission_count(judge); i++) {
        if (kept > 0 && compare_names(submission_at(judge, kept - 1), submission_at(judge, i)) == 0)
            free_submission(submission_at(judge, i));
        else
            memmove(submission_at(judge, kept++), submission_at(judge, i),
                    sizeof(struct submission));
    }
    judge->submissions.size = kept * sizeof(struct submission);
}

bool judge_find_solutions(struct judge *judge, struct error *error) {
    bool are_named = judge->options.solutions.count > 0;
    if (are_named && !read_sources(judge, error))
        return false;
    if (!judge->has_found_sources)
        return FAILURE(error, are_named
                                  ? "found no source file of a known language among the solutions"
                                  : "judge needs --solutions PATH, or an ICPC package with "
                                    "source files in " ICPC_SOLUTIONS);
    sort_submissions(judge);
    for (size_t i = 0; i < submission_count(judge); i++) {
        struct submission *submission = submission_at(judge, i);
        submission->file =
            (struct stored_file){.name = path_base(buffer_span(&submission->name)).data,
                                 .content = {.spool = &judge->store, .extent = submission->source}};
        submission->sources = (struct sources){
            .name = submission->name.data, .files = &submission->file, .file_count = 1};
        submission->build.sources = &submission->sources;
        submission->expectation = expectation_of_path(buffer_span(&submission->name),
                                                      judge->package->format == FORMAT_2025);
        submission->stop_after = NOT_FOUND;
        submission->marks = calloc(test_count(judge), sizeof(struct mark));
        if (!submission->marks)
            return OUT_OF_MEMORY(error);
    }
    return true;
}

void judge_free(struct judge *judge) {
    for (size_t i = 0; i < test_count(judge); i++)
        buffer_free(&test_at(judge, i)->name);
    for (size_t i = 0; i < submission_count(judge); i++)
        free_submission(submission_at(judge, i));
    buffer_free(&judge->tests);
    buffer_free(&judge->parts);
    buffer_free(&judge->submissions);
    package_free(judge->package);
    spool_free(&judge->store);
}
