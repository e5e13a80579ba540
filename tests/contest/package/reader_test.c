#include "contest/package/packages.h"

#include <inttypes.h>

#include "files/package_rules.h"
#include "harness/test.h"

#define NEWER                                                                                      \
    "problem_format_version: 2025-09\nname: A\nuuid: 0f0e0d0c-0000-4000-8000-000000000001\n"

struct made {
    struct package *package;
    struct spool store;
    struct buffer text;
};

/* `files` are "name" or "name=text", and end with NULL. */
static struct made *make(const char *const *files) {
    static struct made made;
    struct error error;
    package_free(made.package);
    spool_free(&made.store);
    made.package = package_create();
    for (; *files; files++) {
        struct span text = span_of(*files);
        made.text.size = 0;
        buffer_add(&made.text, span_cut(&text, '='));
        struct content content = {.spool = &made.store,
                                  .extent = {spool_whole(&made.store).size, text.size}};
        EXPECT(spool_append(&made.store, text, &error));
        package_add_file(made.package,
                         (struct stored_file){buffer_text(&made.text), .content = content});
    }
    struct package_origin origin = {"c/p/", .store = &made.store};
    EXPECT(package_read(made.package, &origin, &error));
    return &made;
}

#define MAKE(...) make((const char *const[]){__VA_ARGS__, NULL})

static struct buffer *fresh_text(struct made *made) {
    made->text.size = 0;
    return &made->text;
}

static void add_list(struct buffer *out, const char *label, struct span list) {
    buffer_puts(out, list.size > 0 ? label : "");
    while (list.size > 0) {
        buffer_add(out, span_cut(&list, '\0'));
        buffer_puts(out, list.size > 0 ? "," : "");
    }
}

static const char *tests_in(struct made *made, struct package_tests tests) {
    struct buffer *out = fresh_text(made);
    for (const struct package_test *test = tests.items; test < tests.items + tests.count; test++) {
        buffer_printf(out, "%s%s%s%s", test->key, test->input->fault ? "!" : "",
                      test->answer ? "" : "?", test->output && test->output->fault ? "!" : "");
        add_list(out, " args=", test->arguments);
        add_list(out, " checker=", test->checker_arguments);
        for (size_t i = 0; i < made->package->validator_count; i++) {
            struct buffer list = {0};
            package_add_validator_arguments(made->package, test, &made->package->validators[i],
                                            &list);
            add_list(out, i == 0 ? " first=" : " second=", buffer_span(&list));
            buffer_free(&list);
        }
        for (size_t i = 0; i < test->file_count; i++)
            buffer_printf(out, " +%s", test->files[i].name);
        buffer_puts(out, "; ");
    }
    return buffer_text(out);
}

static const char *tests_of(struct made *made) {
    return tests_in(made, made->package->tests);
}

static const char *notes_of(struct made *made) {
    static const char *const kinds[] = {"fault", "refused",     "ignored",
                                        "doubt", "unsupported", "unchecked"};
    struct buffer *out = fresh_text(made);
    for (size_t i = 0; i < note_count(made->package); i++) {
        const struct package_note *note = note_at(made->package, i);
        buffer_printf(out, "%s %s:%" PRIu64 "; ", kinds[note->kind], note->file, note->place.line);
    }
    return buffer_text(out);
}

static const char *programs_in(struct made *made, const struct sources *programs, size_t count) {
    struct buffer *out = fresh_text(made);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s%s", programs[i].name, programs[i].is_folder ? "/" : "");
        for (size_t j = 0; j < programs[i].file_count; j++)
            buffer_printf(out, " %s", programs[i].files[j].name);
        buffer_puts(out, "; ");
    }
    return buffer_text(out);
}

static const char *checkers_of(struct made *made) {
    return programs_in(made, made->package->checkers, made->package->checker_count);
}

static void add_letters(struct buffer *out, unsigned verdicts) {
    for (enum verdict verdict = 0; verdict <= VERDICT_COMPILE_ERROR; verdict++)
        if (verdicts & VERDICT_BIT(verdict))
            buffer_putc(out, "AWTMORC"[verdict]);
}

