#include "contest/jury/jury.h"

#include "built_in/jury.h"
#include "contest/jury/external.h"
#include "support/base/clock.h"

/* What most contests give a solution, and what the ICPC format gives a jury's program. */
enum {
    USUAL_SECONDS = 2,
    USUAL_MEMORY_MIB = 256,
    USUAL_OUTPUT_MIB = 64,
    UNSTATED_SECONDS = 10, /* for an external package, as DOMjudge has it */
    JURY_SECONDS = 60,
    JURY_MEMORY_MIB = 2048,
    JURY_OUTPUT_MIB = 8,
    MAKER_TIMES = 5, /* a reference is often a brute force, and may take longer than a solution */
};

void limits_set_time(struct limits *limits, double seconds) {
    limits->cpu_ns = (uint64_t)(seconds * NS_PER_SECOND);
    limits->wall_ns = 2 * limits->cpu_ns + NS_PER_SECOND; /* a program may wait for a disk */
}

static struct limits limits_of(double seconds, uint64_t memory_mib, uint64_t output_mib) {
    struct limits limits = {.memory_kib = memory_mib << 10, .output_size = output_mib << 20};
    limits_set_time(&limits, seconds);
    return limits;
}

#define FIRST_SET(option, stated, otherwise)                                                       \
    ((option) > 0 ? (option) : (stated) > 0 ? (stated) : (otherwise))

struct limits limits_for(const struct package *package, const struct jury_options *options) {
    struct package_limits stated = package ? package->limits : (struct package_limits){0};
    bool is_external = package && package->is_external;
    struct limits limits = limits_of(
        FIRST_SET(options->seconds, stated.seconds, is_external ? UNSTATED_SECONDS : USUAL_SECONDS),
        FIRST_SET(options->memory_mib, stated.memory_mib,
                  is_external ? stated.default_memory_mib : USUAL_MEMORY_MIB),
        FIRST_SET(options->output_mib, stated.output_mib,
                  is_external ? stated.default_output_mib : USUAL_OUTPUT_MIB));
    /* Judges put the time limit and a crash before the output limit. Only the 2025-09 format
     * counts standard error. */
    limits.tolerates_flood = is_external;
    limits.spares_errors = is_external && package->format != FORMAT_2025;
    return limits;
}

struct limits jury_maker_limits(const struct jury *jury) {
    uint64_t ns =
        larger(MAKER_TIMES * jury->limits.cpu_ns, (uint64_t)USUAL_SECONDS * NS_PER_SECOND);
    return limits_of(seconds_of(ns), larger(jury->limits.memory_kib >> 10, JURY_MEMORY_MIB),
                     larger(jury->limits.output_size >> 20, USUAL_OUTPUT_MIB));
}

/* `package` is NULL for a program that an option names. */
static void add_programs(const struct jury *jury, struct jury_programs *programs, const char *role,
                         const struct package *package, const struct sources *sources,
                         size_t count) {
    enum protocol_id protocol = !package                            ? jury->options->protocol
                                : package->format == FORMAT_POLYGON ? PROTOCOL_TESTLIB
                                                                    : PROTOCOL_ICPC;
    /* An option may add one to those of the package. */
    if (!programs->items && count > 0 &&
        !(programs->items = allocate(count + 1, sizeof *programs->items)))
        return;
    for (size_t i = 0; i < count; i++)
        programs->items[programs->count++] =
            (struct jury_program){.program = {.sources = &sources[i],
                                              .package = package,
                                              .is_of_jury = true,
                                              .is_users = !package},
                                  .protocol = &protocols[protocol],
                                  .role = role};
}

static void take_package(struct jury *jury, const struct package *package) {
    const struct package_limits *stated = &package->limits;
    const struct jury_options *options = jury->options;
    jury->lacks_time_limit = package->is_external && options->seconds == 0 && stated->seconds == 0;
    jury->own_limits =
        limits_of(stated->jury_seconds, stated->jury_memory_mib, stated->jury_output_mib);
    jury->most_passes = stated->passes;
    if (jury->kind == JURY_BUILT_IN)
        return;
    if (!options->files.input.data)
        jury->files =
            (struct named_files){span_of(package->input_file ? package->input_file : ""),
                                 span_of(package->output_file ? package->output_file : "")};
    TIDY_((options->checker || DONE_(add_programs(jury, &jury->checkers, "checker", package,
                                                  package->checkers, package->checker_count))) &&
          DONE_(add_programs(jury, &jury->interactors, "interactor", package, package->interactor,
                             package->interactor != NULL)) &&
          DONE_(add_programs(jury, &jury->validators, "validator", package, package->validators,
                             package->validator_count)));
}

