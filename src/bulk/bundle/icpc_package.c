#include <inttypes.h>
#include <stdio.h>

#include "bulk/bundle/bundle.h"
#include "bulk/problems/judge_files.h"
#include "support/base/hash.h"
#include "support/base/path.h"

/* The defaults of `run` and `judge`, so that they and a real judge give the same verdicts. */
#define TIME_LIMIT "2"
#define MEMORY_LIMIT "256"

#define ACCEPTED_FOLDER "submissions/accepted/"
#define WRONG_FOLDER "submissions/wrong_answer/"

/* DOMjudge refuses the settings of a group if they have no key, as in packages that we once wrote.
 * This key only repeats its default, and hides no arguments that the group inherits. */
#define GROUP_COMMENT "# This file makes its folder a test group.\n"
#define EMPTY_GROUP GROUP_COMMENT "{}\n"
#define PLAIN_GROUP GROUP_COMMENT "full_feedback: false\n"

/* Each of our wrong solutions has the name of the mutant that makes the same mistake. So the
 * auditor can tell whether the tests reject it, without a compiler. */
static bool rejects(const struct test_summary *tests, const char *solution) {
    const struct auditor *auditor = tests->problem->auditor;
    struct span name = path_without_extension(path_base(span_of(solution)));
    struct traits kills = tests->coverage.kills;
    for (size_t index; traits_take(&kills, &index);) {
        struct trait mutant = auditor->mutant(index);
        if (span_equals(name, span_of(mutant.name)))
            return true;
    }
    return false;
}

/* Examining cases is slow, so it stops once every wrong solution is rejected. */
static bool needs_examining(const struct icpc_package *package, const struct problem *problem) {
    const struct test_summary *written = &package->written;
    struct judge_file file;
    for (size_t cursor = 0; package->is_complete && problem->auditor &&
                            next_judge_file(problem, WRONG_FOLDER, &cursor, &file);)
        if (written->problem != problem || !rejects(written, file.name))
            return true;
    return false;
}

static void add_summary(struct test_summary *sum, struct test_summary more) {
    if (!sum->problem)
        sum->problem = more.problem;
    else if (more.problem && more.problem != sum->problem)
        sum->other_problem = more.problem;
    sum->has_many_answers |= more.has_many_answers;
    sum->uuid[0] += more.uuid[0];
    sum->uuid[1] += more.uuid[1];
    coverage_add(&sum->coverage, &more.coverage);
}

void icpc_note_cases(struct icpc_package *package, const struct problem *problem, const void *cases,
                     size_t count) {
    uint64_t digest = problem->digest(cases, count, 1) + hash_name(span_of(problem->name));
    struct test_summary summary = {.problem = problem,
                                   .has_many_answers = problem->has_many_answers,
                                   .uuid = {hash_mix(digest), hash_mix(digest + HASH_STEP)}};
    if (needs_examining(package, problem)) {
        struct case_audit *audits = allocate(count, sizeof *audits);
        problem->auditor->examine(cases, count, audits);
        for (size_t i = 0; i < count; i++)
            coverage_add(&summary.coverage, &audits[i].coverage);
        free(audits);
    }
    add_summary(&package->staged, summary);
}

bool icpc_note_test(struct icpc_package *package, struct span name, struct error *error) {
    struct test_summary *written = &package->written;
    add_summary(written, package->staged);
    package->staged = (struct test_summary){0};
    if (package->is_complete && written->other_problem)
        return FATAL(error,
                     "--complete makes the package of one problem, and these are tests of both "
                     "%s and %s: pack them apart",
                     written->problem->name, written->other_problem->name);
    if (!span_starts_with(name, SECRET_FOLDER))
        return true;
    struct span rest = span_after(name, strlen(SECRET_FOLDER));
    const char *slash = memchr(rest.data, '/', rest.size);
    package->has_ungrouped_tests |= !slash;
    if (slash)
        names_add(&package->groups, span_between(name.data, slash + 1));
    return true;
}

/* Whether it is the problem.yaml that we write without --complete: only the problem's name. */
static bool is_stub(struct span text) {
    struct span line = span_cut(&text, '\n');
    for (size_t i = 0; text.size == 0 && span_starts_with(line, "name: ") && i < problem_count; i++)
        if (span_equals(span_after(line, strlen("name: ")), span_of(problems[i]->title)))
            return true;
    return false;
}

