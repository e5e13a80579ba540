/*
 * One search serves all the targets of a problem, so an input is made, answered and validated once.
 * search_next(), at the end of this file, takes turns between two steps:
 *
 *   find()    tries a series of inputs on the targets that are open. They come from the file of
 *             --from, from the source of a built-in problem, from a generator, or from the stored
 *             tests and edits of those. A target stops at the first that it does not pass.
 *   settle()  shrinks that input, and confirms that the target is to blame.
 *
 * For an external problem, the reference answers a new input, and then the targets get it. Slow
 * validators are asked only about a sample, and when a program fails.
 *
 * Rounds run on all workers, but are counted in order, and none counts after a failure. The editor
 * and the shrinker learn only between two series. So nothing depends on the speed of a worker, and
 * a seed gives the same inputs for any number of threads.
 */
#include "contest/jury/jury.h"
#include "contest/search/mutants/mutants.h"
#include "contest/search/round.h"
#include "files/stream.h"
#include "support/base/clock.h"

enum {
    BUILT_IN_ROUNDS = 200, /* of a C program, they take under a second */
    EXTERNAL_ROUNDS = 5000,
    EXTERNAL_SECONDS = 30,

    SEEDS_COMPARED = 12,
    DRAWS_PER_ROUND = 10,   /* the search ends even if the validators reject nearly everything */
    LARGEST_TEST = 4 << 20, /* in bytes; a larger one is edited only if it is the smallest */
    MOST_TEST_BYTES = 16 << 20,

    /* A series is short while the editor has much to learn. */
    SHORTEST_SERIES = 16,
    LONGEST_SERIES = 256,

    SLOW_VALIDATOR_MS = 25, /* far from the 1 ms that a compiled one mostly takes */
    MOST_RESTARTS = 3,
};

struct target *search_add(struct search *search, const struct program *program, void *owner) {
    struct target *target = buffer_push(&search->targets, sizeof *target);
    target->program = program;
    target->owner = owner;
    target->rarity = 1;
    return target;
}

static struct target *first_in_state(const struct search *search, enum target_state state) {
    for (size_t i = 0; i < target_count(search); i++)
        if (target_at(search, i)->state == state)
            return target_at(search, i);
    return NULL;
}

/* --- Begin --- */

static bool try_file(struct search *search, struct error *error) {
    struct series series = series_of(search, FROM_SOURCE);
    if (jury_knows_answers(search->jury))
        return search->source->try_file(search->source, search->from, &series, error);
    struct round round = {0};
    struct stream stream = {0};
    bool ok = stream_open_text(&stream, search->from, &(struct opener){search->io, NULL}, error);
    for (struct span bytes; ok && (bytes = reader_take(stream_reader(&stream))).size > 0;)
        buffer_add(&round.input.text, bytes);
    ok = ok && reader_check(stream_reader(&stream), error);
    stream_close(&stream);
    ok = ok && try_alone(&series, &round, error) &&
         (round.outcome.verdict != VERDICT_BAD_INPUT || FAULT(error, "%s", round.outcome.message));
    count_round(&series, &round);
    round_free(&round);
    return ok || error_escalate(error, search->from);
}

/* They get the smallest test. A compiled one may be slow too, so it is timed: the best of three. */
static bool try_validators(struct search *search, struct error *error) {
    const struct jury *jury = search->jury;
    bool has_tests = stored_count(search->accepted) > 0;
    bool are_compiled = true;
    struct jury_test test = has_tests ? stored_at(search->accepted, 0)->test
                                      : (struct jury_test){.input.spool = &(struct spool){0}};
    for (size_t i = 0; i < jury->validators.count; i++)
        are_compiled &= program_starts_quickly(&jury->validators.items[i].program);
    for (int i = 0; i < (are_compiled ? 3 : has_tests) && !search->has_quick_validators; i++) {
        uint64_t start_ns = wall_ns();
        struct outcome outcome = {0};
        struct check check = {&test, .launcher = launcher_of(search->contest, 0),
                              .outcome = &outcome};
        if (!jury_validate(jury, &check, error))
            return false;
        search->has_quick_validators =
            are_compiled && whole_ms(wall_ns() - start_ns) < SLOW_VALIDATOR_MS;
        search->summary.rejects_stored_test = has_tests && outcome.verdict == VERDICT_BAD_INPUT;
    }
    return true;
}

static bool learn_constants(struct editor *editor, const struct program *program,
                            struct error *error) {
    AUTO_FREE(buffer) text = {0};
    for (size_t i = 0; program && program->sources && i < program->sources->file_count; i++) {
        const struct stored_file *file = &program->sources->files[i];
        AUTO_FREE(source_code) code = {0};
        if (is_mutable(program, file) && !source_code_load(&code, file, error))
            return false;
        add_constants(&code, &text);
    }
    editor_add_constants(editor, buffer_span(&text));
    return true;
}

