/* The check `package`: its descriptors, the parts that it must have, and its files. */
#include <inttypes.h>

#include "commands/verify/checks.h"
#include "contest/jury/jury.h"
#include "files/package_rules.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"
#include "support/base/path.h"
#include "support/text/escape.h"

static void add_notes(struct item *item) {
    for (size_t i = 0; i < note_count(item->package); i++) {
        const struct package_note *note = note_at(item->package, i);
        bool is_fault = note->kind == NOTE_FAULT;
        add_row(item, note->kind <= NOTE_REFUSED ? GRADE_FAILED : GRADE_WARNING,
                note->key ? arena_printf(&item->texts, "%s:%s", note->file, note->key) : note->file,
                is_fault ? "Correct that first: until then, the rest of the package is not checked."
                         : "",
                "%s%s",
                note->place.line > 0
                    ? arena_printf(&item->texts, "line %" PRIu64 ": ", note->place.line)
                    : "",
                note->text);
        if (note->kind >= NOTE_UNSUPPORTED)
            mark_unchecked(item);
    }
}

static void find_missing_parts(struct item *item) {
    const struct package *package = item->package;
    bool is_polygon = package->format == FORMAT_POLYGON;
    size_t samples = 0;
    size_t sample_files;
    size_t accepted_files;
    bool has_accepted = false;
    for (size_t i = 0; i < package->tests.count; i++)
        samples += package->tests.items[i].is_sample;
    for (size_t i = 0; i < solution_count(item->problem); i++)
        has_accepted |= is_stated_accepted(solution_at(item->problem, i)->expectation);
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
    package_folder(package, "submissions/accepted/", &accepted_files);
    if (has_accepted && !is_polygon && accepted_files == 0)
        add_row(item, GRADE_WARNING, "submissions/accepted", "Move a correct solution there.",
                "the format asks for a solution in this folder, whatever the others are tagged");
    if (!has_sample)
        add_row(item, GRADE_WARNING, is_polygon ? "problem.xml:sample" : "data/sample",
                "Add a test for the statement to show.", "found no sample");
    if (package->validator_count == 0) {
        add_row(item, is_polygon ? GRADE_WARNING : GRADE_FAILED,
                is_polygon ? "problem.xml:validators" : "input_validators",
                "Add one, so that a judge can tell an illegal input.", "found no validator");
        if (!jury_knows_answers(item->jury))
            mark_unchecked(item);
    }
    const char *name = package->problem;
    if (!is_polygon && package->folder &&
        name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")])
        add_row(item, GRADE_FAILED, "", "Rename the folder.",
                "judges take only lower-case letters and digits in the name of a package");
}

/* Polygon has a type for each version of each compiler, so one that we do not know is no fault. */
static void find_unknown_type(struct item *item, const struct sources *sources) {
    if (!sources->language || language_named(item->toolchain->languages, sources->language))
        return;
    add_row(item, GRADE_WARNING, name_in(item->package, sources->name),
            "Add that type to a language's 'codes' with --languages.",
            "built by its extension, since we do not know its type %s",
            quote(span_of(sources->language)).text);
    mark_unchecked(item);
}

static void find_unbuilt(struct item *item, const struct jury_programs *programs) {
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = &programs->items[i].program;
        if (program->wanted)
            find_unknown_type(item, program->sources);
        if (has_stand_in(program))
            add_stand_in_row(item, program);
        else if (program->outcome.verdict != VERDICT_OK)
            add_row(item, program->outcome.lacks_tool ? GRADE_SKIPPED : GRADE_FAILED,
                    name_in(item->package, program->sources->name),
                    program->outcome.lacks_tool
                        ? INSTALL_ADVICE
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
                                  item->toolchain->languages)) {
            add_row(item, GRADE_WARNING, name_in(package, sources->name),
                    "Move it out of the solutions, or add its language with --languages.",
                    "not judged, since no language has its extension");
            mark_unchecked(item);
        } else {
            find_unknown_type(item, sources);
        }
    }
}

/* A hash of the input's size and the arguments, so that only likely twins are read. It is 0 for a
 * test that is never compared. */
static uint64_t shape_of(const struct package_test *test) {
    return test->input->fault || test->file_count > 0
               ? 0
               : hash_more(test->input->content.extent.size, test->arguments) | 1;
}

static bool find_equal_inputs(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const struct package_tests *tests = &package->tests;
    AUTO_FREE(key_set) shapes = {0}; /* how many tests have each */
    for (size_t i = 0; i < tests->count; i++) {
        uint64_t shape = shape_of(&tests->items[i]);
        if (shape != 0)
            key_set_put(&shapes, shape, key_set_get(&shapes, shape) + 1);
    }
    /* It maps the digest of each input so far to its first test. It also notes which files those
     * inputs are, so that a link can be told from a copy. */
    AUTO_FREE(key_set) seen = {0};
    for (size_t i = 0; i < tests->count; i++) {
        const struct package_test *test = &tests->items[i];
        struct digest bytes;
        uint64_t digest;
        if (key_set_get(&shapes, shape_of(test)) < 2)
            continue;
        if (!kept_digest(item->toolchain->kept, test->input->content, &bytes, error)) {
            if (error->kind != ERROR_FAULT)
                return false;
            continue; /* that is for the check `input` to say */
        }
        memcpy(&digest, bytes.bytes, sizeof digest);
        digest += shape_of(test);
        uint64_t first = key_set_add(&seen, digest, i + 1);
        bool is_made = test->recipe && test->recipe->input; /* it may not be there yet */
        uint64_t file = hash_mix(digest) + (is_made ? i : content_identity(test->input->content));
        bool is_link = key_set_add(&seen, file, 1) > 0;
        /* A link puts one test in several groups on purpose. */
        if (first > 0 && !is_link)
            add_row(item, GRADE_WARNING, name_in(package, test->name),
                    "Remove one of the two, or make it a link if two groups need it.",
                    "it is the same input as %s", name_in(package, tests->items[first - 1].name));
    }
    return true;
}

/* A test that cannot be read has its row from another check. */
static void find_unreadable(struct item *item) {
    const struct package *package = item->package;
    for (size_t i = 0; i < package->file_count; i++) {
        const struct stored_file *file = &package->files[i];
        struct span name = path_without_compression(span_of(file->name));
        bool is_polygon = package->format == FORMAT_POLYGON;
        if (file->fault && !(is_in_test_folders(name, is_polygon) &&
                             (is_polygon || span_ends_with_any_case(name, ".in") ||
                              span_ends_with_any_case(name, ".ans"))))
            add_row(item, GRADE_WARNING, file->name, "Restore the file, or remove it.", "%s",
                    file->fault);
    }
}

bool check_package(struct item *item, struct error *error) {
    if (!digest_descriptors(item, error))
        return false;
    add_notes(item);
    if (item->package->has_fault)
        return true;
    find_missing_parts(item);
    find_unbuilt(item, &item->jury->validators);
    find_unbuilt(item, &item->jury->answer_validators);
    find_unbuilt(item, &item->jury->checkers);
    find_unbuilt(item, &item->jury->interactors);
    if (item->problem->is_graded)
        find_unbuilt(item, &item->jury->graders);
    find_unknown_languages(item);
    find_unreadable(item);
    bool ok = check_on_disk(item, error) && find_equal_inputs(item, error);
    if (item->rows.size == 0)
        add_ok_row(item, "");
    return ok;
}