/* Each rule is tests:permitted/required. "<" and ">" mark the bounds on the time limit. */
static const char *rules_of(struct made *made) {
    struct buffer *out = fresh_text(made);
    for (size_t i = 0; i < made->package->solution_count; i++) {
        const struct package_solution *solution = &made->package->solutions[i];
        struct expectation expectation = solution->expectation;
        buffer_printf(out, "%s%s%s", strrchr(solution->sources.name, '/') + 1,
                      must_be_fast(expectation) ? "<" : "", expectation.must_be_slow ? ">" : "");
        for (const struct rule *rule = expectation.rules;
             rule < expectation.rules + expectation.count; rule++) {
            buffer_printf(out, " %s%s", rule->tests ? rule->tests : "", rule->tests ? ":" : "");
            add_letters(out, rule->permitted);
            buffer_puts(out, rule->required ? "/" : "");
            add_letters(out, rule->required);
            buffer_puts(out, rule->message ? rule->message : "");
        }
        buffer_puts(out, "; ");
    }
    return buffer_text(out);
}

static const char *limits_of(struct made *made) {
    const struct package_limits *limits = &made->package->limits;
    buffer_printf(fresh_text(made),
                  "%g s, %" PRIu64 " and %" PRIu64 " MiB, margins %g and %g, %" PRIu64,
                  limits->seconds, limits->memory_mib, limits->output_mib, limits->accepted_margin,
                  limits->slow_margin, limits->passes);
    return buffer_text(&made->text);
}

TEST(package, has_its_formats_defaults_and_the_keys_of_both) {
    EXPECT_TEXT(limits_of(MAKE("problem.yaml")), "0 s, 2048 and 8 MiB, margins 5 and 2, 1");
    EXPECT_TEXT(limits_of(MAKE("problem.yaml=" NEWER "type: [multi-pass]")),
                "0 s, 2048 and 8 MiB, margins 2 and 1.5, 2");
    EXPECT_TEXT(limits_of(MAKE("problem.yaml=limits: {time_limit: '1.5', memory: 64, output: 9, "
                               "time_multiplier: 3, time_multipliers: {time_limit_to_tle: 4}}")),
                "1.5 s, 64 and 9 MiB, margins 3 and 4, 1");
    struct package *package = MAKE("problem.yaml=problem_format_version: 2023-07-draft")->package;
    EXPECT_EQUAL(package->format, FORMAT_2025);
    EXPECT_EQUAL(package->limits.memory_mib, 2048);
    EXPECT_EQUAL(package->limits.output_mib, 8);
    EXPECT_TEXT(package->name, "c/p");
    EXPECT_TEXT(package->problem, "p");
}

TEST(package, takes_a_time_limit_from_domjudge_only_where_it_has_none) {
    EXPECT_PART(limits_of(MAKE("problem.yaml", ".timelimit= 2.5\r\n")), "2.5 s");
    struct made *made = MAKE("problem.yaml", ".timelimit=3",
                             "domjudge-problem.ini=; timelimit=9\rTimeLimit = \"4\" ; s");
    EXPECT_PART(limits_of(made), "4 s");
    EXPECT_TEXT(notes_of(made), "doubt .timelimit:1; ");
    EXPECT_PART(limits_of(MAKE("problem.yaml=limits: {time_limit: 1}", ".timelimit=3")), "1 s");
    EXPECT_TEXT(notes_of(MAKE("problem.yaml", ".timelimit=1,5")), "fault .timelimit:1; ");
}

TEST(package, a_wrong_value_is_a_fault_with_its_line) {
    static const char *const texts[] = {
        "problem.yaml=limits:\n  memory: 1 GiB",
        "problem.yaml=limits:\n  memory: 1.5",
        "problem.yaml=limits:\n  time_limit: -1",
        "problem.yaml=limits:\n  time_limit: nan",
        "problem.yaml=limits:\n  time_limit: [1]",
        "problem.yaml=limits:\n  time_multipliers: {ac_to_time_limit: 0.5}",
        "problem.yaml=name: a\nlimits: 1",
        "problem.yaml=name: a\nvalidation: costum",
        "problem.yaml=name: a\ntype: submit-answer",
        "problem.yaml=name: a\nproblem_format_version: 2031-01",
        "problem.yaml=constants:\n  1a: 2",
        "problem.yaml=name: a\n- b",
        "problem.yaml=\ntext"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct made *made = MAKE(texts[i]);
        EXPECT_PART(notes_of(made), "fault problem.yaml:2; ");
        EXPECT(made->package->has_fault);
    }
    struct made *made = MAKE("problem.yaml=limits:\n  memroy: 1\nname: a\nname: b");
    EXPECT_TEXT(notes_of(made), "doubt problem.yaml:4; refused problem.yaml:2; ");
    EXPECT(!made->package->has_fault);
}

