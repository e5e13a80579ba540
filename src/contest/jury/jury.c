#include "contest/jury/jury.h"

#include "support/base/clock.h"

enum {
    /* For a solution outside a package, as in most contests. */
    DEFAULT_SECONDS = 2,
    DEFAULT_OUTPUT_MIB = 64,
    UNSTATED_SECONDS = 10, /* in a package that states no limit, as DOMjudge has it */

    REFERENCE_TIMES = 5, /* a reference is often a brute force, and slower than a solution */
};

struct jury_test jury_test_of(const struct package_test *test) {
    bool has_answer = test->answer && !test->answer->fault;
    return (struct jury_test){.input = test->input->content,
                              .answer = has_answer ? test->answer->content : (struct content){0},
                              .has_answer = has_answer,
                              .settings = test};
}

bool make_promised_test(const struct jury_test *test, struct launcher *launcher,
                        struct error *error) {
    return make_if_promised(test->input, launcher, error) &&
           make_if_promised(test->answer, launcher, error);
}

void limits_set_time(struct limits *limits, double seconds) {
    limits->cpu_ns = (uint64_t)(seconds * NS_PER_SECOND);
    limits->wall_ns = 2 * limits->cpu_ns + NS_PER_SECOND; /* a program may wait for a disk */
}

static struct limits limits_of(double seconds, uint64_t memory_mib, uint64_t output_mib) {
    struct limits limits = {.memory_kib = memory_mib << 10, .output_size = output_mib << 20};
    limits_set_time(&limits, seconds);
    return limits;
}

struct limits limits_for(const struct package *package, const struct jury_options *options) {
    struct package_limits usual = {.seconds = DEFAULT_SECONDS,
                                   .memory_mib = DEFAULT_MEMORY_MIB,
                                   .output_mib = DEFAULT_OUTPUT_MIB};
    if (package)
        usual = package->limits;
    if (usual.seconds == 0)
        usual.seconds = UNSTATED_SECONDS;
    struct limits limits =
        limits_of(options->seconds > 0 ? options->seconds : usual.seconds,
                  options->memory_mib > 0 ? options->memory_mib : usual.memory_mib,
                  options->output_mib > 0 ? options->output_mib : usual.output_mib);
    /* Judges put the time limit and a crash before the output limit. Only the 2025-09 format
     * counts standard error. */
    limits.tolerates_flood = package != NULL;
    limits.spares_errors = package && package->format != FORMAT_2025;
    return limits;
}

struct limits input_maker_limits(const struct jury *jury) {
    uint64_t ns =
        larger(REFERENCE_TIMES * jury->limits.cpu_ns, (uint64_t)DEFAULT_SECONDS * NS_PER_SECOND);
    return limits_of(seconds_of(ns), larger(jury->limits.memory_kib >> 10, FORMAT_MEMORY_MIB),
                     larger(jury->limits.output_size >> 20, DEFAULT_OUTPUT_MIB));
}

/* `package` is NULL for a program that an option names. `sources` is NULL if there is none. */
static void add_programs(const struct jury *jury, struct jury_programs *programs, const char *role,
                         enum purpose purpose, const struct package *package,
                         const struct sources *sources, size_t count) {
    enum protocol_id protocol = !package                            ? jury->options->protocol
                                : package->format == FORMAT_POLYGON ? PROTOCOL_TESTLIB
                                                                    : PROTOCOL_ICPC;
    for (size_t i = 0; sources && i < count; i++) {
        programs->items = reallocate(programs->items, programs->count + 1, sizeof *programs->items);
        programs->items[programs->count++] =
            (struct jury_program){.program = {.sources = &sources[i],
                                              .package = package,
                                              .is_of_jury = true,
                                              .is_users = !package,
                                              .purpose = purpose},
                                  .protocol = &protocols[protocol],
                                  .role = role};
    }
}

