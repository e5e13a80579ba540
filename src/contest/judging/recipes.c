#include "contest/judging/recipes.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "contest/jury/checking.h"
#include "support/base/path.h"

/* An input or an answer. It goes into the scratch folder, which no solution can read. */
struct made_file {
    struct promise promise; /* first, so that fulfil() can find the rest */
    struct maker *maker;
    size_t test;
    struct stored_file *file; /* NULL if the package has it */
    const char *path;
    struct made_file *first; /* of the files that one start makes, which stand in a row */
    size_t count;            /* of those, in the first; or else 0 */
    pthread_mutex_t lock;    /* of the first */
    struct outcome outcome;
};

struct maker {
    struct contest *contest;
    const struct package *package;
    struct io *io;
    bool may_promise;
    struct jury jury;
    struct program main;
    struct made_file *inputs, *answers;
    struct made_file *in_hand; /* one of those two, for the loop */
    struct maker *next;
};

struct kept_file {
    struct digest digest;
    uint64_t size;
};

static const struct test_recipe *recipe_at(const struct package *package, size_t index) {
    static const struct test_recipe none;
    const struct test_recipe *recipe = package->tests.items[index].recipe;
    return recipe ? recipe : &none;
}

bool has_recipes(const struct package *package) {
    for (size_t i = 0; !package->has_fault && i < package->tests.count; i++)
        if (package->tests.items[i].recipe)
            return true;
    return false;
}

static const struct test_recipe *recipe_of(const struct made_file *made) {
    return recipe_at(made->maker->package, made->test);
}

static bool is_answer(const struct made_file *made) {
    return made->file == recipe_of(made)->answer;
}

static const struct jury_program *generator_of(const struct made_file *made) {
    size_t index = recipe_of(made)->generator;
    return index != NOT_FOUND ? &made->maker->jury.generators.items[index] : NULL;
}

/* `test` gets what it points to. */
static struct test_run run_for_answer(const struct made_file *made, struct jury_test *test,
                                      struct spool *answer) {
    const struct maker *maker = made->maker;
    const struct package_test *stored = &maker->package->tests.items[made->test];
    *test = (struct jury_test){.input = stored->input->content, .settings = stored};
    return (struct test_run){&maker->jury, &maker->main, test,
                             .limits = input_maker_limits(&maker->jury), .answer = answer};
}

static struct start_key key_of_file(const struct made_file *made) {
    const struct test_recipe *recipe = recipe_of(made);
    if (is_answer(made)) {
        struct test_run run = run_for_answer(made, &(struct jury_test){0}, &(struct spool){0});
        return key_of_test(&run);
    }
    if (!generator_of(made))
        return (struct start_key){.is_void = true};
    struct start_key key = key_of_start(&generator_of(made)->program, "input");
    key_add_arguments(&key, recipe->arguments);
    key_add(&key, span_of(recipe->file ? recipe->file : ""));
    key_add_limits(&key, &made->maker->jury.preparing_limits);
    return key;
}

/* --- Making them --- */

/* Writes the file, unless its outcome says why there is none. A promised one has its place in the
 * package already. */
