#include "contest/judging/recipes.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "contest/jury/checking.h"
#include "support/base/path.h"

struct maker {
    struct contest *contest;
    const struct package *package;
    struct jury jury;
    struct program main;
    struct spool *store; /* gets the files of this loop */
};

/* What one iteration has made: one file, or all that a generator has written in one start. */
struct made_file {
    struct stored_file *file;
    uint64_t size;
    struct outcome outcome;
};

struct made {
    struct buffer files;
    struct spool bytes; /* one file after the other */
};

DEFINE_LIST(made_file, made, files, made_file)

static const struct test_recipe *recipe_at(const struct package *package, size_t index) {
    static const struct test_recipe none;
    const struct test_recipe *recipe =
        index < package->tests.count ? package->tests.items[index].recipe : NULL;
    return recipe ? recipe : &none;
}

bool has_recipes(const struct package *package) {
    for (size_t i = 0; !package->has_fault && i < package->tests.count; i++)
        if (package->tests.items[i].recipe)
            return true;
    return false;
}

static bool are_of_one_start(const struct test_recipe *a, const struct test_recipe *b) {
    return a->file && b->file && strcmp(a->command, b->command) == 0;
}

/* Polygon's scripts take the file N, 0N or 00N. */
static bool take_written_file(const struct test_recipe *recipe, struct launcher *launcher,
                              struct spool *out, struct outcome *outcome, struct error *error) {
    bool is_there = false;
    for (int zeros = 0; !is_there && zeros <= 2; zeros++) {
        char name[NAME_MAX];
        (void)snprintf(name, sizeof name, "%.*s%s", zeros, "00", recipe->file);
        if (!read_jury_file(launcher_folder(launcher), name, out, &is_there, error))
            return false;
    }
    if (!is_there)
        outcome_printf(outcome, VERDICT_JURY_ERROR, "it writes no file named %s", recipe->file);
    return true;
}

static bool make_inputs(void *state, struct iteration iteration, struct error *error) {
    const struct maker *self = state;
    struct made *made = iteration.result;
    size_t index = iteration.number;
    const struct test_recipe *first = recipe_at(self->package, index);
    if (!first->input || are_of_one_start(recipe_at(self->package, index - 1), first))
        return true;
    struct launcher *launcher = launcher_of(self->contest, iteration.worker);
    const struct jury_program *generator =
        first->generator != NOT_FOUND ? &self->jury.generators.items[first->generator] : NULL;
    struct outcome start = {0};
    if (!generator)
        outcome_printf(&start, VERDICT_JURY_ERROR, "problem.xml has no executable of that name");
    else if (generator->program.outcome.verdict != VERDICT_OK)
        start = outcome_without(generator);
    else if (!external_generate(&self->jury,
                                (struct generation){generator, first->arguments,
                                                    .limits = self->jury.preparing_limits},
                                launcher, &start, error))
        return false;
    for (const struct test_recipe *recipe = first;
         recipe == first || are_of_one_start(first, recipe);
         recipe = recipe_at(self->package, ++index)) {
        struct made_file file = {recipe->input, spool_whole(&made->bytes).size, start};
        if (start.verdict == VERDICT_OK &&
            !(recipe->file ? take_written_file(recipe, launcher, &made->bytes, &file.outcome, error)
                           : content_pour(launcher_stream(launcher, STDOUT_FILENO), spool_take,
                                          &made->bytes, error)))
            return false;
        file.size = spool_whole(&made->bytes).size - file.size;
        if (file.outcome.verdict != VERDICT_OK) {
            struct outcome cause = file.outcome;
            file.outcome = (struct outcome){.lacks_tool = cause.lacks_tool};
            outcome_printf(&file.outcome, VERDICT_JURY_ERROR,
                           "the command '%.200s' cannot make it: %s", recipe->command,
                           cause.message);
        }
        buffer_append(&made->files, &file, sizeof file);
    }
    return true;
}

