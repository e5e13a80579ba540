#include "commands/load/load_solutions.h"

#include <stdio.h>

#include "support/base/path.h"

/* A solution of --solutions, which is always one file. */
struct loose_source {
    struct sources sources;
    struct stored_file file;
    char fault[sizeof(struct error)];
    char name[];
};

struct finder {
    struct contest *contest;
    struct job *job;
    struct shard shard;
    bool has_read_one;
};

static bool is_in(struct shard shard, const char *name) {
    return is_in_shard(&(struct selection){.shard = shard}, name);
}

static void add_solution(struct judged_problem *problem, struct shard shard, struct program own,
                         struct expectation expectation) {
    struct solution *solution = buffer_push(&problem->solutions, sizeof *solution);
    solution->own = own;
    solution->expectation = expectation;
    solution->is_reported = !own.sources || is_in(shard, own.sources->name);
}

static void warn_of_no_language(struct job *job, struct shard shard, const char *name) {
    struct span base = path_base(span_of(name));
    if (!is_in(shard, name) || span_starts_with(base, ".") ||
        span_equals(base, span_of("submissions.yaml")))
        return;
    job->stats.skipped++;
    job->notify(NOTICE_WARNING, name, NOWHERE, "skipped, since no language has its extension");
}

static bool take_source(void *state, struct batch *batch, struct piece *piece,
                        struct error *error) {
    (void)batch;
    struct finder *finder = state;
    struct contest *contest = finder->contest;
    const struct test *file = piece->test;
    struct loose_source *source = allocate(1, sizeof *source + file->name.size + 1);
    memcpy(source->name, file->name.data, file->name.size);
    (void)snprintf(source->fault, sizeof source->fault, "%s",
                   has_fault(piece) ? piece->fault.text : "");
    source->file = (struct stored_file){.name = path_base(span_of(source->name)).data,
                                        .content = content_of(&file->bytes),
                                        .fault = has_fault(piece) ? source->fault : NULL};
    source->sources = (struct sources){
        .name = source->name, .own_name = file->own_name, .files = &source->file, .file_count = 1};
    bool is_solution = program_has_language(&(struct program){.sources = &source->sources},
                                            contest->toolchain->languages);
    finder->has_read_one |= is_solution && !has_fault(piece);
    if (!is_solution && !has_fault(piece))
        warn_of_no_language(finder->job, finder->shard, source->name);
    if (is_solution)
        buffer_append(&contest->sources, &source, sizeof(void *));
    if (is_solution)
        return contest_store(contest, &source->file.content, error);
    free(source);
    return true;
}

static bool read_sources(struct finder *finder, struct words paths, struct error *error) {
    static const struct job_steps steps = {.feeding.goal = FIND_EVERY_FILE, .emit = take_source};
    struct job *job = finder->job;
    struct job own = job_beside(job, paths);
    own.threads = 1;
    bool ok = job_run(&own, &steps, finder, error);
    bool has_faults = own.stats.faults > 0;
    job->stats.faults += own.stats.faults;
    job_close(&own);
    return ok && (finder->has_read_one ||
                  FATAL(error, has_faults ? "cannot read any of the solutions"
                                          : "found no source file of a known language among "
                                            "the solutions"));
}

static int compare_names(const void *a, const void *b) {
    return natural_compare((*(const struct loose_source *const *)a)->name,
                           (*(const struct loose_source *const *)b)->name);
}

/* The folders that count start with the one that the user named, or that holds the named file. */
static struct expectation expectation_of(const struct sources *sources,
                                         const struct package *package) {
    struct span name = span_of(sources->name);
    struct span above = path_folder((struct span){name.data, larger(sources->own_name, 1) - 1});
    return expectation_of_path(span_after(name, above.size),
                               package && package->format == FORMAT_2025);
}

static bool add_named_solutions(struct contest *contest, struct judged_problem *problem,
                                struct job *job, const struct contest_plan *plan,
                                struct error *error) {
    struct finder finder = {.contest = contest, .job = job, .shard = plan->shard};
    if (!read_sources(&finder, plan->solutions, error))
        return false;
    struct loose_source **found = BUFFER_ITEMS(&contest->sources, struct loose_source *);
    size_t count = BUFFER_COUNT(&contest->sources, void *);
    const struct package *package = problem->jury.kind == JURY_EXTERNAL ? problem->package : NULL;
    qsort(found, count, sizeof(void *), compare_names);
    for (size_t i = 0; i < count; i++) {
        const struct sources *sources = &found[i]->sources;
        bool is_repeat = i > 0 && compare_names(&found[i - 1], &found[i]) == 0; /* by two paths */
        if (!is_repeat &&
            !DONE_(add_solution(problem, plan->shard,
                                (struct program){.sources = sources, .package = package},
                                expectation_of(sources, problem->package))))
            return false;
    }
    return true;
}

static void add_own_solutions(const struct contest *contest, struct judged_problem *problem,
                              struct job *job, struct shard shard) {
    const struct package *package = problem->package;
    for (size_t i = 0; i < package->solution_count; i++) {
        const struct package_solution *stored = &package->solutions[i];
        struct program own = {.sources = &stored->sources, .package = package};
        if (!program_has_language(&own, contest->toolchain->languages))
            warn_of_no_language(job, shard, stored->sources.name);
        else
            add_solution(problem, shard, own, stored->expectation);
    }
}

bool load_solutions(struct contest *contest, struct judged_problem *problem, struct job *job,
                    const struct contest_plan *plan, struct error *error) {
    bool ok = true;
    if (problem->package && problem->package->has_fault)
        return true;
    if (plan->ready)
        ok = DONE_(add_solution(problem, plan->shard, (struct program){0},
                                expectation_of_path(span_of(""), false)));
    else if (plan->solutions.count > 0)
        ok = add_named_solutions(contest, problem, job, plan, error);
    else if (problem->package)
        ok = DONE_(add_own_solutions(contest, problem, job, plan->shard));
    for (size_t i = 0; i < solution_count(problem); i++)
        solution_at(problem, i)->program =
            plan->ready ? plan->ready : &solution_at(problem, i)->own;
    return ok;
}