static void add_named(const struct jury *jury, struct jury_programs *programs, const char *role,
                      const struct sources *sources) {
    if (sources)
        add_programs(jury, programs, role, NULL, sources, 1);
}

void jury_open(struct jury *jury, enum jury_kind kind, const struct package *package,
               const struct jury_options *options) {
    *jury = (struct jury){.kind = kind,
                          .package = package,
                          .options = options,
                          .limits = limits_for(package, options),
                          .files = options->files,
                          .own_limits = limits_of(JURY_SECONDS, JURY_MEMORY_MIB, JURY_OUTPUT_MIB),
                          .most_passes = 1};
    TIDY_((!package || DONE_(take_package(jury, package))) &&
          DONE_(add_named(jury, &jury->checkers, "checker", options->checker)) &&
          DONE_(add_named(jury, &jury->validators, "validator", options->validator)) &&
          DONE_(add_named(jury, &jury->generators, "generator", options->generator)) &&
          DONE_(add_named(jury, &jury->references, "reference", options->reference)));
}

static void free_programs(struct jury_programs *programs) {
    for (size_t i = 0; i < programs->count; i++)
        program_free(&programs->items[i].program);
    free(programs->items);
}

void jury_close(struct jury *jury) {
    free_programs(&jury->checkers);
    free_programs(&jury->interactors);
    free_programs(&jury->validators);
    free_programs(&jury->generators);
    free_programs(&jury->references);
}

void jury_list_programs(const struct jury_programs *programs, struct buffer *list) {
    for (size_t i = 0; i < programs->count; i++)
        buffer_append(list, &(struct program *){&programs->items[i].program},
                      sizeof(struct program *));
}

const struct jury_program *jury_unbuilt(const struct jury_programs *programs) {
    for (size_t i = 0; i < programs->count; i++)
        if (programs->items[i].program.outcome.verdict != VERDICT_OK)
            return &programs->items[i];
    return NULL;
}

const struct jury_program *jury_unbuilt_judge(const struct jury *jury) {
    const struct jury_program *unbuilt = jury_unbuilt(&jury->interactors);
    return unbuilt ? unbuilt : jury_unbuilt(&jury->checkers);
}

bool jury_needs_answers(const struct jury *jury) {
    return jury->kind == JURY_EXTERNAL && jury->interactors.count == 0 && jury->most_passes == 1;
}

/* Says which of the two juries is wrong: by our answers, that is the stored answer or the checker.
 */
static bool note_disagreement(const struct jury *jury, const struct check *check,
                              const struct outcome *theirs, struct error *error) {
    struct outcome *ours = check->log.outcome;
    struct buffer *message = check->log.scratch;
    struct outcome stored = {0};
    if (!built_in_check(&(struct check){.test = check->test,
                                        .output = *check->test->answer,
                                        .log = {.outcome = &stored, .scratch = message},
                                        .is_strict = true},
                        error))
        return false;
    const char *judge =
        jury->checkers.count > 0 ? "the checker" : "the package has no checker, so a judge";
    message->size = 0;
    if (stored.verdict != VERDICT_OK)
        buffer_printf(message, "the stored answer is wrong: %s", stored.message);
    else if (ours->verdict == VERDICT_OK)
        buffer_printf(message, "%s rejects this right output: %s", judge, theirs->message);
    else
        buffer_printf(message, "%s accepts this wrong output: %s", judge, ours->message);
    *ours = (struct outcome){0};
    outcome_note(ours, VERDICT_JURY_ERROR, 0, buffer_span(message));
    return true;
}

static bool ask_package_too(const struct jury *jury, struct check *check, struct error *error) {
    struct outcome *ours = check->log.outcome;
    struct outcome theirs = {0};
    struct check second = *check;
    second.log = (struct verdict_log){.outcome = &theirs, .scratch = check->log.scratch};
    if (!external_check(jury, &second, error))
        return false;
    if (theirs.verdict == VERDICT_JURY_ERROR)
        *ours = theirs;
    /* With a BOM, a right output is wrong to most judges but not to testlib: neither is mistaken.
     */
    return theirs.verdict == VERDICT_JURY_ERROR || check->mark ||
           (theirs.verdict == VERDICT_OK) == (ours->verdict == VERDICT_OK) ||
           note_disagreement(jury, check, &theirs, error);
}

bool jury_check(const struct jury *jury, struct check *check, struct error *error) {
    if (jury->kind == JURY_EXTERNAL)
        return external_check(jury, check, error);
    return built_in_check(check, error) && (jury->kind == JURY_BUILT_IN || !check->test->answer ||
                                            ask_package_too(jury, check, error));
}
