#include "commands/destination.h"

#include <limits.h>
#include <stdio.h>

#include "commands/load/load.h"
#include "contest/judging/schedule.h"
#include "contest/jury/jury.h"
#include "report/contest_text.h"
#include "support/base/path.h"
#include "support/io/descriptor.h"

#define GENERATORS "generators/generators.yaml"

/* --- Where tests may be written --- */

bool is_package_to_append(const char *path, bool appends) {
    return appends && folder_has_entry(span_of(path), ICPC_DESCRIPTOR);
}

/* Sets `real` to where a folder is, or to where it will be once it is made. */
static bool find_real_path(const char *path, char real[PATH_MAX]) {
    char parent[PATH_MAX];
    char found[PATH_MAX];
    struct span name = span_of(path);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    struct span base = path_base(name);
    (void)snprintf(parent, sizeof parent, "%.*s.", (int)(name.size - base.size), name.data);
    return realpath(path, real) ||
           (realpath(parent, found) &&
            snprintf(real, PATH_MAX, "%s/%.*s", found, (int)base.size, base.data) < PATH_MAX);
}

static bool refuse_place(const char *path, struct error *error) {
    return FATAL(error,
                 "%s lies among the tests of a package: name the package itself, with --append, or "
                 "a folder elsewhere",
                 path);
}

/* Tests that are written there would join a package without its having judged them. */
static bool check_outside_packages(const char *path, struct error *error) {
    char real[PATH_MAX];
    if (!find_real_path(path, real))
        return true; /* it cannot be written either */
    for (struct span folder = path_folder(span_of(real)); folder.size > 0;
         folder = path_parent(folder)) {
        const char *inner = real + folder.size;
        if ((path_is_within(inner, "data") && folder_has_entry(folder, ICPC_DESCRIPTOR)) ||
            (path_is_within(inner, "tests") && folder_has_entry(folder, POLYGON_DESCRIPTOR)))
            return refuse_place(path, error);
    }
    return true;
}

static struct span group_of(const struct package *package, const struct package_test *test) {
    return test->input ? path_folder(span_of(test->name + strlen(package->prefix)))
                       : span_of(SECRET_FOLDER);
}

static bool find_group(const struct package *package, struct span group, char real[PATH_MAX]) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%.*s", package->folder, (int)group.size, group.data) <
               PATH_MAX &&
           find_real_path(path, real);
}

/* A link may make a folder anywhere a group of the package. */
static bool check_outside_groups(const char *path, const struct package *package,
                                 struct error *error) {
    char real[PATH_MAX];
    char other[PATH_MAX];
    struct span last = {0};
    if (!package->folder || package->format == FORMAT_POLYGON || !find_real_path(path, real))
        return true;
    for (size_t i = 0; i < package->tests.count; i++) {
        struct span group = group_of(package, &package->tests.items[i]);
        if (!span_equals(group, last) && find_group(package, group, other) &&
            path_is_within(real, other))
            return refuse_place(path, error);
        last = group;
    }
    return true;
}

/* A new test is written beside package_model_test(). It then also joins every group that is a link
 * to that folder. */
static bool find_places(struct destination *self, struct error *error) {
    const struct package *package = self->problem->package;
    const struct package_test *model = package_model_test(package);
    struct span group = group_of(package, model);
    char root[PATH_MAX];
    char place[PATH_MAX];
    char other[PATH_MAX];
    if (!realpath(self->path, root) || !find_group(package, group, place))
        return SYSTEM_FATAL(error, "cannot write %s/%.*s", self->path, (int)group.size, group.data);
    if (!path_is_within(place, root) ||
        (find_group(package, span_of(SAMPLE_FOLDER), other) && path_is_within(place, other)))
        return FATAL(error,
                     "--append cannot add to %s, since a link leads its %.*s out of it, "
                     "or to its samples",
                     self->path, (int)group.size, group.data);
    buffer_append(&self->places, &model, sizeof(const struct package_test *));
    struct span last = group;
    for (size_t i = 0; i < package->tests.count; i++) {
        const struct package_test *test = &package->tests.items[i];
        struct span own = group_of(package, test);
        if (!span_equals(own, last) && !span_equals(own, group) &&
            find_group(package, own, other) && strcmp(other, place) == 0)
            buffer_append(&self->places, &test, sizeof(const struct package_test *));
        last = own;
    }
    return true;
}