TEST(package, has_its_tests_in_the_order_of_its_judges) {
    struct made *made =
        MAKE("problem.yaml", "data/secret/2.in", "data/secret/10.in", "data/secret/10.ans",
             "data/secret/g-x/1.in", "data/secret/g/1.in", "data/secret/2-a.in", "data/sample/z.in",
             "data/secret/2.files/a/b.in", "data/secret/7.ans", "data/secret/.old.in",
             "data/secret/a b.in", "data/secret/3.IN", "data/fuzz/1.in", "data/bad/1.in",
             "data/invalid_input/1.in", "data/invalid_output/1.in", "data/invalid_output/1.ans");
    const struct package *package = made->package;
    EXPECT_TEXT(
        tests_of(made),
        "sample/z?; secret/10; secret/2? +a/b.in; secret/2-a?; secret/g/1?; secret/g-x/1?; ");
    EXPECT_TEXT(tests_in(made, package->invalid_inputs), "bad/1?; invalid_input/1?; ");
    EXPECT_TEXT(tests_in(made, package->invalid_outputs), "invalid_output/1!; ");
    EXPECT_TEXT(notes_of(made),
                "ignored data/fuzz:0; ignored data/secret/3.IN:0; ignored data/secret/a b.in:0; ");
    EXPECT(package->lone_answer_count == 1 &&
           EXPECT_TEXT(package->lone_answers[0]->name, "data/secret/7.ans"));
    EXPECT(is_in_test_folders(span_of("data/secret/g/9.in"), false));
    EXPECT(!is_in_test_folders(span_of("data/fuzz/1.in"), false));
}

TEST(package, arguments_are_inherited_key_by_key) {
    EXPECT_TEXT(
        tests_of(MAKE("problem.yaml=validator_flags: a \u00A0b", "input_validators/v.py",
                      "input_validators/w/w.c",
                      "data/testdata.yaml=input_validator_flags: n=1\noutput_validator_flags: c",
                      "data/secret/g/testdata.yaml=input_validator_flags: {name: w, flags: n=2}",
                      "data/secret/h/testdata.yaml=output_validator_flags: ''", "data/sample/1.in",
                      "data/secret/g/1.in", "data/secret/h/1.in")),
        "sample/1? checker=a,b,c first=n=1 second=n=1; secret/g/1? checker=a,b,c second=n=2; "
        "secret/h/1? checker=a,b first=n=1 second=n=1; ");
    struct made *made =
        MAKE("problem.yaml=" NEWER "constants: {eps: 1e-6}", "input_validators/v.py",
             "data/secret/test_group.yaml=output_validator_args: [float_tolerance, "
             "{{eps}}]\ninput_validator_args: {v: [big]}",
             "data/secret/2.yaml=args: [x y]\noutput_validator_args: []", "data/secret/1.in",
             "data/secret/2.in");
    EXPECT_TEXT(
        tests_of(made),
        "secret/1? checker=float_tolerance,1e-6 first=big; secret/2? args=x y first=big,x y; ");
    EXPECT_TEXT(package_new_test(made->package)->checker_arguments.data, "float_tolerance");
}

TEST(package, replaces_only_known_constants) {
    struct made *made = MAKE("problem.yaml=constants: {n: 5, k: {value: 1000, tex: '1\\,000'}}");
    package_add_with_constants(made->package,
                               span_of("{{n}} {{{n.value}}} {{k}} {{k.tex}} {{m}} {{ n }} {{n} {{"),
                               SIZE_MAX, fresh_text(made));
    EXPECT_TEXT(buffer_text(&made->text), "5 {5} 1000 1\\,000 {{m}} {{ n }} {{n} {{");
}