static bool store(struct made_file *made, struct content bytes, struct error *error) {
    struct start_key key = key_of_file(made);
    bool is_made = made->outcome.verdict == VERDICT_OK;
    AUTO_FREE(spool) text = {0};
    if (is_made && !(append_without_returns(&text, bytes, error) &&
                     content_copy(content_of(&text), made->path, S_IRUSR, error)))
        return false;
    struct kept_file kept = {.size = spool_whole(&text).size};
    struct content content = {made->path, made->maker->io, .extent.size = kept.size};
    if (is_made && !key.is_void && !kept_digest(key.kept, content, &kept.digest, error))
        return false;
    kept_note_start(&key, is_made ? &kept : NULL, sizeof kept);
    if (!made->promise.is_open)
        *made->file =
            (struct stored_file){made->file->name, is_made ? content : (struct content){0},
                                 .lacks_tool = made->outcome.lacks_tool,
                                 .fault = is_made ? NULL : made->outcome.message};
    else if (memcmp(&kept.digest, &made->promise.digest, sizeof kept.digest) != 0)
        kept_spoil(made->maker->contest->toolchain->kept);
    made->promise.is_open = false;
    return true;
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

static bool make_inputs(struct made_file *first, struct launcher *launcher, struct error *error) {
    const struct jury *jury = &first->maker->jury;
    const struct jury_program *generator = generator_of(first);
    struct outcome start = {0};
    if (!generator)
        outcome_printf(&start, VERDICT_JURY_ERROR, "problem.xml has no executable of that name");
    else if (generator->program.outcome.verdict != VERDICT_OK)
        start = outcome_without(generator);
    else if (!external_generate(jury,
                                (struct generation){generator, recipe_of(first)->arguments,
                                                    .limits = jury->preparing_limits},
                                launcher, &start, error))
        return false;
    for (struct made_file *made = first; made < first + first->count; made++) {
        const struct test_recipe *recipe = recipe_of(made);
        struct outcome cause = start;
        AUTO_FREE(spool) written = {0};
        if (start.verdict == VERDICT_OK && recipe->file &&
            !take_written_file(recipe, launcher, &written, &cause, error))
            return false;
        made->outcome.lacks_tool = cause.lacks_tool;
        if (cause.verdict != VERDICT_OK)
            outcome_printf(&made->outcome, VERDICT_JURY_ERROR,
                           "the command '%.200s' cannot make it: %s", recipe->command,
                           cause.message);
        if (!store(made,
                   recipe->file ? content_of(&written) : launcher_stream(launcher, STDOUT_FILENO),
                   error))
            return false;
    }
    return true;
}

static bool make_answer(struct made_file *made, struct launcher *launcher, struct error *error) {
    const struct test_recipe *recipe = recipe_of(made);
    struct jury_test test;
    AUTO_FREE(spool) answer = {0};
    AUTO_FREE(result) result = {0};
    struct test_run run = run_for_answer(made, &test, &answer);
    run.launcher = launcher;
    if (!made->maker->contest->run_test(&run, &result, error))
        return false;
    made->outcome.lacks_tool = result.outcome.lacks_tool;
    if (result.outcome.verdict != VERDICT_OK)
        outcome_printf(
            &made->outcome, VERDICT_JURY_ERROR,
            "the main solution %s cannot make it from %s%s%s, and gets %s: %s",
            path_base(span_of(run.solution->sources->name)).data, recipe->input ? "'" : "",
            recipe->input ? recipe->command : test.settings->input->name, recipe->input ? "'" : "",
            verdict_name(result.outcome.verdict), result.outcome.message);
    return store(made, content_of(&answer), error);
}

static bool make(struct made_file *first, struct launcher *launcher, struct error *error) {
    return (is_answer(first) ? make_answer : make_inputs)(first, launcher, error);
}

static bool fulfil(struct promise *promise, struct launcher *launcher, struct error *error) {
    struct made_file *made = (struct made_file *)promise;
    pthread_mutex_lock(&made->first->lock);
    bool ok = !promise->is_open || make(made->first, launcher, error);
    pthread_mutex_unlock(&made->first->lock);
    return ok && (made->outcome.verdict == VERDICT_OK || FAULT(error, "%s", made->outcome.message));
}

/* The files of one start are promised all together, or not at all. */
static bool promise(struct made_file *first) {
    struct start_key key;
    for (struct made_file *made = first; made < first + first->count; made++) {
        struct kept_file kept;
        key = key_of_file(made);
        if (!kept_recall(&key, &kept, sizeof kept))
            return false;
        made->promise.digest = kept.digest;
        made->file->content.extent.size = kept.size;
    }
    for (struct made_file *made = first; made < first + first->count; made++) {
        kept_note_reuse(&key);
        made->promise.is_open = true;
        *made->file =
            (struct stored_file){made->file->name, .content = {made->path, made->maker->io,
                                                               .extent = made->file->content.extent,
                                                               .promise = &made->promise}};
    }
    return true;
}

static bool promise_or_make(void *state, struct iteration iteration, struct error *error) {
    const struct maker *self = state;
    struct made_file *made = &self->in_hand[iteration.number];
    if (made->count == 0 ||
        (is_answer(made) && self->package->tests.items[made->test].input->fault))
        return true;
    return (self->may_promise && promise(made)) ||
           make(made, launcher_of(self->contest, iteration.worker), error);
}

/* --- The whole package --- */

static struct made_file *list_files(struct maker *self, bool are_answers) {
    const struct package *package = self->package;
    struct launchers *launchers = self->contest->toolchain->launchers;
    struct made_file *files = allocate(package->tests.count, sizeof *files);
    for (size_t i = 0; i < package->tests.count; i++) {
        const struct test_recipe *recipe = recipe_at(package, i);
        const struct test_recipe *last = recipe_at(package, i - (i > 0));
        bool follows = i > 0 && !are_answers && recipe->file && last->file &&
                       strcmp(recipe->command, last->command) == 0;
        files[i] = (struct made_file){.promise.fulfil = fulfil,
                                      self,
                                      i,
                                      are_answers ? recipe->answer : recipe->input,
                                      arena_printf(&self->contest->memory, "%s/made-%zu",
                                                   buffer_text(&launchers->scratch),
                                                   launchers->folder_count++),
                                      follows ? files[i - 1].first : &files[i],
                                      .lock = PTHREAD_MUTEX_INITIALIZER};
        files[i].first->count += files[i].file != NULL;
    }
    return files;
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

bool follow_recipes(struct contest *contest, const struct found_package *found, struct io *io,
                    struct loop_progress *progress, struct error *error) {
    static const struct jury_options no_options; /* a test is the same under any */
    const struct package *package = found->package;
    struct maker *self = allocate(1, sizeof *self);
    /* The tests of our own problems are read at once. */
    *self = (struct maker){contest,
                           package,
                           io,
                           !found->is_built_in,
                           jury_of(package, true, &no_options),
                           {package->main_solution, package, true, .purpose = OF_GENERATOR},
                           .next = contest->makers};
    contest->makers = self;
    jury_add_generators(&self->jury);
    self->in_hand = self->inputs = list_files(self, false);
    self->answers = list_files(self, true);
    struct loop loop = {.state = self,
                        .count = package->tests.count,
                        .threads = (unsigned)contest->toolchain->launchers->count,
                        .cancel = contest->toolchain->cancel,
                        .work = promise_or_make,
                        .progress = progress,
                        .what = "inputs made"};
    bool ok = build(self, progress, error) && loop_run(&loop, error);
    self->in_hand = self->answers;
    loop.what = "answers made";
    return ok && loop_run(&loop, error);
}

void makers_free(struct maker *makers) {
    for (struct maker *next; makers; makers = next) {
        next = makers->next;
        program_free(&makers->main);
        jury_free(&makers->jury);
        free(makers->inputs);
        free(makers->answers);
        free(makers);
    }
}