static bool load_package(struct destination *self, const struct job *job, struct error *error) {
    self->job = job_beside(job, (struct words){&self->path, 1});
    /* Its own limits and checker decide, whatever the options of the search were. */
    self->toolchain.memory_mib = 0;
    self->jury_options = (struct jury_options){.validator = self->jury_options.validator,
                                               .protocol = self->jury_options.protocol};
    self->contest = contest_of(&self->toolchain, &self->jury_options);
    struct loader loader = {.contest = &self->contest,
                            .job = &self->job,
                            .selection = self->job.selection,
                            .choice = WHOLE_PACKAGES};
    if (!load_contest(&loader, error))
        return false;
    for (size_t i = 0; i < judged_count(&self->contest); i++) {
        struct judged_problem *problem = judged_at(&self->contest, i);
        if (problem->package->is_named && problem->package->folder)
            self->problem = problem;
        for (size_t k = 0; k < solution_count(problem); k++)
            solution_at(problem, k)->is_reported =
                problem == self->problem &&
                is_stated_accepted(solution_at(problem, k)->expectation);
    }
    return (self->problem && !self->problem->package->has_fault) ||
           FATAL(error, "--append cannot add to %s, for its faults: 'dokubatch verify' names them",
                 self->path);
}

bool destination_open(struct destination *self, struct job *job, struct error *error) {
    const struct guard *guard = job->selection.guard;
    struct span path = span_of(self->path);
    struct span group = span_of("");
    if (is_package_to_append(self->path, self->appends)) {
        if (folder_has_entry(path, GENERATORS))
            return FATAL(error,
                         "--append cannot add to %s, since 'bt generate' removes each test that "
                         "its generators.yaml does not list: write them to generators/found, and "
                         "list each there as 'NAME: {copy: found/NAME}'",
                         self->path);
        if (!load_package(self, job, error) || !find_places(self, error))
            return false;
        group = group_of(self->problem->package, package_model_test(self->problem->package));
    } else if (self->appends && folder_has_entry(path, POLYGON_DESCRIPTOR)) {
        return FATAL(error,
                     "--append cannot add to %s, since Polygon lists its tests itself: "
                     "write them to another folder, and upload that",
                     self->path);
    } else if (!check_outside_packages(self->path, error)) {
        return false;
    }
    return self->appends ? bundle_open_to_append(self->bundle, self->path, group, guard,
                                                 self->layout, &job->io, error)
                         : bundle_open(self->bundle, self->path, guard, self->layout, false, error);
}

/* --- Whether the package is of the same problem --- */

/* Sets one digest of the test's input, and one of that with its answer. The first is 0 if the test
 * cannot be read. */
static bool digest_test(const struct judged_problem *problem, size_t index, uint64_t digests[2],
                        struct error *error) {
    const struct judged_test *test = test_at(problem, index);
    struct jury_test files = part_at(problem, test->first_part)->test;
    digests[0] = digests[1] = 0;
    if (test->fault->verdict != VERDICT_OK ||
        (external_digest(&(struct jury_test){.input = files.input}, &digests[0], error) &&
         external_digest(&files, &digests[1], error)))
        return true;
    digests[0] = 0;
    return error->kind == ERROR_FAULT;
}

/* Two sets are of one problem if they share an input, and give each that they share one answer. */
static bool have_same_tests(const struct judged_problem *one, const struct judged_problem *other,
                            bool *are_same, struct error *error) {
    AUTO_FREE(key_set) known = {0};
    uint64_t digests[2];
    bool ok = true;
    bool has_conflict = false;
    for (size_t i = 0; ok && i < test_count(one); i++) {
        ok = digest_test(one, i, digests, error);
        key_set_put(&known, digests[0], 1);
        key_set_put(&known, digests[1], 1);
    }
    *are_same = false;
    for (size_t i = 0; ok && i < test_count(other); i++) {
        ok = digest_test(other, i, digests, error);
        bool is_shared = ok && digests[0] != 0 && key_set_get(&known, digests[0]);
        *are_same |= is_shared;
        has_conflict |= is_shared && !key_set_get(&known, digests[1]);
    }
    *are_same &= !has_conflict;
    return ok;
}

static bool is_same_folder(const char *one, const char *other) {
    struct stat statuses[2];
    return one && stat(one, &statuses[0]) == 0 && stat(other, &statuses[1]) == 0 &&
           statuses[0].st_dev == statuses[1].st_dev && statuses[0].st_ino == statuses[1].st_ino;
}

