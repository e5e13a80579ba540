/*
 * A search takes three steps, which search_run() at the end of this file calls in turn:
 *
 *   find()     tries inputs until one fails. They come from the file of --from, from the source of
 *              a built-in problem, from a generator, or from the stored tests and edits of those.
 *   shrink()   tries smaller inputs, and takes each that gets the same verdict.
 *   confirm()  makes sure that the solution is to blame. Most of the accepted solutions must agree
 *              on the answer. For --strengthen, the input must also fail REPEATS more times.
 *
 * For an external problem, a new input goes to the validators, then to the reference for its
 * answer, and then to the solution. If any of them gives no verdict, the finding says so.
 *
 * Rounds run on all workers, but are counted in order, and none counts after the first failure.
 * The editor and the shrinker learn only between two series of rounds. So nothing depends on the
 * speed of a worker, and a seed gives the same result for any number of threads.
 */
#include "contest/jury/jury.h"
#include "contest/search/round.h"
#include "files/stream.h"
#include "support/base/clock.h"

enum {
    SEEDS_COMPARED = 12,
    DRAWS_PER_ROUND = 10,   /* the search ends even if the validators reject nearly everything */
    LARGEST_TEST = 4 << 20, /* in bytes; a larger one is edited only if it is the smallest */
    MOST_TEST_BYTES = 16 << 20,

    /* A series of edits is short while the editor has much to learn. */
    SHORTEST_SERIES = 16,
    LONGEST_SERIES = 256,

    MORE_SEEDS = 200, /* are tried for a smaller failure, where no input may be edited */

    /* A failure that comes by chance one time in two gets past this many repeats one time in 32. */
    REPEATS = 5,
};

/* --- Find --- */

static bool try_file(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct round round = {0};
    struct stream stream = {0};
    bool ok = stream_open_text(&stream, options->from, &(struct opener){options->io, NULL}, error);
    for (struct span bytes; ok && (bytes = reader_take(stream_reader(&stream))).size > 0;)
        buffer_add(&round.input.text, bytes);
    ok = ok && reader_check(stream_reader(&stream), error);
    stream_close(&stream);
    ok = ok && try_round(search, 0, &round, error) &&
         (round.state != ROUND_REJECTED || FAULT(error, "%s", round.result.outcome.message));
    end_round(search, &round);
    return ok || error_escalate(error, options->from);
}

static bool generate(const struct search *search, uint64_t round, struct buffer *out,
                     struct error *error) {
    return generate_input(search, round, 0, out, &(struct outcome){0}, error);
}

/* The first seed is given twice, and then others until one makes a difference. */
static bool check_seeding(struct search *search, struct error *error) {
    AUTO_FREE(buffer) first = {0};
    AUTO_FREE(buffer) other = {0};
    uint64_t alike = 0;
    bool ok = generate(search, 0, &first, error);
    while (ok && alike < SEEDS_COMPARED && (ok = generate(search, alike, &other, error)) &&
           span_equals(buffer_span(&first), buffer_span(&other)))
        alike++;
    if (alike == 0)
        search->result->warning = "prints different inputs for one seed, so a search cannot be "
                                  "repeated: its first argument is the seed";
    if (alike == SEEDS_COMPARED)
        search->result->warning =
            "prints the same input for every seed: its first argument is the seed";
    return ok;
}

static bool try_generator(struct search *search, struct error *error) {
    struct series series = {FROM_GENERATOR, .count = search->options->rounds.count};
    if (!play_series(search, &series, error))
        return false;
    search->result->generator_seed = generator_seed(search, search->result->rounds_run - 1);
    return search->first_outcome.verdict >= VERDICT_JURY_ERROR || check_seeding(search, error);
}

static bool try_edits(struct search *search, struct error *error) {
    const struct accepted *accepted = search->options->accepted;
    struct series series = {FROM_EDITOR, .editor = allocate(1, sizeof(struct editor))};
    struct buffer text = {0};
    bool ok = true;
    for (size_t i = 0, total = 0; ok && i < stored_count(accepted); i++, total += text.size) {
        bool is_too_large = i > 0 && stored_at(accepted, i)->test.input.extent.size > LARGEST_TEST;
        if (is_too_large || total >= MOST_TEST_BYTES)
            break;
        ok = load_stored(search, i, &text, error);
        editor_add_test(series.editor, buffer_span(&text));
    }
    buffer_free(&text);

    uint64_t wanted = search->options->rounds.count;
    while (ok && search->legal_rounds < wanted && series.first / DRAWS_PER_ROUND < wanted) {
        series.count = smaller(larger(series.first / 4, SHORTEST_SERIES), LONGEST_SERIES);
        ok = play_series(search, &series, error);
        if (series.has_failed || wall_ns() >= search->deadline_ns || !editor_learn(series.editor))
            break;
        series.first += series.count;
    }
    editor_free(series.editor);
    free(series.editor);
    return ok;
}

