/* The tables of the formats. They follow the two ICPC specifications and Polygon's own packages. */
#include "contest/package/formats.h"

#include <stddef.h>

#define OF_PACKAGE(field) offsetof(struct package, field)
#define OF_TEST(field) offsetof(struct package_test, field)
#define OF_STATED(field) offsetof(struct stated_scores, field)
#define OF_FOLDER(field) offsetof(struct test_folder, stated.field)
#define OF_DEMAND(field) offsetof(struct demand, field)
#define END                                                                                        \
    { 0 }

#define LANGUAGES                                                                                  \
    "ada|algol68|apl|bash|c|cgmp|cobol|cpp|cppgmp|crystal|csharp|d|dart|elixir|erlang|forth|"      \
    "fortran|fsharp|gerbil|go|haskell|java|javaalgs4|javascript|julia|kotlin|lisp|lua|modula2|"    \
    "nim|objectivec|ocaml|octave|odin|pascal|perl|php|prolog|python2|python3|python3numpy|racket|" \
    "ruby|rust|scala|simula|smalltalk|snobol|swift|typescript|visualbasic|zig"

const char language_codes[] = LANGUAGES;

const char program_endings[] =
    ".adb .a68 .apl .sh .c .cob .cc .cpp .cxx .c++ .C .cr .cs .d .dart .ex .erl .fth .forth .frt "
    ".fs .f90 .ss .go .hs .java .js .jl .kt .lisp .cl .lua .mod .nim .m .ml .odin .pas .pm .pl "
    ".php .py .py2 .py3 .rkt .rb .rs .scala .sim .st .sno .swift .ts .vb .zig .ctd .viva";

/* clang-format off */

/* --- ICPC: the files --- */

#define JUDGED "data/@(sample|secret)/"

const struct part icpc_parts[] = {
    {ICPC_DESCRIPTOR,            ICPC,   .read = read_descriptor},
    {DOMJUDGE_SETTINGS,          LEGACY, .read = read_domjudge_settings},
    {DOMJUDGE_TIME_LIMIT,        LEGACY, .read = read_domjudge_time_limit},
    {"input_format_validators/", LEGACY, .read = read_validators},
    {"input_validators/",        ICPC,   .read = read_validators},
    {"answer_validators/",       NEWER,  .read = read_answer_validators},
    {"output_validator/",        NEWER,  .read = read_checkers},
    {"output_validators/",       .traits = LEGACY},
    {"graders/",                 LEGACY, .read = read_grader},
    {"static_validator/",        NEWER,  .read = note_static_validator},

    {JUDGED "*.files/",                              .traits = NEWER},
    {JUDGED "*.@(in|ans)",                           .traits = ICPC},
    {JUDGED "*.@(in|ans).@(gz|xz|zst|bz2)",          ICPC,  .check = refuse_compressed_test},
    {JUDGED "*.interaction",                         ICPC,  .check = check_interaction},
    {JUDGED "*.@(in|ans).@(statement|download)",     NEWER, .check = check_shown_file},
    {JUDGED "*.@(hint|desc|png|jpg|jpeg|svg)",       .traits = ICPC | HARMLESS},
    {"data/?(sample/*|secret/*)testdata.yaml",       .traits = LEGACY},
    {"data/?(sample/*|secret/*)test_group.yaml",     .traits = NEWER},
    {JUDGED "*.yaml",                                .traits = NEWER},
    {JUDGED "*.out", NEWER, .remark = "only the 2025-09 format has such a file: name an answer .ans"},
    {JUDGED "*.@(py|sh|c|cpp)",                      .traits = ICPC | HARMLESS}, /* generators */
    {JUDGED,                                         .traits = ICPC},
    {"data/@(invalid_@(input|answer|output)|valid_output)/", .traits = NEWER | EXCLUSIVE},
    {"data/@(bad|invalid_@(inputs|answers|outputs)|valid_outputs)/", EXCLUSIVE,
     .remark = "judges do not read a folder of this older name: call it invalid_input, "
               "invalid_answer, invalid_output or valid_output"},
    {"data/testing_tool_test/", .traits = NEWER | EXCLUSIVE | HARMLESS},
    {"data/*/",                 NEWER | EXCLUSIVE,
     .remark = "problemtools and Kattis take no folder in data/ but sample and secret: move it"},
    {"data/*.@(py|sh|bash|c|cpp|java|asy)", .traits = ICPC | HARMLESS},
    {ICPC_TESTS,                ICPC,              .read = read_tests},
    {"data/secret/",            NEWER | FOR_VERIFY, .read = check_groups},

    {"submissions/submissions.yaml",         .traits = NEWER},
    {"submissions/@(rejected|brute_force)/", .traits = NEWER},
    {"submissions/",     ICPC,  .read = read_submissions},
    {"include/default/", .traits = NEWER | EXCLUSIVE | HARMLESS}, /* each build takes it */
    {"include/*/",       ICPC,  .check = check_included_file},

    {"problem_statement/",         LEGACY | HARMLESS | FOR_VERIFY, .read = check_statements},
    {"statement/",                 NEWER | HARMLESS | FOR_VERIFY,  .read = check_statements},
    {"generators/generators.yaml", ICPC, .check = check_generators},
    {"attachments/templates/",     .traits = NEWER | HARMLESS},
    {"attachments/*/",             HARMLESS,
     .remark = "judges take no such folder among the attachments: make a zip of it"},
    {"@(attachments|generators|input_visualizer|problem_slide|solution)/", .traits = ICPC | HARMLESS},
    {"@(problem.@(pdf|html|txt)|README*|LICENSE*|+([!/]).md|gen*([!/]))",  .traits = ICPC | HARMLESS},
    END};