static bool open_editor(struct search *search, struct error *error) {
    const struct accepted *accepted = search->accepted;
    struct editor *editor = search->editor = allocate(1, sizeof *editor);
    AUTO_FREE(buffer) text = {0};
    for (size_t i = 0, total = 0; i < stored_count(accepted); i++, total += text.size) {
        bool is_too_large = i > 0 && stored_at(accepted, i)->test.input.extent.size > LARGEST_TEST;
        if (is_too_large || total >= MOST_TEST_BYTES)
            break;
        if (!load_stored(accepted, i, 0, &text, error))
            return false;
        editor_add_test(editor, buffer_span(&text));
        search->edited_tests++;
    }
    bool ok = learn_constants(editor, accepted_at(accepted, 0), error);
    for (size_t i = 0; ok && i < target_count(search); i++)
        ok = learn_constants(editor, target_at(search, i)->program, error);
    return ok;
}

static bool begin(struct search *search, struct error *error) {
    const struct accepted *accepted = search->accepted;
    const struct jury *jury = search->jury;
    struct rounds *rounds = &search->rounds;
    if (rounds->count == 0 && rounds->ns == 0) {
        rounds->count = jury_knows_answers(jury) ? BUILT_IN_ROUNDS : EXTERNAL_ROUNDS;
        rounds->ns = jury_knows_answers(jury) ? 0 : (uint64_t)EXTERNAL_SECONDS * NS_PER_SECOND;
    }
    rounds->count = rounds->count > 0 ? rounds->count : UINT64_MAX;
    search->deadline_ns = rounds->ns > 0 ? wall_ns() + rounds->ns : UINT64_MAX;
    search->has_begun = true;
    if (jury_knows_answers(jury))
        return true;

    search->summary.why_unedited = why_no_edits(accepted);
    if (search->from || jury->generators.count > 0) {
        if (accepted->needs_stored_answers)
            return FATAL(error, "no new input can be judged, since %s", why_no_edits(accepted));
        /* The checker of --checker may need no answer. A test does. */
        if (accepted_count(accepted) == 0 && jury_needs_answers(jury) &&
            (!jury->options->checker || search->makes_test))
            return FATAL(error,
                         "a new input needs an answer: name a right solution with --reference");
        return try_validators(search, error);
    }
    struct series stored = series_of(search, FROM_STORED_TESTS);
    stored.count = stored_count(accepted);
    if (stored.count == 0)
        return FATAL(error, "found no test to edit: name a --generator");
    /* A solution for which a test is to be made has passed the stored ones. */
    return try_validators(search, error) && (search->makes_test || play_series(&stored, error));
}

/* --- Find --- */

/* The first seed is given twice, and then others until one makes a difference. */
static bool check_seeding(struct search *search, struct error *error) {
    AUTO_FREE(buffer) first = {0};
    AUTO_FREE(buffer) other = {0};
    struct outcome outcome = {0};
    uint64_t alike = 0;
    bool ok = generate_input(search, 0, 0, &first, &outcome, error);
    while (ok && outcome.verdict == VERDICT_OK && alike < SEEDS_COMPARED &&
           (ok = generate_input(search, alike, 0, &other, &outcome, error)) &&
           span_equals(buffer_span(&first), buffer_span(&other)))
        alike++;
    if (alike == 0 && outcome.verdict == VERDICT_OK)
        search->summary.warning = "prints different inputs for one seed, so a search cannot be "
                                  "repeated: the seed is its first argument, or " SEED_WORD;
    if (alike == SEEDS_COMPARED)
        search->summary.warning =
            "prints the same input for every seed: that is its first argument, or " SEED_WORD;
    return ok;
}

/* Most failures come before this, and need not wait for it. */
static bool learn_bounds(struct search *search, struct error *error) {
    AUTO_FREE(gaps) own = {0};
    const struct gaps *gaps = search->gaps ? search->gaps : &own;
    if (!search->gaps &&
        !find_gaps(&own, search->accepted, search->edited_tests, search->deadline_ns, error))
        return false;
    for (size_t i = 0; i < gap_count(gaps); i++)
        editor_add_example(search->editor, buffer_span(&gap_at(gaps, i)->input));
    return true;
}

static uint64_t most_rounds_left(const struct search *search) {
    uint64_t most = 0;
    for (size_t i = 0; i < target_count(search); i++)
        if (target_at(search, i)->state == TARGET_OPEN)
            most = larger(most, search->rounds.count - target_at(search, i)->rounds);
    return most;
}