bool icpc_takes_extra_file(struct icpc_package *package, enum pack_layout layout, struct span name,
                           struct span start) {
    if (span_equals(path_base(name), span_of(GROUP_SETTINGS)))
        return layout != LAYOUT_ICPC_2025 || !span_equals(start, span_of(EMPTY_GROUP));
    if (!span_equals(name, span_of(ICPC_DESCRIPTOR)))
        return true;
    bool is_replaced = is_stub(start) && (package->is_complete || layout == LAYOUT_ICPC_2025);
    package->has_own_descriptor |= !is_replaced;
    return !is_replaced;
}

/* It writes the files that a package lacks. After an error `ok` is false, and no step writes. */
struct missing_files {
    const struct icpc_package *package;
    const struct problem *problem; /* NULL if no test was written */
    bool is_2025;
    struct naming *naming;
    struct tree_writer *writer;
    warning_printer *print_warning;
    struct error *error;
    bool ok;
    struct buffer name;
};

static bool has_file(const struct missing_files *self, const char *prefix, const char *suffix) {
    return naming_has(self->naming, prefix, suffix);
}

static void warn(const struct missing_files *self, const char *name, const char *text) {
    if (self->ok)
        self->print_warning(name, text);
}

/* Writes `text` under the name that `format` gives, unless the package has such a file. */
PRINTF_LIKE(3)
static void add_file(struct missing_files *self, const char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->name.size = 0;
    buffer_vprintf(&self->name, format, arguments);
    va_end(arguments);
    struct span name = buffer_span(&self->name);
    if (!self->ok || !naming_is_free(self->naming, name))
        return;
    struct spool bytes = {.tail = {.data = (char *)text, .size = strlen(text)}};
    name_extra_file(self->naming, name);
    struct tree_file file = {buffer_text(&self->naming->input), &bytes, spool_whole(&bytes), false};
    self->ok = self->writer->add(self->writer, &file, self->error);
}

/* The text of one of the problem's built-in files, or "" after an error. */
static const char *built_in_text(struct missing_files *self, const char *name) {
    const char *text = self->ok ? need_judge_file(self->problem, name, self->error) : NULL;
    self->ok = text != NULL;
    return text ? text : "";
}

/* Writes the statement's sample as `stem`.in and `stem`.ans in `folder`. */
static void add_sample(struct missing_files *self, const char *folder, struct span stem) {
    int size = (int)stem.size;
    add_file(self, built_in_text(self, "sample.in"), "%s%.*s.in", folder, size, stem.data);
    add_file(self, built_in_text(self, "sample.ans"), "%s%.*s.ans", folder, size, stem.data);
}

/* Turns LaTeX into plain text. It knows only the few commands that our statements use. */
static void add_without_tex(struct buffer *out, struct span tex) {
    static const char *const spellings[][2] = {
        {"\\section*{", ""}, {"\\emph{", ""},  {"\\texttt{", ""}, {"}", ""},
        {"$", ""},           {"\\times", "x"}, {"\\le", "<="}};
    while (tex.size > 0) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) && !span_starts_with(tex, spellings[i][0]))
            i++;
        bool is_command = i < COUNT_OF(spellings);
        buffer_add(out, is_command ? span_of(spellings[i][1]) : (struct span){tex.data, 1});
        tex = span_after(tex, is_command ? strlen(spellings[i][0]) : 1);
    }
}

static void add_statement(struct missing_files *self) {
    const char *title = self->problem->title;
    const char *stem = self->is_2025 ? "statement/problem." : "problem_statement/problem.";
    if (has_file(self, stem, ""))
        return;
    const char *tex = built_in_text(self, "statement.tex");
    AUTO_FREE(buffer) text = {0};
    /* The 2025-09 format takes the name from problem.yaml. */
    buffer_printf(&text, "\\problemname{%s}\n\n%s", self->is_2025 ? "" : title, tex);
    add_file(self, buffer_text(&text), "%sen.tex", stem);
    if (self->is_2025)
        return;
    /* DOMjudge shows no LaTeX. */
    AUTO_FREE(buffer) plain = {0};
    buffer_printf(&plain, "%s\n\n", title);
    add_without_tex(&plain, span_of(tex));
    buffer_printf(&plain, "\nExample input\n\n%s", built_in_text(self, "sample.in"));
    buffer_printf(&plain, "\nExample output\n\n%s", built_in_text(self, "sample.ans"));
    add_file(self, buffer_text(&plain), "%stxt", stem);
}