struct jury jury_of(const struct package *package, bool has_package_programs,
                    const struct jury_options *options) {
    struct jury jury = {.methods = &external_jury,
                        .package = package,
                        .options = options,
                        .limits = limits_for(package, options),
                        .files = options->files,
                        .own_limits =
                            limits_of(FORMAT_JURY_SECONDS, FORMAT_MEMORY_MIB, FORMAT_OUTPUT_MIB),
                        .most_passes = 1};
    jury.preparing_limits = jury.own_limits;
    if (package) {
        const struct package_limits *stated = &package->limits;
        jury.lacks_time_limit = options->seconds == 0 && stated->seconds == 0;
        jury.own_limits =
            limits_of(stated->jury_seconds, stated->jury_memory_mib, stated->jury_output_mib);
        jury.preparing_limits =
            limits_of(FORMAT_JURY_SECONDS, larger(stated->jury_memory_mib, FORMAT_MEMORY_MIB),
                      larger(stated->jury_output_mib, FORMAT_OUTPUT_MIB));
        if (stated->jury_seconds > FORMAT_JURY_SECONDS)
            limits_set_time(&jury.preparing_limits, stated->jury_seconds);
        jury.most_passes = (unsigned)stated->passes;
        if (!jury.files.input.data) {
            jury.files.input = span_of(package->input_file ? package->input_file : "");
            jury.files.output = span_of(package->output_file ? package->output_file : "");
        }
    }
    if (package && has_package_programs) {
        if (!options->checker)
            add_programs(&jury, &jury.checkers, "checker", OF_CHECKER, package, package->checkers,
                         package->checker_count);
        add_programs(&jury, &jury.interactors, "interactor", OF_CHECKER, package,
                     package->interactor, 1);
        add_programs(&jury, &jury.validators, "validator", OF_VALIDATOR, package,
                     package->validators, package->validator_count);
        add_programs(&jury, &jury.answer_validators, "answer validator", OF_VALIDATOR, package,
                     package->answer_validators, package->answer_validator_count);
    }
    if (package)
        add_programs(&jury, &jury.graders, "grader", OF_CHECKER, package, package->grader, 1);
    add_programs(&jury, &jury.checkers, "checker", OF_CHECKER, NULL, options->checker, 1);
    add_programs(&jury, &jury.validators, "validator", OF_VALIDATOR, NULL, options->validator, 1);
    add_programs(&jury, &jury.generators, "generator", OF_GENERATOR, NULL, options->generator, 1);
    add_programs(&jury, &jury.references, "reference", OF_SOLUTION, NULL, options->reference, 1);
    return jury;
}

void jury_add_generators(struct jury *jury) {
    add_programs(jury, &jury->generators, "generator", OF_GENERATOR, jury->package,
                 jury->package->generators, jury->package->generator_count);
}

void jury_free(struct jury *jury) {
    struct jury_programs all[] = {
        jury->checkers,   jury->interactors, jury->validators, jury->answer_validators,
        jury->generators, jury->references,  jury->graders};
    for (size_t role = 0; role < COUNT_OF(all); role++) {
        for (size_t i = 0; i < all[role].count; i++)
            program_free(&all[role].items[i].program);
        free(all[role].items);
    }
}

const struct jury_program *first_unbuilt(const struct jury_programs *programs) {
    for (size_t i = 0; i < programs->count; i++)
        if (programs->items[i].program.outcome.verdict != VERDICT_OK)
            return &programs->items[i];
    return NULL;
}

const struct jury_program *jury_unbuilt_judge(const struct jury *jury) {
    const struct jury_program *unbuilt = first_unbuilt(&jury->interactors);
    return unbuilt ? unbuilt : first_unbuilt(&jury->checkers);
}

struct outcome outcome_without(const struct jury_program *unbuilt) {
    const struct outcome *build = &unbuilt->program.outcome;
    struct outcome outcome = {.lacks_tool = build->lacks_tool};
    outcome_printf(&outcome, build->lacks_tool ? VERDICT_NOT_JUDGED : VERDICT_JURY_ERROR,
                   "%s %s: %s", title_of(unbuilt).text,
                   build->verdict == VERDICT_COMPILE_ERROR ? "does not build" : "cannot be run",
                   build->message);
    return outcome;
}

bool jury_needs_answers(const struct jury *jury) {
    return !jury_knows_answers(jury) && jury->interactors.count == 0 && jury->most_passes == 1;
}

struct span checker_arguments(const struct jury *jury, const struct jury_test *test) {
    if (jury->options->checker_arguments.data)
        return jury->options->checker_arguments;
    return test->settings && !jury->options->checker ? test->settings->checker_arguments
                                                     : span_of("");
}

void key_add_judging(struct start_key *key, const struct jury *jury, const struct jury_test *test) {
    const struct test_group *group = test->settings ? test->settings->group : NULL;
    key_add_content(key, test->input);
    key_add_number(key, test->has_answer);
    key_add_content(key, test->has_answer ? test->answer : (struct content){0});
    key_add_arguments(key, checker_arguments(jury, test));
    key_add_limits(key, &jury->own_limits);
    key_add_number(key, jury->most_passes);
    key_add_number(key, jury->package ? jury->package->format == FORMAT_POLYGON : 2);
    key_add_number(key, jury->options->protocol);
    key_add_number(key, jury->package && jury->package->is_scoring);
    key_add_number(key, group && group->score_file == SCORE_IGNORED);
}

void key_add_programs(struct start_key *key, const struct jury_programs *programs) {
    key_add_number(key, programs->count);
    for (size_t i = 0; i < programs->count; i++)
        key_add_program(key, &programs->items[i].program);
}