TEST(package, has_the_checker_that_its_judges_would_run) {
    struct made *made = MAKE("problem.yaml", "output_validators/v.c");
    EXPECT_TEXT(checkers_of(made), "");
    EXPECT_TEXT(notes_of(made), "ignored output_validators:0; ");
    EXPECT_TEXT(checkers_of(MAKE("problem.yaml=validation: custom", "output_validators/a.c",
                                 "output_validators/README.md", "output_validators/b/run",
                                 "output_validators/b/.keep", "output_validators/b/x/y.h")),
                "c/p/output_validators/a.c a.c; c/p/output_validators/b/ run x/y.h; ");
    EXPECT_TEXT(checkers_of(MAKE("problem.yaml", "output_validator/v.c")),
                "c/p/output_validator/ v.c; ");
    EXPECT_TEXT(checkers_of(MAKE("problem.yaml=" NEWER, "output_validator/v/v.c")),
                "c/p/output_validator/v/ v.c; ");
    EXPECT_TEXT(notes_of(MAKE("problem.yaml=validation: custom", "output_validator/.gitkeep")),
                "fault problem.yaml:0; ");
    made = MAKE("problem.yaml=validation: custom interactive", "output_validators/v.c");
    EXPECT(made->package->is_interactive && made->package->interactor &&
           made->package->checker_count == 0);
}

TEST(package, names_what_is_not_supported) {
    EXPECT_TEXT(notes_of(MAKE("problem.yaml", "static_validator/v.py")),
                "unsupported static_validator:0; ");
    EXPECT_TEXT(notes_of(MAKE("problem.yaml", "domjudge-problem.ini=special_compare=float")),
                "fault domjudge-problem.ini:1; ");
}

TEST(package, expects_verdicts_by_folder_and_by_tag) {
    struct made *made =
        MAKE("problem.yaml", "submissions/accepted/10.c=@EXPECTED_RESULTS@: TIMELIMIT",
             "submissions/accepted/9/main.py", "submissions/accepted/__pycache__/a.pyc",
             "submissions/accepted/.old.c", "submissions/draft.c",
             "submissions/mixed/a.c=/* @expected_results@: Correct , NO-OUTPUT */",
             "submissions/mixed/b.c=// @EXPECTED_RESULTS@: TIMELIMIT,COMPILER-ERROR\r\n",
             "submissions/other/c.c", "submissions/time_limit_exceeded/d.c");
    EXPECT_TEXT(rules_of(made), "9< A; 10.c< A; a.c AW; b.c ATC/TC; c.c AWTMORC; d.c> AWT/T; ");
    EXPECT_TEXT(notes_of(made), "ignored submissions/draft.c:0; doubt submissions/other/:0; ");
    EXPECT_TEXT(rules_of(MAKE("problem.yaml=type: scoring",
                              "data/testdata.yaml=grader_flags: ignore_sample",
                              "submissions/accepted/a.c", "submissions/partially_accepted/b.c")),
                "a.c< secret:A; b.c secret:AWTMOR secret:AWTMOR/A; ");
}

TEST(package, every_matching_rule_of_submissions_yaml_holds) {
    struct made *made = MAKE("problem.yaml=" NEWER,
                             "submissions/submissions.yaml="
                             "time_limit_exceeded: {permitted: [AC, WA, TLE]}\n"
                             "'*/{b, c}.*':\n  language: cpp\n  secret/*-easy: {permitted: [AC]}\n"
                             "accepted/a.c: {use_for_time_limit: false}\n"
                             "other/: {required: [WA], message: odd}\n",
                             "submissions/accepted/a.c", "submissions/time_limit_exceeded/b.c",
                             "submissions/other/d.c");
    EXPECT_TEXT(rules_of(made), "a.c A; d.c AWTMOR/W AWTMORodd; b.c<> AWT/T secret/*-easy:A; ");
    EXPECT_TEXT(notes_of(made), "");
    const struct package_solution *slow = &made->package->solutions[2];
    EXPECT_TEXT(slow->sources.language, "cpp");
    EXPECT_TEXT(slow->expectation.rules[0].wanted,
                "time-limit, and otherwise only ok or wrong-answer");
    const struct rule *easy = &slow->expectation.rules[1];
    EXPECT_TEXT(easy->wanted, "only ok on secret/*-easy");
    EXPECT(rule_covers(easy, "secret/1-easy") && rule_covers(easy, "secret/g-easy/1"));
    EXPECT(!rule_covers(easy, "secret/g/1-easy") && !rule_covers(easy, "secret/1-easy2") &&
           !rule_covers(easy, NULL));
}