/* Adds our tests of the validator or the checker. Each .out among them is an output for the sample,
 * so the sample is written beside it. */
static void add_validation_tests(struct missing_files *self, const char *folder) {
    struct judge_file file;
    for (size_t cursor = 0; next_judge_file(self->problem, folder, &cursor, &file);) {
        struct span stem = path_without_extension(span_of(file.name));
        char prefix[128];
        (void)snprintf(prefix, sizeof prefix, ICPC_TESTS "%.*s.", (int)stem.size, stem.data);
        if (has_file(self, prefix, ""))
            continue;
        add_file(self, file.text, ICPC_TESTS "%s", file.name);
        if (span_ends_with_any_case(span_of(file.name), ".out"))
            add_sample(self, ICPC_TESTS, stem);
    }
}

static void add_validator(struct missing_files *self) {
    if (has_file(self, "input_validators/", "") || has_file(self, "input_format_validators/", ""))
        return;
    AUTO_FREE(buffer) code = {0};
    self->ok =
        self->ok && add_judge_program(&code, self->problem, "validator", "icpc", self->error);
    add_file(self, buffer_text(&code), "input_validators/validator/validator.c");
    if (self->is_2025)
        add_validation_tests(self, "invalid_input/");
}

static bool has_checker(const struct missing_files *self) {
    return has_file(self, self->is_2025 ? "output_validator/" : "output_validators/", "");
}

static void add_checker(struct missing_files *self) {
    static const char *const folders[] = {"sample", "secret", "valid_output", "invalid_output"};
    if (!self->problem->has_many_answers || has_checker(self))
        return;
    AUTO_FREE(buffer) code = {0};
    self->ok = self->ok && add_judge_program(&code, self->problem, "checker", "icpc", self->error);
    add_file(self, buffer_text(&code), "%s/checker.c",
             self->is_2025 ? "output_validator" : "output_validators/checker");
    if (!self->is_2025)
        return;
    add_validation_tests(self, "valid_output/");
    add_validation_tests(self, "invalid_output/");
    /* Otherwise BAPCtools expects an answer to pass with its letter case swapped. */
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        add_file(self, "output_validator_args: [case_sensitive]\n", ICPC_TESTS "%s/" GROUP_SETTINGS,
                 folders[i]);
}

static void add_solutions(struct missing_files *self) {
    struct judge_file file;
    built_in_text(self, ACCEPTED_FOLDER); /* an error if the problem has no solution */
    for (size_t cursor = 0; next_judge_file(self->problem, ACCEPTED_FOLDER, &cursor, &file);)
        if (!has_file(self, ACCEPTED_FOLDER, strrchr(file.name, '.')))
            add_file(self, file.text, "%s", file.name);
    for (size_t cursor = 0; next_judge_file(self->problem, WRONG_FOLDER, &cursor, &file);)
        if (rejects(&self->package->written, file.name))
            add_file(self, file.text, "%s", file.name);
        else if (!has_file(self, file.name, ""))
            warn(self, file.name,
                 "left out, since this wrong solution passes your tests; 'dokubatch audit "
                 "--strengthen DEST' writes tests that reject it");
}

static void add_all_for_complete(struct missing_files *self) {
    if (!has_file(self, SECRET_FOLDER, ".in")) {
        self->ok = FATAL(self->error, "--complete needs a secret test, and %s",
                         self->problem ? "these are all samples" : "no test was written");
        return;
    }
    add_statement(self);
    if (!has_file(self, SAMPLE_FOLDER, ".in"))
        add_sample(self, SAMPLE_FOLDER, span_of("sample"));
    add_validator(self);
    add_checker(self);
    add_solutions(self);
}