/* --- ICPC: problem.yaml, and DOMjudge's settings --- */

static const struct key person_keys[] = {
    {"name",   NEWER | REQUIRED, .kinds = TEXT},
    {"email",  NEWER, .kinds = TEXT},
    {"orcid",  NEWER, .kinds = TEXT},
    {"kattis", NEWER, .kinds = TEXT},
    END};

#define PERSONS NEWER, TEXT | TEXTS | MAP | MAPS, .keys = person_keys

static const struct key translator_keys[] = {{"*", PERSONS}, END};

static const struct key credit_keys[] = {
    {"authors",          PERSONS},
    {"contributors",     PERSONS},
    {"testers",          PERSONS},
    {"packagers",        PERSONS},
    {"acknowledgements", PERSONS},
    {"translators",      NEWER, MAP, .keys = translator_keys},
    END};

static const struct key source_keys[] = {
    {"name", NEWER | REQUIRED, .kinds = TEXT},
    {"url",  NEWER, .kinds = TEXT},
    END};

static const struct key name_keys[] = {{"*", NEWER, .kinds = TEXT}, END};

static const struct key margin_keys[] = {
    {"ac_to_time_limit",  NEWER, NUMBER, read_margin, .offset = OF_PACKAGE(limits.accepted_margin)},
    {"time_limit_to_tle", NEWER, NUMBER, read_margin, .offset = OF_PACKAGE(limits.slow_margin)},
    END};

static const struct key limit_keys[] = {
    {"time_limit",         NEWER,  NUMBER, read_number, .offset = OF_PACKAGE(limits.seconds)},
    {"time_resolution",    NEWER,  NUMBER, read_number, .offset = OF_PACKAGE(limits.resolution)},
    {"time_multiplier",    LEGACY, NUMBER, read_margin, .offset = OF_PACKAGE(limits.accepted_margin)},
    {"time_safety_margin", LEGACY, NUMBER, read_margin, .offset = OF_PACKAGE(limits.slow_margin)},
    {"time_multipliers",   NEWER,  MAP,    .keys = margin_keys},
    {"memory",             ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.memory_mib)},
    {"output",             ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.output_mib)},
    {"code",               ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.code_kib)},
    {"compilation_time",   ICPC,   WHOLE,  read_number, .offset = OF_PACKAGE(limits.build_seconds)},
    {"compilation_memory", ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.build_memory_mib)},
    {"validation_time",    ICPC,   WHOLE,  read_number, .offset = OF_PACKAGE(limits.jury_seconds)},
    {"validation_memory",  ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.jury_memory_mib)},
    {"validation_output",  ICPC,   WHOLE,  read_count,  .offset = OF_PACKAGE(limits.jury_output_mib)},
    {"validation_passes",  NEWER,  WHOLE,  read_count,  .offset = OF_PACKAGE(limits.passes)},
    {"generator_time",     NEWER | OF_TOOL, .kinds = WHOLE},
    {"visualizer_time",    NEWER | OF_TOOL, .kinds = WHOLE},
    END};