TEST(package, a_faulty_rule_is_a_fault_with_its_line) {
    static const char *const texts[] = {
        "submissions/submissions.yaml=accepted:\n  permitted: [OK]",
        "submissions/submissions.yaml=accepted:\n  use_for_time_limit: maybe",
        "submissions/submissions.yaml=accepted:\n  sample: AC",
        "submissions/submissions.yaml=\n'**': {}",
        "submissions/submissions.yaml=\n'a{b': {}",
        "submissions/submissions.yaml=\n'{1,2,3,4}{1,2,3,4}{1,2,3,4}{1,2,3,4}{1,2}': {}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        EXPECT_TEXT(notes_of(MAKE("problem.yaml", texts[i])),
                    "fault submissions/submissions.yaml:2; ");
}

TEST(package, polygon_has_what_its_descriptor_names) {
    struct made *made = MAKE(
        "problem.xml=<problem><judging input-file='in.txt' output-file=''><testset name='tests'>"
        "<time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</"
        "test-count>"
        "<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</"
        "answer-path-pattern>"
        "<tests><test sample='true'/><test group='g'/></tests></testset></judging>"
        "<files><resources><file path='files/testlib.h'/><file "
        "path='files/gen.cpp'/></resources></files>"
        "<assets><checker><source path='files/check.cpp' type='cpp.g++17'/></checker>"
        "<validators><validator><source "
        "path='files/v.cpp'/><testset><input-path-pattern>files/%d</input-path-pattern>"
        "<tests><test verdict='valid'/><test "
        "verdict='invalid'/></tests></testset></validator></validators><solutions>"
        "<solution tag='main'><source path='solutions/b.c'/></solution>"
        "<solution tag='time-limit-exceeded-or-accepted'><source path='solutions/a.c'/></solution>"
        "<solution tag='memory-limit-exceeded'><source path='solutions/c.c'/></solution>"
        "<solution tag='failed'><source "
        "path='solutions/d.c'/></solution></solutions></assets></problem>",
        "tests/01", "tests/01.a", "tests/02", "files/testlib.h", "files/gen.cpp", "files/check.cpp",
        "files/2");
    EXPECT_EQUAL(made->package->format, FORMAT_POLYGON);
    EXPECT_PART(limits_of(made), "1.5 s, 256 and 256 MiB");
    EXPECT_TEXT(made->package->input_file, "in.txt");
    EXPECT(!made->package->output_file);
    EXPECT_TEXT(tests_of(made),
                "sample/01 first=--testset,tests; secret/02 first=--testset,tests,--group,g; "
                "secret/03!? first=--testset,tests; ");
    EXPECT_TEXT(tests_in(made, made->package->invalid_inputs), "secret/2?; ");
    EXPECT_TEXT(checkers_of(made), "c/p/files/check.cpp check.cpp testlib.h gen.cpp; ");
    EXPECT(made->package->validators[0].files[0].fault);
    EXPECT_TEXT(rules_of(made), "a.c AT; b.c< A; c.c AM/M; ");
    EXPECT_PART(notes_of(made), "doubt solutions/d.c:0; unsupported solutions/d.c:0; ");
    EXPECT(made->package->tests.items[1].recipe->answer && !made->package->tests.items[2].recipe);
}

TEST(package, polygon_takes_no_path_pattern_on_trust) {
    EXPECT_TEXT(
        notes_of(
            MAKE("problem.xml=<problem><judging input-file='../x'><testset>\n"
                 "<input-path-pattern>%s%n</input-path-pattern>\n"
                 "<answer-path-pattern>%d%d</answer-path-pattern></testset></judging></problem>")),
        "fault problem.xml:1; fault problem.xml:2; fault problem.xml:3; ");
}