static bool find(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    const struct accepted *accepted = options->accepted;
    const struct jury *jury = options->jury;
    if (jury_knows_answers(jury)) {
        struct series drawn = {FROM_SOURCE, .count = options->rounds.count};
        return options->from
                   ? options->source->try_file(options->source, options->from, search, error)
                   : play_series(search, &drawn, error);
    }
    search->result->why_unedited = why_no_edits(accepted);
    search->result->has_skipped_program =
        accepted->lacks_tool && !options->contest->toolchain->skips_missing;
    search->result->input.settings = jury->package ? package_model_test(jury->package) : NULL;

    if (options->from || jury->generators.count > 0) {
        if (accepted->needs_stored_answers)
            return FATAL(error, "no new input can be judged, since %s", why_no_edits(accepted));
        /* The checker of --checker may need no answer. A test does. */
        if (accepted_count(accepted) == 0 && jury_needs_answers(jury) &&
            (!jury->options->checker || options->makes_test))
            return FATAL(error,
                         "a new input needs an answer: name a right solution with --reference");
        return options->from ? try_file(search, error) : try_generator(search, error);
    }

    struct series stored = {FROM_STORED_TESTS, .count = stored_count(accepted)};
    if (stored.count == 0)
        return FATAL(error, "found no test to edit: name a --generator");
    /* A solution for which a test is to be made has passed the stored ones. */
    if (!options->makes_test && !play_series(search, &stored, error))
        return false;
    return stored.has_failed || search->result->why_unedited || try_edits(search, error);
}

/* --- Shrink --- */

static bool shrink_by_edits(struct search *search, struct error *error) {
    const struct buffer *failing = &search->result->input.text;
    AUTO_FREE(shrinker) shrinker = {0};
    struct series series = {FROM_SHRINKER, .shrinker = &shrinker};
    shrinker_take(&shrinker, buffer_span(failing));
    while (!check_budget_spent(search) && (series.count = shrinker_prepare(&shrinker)) > 0) {
        if (!play_series(search, &series, error))
            return false;
        shrinker.next += series.before_failure;
        if (series.has_failed)
            shrinker_take(&shrinker, buffer_span(failing));
    }
    return true;
}

static bool shrink_by_seeds(struct search *search, struct error *error) {
    struct series series = {FROM_GENERATOR, .first = search->result->rounds_run};
    uint64_t end = smaller(series.first + MORE_SEEDS, search->options->rounds.count);
    while (series.first < end && !check_budget_spent(search)) {
        series.count = end - series.first;
        if (!play_series(search, &series, error))
            return false;
        series.first += series.before_failure + series.has_failed;
    }
    return true;
}

static bool is_past_limit(enum verdict verdict) {
    return verdict == VERDICT_TIME_LIMIT || verdict == VERDICT_MEMORY_LIMIT;
}

/* Shrinking ends where a failure is about to vanish, such as just past a limit. A test must fail
 * whenever it is judged, so for one that limit is raised by half meanwhile. */
static bool shrink(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct search_result *result = search->result;
    enum verdict verdict = search->first_outcome.verdict;
    search->deadline_ns = wall_ns() + (uint64_t)SHRINK_SECONDS * NS_PER_SECOND;
    if (options->makes_test && verdict == VERDICT_TIME_LIMIT) {
        search->limits.cpu_ns += search->limits.cpu_ns / 2;
        search->limits.wall_ns += search->limits.wall_ns / 2;
    } else if (options->makes_test && verdict == VERDICT_MEMORY_LIMIT) {
        search->limits.memory_kib += search->limits.memory_kib / 2;
    }

    bool ok = true;
    if (jury_knows_answers(options->jury))
        ok = options->source->shrink(&result->first_input, search, error);
    else if (!result->why_unedited)
        ok = shrink_by_edits(search, error);
    else if (result->generator_seed > 0)
        ok = shrink_by_seeds(search, error);

    search->limits = options->jury->limits;
    if (options->makes_test && is_past_limit(verdict))
        result->failure.outcome = search->first_outcome; /* its message names the real limit */
    return ok;
}

/* --- Confirm --- */