bool destination_check_problem(const struct destination *self, const struct problem *built_in,
                               const struct judged_problem *external, struct error *error) {
    const struct judged_problem *own = self->problem;
    const struct package *source = external ? external->package : NULL;
    if (!own || (source && is_same_folder(source->folder, self->path)))
        return true;
    const char *title = own->package->title;
    bool is_same =
        built_in && jury_knows_answers(&own->jury) && (!own->built_in || own->built_in == built_in);
    if (!built_in && external && !jury_knows_answers(&own->jury) &&
        !(title && source && source->title && strcmp(title, source->title) != 0) &&
        !have_same_tests(own, external, &is_same, error))
        return false;
    return is_same || FATAL(error,
                            "--append cannot add to %s, since its name or its tests show it to be "
                            "the package of another problem",
                            self->path);
}

/* --- Several packages --- */

static bool lies_in(const struct package *package, const char *folder) {
    char inner[PATH_MAX];
    char outer[PATH_MAX];
    return package && package->folder && realpath(package->folder, inner) &&
           realpath(folder, outer) && path_is_within(inner, outer);
}

/* Each takes its own tests, or else the folder of its name does. */
static bool add_member(struct destination *self, const struct judged_problem *problem,
                       struct job *job, struct error *error) {
    struct destination *member = allocate(1, sizeof *member);
    buffer_append(&self->members, &member, sizeof(struct destination *));
    *member = (struct destination){.appends = true,
                                   .layout = self->layout,
                                   .progress = self->progress,
                                   .toolchain = self->toolchain,
                                   .jury_options = self->jury_options};
    if (problem->package->has_fault)
        return true;
    if (lies_in(problem->package, self->path))
        buffer_puts(&member->own_path, problem->package->folder);
    else
        buffer_printf(&member->own_path, "%s/%s", self->path, problem->package->problem);
    member->path = buffer_text(&member->own_path);
    member->bundle = bundle_add_another(self->bundle);
    return destination_open(member, job, error) &&
           destination_check_problem(member, problem->built_in, problem, error) &&
           (member->problem || check_outside_groups(member->path, problem->package, error));
}

bool destination_prepare(struct destination *self, const struct contest *searched, struct job *job,
                         struct error *error) {
    const struct package *first = judged_at(searched, 0)->package;
    for (size_t i = 0; !self->problem && i < package_count(&searched->packages); i++)
        if (!check_outside_groups(self->path, package_at(&searched->packages, i)->package, error))
            return false;
    if (judged_count(searched) == 1 &&
        !(self->appends && !self->problem && lies_in(first, self->path) && !first->is_named))
        return destination_check_problem(self, judged_at(searched, 0)->built_in,
                                         judged_at(searched, 0), error);
    if (self->problem || (self->appends && !is_same_folder(self->path, self->path)))
        return FATAL(error, "these are %zu packages, so --append takes the folder that holds them",
                     judged_count(searched));
    if (!self->appends && self->layout != LAYOUT_PLAIN)
        return FATAL(error,
                     "--layout arranges the tests of one problem, and these are %zu packages",
                     judged_count(searched));
    AUTO_FREE(names) folders = {0};
    self->has_folders = !self->appends;
    for (size_t i = 0; i < judged_count(searched); i++) {
        const struct package *package = judged_at(searched, i)->package;
        size_t known = names_count(&folders);
        if (!(self->appends && lies_in(package, self->path)) &&
            names_add(&folders, span_of(package->problem)) < known)
            return FATAL(error, "two packages are named %s, so their tests would share a folder",
                         package->problem);
        if (self->appends && !add_member(self, judged_at(searched, i), job, error))
            return false;
    }
    return true;
}

struct destination *destination_of(struct destination *self, size_t problem) {
    return self->members.size > 0 ? BUFFER_ITEMS(&self->members, struct destination *)[problem]
                                  : self;
}

/* --- Whether the package takes a test --- */

/* Leaves out `test`, or every test if that is NULL, and starts the line that says why. */
static struct buffer *refuse(struct destination *self, struct new_test *test) {
    struct buffer *out = &self->refusals;
    if (test) {
        test->is_refused = true;
        add_escaped(out, buffer_span(&test->name), ESCAPE_CONTROLS);
    }
    self->refuses_all |= !test;
    escaped_printf(out, "%s added to %s, since ", test ? " was not" : "No test was", self->path);
    return out;
}

