/* The check `package`: its descriptors, the parts that it must have, and its files. */
#include <inttypes.h>
#include <limits.h>

#include "base/path.h"
#include "commands/verify/checks.h"
#include "jury/external.h"

static void add_notes(struct item *item) {
    for (size_t i = 0; i < item->package->note_count; i++) {
        const struct package_note *note = &item->package->notes[i];
        if (note->kind == NOTE_INFO)
            continue;
        bool is_fault = note->kind == NOTE_FAULT;
        add_row(item, is_fault ? GRADE_FAILED : GRADE_WARNING,
                note->key ? arena_printf(&item->texts, "%s:%s", note->file, note->key) : note->file,
                is_fault ? "Correct that first: until then, the rest of the package is not checked."
                         : "",
                "%s%s",
                note->place.line > 0
                    ? arena_printf(&item->texts, "line %" PRIu64 ": ", note->place.line)
                    : "",
                note->text);
    }
}

static void find_missing_parts(struct item *item) {
    const struct package *package = item->package;
    bool is_polygon = package->format == FORMAT_POLYGON;
    size_t samples = 0;
    size_t sample_files;
    bool has_accepted = false;
    for (size_t i = 0; i < package->tests.count; i++)
        samples += package->tests.items[i].is_sample;
    for (size_t i = 0; i < solution_count(item->problem); i++) {
        struct expectation expectation = solution_at(item->problem, i)->expectation;
        has_accepted |= expectation.is_stated && expectation.is_accepted;
    }
    /* An interactive problem may have only transcripts as its samples. */
    const struct stored_file *files = package_folder(package, "data/sample/", &sample_files);
    bool has_sample = samples > 0;
    for (size_t i = 0; i < sample_files; i++)
        has_sample |= span_ends_with_any_case(span_of(files[i].name), ".interaction");

    if (samples == package->tests.count)
        add_row(item, GRADE_FAILED, is_polygon ? "tests" : "data/secret",
                "Add tests, each an input with its answer.", "found no secret test");
    if (!has_accepted)
        add_row(item, GRADE_FAILED, is_polygon ? "solutions" : "submissions/accepted",
                "Add one: nothing else shows that the answers and the time limit can be met.",
                "found no accepted solution");
    if (!package->has_statement)
        add_row(item, GRADE_WARNING,
                is_polygon                         ? "statements"
                : package->format == FORMAT_LEGACY ? "problem_statement"
                                                   : "statement",
                is_polygon ? "Add one." : "Add one, such as problem.en.tex.", "found no statement");
    if (!has_sample)
        add_row(item, GRADE_WARNING, is_polygon ? "problem.xml:sample" : "data/sample",
                "Add a test for the statement to show.", "found no sample");
    if (package->validator_count == 0)
        add_row(item, GRADE_WARNING, is_polygon ? "problem.xml:validators" : "input_validators",
                "Add one, so that a judge can tell an illegal input.", "found no validator");
}

static void find_unbuilt(struct item *item, const struct jury_programs *programs) {
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = &programs->items[i].program;
        if (program->outcome.verdict == VERDICT_OK)
            continue;
        add_row(item, program->lacks_tool ? GRADE_SKIPPED : GRADE_FAILED,
                name_in(item->package, program->sources->name),
                program->lacks_tool ? INSTALL_ADVICE
                                    : "Correct it: until then, what needs it is not checked.",
                "the %s %s: %s", programs->items[i].role,
                program->outcome.verdict == VERDICT_COMPILE_ERROR ? "does not build"
                                                                  : "cannot be run",
                program->outcome.message);
    }
}

static void find_unknown_languages(struct item *item) {
    const struct package *package = item->package;
    for (size_t i = 0; i < package->solution_count; i++) {
        const struct sources *sources = &package->solutions[i].sources;
        if (!program_has_language(&(struct program){.sources = sources, .package = package},
                                  item->toolchain->languages))
            add_row(item, GRADE_WARNING, name_in(package, sources->name),
                    "Move it out of the solutions, or add its language with --languages.",
                    "not judged, since no language has its extension");
    }
}

/* Whether a solution gets the same from both, if their inputs have the same bytes. */
static bool may_be_equal(const struct package_test *a, const struct package_test *b) {
    return a->input->content.extent.size == b->input->content.extent.size && !a->input->fault &&
           !b->input->fault && a->file_count + b->file_count == 0 &&
           span_equals(a->arguments, b->arguments);
}

/* Leaves `*digest` 0 for a file that cannot be read, which is for the check `input` to say. */
static bool digest_once(const struct package_test *test, uint64_t *digest, struct error *error) {
    uint64_t found;
    if (*digest != 0)
        return true;
    if (!external_digest(&(struct jury_test){.input = test->input->content}, &found, error))
        return error->kind == ERROR_FAULT;
    *digest = found;
    return true;
}

static bool find_equal_inputs(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const struct package_test *tests = package->tests.items;
    uint64_t *digests = allocate(package->tests.count + 1, sizeof *digests, error);
    bool ok = digests != NULL;
    for (size_t i = 0; ok && i < package->tests.count; i++) {
        const struct package_test *equal = NULL;
        bool is_link = false;
        for (size_t k = 0; ok && !is_link && k < i; k++) {
            if (!may_be_equal(&tests[i], &tests[k]))
                continue;
            ok = digest_once(&tests[i], &digests[i], error) &&
                 digest_once(&tests[k], &digests[k], error);
            if (digests[i] != digests[k] || digests[i] == 0)
                continue;
            /* A link puts one test in several groups on purpose. */
            is_link = content_identity(tests[i].input->content) ==
                      content_identity(tests[k].input->content);
            equal = equal ? equal : &tests[k];
        }
        if (equal && !is_link)
            add_row(item, GRADE_WARNING, name_in(package, tests[i].name),
                    "Remove one of the two, or make it a link if two groups need it.",
                    "it is the same input as %s", name_in(package, equal->name));
    }
    free(digests);
    return ok;
}

/* A package on disk may lean on files that will not go with it to the judge. */
static void find_stray_links(struct item *item) {
    const struct package *package = item->package;
    char root[PATH_MAX];
    char real[PATH_MAX];
    if (!package->folder || !realpath(package->folder, root))
        return;
    size_t size = strlen(root);
    for (size_t i = 0; i < package->file_count; i++) {
        const struct stored_file *file = &package->files[i];
        if (file->fault &&
            !package_has_in_test_folders(
                package, span_of(arena_printf(&item->texts, "%s%s", package->prefix, file->name))))
            add_row(item, GRADE_WARNING, file->name, "Restore the file, or remove it.", "%s",
                    file->fault);
        else if (!file->fault && file->content.path && realpath(file->content.path, real) &&
                 (strncmp(real, root, size) != 0 || real[size] != '/'))
            add_row(item, GRADE_WARNING, file->name,
                    "Put a copy in its place before the package goes to a judge.",
                    "a link leads out of the package");
    }
}

bool check_package(struct item *item, struct error *error) {
    add_notes(item);
    if (item->package->has_fault)
        return true;
    find_missing_parts(item);
    find_unbuilt(item, &item->jury->validators);
    find_unbuilt(item, &item->jury->checkers);
    find_unbuilt(item, &item->jury->interactors);
    find_unknown_languages(item);
    find_stray_links(item);
    return find_equal_inputs(item, error) && (item->rows.size > 0 || add_ok_row(item, ""));
}