const struct key grading_keys[] = {
    {"objective",             LEGACY, TEXT, .choices = "max|min"},
    {"show_test_data_groups", LEGACY, .kinds = BOOLEAN},
    {"accept_score",          LEGACY | OF_TOOL, NUMBER, read_test_score, .offset = OF_STATED(accept_score)},
    {"reject_score",          LEGACY | OF_TOOL, NUMBER, read_test_score, .offset = OF_STATED(reject_score)},
    {"range",                 LEGACY | OF_TOOL, TEXT, read_range, .offset = OF_STATED(range)},
    {"on_reject",             LEGACY | OF_TOOL, TEXT, read_text, OF_STATED(on_reject), .choices = "first_error|worst_error|grade"},
    END};

#define LICENSES "unknown|public domain|cc0|cc by|cc by-sa|educational|permission"

const struct key problem_keys[] = {
    {"problem_format_version", ICPC, TEXT, .read = check_version},
    {"type",            LEGACY, TEXT, read_kind, .choices = "pass-fail|scoring"},
    {"type",            NEWER,  TEXT | TEXTS, .read = read_kind},
    {"validation",      LEGACY, TEXT, .read = read_kind},
    {"validator_flags", LEGACY, TEXT, .read = read_validator_flags},
    {"name",            LEGACY | MAY_BE_EMPTY, TEXT, .read = read_name},
    {"name",            NEWER | REQUIRED, TEXT | MAP, read_name, .keys = name_keys},
    {"uuid",            LEGACY | MAY_BE_EMPTY, TEXT, .read = check_uuid},
    {"uuid",            NEWER | REQUIRED, TEXT, .read = check_uuid},
    {"version",         NEWER, .kinds = TEXT},
    {"author",          LEGACY | MAY_BE_EMPTY, .kinds = TEXT},
    {"credits",         NEWER, TEXT | MAP, .keys = credit_keys},
    {"source",          LEGACY | MAY_BE_EMPTY, .kinds = TEXT},
    {"source",          NEWER, TEXT | TEXTS | MAP | MAPS, .keys = source_keys},
    {"source_url",      LEGACY | MAY_BE_EMPTY, .kinds = TEXT},
    {"license",         ICPC, TEXT, .choices = LICENSES},
    {"rights_owner",    ICPC | MAY_BE_EMPTY, .kinds = TEXT},
    {"embargo_until",   NEWER, .kinds = DATE},
    {"limits",          ICPC, MAP, .keys = limit_keys},
    {"grading",         LEGACY, MAP, .read = read_problem_grading},
    {"keywords",        LEGACY, .kinds = TEXT},
    {"keywords",        NEWER | MAY_BE_EMPTY, .kinds = TEXT | TEXTS},
    {"languages",       NEWER, TEXT | TEXTS, read_words, OF_PACKAGE(languages), .choices = "all|" LANGUAGES},
    {"allow_file_writing", NEWER, .kinds = BOOLEAN},
    {"constants",       NEWER, MAP, .read = read_constants},
    {"ans_is_output",   NEWER | OF_TOOL, .kinds = BOOLEAN},
    {"verified",        NEWER | OF_TOOL, .kinds = TEXT},
    {"comment",         NEWER | OF_TOOL, .kinds = TEXT},
    END};