static void refuse_for(struct destination *self, struct new_test *test,
                       const struct sources *solution, const char *deed) {
    add_escaped(refuse(self, test), span_of(solution->name), ESCAPE_CONTROLS);
    buffer_puts(&self->refusals, deed);
}

/* Whether a file among the solutions is surely no program, in any language. */
static bool is_no_program(const struct sources *sources) {
    static const char *const endings[] = {".md", ".txt", ".pdf", ".bak", ".orig"};
    struct span name = span_of(sources->name);
    return path_has_ending(name, endings, COUNT_OF(endings)) ||
           (!sources->is_folder && path_without_extension(name).size == name.size);
}

/* Refuses every test unless the package can judge one. */
static bool check_package(struct destination *self, struct error *error) {
    static const char cannot_run[] = " cannot be run: --skip-missing goes on without it\n";
    const struct judged_problem *problem = self->problem;
    const struct package *package = problem->package;
    const struct package_test *model = package_model_test(package);
    const struct test_group *group = model->group;
    if (package->is_scoring && package->has_legacy_scores && group && !group->has_grader &&
        group->aggregation == BY_SUM && (model->points != 0 || group->score_file == SCORE_NEEDED)) {
        escaped_printf(refuse(self, NULL), "one more would change the points of %s\n", group->name);
        return true;
    }
    if (!contest_build(&self->contest, WITH_VALIDATORS, self->progress, error))
        return false;
    const struct jury_program *unbuilt = first_unbuilt(&problem->jury.validators);
    if (unbuilt || (!jury_knows_answers(&problem->jury) && problem->jury.validators.count == 0)) {
        buffer_printf(refuse(self, NULL), "%s\n",
                      unbuilt
                          ? outcome_without(unbuilt).message
                          : "no validator says which inputs are legal: name one with --validator");
        return true;
    }
    for (size_t i = 0; !self->toolchain.skips_missing && i < package->solution_count; i++) {
        const struct sources *sources = &package->solutions[i].sources;
        if (is_stated_accepted(package->solutions[i].expectation) && !is_no_program(sources) &&
            !program_has_language(&(struct program){.sources = sources, .package = package},
                                  self->toolchain.languages))
            refuse_for(self, NULL, sources, cannot_run);
    }
    struct schedule schedule = {.progress = self->progress, .once_settled = RUNS_NO_MORE};
    if (!derive_time_limits(&self->contest, self->progress, error) ||
        !contest_run(&self->contest, &schedule, error))
        return false;
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported || standing_of(solution) == AS_EXPECTED ||
            test_count(problem) == 0)
            continue;
        if (!solution->undecided.outcome.lacks_tool) {
            refuse_for(self, NULL, solution->program->sources, " does not pass the stored tests: ");
            add_reason(&self->refusals, problem, solution, WHOLE_NAMES);
            buffer_putc(&self->refusals, '\n');
        } else if (!self->toolchain.skips_missing) {
            refuse_for(self, NULL, solution->program->sources, cannot_run);
        }
    }
    return true;
}

/* Judges the test with the settings of one place, and refuses it unless all is well. */
static bool judge_in_place(struct destination *self, struct new_test *new_test,
                           const struct package_test *place, struct error *error) {
    const struct judged_problem *problem = self->problem;
    struct spool views[2];
    struct jury_test test = view_new_test(new_test, place, views);
    struct test_run run = {&problem->jury, .test = &test,
                           .launcher = launcher_of(&self->contest, 0)};
    struct failure ending = {0};
    struct outcome *outcome = &ending.outcome;
    struct check check = {.test = &test, .launcher = run.launcher, .outcome = outcome};
    if (!jury_validate(&problem->jury, &check, error))
        return false;
    if (outcome->verdict != VERDICT_OK) {
        buffer_printf(refuse(self, new_test), "its validators do not accept it: %s\n",
                      outcome->message);
        return true;
    }
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported || solution->undecided.outcome.lacks_tool)
            continue;
        run.solution = solution->program;
        if (!run_solution(&self->contest, run, &ending, error))
            return false;
        if (outcome->verdict != VERDICT_OK &&
            !(outcome->lacks_tool && self->toolchain.skips_missing)) {
            refuse_for(self, NULL, run.solution->sources, " gets ");
            buffer_printf(&self->refusals, "%s on a new input: %s\n",
                          verdict_name(outcome->verdict), outcome->message);
            return true;
        }
    }
    if (!new_test->broken || place != package_model_test(problem->package))
        return true;
    run.solution = new_test->broken;
    if (!run_solution(&self->contest, run, &ending, error))
        return false;
    if (outcome->verdict == VERDICT_OK)
        refuse_for(self, new_test, run.solution->sources,
                   run.solution->original ? ", with its slip, passes it there\n"
                                          : " passes it there\n");
    else if (outcome->lacks_tool)
        buffer_printf(refuse(self, new_test), "it cannot be judged there: %s\n", outcome->message);
    return true;
}