/* data/secret/ may hold groups or tests, but not both. A folder without settings is no group. */
static void add_groups(struct missing_files *self) {
    const struct icpc_package *package = self->package;
    size_t count = names_count(&package->groups);
    if (count > 0 && package->has_ungrouped_tests)
        warn(self, NULL,
             "the folders in " SECRET_FOLDER " do not become groups, since some tests lie outside "
             "them: put every test in a folder");
    for (size_t i = 0; !package->has_ungrouped_tests && i < count; i++)
        add_file(self, PLAIN_GROUP, "%s" GROUP_SETTINGS, names_at(&package->groups, i).data);
}

/* Version 8 of RFC 9562, which leaves the other bits to us. */
static void add_uuid(struct buffer *out, const uint64_t bits[2]) {
    buffer_printf(out,
                  "uuid: %08" PRIx64 "-%04" PRIx64 "-8%03" PRIx64 "-%04" PRIx64 "-%012" PRIx64 "\n",
                  bits[0] >> 32, bits[0] >> 16 & 0xFFFF, bits[0] & 0xFFF, 0x8000 | bits[1] >> 50,
                  bits[1] & UINT64_C(0xFFFFFFFFFFFF));
}

static void add_descriptor(struct missing_files *self) {
    const struct icpc_package *package = self->package;
    bool is_complete_legacy = package->is_complete && !self->is_2025;
    AUTO_FREE(buffer) text = {0};
    if (self->is_2025)
        buffer_puts(&text, "problem_format_version: 2025-09\n");
    buffer_printf(&text, "name: %s\n", self->problem ? self->problem->title : "Untitled");
    if (self->is_2025 || is_complete_legacy) {
        add_uuid(&text, package->written.uuid);
        buffer_printf(&text, "%slimits:\n%s  memory: " MEMORY_LIMIT "\n",
                      is_complete_legacy && has_checker(self) ? "validation: custom\n" : "",
                      is_complete_legacy ? "" : "  time_limit: " TIME_LIMIT ".0\n");
    }
    add_file(self, buffer_text(&text), ICPC_DESCRIPTOR);
    /* The legacy format has no key for the time limit. problemtools derives it, and DOMjudge reads
     * it from this file. */
    if (is_complete_legacy && naming_is_free(self->naming, span_of(DOMJUDGE_TIME_LIMIT)))
        add_file(self, "timelimit = " TIME_LIMIT "\n", DOMJUDGE_SETTINGS);
}

static void warn_of_own_descriptor(const struct missing_files *self) {
    const struct descriptor_facts *own = &self->package->descriptor;
    bool is_complete_legacy = self->package->is_complete && !self->is_2025;
    if (own->fault.kind != ERROR_NONE)
        warn(self, ICPC_DESCRIPTOR, own->fault.text);
    else if (own->declares_2025 != self->is_2025)
        warn(self, ICPC_DESCRIPTOR,
             own->declares_2025
                 ? "kept as it is, but it declares the newer format: use --layout icpc-2025"
                 : "kept as it is, but it declares the legacy format: use --layout icpc, or pack "
                   "only the package's data folder");
    else if (is_complete_legacy && has_checker(self) && !own->declares_checker)
        warn(self, ICPC_DESCRIPTOR,
             "kept as it is, but a judge ignores the checker until you add the line 'validation: "
             "custom'");
}

bool icpc_add_missing_files(struct bundle *bundle, warning_printer *print_warning,
                            struct error *error) {
    const struct icpc_package *package = &bundle->icpc;
    struct missing_files self = {.package = package,
                                 .problem = package->written.problem,
                                 .is_2025 = bundle->naming.layout == LAYOUT_ICPC_2025,
                                 .naming = &bundle->naming,
                                 .writer = bundle->writer,
                                 .print_warning = print_warning,
                                 .error = error,
                                 .ok = true};
    if (package->is_complete)
        add_all_for_complete(&self);
    else if (package->written.has_many_answers && !has_file(&self, "output_validator", ""))
        warn(&self, NULL,
             "these tests have many right answers, and the package has no checker: --complete "
             "adds one");
    if (self.is_2025)
        add_groups(&self);
    if (package->has_own_descriptor)
        warn_of_own_descriptor(&self);
    else
        add_descriptor(&self);
    buffer_free(&self.name);
    return self.ok;
}