const struct key domjudge_keys[] = {
    {"timelimit",       ICPC, .read = take_time_limit},
    {"special_compare", ICPC, .read = refuse_server_program},
    {"special_run",     ICPC, .read = refuse_server_program},
    {"name", .traits = ICPC},        {"short-name", .traits = ICPC},   {"externalid", .traits = ICPC},
    {"probid", .traits = ICPC},      {"points", .traits = ICPC},       {"color", .traits = ICPC},
    {"allow_judge", .traits = ICPC}, {"allow_submit", .traits = ICPC},
    END};

/* --- ICPC: the settings of a group, and of a test. A newer key overrides a legacy one. --- */

static const struct key by_program[] = {{"*", NEWER, .kinds = TEXTS}, END};

const struct key test_keys[] = {
    {"args",                   NEWER, TEXTS, read_words, .offset = OF_TEST(arguments)},
    {"input_validator_args",   NEWER, TEXTS | MAP, read_validator_arguments, OF_TEST(validator_arguments), .keys = by_program},
    {"answer_validator_args",  NEWER, TEXTS | MAP, read_answer_validator_arguments, OF_TEST(answer_validator_arguments), .keys = by_program},
    {"output_validator_args",  NEWER, TEXTS, read_checker_arguments, .offset = OF_TEST(checker_arguments)},
    {"input_visualizer_args",  NEWER, .kinds = TEXTS},
    {"output_visualizer_args", NEWER, .kinds = TEXTS},
    {"full_feedback",          NEWER, .kinds = BOOLEAN},
    {"hint",                   NEWER, .kinds = TEXT},
    {"description",            NEWER, .kinds = TEXT},
    END};

const struct key group_keys[] = {
    {"input_validator_flags",   LEGACY, TEXT | MAP, read_validator_arguments, .offset = OF_TEST(validator_arguments)},
    {"output_validator_flags",  LEGACY, TEXT | MAP, read_checker_arguments, .offset = OF_TEST(checker_arguments)},
    {"on_reject",               LEGACY, TEXT, read_text, OF_FOLDER(on_reject), .choices = "break|continue"},
    {"grading",                 LEGACY, TEXT, read_grading, .offset = OF_FOLDER(grading)},
    {"grader_flags",            LEGACY, TEXT, read_words, .offset = OF_FOLDER(grader_flags)},
    {"accept_score",            LEGACY | FOR_SCORES | MAY_BE_EMPTY, NUMBER, read_test_score, .offset = OF_FOLDER(accept_score)},
    {"reject_score",            LEGACY | FOR_SCORES | MAY_BE_EMPTY, NUMBER, read_test_score, .offset = OF_FOLDER(reject_score)},
    {"range",                   LEGACY | FOR_SCORES | MAY_BE_EMPTY, TEXT, read_range, .offset = OF_FOLDER(range)},
    {"max_score",               NEWER | FOR_SCORES, WHOLE | TEXT, read_max_score, OF_FOLDER(newer.max_score), .choices = "unbounded"},
    {"score_aggregation",       NEWER | FOR_SCORES, TEXT, read_aggregation, .offset = OF_FOLDER(newer.aggregation)},
    {"require_pass",            NEWER | FOR_SCORES | MAY_BE_EMPTY, TEXT | TEXTS, read_require_pass, .offset = OF_FOLDER(newer)},
    {"static_validation_score", NEWER, WHOLE | TEXT, note_static_validation, .choices = "pass-fail"},
    {"static_validator_args",   NEWER, TEXTS, .read = note_static_validation},
    {.keys = test_keys}};

/* --- ICPC: submissions.yaml --- */

const struct key rule_keys[] = {
    {"permitted",          NEWER, TEXT | TEXTS, read_verdicts, .offset = OF_DEMAND(rule.permitted)},
    {"required",           NEWER, TEXT | TEXTS, read_verdicts, .offset = OF_DEMAND(rule.required)},
    {"message",            NEWER, TEXT, read_text, .offset = OF_DEMAND(rule.message)},
    {"use_for_time_limit", NEWER, BOOLEAN | TEXT, .read = read_use_for_time_limit},
    {"score",              NEWER | FOR_SCORES, NUMBER | NUMBERS, read_expected_score, .offset = OF_DEMAND(rule.score)},
    END};