static bool is_refused(const struct destination *self, const struct new_test *test) {
    return self->refuses_all || test->is_refused;
}

static bool judge_tests(struct destination *self, struct new_tests *tests, struct error *error) {
    const struct package_test **places = BUFFER_ITEMS(&self->places, const struct package_test *);
    size_t place_count = BUFFER_COUNT(&self->places, const struct package_test *);
    if (tests->are_in_doubt)
        buffer_puts(
            refuse(self, NULL),
            "a solution that should be right fails on an input that its validators accept\n");
    else if (!check_package(self, error))
        return false;
    for (size_t i = 0; i < new_test_count(tests); i++)
        for (size_t k = 0; k < place_count && !is_refused(self, new_test_at(tests, i)); k++)
            if (!judge_in_place(self, new_test_at(tests, i), places[k], error))
                return false;
    return true;
}

/* --- Writing --- */

/* The test was judged with these, so it needs them: the model's X.yaml and X.files/. */
static bool copy_own_settings(struct bundle *bundle, const struct package *package,
                              struct error *error) {
    const struct package_test *model = package_model_test(package);
    bool ok = true;
    for (size_t i = 0; ok && model->input && i < package->file_count; i++) {
        const struct stored_file *file = &package->files[i];
        struct span name = span_of(file->name);
        if (file->fault || !span_starts_with(name, ICPC_TESTS) ||
            !span_starts_with(span_after(name, strlen(ICPC_TESTS)), model->key))
            continue;
        struct span ending = span_after(name, strlen(ICPC_TESTS) + strlen(model->key));
        if (span_equals(ending, span_of(".yaml")) || span_starts_with(ending, ".files/"))
            ok = bundle_add_beside(bundle, ending, file, error);
    }
    return ok;
}

bool add_tests(struct destination *self, struct new_tests *tests, const struct package *source,
               struct error *error) {
    const struct package *package = self->problem ? self->problem->package : source;
    if (self->problem && new_test_count(tests) > 0 && !judge_tests(self, tests, error))
        return false;
    struct bundle *bundle = self->bundle;
    AUTO_FREE(buffer) name = {0};
    for (size_t i = 0; i < new_test_count(tests); i++) {
        struct new_test *test = new_test_at(tests, i);
        if (is_refused(self, test))
            continue;
        const struct new_input *input = &test->input;
        const struct new_test *twin = new_test_at(tests, 0);
        while (twin < test &&
               (twin->written.size == 0 ||
                !span_equals(buffer_span(&twin->input.text), buffer_span(&input->text))))
            twin++;
        if (twin < test) {
            buffer_add(&test->written, buffer_span(&twin->written));
            continue;
        }
        uint64_t earlier = bundle->test_count;
        name.size = 0;
        if (self->has_folders && source)
            buffer_printf(&name, "%s/", source->problem);
        buffer_add(&name, buffer_span(&test->name));
        if (!bundle_add_new_test(bundle, buffer_span(&name),
                                 input->problem ? problem_named(span_of(input->problem)) : NULL,
                                 buffer_span(&input->text), buffer_span(&test->answer), error) ||
            (package && (self->problem || !input->problem) && bundle->test_count > earlier &&
             !copy_own_settings(bundle, package, error)))
            return false;
        buffer_add(&test->written, buffer_span(&bundle->naming.input));
    }
    return true;
}

void destination_close(struct destination *self) {
    for (size_t i = 0; i < BUFFER_COUNT(&self->members, struct destination *); i++) {
        destination_close(destination_of(self, i));
        free(destination_of(self, i));
    }
    buffer_free(&self->members);
    buffer_free(&self->own_path);
    contest_free(&self->contest);
    job_close(&self->job);
    buffer_free(&self->places);
    buffer_free(&self->refusals);
}