/* Says what is wrong beside the solution. Only the first such reason is kept. */
static void note_trouble(struct search *search, struct span reason, bool lacks_tool,
                         const struct new_input *input) {
    struct search_result *result = search->result;
    bool is_finding = !lacks_tool || !search->options->contest->toolchain->skips_missing;
    struct buffer *line = is_finding ? &result->finding.line : &result->note;
    if (line->size > 0 || reason.size == 0)
        return;
    buffer_puts(line, lacks_tool ? "the search ended without a verdict: " : "");
    buffer_add(line, reason);
    if (is_finding)
        buffer_add(&result->finding.input, buffer_span(&input->text));
}

static void go_back_to_first_input(struct search_result *result) {
    buffer_free(&result->input.text);
    result->input = copy_input(&result->first_input);
}

/* Shrinking may also end where a bug that depends on chance was lucky once. */
static bool check_repeats(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    for (int i = 0; i < REPEATS; i++) {
        struct round round = {.input = result->input};
        bool ok = try_round(search, 0, &round, error);
        bool fails = VERDICT_BIT(round.result.outcome.verdict) & SOLUTION_FAILURES;
        result_free(&round.result);
        if (!ok || !fails) {
            go_back_to_first_input(result);
            result->failure.outcome = search->first_outcome;
            return ok;
        }
    }
    return true;
}

/* Asks every accepted solution about `input`. If they all agree, a `failure` stands. Otherwise the
 * solution is judged anew by the answer of most of them, and without such an answer it passes. */
static bool judge_by_majority(struct search *search, const struct new_input *input,
                              struct agreement *agreement, struct result *failure,
                              struct error *error) {
    struct jury_test test = view_input(input, &(struct spool){0});
    if (!accepted_compare(search->options->accepted, &test, agreement, error))
        return false;
    search->result->has_disagreement |= agreement->failed.size > 0;
    if (agreement->trouble.size == 0 && failure->outcome.verdict != VERDICT_OK)
        return true;
    note_trouble(search, buffer_span(&agreement->trouble), agreement->lacks_tool, input);
    struct round round = {.input = *input};
    bool ok = !agreement->has_majority ||
              start_solution(search, 0, &round, content_of(&agreement->answer), error);
    result_free(failure);
    *failure = round.result;
    return ok;
}

/* Shrinking may lead to a corner in which the accepted solutions disagree. The input that was found
 * may still be a good one. */
static bool judge_first_input(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    struct search_result first = {0};
    bool ok =
        judge_by_majority(search, &result->first_input, &first.agreement, &first.failure, error);
    if (!ok || !search_has_failure(&first)) {
        search_free(&first);
        return ok;
    }
    agreement_free(&result->agreement);
    result_free(&result->failure);
    result->agreement = first.agreement;
    result->failure = first.failure;
    go_back_to_first_input(result);
    return true;
}

static bool confirm(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    const struct outcome *first = &search->first_outcome;
    struct search_result *result = search->result;
    if (!search_has_failure(result)) {
        /* The solution is not at fault. If the reference is, other accepted solutions say more. */
        if (search->was_first_validated && !first->lacks_tool &&
            accepted_count(options->accepted) > options->jury->references.count &&
            !judge_by_majority(search, &result->input, &result->agreement, &result->failure, error))
            return false;
        note_trouble(search, span_of(first->message), first->lacks_tool, &result->input);
        return true;
    }
    if (options->makes_test && !is_past_limit(first->verdict) && !check_repeats(search, error))
        return false;

    /* For an external problem, only stored tests are run without validation. */
    bool is_stored_test =
        !search->was_first_validated &&
        span_equals(buffer_span(&result->input.text), buffer_span(&result->first_input.text));
    if (jury_knows_answers(options->jury) || is_stored_test)
        return true; /* its answer is not in question */
    return judge_by_majority(search, &result->input, &result->agreement, &result->failure, error) &&
           (search_has_failure(result) || judge_first_input(search, error));
}

/* --- The whole --- */

bool search_run(const struct search_options *options, struct search_result *result,
                struct error *error) {
    uint64_t start_ns = wall_ns();
    struct search search = {.options = options, .result = result, .limits = options->jury->limits};
    search.deadline_ns = options->rounds.ns > 0 ? start_ns + options->rounds.ns : UINT64_MAX;
    *result = (struct search_result){.counts_cases = jury_knows_answers(options->jury)};

    if (!find(&search, error))
        return false;
    result->rounds_ns = wall_ns() - start_ns;
    if (search.first_outcome.verdict == VERDICT_OK)
        return true;
    if (search_has_failure(result) && !shrink(&search, error))
        return false;
    return confirm(&search, error);
}

void search_free(struct search_result *result) {
    result_free(&result->failure);
    buffer_free(&result->input.text);
    buffer_free(&result->first_input.text);
    buffer_free(&result->finding.line);
    buffer_free(&result->finding.input);
    buffer_free(&result->note);
    agreement_free(&result->agreement);
}