/* By its seconds if it has any, since those mostly end it. */
static void show_progress(const struct search *search) {
    uint64_t seconds = search->rounds.ns / NS_PER_SECOND;
    uint64_t now_ns = wall_ns();
    uint64_t left = seconds > 0 ? (larger(search->deadline_ns, now_ns) - now_ns) / NS_PER_SECOND
                                : most_rounds_left(search);
    uint64_t total = seconds > 0 ? seconds : search->rounds.count;
    if (!search->progress)
        return;
    search->progress->total = total;
    search->progress->done = total - smaller(left, total);
    search->progress->what = seconds > 0 ? "seconds of search" : "rounds of search";
}

/* Plays one series. Sets `*end` if no other can follow. */
static bool find(struct search *search, enum search_end *end, struct error *error) {
    const struct jury *jury = search->jury;
    struct series series = series_of(search, jury_knows_answers(jury)     ? FROM_SOURCE
                                             : jury->generators.count > 0 ? FROM_GENERATOR
                                                                          : FROM_EDITOR);
    bool edits = series.origin == FROM_EDITOR;
    series.first = search->draws;
    series.count = smaller(larger(series.first / 4, SHORTEST_SERIES), LONGEST_SERIES);
    if (!edits) /* each input counts, so none is made in vain */
        series.count = smaller(series.count, most_rounds_left(search));
    *end = OUT_OF_INPUTS;
    show_progress(search);
    if (series.first > 0 && wall_ns() >= search->deadline_ns) {
        *end = OUT_OF_TIME;
        return true;
    }
    if (search->from || (edits && search->summary.why_unedited))
        return !search->from || try_file(search, error);

    if ((edits && series.first == 0 && !open_editor(search, error)) ||
        (edits && series.first == SHORTEST_SERIES && !learn_bounds(search, error)) ||
        !play_series(&series, error) ||
        (series.origin == FROM_GENERATOR && series.first == 0 &&
         series.targets->result.first_outcome.verdict < VERDICT_JURY_ERROR &&
         !check_seeding(search, error)))
        return false;
    search->draws += edits ? series.count : series.played;
    if ((!edits || editor_learn(search->editor)) &&
        !(search->draws >= LONGEST_SERIES && accepts_nothing(&search->summary)) &&
        search->vain_draws / DRAWS_PER_ROUND < search->rounds.count)
        *end = NOT_ENDED;
    return true;
}

/* --- The whole --- */

static bool settle_if_stopped(void *state, struct iteration iteration, struct error *error) {
    struct target *target = target_at(state, iteration.number);
    return target->state != TARGET_STOPPED || settle(state, target, iteration.worker, error);
}

/* A source shrinks on one worker, so then all are settled at once. Otherwise the caller sees each
 * before the next is settled, since that may change whom we trust. */
static bool settle_some(struct search *search, struct error *error) {
    uint64_t start_ns = wall_ns();
    bool ok = jury_knows_answers(search->jury)
                  ? loop_run(&(struct loop){search, target_count(search), search->threads,
                                            search->contest->toolchain->cancel,
                                            .work = settle_if_stopped},
                             error)
                  : settle(search, first_in_state(search, TARGET_STOPPED), 0, error);
    if (!search->is_time_fixed && search->rounds.ns > 0)
        search->deadline_ns += wall_ns() - start_ns;
    return ok;
}

bool search_next(struct search *search, struct target **found, struct error *error) {
    bool ok = search->has_begun || target_count(search) == 0 || begin(search, error);
    while (ok && !(*found = first_in_state(search, TARGET_SETTLED))) {
        enum search_end end = NOT_ENDED;
        if (first_in_state(search, TARGET_STOPPED))
            ok = settle_some(search, error);
        else if (first_in_state(search, TARGET_OPEN) && search->summary.end <= OUT_OF_ROUNDS)
            ok = find(search, &end, error);
        else
            return true;
        if (end != NOT_ENDED && first_in_state(search, TARGET_OPEN))
            search->summary.end = end;
    }
    if (ok)
        (*found)->state = TARGET_CLOSED;
    return ok;
}

static void search_result_free(struct search_result *result) {
    result_free(&result->failure);
    buffer_free(&result->input.text);
    buffer_free(&result->first_input.text);
    buffer_free(&result->finding.line);
    buffer_free(&result->finding.input);
    buffer_free(&result->note);
    agreement_free(&result->agreement);
    *result = (struct search_result){0};
}

void search_again(struct target *target) {
    if (target->restarts++ >= MOST_RESTARTS)
        return;
    search_result_free(&target->result);
    target->state = TARGET_OPEN;
}

void search_free(struct search *search) {
    for (size_t i = 0; i < target_count(search); i++)
        search_result_free(&target_at(search, i)->result);
    buffer_free(&search->targets);
    buffer_free(&search->summary.reference_failure.line);
    buffer_free(&search->summary.reference_failure.input);
    if (search->editor)
        editor_free(search->editor);
    free(search->editor);
}