const struct key solution_keys[] = {
    {"language",       NEWER, TEXT, read_text, .offset = OF_DEMAND(language)},
    {"entrypoint",     NEWER, TEXT, read_text, .offset = OF_DEMAND(entry_point)},
    {"authors",        PERSONS},
    {"model_solution", NEWER, .kinds = BOOLEAN},
    {"*",              .traits = NEWER}, /* a glob of tests, with the keys of a rule */
    {.keys = rule_keys}};

/* --- Polygon: the files that problem.xml does not name, and its elements and attributes --- */

const struct part polygon_parts[] = {
    {POLYGON_DESCRIPTOR, POLYGON, .read = read_polygon},
    {"@(statements|statement-sections|stresses|scripts)/",    .traits = POLYGON | HARMLESS},
    {"@(*.exe|*.desc|solutions/*.jar|files/CrossRun.jar)",    .traits = POLYGON | HARMLESS},
    {"@(check.*|doall.*|wipe.*|tags|README*|LICENSE*)",       .traits = POLYGON | HARMLESS},
    END};

#define KEY(name) {name, .traits = POLYGON}
#define KEYS(name, ...) {name, POLYGON, .keys = (const struct key[]){__VA_ARGS__, END}}
#define WORTH {"points", POLYGON, .read = check_points}
#define SOURCE KEYS("source", {"path", POLYGON, .read = check_path}, KEY("type")), KEY("binary")

static const struct key testset_keys[] = {
    KEY("name"), KEY("time-limit"), KEY("memory-limit"), KEY("test-count"),
    KEY("input-path-pattern"), KEY("output-path-pattern"), KEY("answer-path-pattern"),
    KEYS("tests", KEYS("test",
        {"method", POLYGON, .choices = "manual|generated"},
        {"sample", POLYGON, .choices = "true|false"},
        {"verdict", POLYGON, .choices = "valid|invalid|ok|wrong-answer|presentation-error|crashed"},
        KEY("cmd"), KEY("from-file"), KEY("description"), KEY("testset"), KEY("group"), WORTH)),
    KEYS("groups", KEYS("group",
        KEY("name"), WORTH, KEY("feedback-policy"), KEY("points-policy"),
        KEYS("dependencies", KEYS("dependency", KEY("group"))))),
    END};

#define TESTSET {"testset", POLYGON, .keys = testset_keys}
#define PATH {"path", POLYGON, .read = check_path}

const struct key polygon_keys[] = {
    KEY("revision"), KEY("short-name"), KEY("url"), KEY("names"), KEY("tutorials"), KEY("tags"),
    KEY("properties"), KEY("stresses"), KEY("documents"), KEY("materials"),
    KEYS("statements", KEYS("statement", PATH, KEY("*"))),
    KEYS("judging",
        KEY("cpu-name"), KEY("cpu-speed"), KEY("input-file"), KEY("output-file"), KEY("run-count"),
        {"treat-points-from-checker-as-percent", POLYGON, .choices = "true|false"}, TESTSET),
    KEYS("files",
        KEYS("resources", KEYS("file", PATH, KEY("type"), KEY("for-types"), KEY("stages"), KEY("assets"))),
        KEYS("attachments", KEYS("file", PATH, KEY("type"))),
        KEYS("executables", KEYS("executable", SOURCE))),
    KEYS("assets",
        KEYS("checker", KEY("name"), {"type", POLYGON, .choices = "testlib"}, KEY("copy"), SOURCE, TESTSET),
        KEYS("interactor", SOURCE, KEY("runs")),
        KEYS("validator", SOURCE, TESTSET),
        KEYS("validators", KEYS("validator", SOURCE, TESTSET)),
        KEYS("solutions", KEYS("solution", KEY("tag"), KEY("note"), SOURCE))),
    END};

/* clang-format on */