static bool make_answer(void *state, struct iteration iteration, struct error *error) {
    const struct maker *self = state;
    struct made *made = iteration.result;
    const struct package_test *stored = &self->package->tests.items[iteration.number];
    const struct test_recipe *recipe = recipe_at(self->package, iteration.number);
    if (!recipe->answer || stored->input->fault)
        return true;
    struct jury_test test = jury_test_of(stored);
    AUTO_FREE(result) result = {0};
    struct test_run run = {&self->jury,
                           &self->main,
                           &test,
                           launcher_of(self->contest, iteration.worker),
                           input_maker_limits(&self->jury),
                           .answer = &made->bytes};
    if (!self->contest->run_test(&run, &result, error))
        return false;
    struct made_file file = {recipe->answer, .size = spool_whole(&made->bytes).size};
    file.outcome.lacks_tool = result.outcome.lacks_tool;
    if (result.outcome.verdict != VERDICT_OK)
        outcome_printf(&file.outcome, VERDICT_JURY_ERROR,
                       "the main solution %s cannot make it from %s%s%s, and gets %s: %s",
                       path_base(span_of(self->main.sources->name)).data, recipe->input ? "'" : "",
                       recipe->input ? recipe->command : stored->input->name,
                       recipe->input ? "'" : "", verdict_name(result.outcome.verdict),
                       result.outcome.message);
    buffer_append(&made->files, &file, sizeof file);
    return true;
}

static bool store_files(void *state, struct iteration iteration, struct error *error) {
    struct maker *self = state;
    const struct made *made = iteration.result;
    struct content bytes = {.spool = &made->bytes};
    for (size_t i = 0; i < made_file_count(made); i++) {
        const struct made_file *one = made_file_at(made, i);
        uint64_t start = spool_whole(self->store).size;
        bytes.extent = (struct extent){bytes.extent.offset + bytes.extent.size, one->size};
        if (!append_without_returns(self->store, bytes, error))
            return false;
        bool is_made = one->outcome.verdict == VERDICT_OK;
        *one->file = (struct stored_file){
            one->file->name,
            {.spool = self->store, .extent = {start, spool_whole(self->store).size - start}},
            .lacks_tool = one->outcome.lacks_tool,
            .fault = is_made
                         ? NULL
                         : arena_copy(&self->contest->memory, span_of(one->outcome.message)).data};
    }
    return true;
}

static void free_made(void *result) {
    struct made *made = result;
    buffer_free(&made->files);
    spool_free(&made->bytes);
}

/* Only what some recipe needs is built. */
static bool build(struct maker *self, struct loop_progress *progress, struct error *error) {
    AUTO_FREE(buffer) list = {0};
    for (size_t i = 0; i < self->package->tests.count; i++) {
        const struct test_recipe *recipe = recipe_at(self->package, i);
        if (recipe->input && recipe->generator != NOT_FOUND)
            list_program(&list, &self->jury.generators.items[recipe->generator].program);
        if (recipe->answer)
            list_program(&list, &self->main);
        if (recipe->answer && self->jury.interactors.count > 0)
            list_program(&list, &self->jury.interactors.items->program);
    }
    return list.size == 0 ||
           programs_build(self->contest->toolchain, BUFFER_ITEMS(&list, struct program *),
                          BUFFER_COUNT(&list, struct program *), progress, error);
}

bool follow_recipes(struct contest *contest, const struct package *package,
                    struct loop_progress *progress, struct error *error) {
    static const struct jury_options no_options; /* a test is the same under any */
    struct maker self = {contest, package, jury_of(package, true, &no_options),
                         .main = {package->main_solution, package, .is_of_jury = true},
                         .store = &contest->packages.made_inputs};
    jury_add_generators(&self.jury);
    struct loop loop = {.state = &self,
                        .count = package->tests.count,
                        .threads = (unsigned)contest->toolchain->launchers->count,
                        .cancel = contest->toolchain->cancel,
                        .result_size = sizeof(struct made),
                        .work = make_inputs,
                        .emit = store_files,
                        .free_result = free_made,
                        .progress = progress,
                        .what = "inputs made"};
    bool ok = build(&self, progress, error) && loop_run(&loop, error);
    self.store = &contest->packages.made_answers;
    loop.work = make_answer;
    loop.what = "answers made";
    ok = ok && loop_run(&loop, error);
    program_free(&self.main);
    jury_free(&self.jury);
    return ok;
}
