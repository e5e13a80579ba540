/* Gives each problem its solutions: those of its package, or those that the command line names. */
#include "commands/load/load.h"
#include "support/base/path.h"

static void warn_of_no_language(const struct loader *self, const char *name) {
    struct span base = path_base(span_of(name));
    if (!is_in_shard(self->shard, name) || span_starts_with(base, ".") ||
        span_equals(base, span_of("submissions.yaml")) || self->choice == WHOLE_PACKAGES)
        return;
    self->job->stats.skipped++;
    self->job->notify(NOTICE_WARNING, name, NOWHERE,
                      "skipped, since no language has its extension");
}

static void add_solution(const struct loader *self, struct judged_problem *problem,
                         const struct sources *sources, struct expectation expectation) {
    struct solution *solution = buffer_push(&problem->solutions, sizeof *solution);
    solution->own = (struct program){.sources = sources, .package = problem->package};
    solution->expectation = expectation;
    solution->is_reported = !sources || is_in_shard(self->shard, sources->name);
}

static bool has_language(const struct loader *self, const struct sources *sources,
                         const struct package *package) {
    return program_has_language(&(struct program){.sources = sources, .package = package},
                                self->contest->toolchain->languages);
}

static void add_own_solutions(const struct loader *self, struct judged_problem *problem) {
    const struct package *package = problem->package;
    for (size_t i = 0; i < package->solution_count; i++) {
        const struct package_solution *stored = &package->solutions[i];
        if (has_language(self, &stored->sources, package))
            add_solution(self, problem, &stored->sources, stored->expectation);
        else
            warn_of_no_language(self, stored->sources.name);
    }
}

/* --- Those of --solutions, each of which is one file --- */

/* Appends it to `found` if it is in a known language, even if it cannot be read. */
static bool take_source(const struct loader *self, struct input *input, struct buffer *found,
                        struct error *error) {
    struct contest *contest = self->contest;
    const char *name = arena_copy(&contest->memory, buffer_span(&input->test->name)).data;
    if (input->test->kind == INPUT_SKIPPED) {
        self->job->notify(NOTICE_WARNING, name, NOWHERE, input->fault.text);
        return true;
    }
    struct stored_file *file = arena_push(&contest->memory, sizeof *file);
    uint64_t start = spool_whole(&contest->store).size;
    *error = input->fault;
    if (input->test->kind == INPUT_FAULTY ||
        !spool_append_file(&contest->store, stream_reader(&input->text), error)) {
        if (error->kind == ERROR_FATAL)
            return false;
        file->fault = arena_copy(&contest->memory, span_of(error->text)).data;
        self->job->notify(NOTICE_FAULT, name, error->place, error->text);
        self->job->stats.faults++;
    }
    file->name = path_base(span_of(name)).data;
    file->content = (struct content){.spool = &contest->store,
                                     .extent = {start, spool_whole(&contest->store).size - start}};
    struct sources sources = {
        .name = name, .own_name = input->test->own_name, .files = file, .file_count = 1};
    if (has_language(self, &sources, NULL))
        buffer_append(found, &sources, sizeof sources);
    else if (!file->fault)
        warn_of_no_language(self, name);
    return true;
}

static bool read_sources(const struct loader *self, struct buffer *found, struct error *error) {
    struct selection selection = {
        .paths = self->solutions, .guard = self->selection.guard, .bounds = self->selection.bounds};
    struct io io = {.use_isal = self->job->io.use_isal, .cancel = self->job->io.cancel};
    AUTO_CLOSE(suite) suite;
    bool ok = suite_open(&suite, &selection, FIND_EVERY_FILE, &io, error);
    AUTO_CLOSE(walk) walk = walk_over_all(&suite);
    AUTO_CLOSE(input) input = {0};
    while (ok && walk.depth > 0)
        ok = walk_next(&walk, NULL, &input, error) &&
             (input.test->kind == INPUT_NONE || take_source(self, &input, found, error));
    return ok;
}

static int compare_names(const void *a, const void *b) {
    return natural_compare(((const struct sources *)a)->name, ((const struct sources *)b)->name);
}

/* The folders that count start with the one that was named, or holds the named file. */
static struct expectation expectation_of(const struct sources *sources, bool is_2025) {
    AUTO_FREE(buffer) typed = {0};
    AUTO_FREE(buffer) path = {0};
    char real[PATH_MAX];
    buffer_append(&typed, sources->name, sources->own_name);
    while (typed.size > 0 && typed.data[typed.size - 1] == '/')
        typed.size--;
    struct span folder = path_base(buffer_span(&typed));
    bool is_dots = folder.size <= 2 && strncmp(folder.data, "..", folder.size) == 0;
    if (is_dots && realpath(typed.size > 0 ? buffer_text(&typed) : ".", real))
        folder = path_base(span_of(real));
    buffer_printf(&path, "%.*s/%s", (int)folder.size, folder.data,
                  sources->name + sources->own_name);
    return expectation_of_path(buffer_span(&path), is_2025);
}

static bool add_named_solutions(const struct loader *self, struct judged_problem *problem,
                                struct error *error) {
    uint64_t earlier_faults = self->job->stats.faults;
    struct buffer found = {0};
    bool ok = read_sources(self, &found, error);
    size_t count = BUFFER_COUNT(&found, struct sources);
    if (count > 0)
        qsort(found.data, count, sizeof(struct sources), compare_names);
    const struct sources *sources = (const void *)arena_take(&self->contest->memory, &found).data;
    bool is_2025 = problem->package && problem->package->format == FORMAT_2025;
    bool has_read_one = false;
    for (size_t i = 0; i < count; i++) {
        has_read_one |= !sources[i].files->fault;
        if (i > 0 && compare_names(&sources[i - 1], &sources[i]) == 0)
            continue; /* two paths may lead to one */
        add_solution(self, problem, &sources[i], expectation_of(&sources[i], is_2025));
    }
    if (!ok || has_read_one)
        return ok;
    if (self->job->stats.faults > earlier_faults)
        return FATAL(error, "cannot read any of the solutions");
    return FATAL(error, "found no source file of a known language among the solutions");
}

bool add_solutions(const struct loader *loader, size_t first, struct error *error) {
    const struct contest *contest = loader->contest;
    const struct toolchain *toolchain = contest->toolchain;
    bool has_others_programs = !loader->command || package_count(&contest->packages) > 0;
    if (toolchain->confines && has_others_programs && !hide_tests(toolchain->hiding, loader, error))
        return false;
    for (size_t p = first; p < judged_count(contest); p++) {
        struct judged_problem *problem = judged_at(contest, p);
        if ((problem->package && problem->package->has_fault) || loader->choice == OTHERS_PACKAGES)
            continue;
        if (loader->command)
            add_solution(loader, problem, NULL, expectation_of_path(span_of(""), false));
        else if (loader->solutions.count == 0 && problem->package)
            add_own_solutions(loader, problem);
        else if (loader->solutions.count > 0 && !add_named_solutions(loader, problem, error))
            return false;
        for (size_t i = 0; i < solution_count(problem); i++)
            solution_at(problem, i)->program =
                loader->command ? loader->command : &solution_at(problem, i)->own;
    }
    /* A source file is built as the judges of its package would build it. */
    if (loader->command && !loader->command->is_listed && package_count(&contest->packages) == 1)
        loader->command->package = package_at(&contest->packages, 0)->package;
    return true;
}
