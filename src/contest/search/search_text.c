/* The search for an external problem. Its inputs come from a generator, or are edits of tests. */
#include "contest/search/text_round.h"
#include "files/stream.h"
#include "support/base/clock.h"

enum {
    SEEDS_COMPARED = 12,
    DRAWS_PER_ROUND = 10, /* the search ends even if the validators reject nearly everything */
    LARGEST_PARENT = 4 << 20,
    MOST_PARENT_BYTES = 16 << 20,

    /* The breeder learns only between generations, so that no draw depends on a worker's speed. */
    LEAST_GENERATION = 16,
    LARGEST_GENERATION = 256,
};

struct text_search {
    struct breeder breeder;
    struct buffer generation; /* of rounds, from which it has yet to learn */
    uint64_t edits_tried;     /* that were legal */
};

static struct text_search *state_of(const struct search *search) {
    return search->state;
}

static bool end_round(struct search *search, struct round *round, bool *is_last,
                      struct error *error) {
    (void)error;
    struct search_result *result = search->result;
    if (round->is_rejected && result->rejected_count++ == 0)
        result->first_rejection = round->result.outcome;
    *is_last = search_end_round(search, round);
    if (*is_last)
        search->is_legal = round->is_legal;
    return true;
}

/* --- A file --- */

static bool search_file(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct round round = {0};
    struct stream stream = {0};
    bool is_last;
    bool ok = stream_open_text(&stream, options->from, &(struct opener){options->io, NULL}, error);
    for (struct span bytes; ok && (bytes = reader_take(stream_reader(&stream))).size > 0;)
        buffer_add(&round.input, bytes);
    ok = ok && reader_check(stream_reader(&stream), error);
    stream_close(&stream);
    ok = ok && text_try(search, 0, &round, error) &&
         (!round.is_rejected || FAULT(error, "%s", round.result.outcome.message)) &&
         end_round(search, &round, &is_last, error);
    round_free(&round);
    return ok || error_escalate(error, options->from);
}

/* --- A generator --- */

static bool play_generated(const struct search *search, uint64_t number, unsigned worker,
                           struct round *round, struct error *error) {
    if (!text_generate(search, number, worker, round, error))
        return false;
    if (round->result.outcome.verdict != VERDICT_OK)
        return true;
    return text_try(search, worker, round, error) &&
           (!round->is_rejected ||
            DONE_(text_blame(round, "generator", &search->options->jury->generators.items->program,
                             "printed an illegal input", &round->result.outcome)));
}

/* The first seed is given twice, and then others until one makes a difference. */
static bool check_seeding(struct search *search, struct error *error) {
    struct round first = {0};
    bool ok = text_generate(search, 0, 0, &first, error);
    bool goes_on = true;
    for (uint64_t number = 0; ok && goes_on && number < SEEDS_COMPARED; number++) {
        struct round other = {0};
        ok = text_generate(search, number, 0, &other, error);
        bool is_same = span_equals(buffer_span(&first.input), buffer_span(&other.input));
        if (number == 0 && !is_same)
            search->result->warning = "prints different inputs for one seed, so a search cannot "
                                      "be repeated: its first argument is the seed";
        if (number + 1 == SEEDS_COMPARED && is_same)
            search->result->warning =
                "prints the same input for every seed: its first argument is the seed";
        goes_on = is_same;
        round_free(&other);
    }
    round_free(&first);
    return ok;
}

static bool search_generated(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    bool ok = search_play(search,
                          &(struct series){.count = search->options->rounds.count,
                                           .play = play_generated,
                                           .end = end_round},
                          error);
    result->generator_seed = generator_seed(search, result->rounds_run - 1);
    return ok &&
           (result->failure.outcome.verdict == VERDICT_JURY_ERROR || check_seeding(search, error));
}

/* --- The tests, and edits of them --- */

static const struct test_part *part_of(const struct search *search, size_t number) {
    return stored_at(search->options->panel, number);
}

static bool load_test(const struct search *search, size_t number, struct buffer *out,
                      struct error *error) {
    const struct test_part *part = part_of(search, number);
    out->size = 0;
    return content_load(part->test.input, SIZE_MAX, out, error) ||
           error_escalate(error, part->name.data);
}

static bool play_stored(const struct search *search, uint64_t number, unsigned worker,
                        struct round *round, struct error *error) {
    const struct jury_test *test = &part_of(search, number)->test;
    round->settings = test->settings;
    return load_test(search, number, &round->input, error) &&
           text_run(search, worker, round, test->answer, error);
}

/* Only here may the settings change, since the workers on new inputs read them. */
static bool end_stored(struct search *search, struct round *round, bool *is_last,
                       struct error *error) {
    if (round->result.outcome.verdict != VERDICT_OK)
        search->settings = round->settings;
    return end_round(search, round, is_last, error);
}

static bool play_edited(const struct search *search, uint64_t number, unsigned worker,
                        struct round *round, struct error *error) {
    breeder_draw(&state_of(search)->breeder, random_sequence(search->options->rounds.seed, number),
                 &round->input, &round->pedigree);
    return (round->input.size == 0 || text_try(search, worker, round, error));
}

static bool end_edited(struct search *search, struct round *round, bool *is_last,
                       struct error *error) {
    struct text_search *self = state_of(search);
    if (round->input.size == 0)
        return true;
    self->edits_tried += round->is_legal;
    if (!end_round(search, round, is_last, error))
        return false;
    *is_last |= self->edits_tried == search->options->rounds.count;
    buffer_append(&self->generation, round, sizeof *round);
    *round = (struct round){0};
    return true;
}

static void learn_from_generation(struct text_search *self, bool ok) {
    for (size_t i = 0; i < BUFFER_COUNT(&self->generation, struct round); i++) {
        struct round *round = &BUFFER_ITEMS(&self->generation, struct round)[i];
        ok = ok && DONE_(breeder_learn(&self->breeder, buffer_span(&round->input), &round->pedigree,
                                       round->is_legal, round->answer));
        round_free(round);
    }
    self->generation.size = 0;
}

static bool add_parents(struct search *search, size_t count, struct error *error) {
    struct buffer text = {0};
    bool ok = true;
    for (size_t i = 0, total = 0; ok && i < count && total < MOST_PARENT_BYTES; i++) {
        if (i > 0 && part_of(search, i)->test.input.extent.size > LARGEST_PARENT)
            break;
        ok = load_test(search, i, &text, error) &&
             DONE_(breeder_add_test(&state_of(search)->breeder, buffer_span(&text)));
        total += text.size;
    }
    buffer_free(&text);
    return ok;
}

static bool search_edits(struct search *search, struct error *error) {
    struct text_search *self = state_of(search);
    uint64_t wanted = search->options->rounds.count;
    struct series series = {.play = play_edited, .end = end_edited};
    bool ok = true;
    for (bool is_fruitful = true;
         ok && is_fruitful && search->result->failure.outcome.verdict == VERDICT_OK &&
         self->edits_tried < wanted && series.first / DRAWS_PER_ROUND < wanted &&
         (series.first == 0 || wall_ns() < search->deadline_ns);
         series.first += series.count) {
        series.count = smaller(larger(series.first / 4, LEAST_GENERATION), LARGEST_GENERATION);
        ok = search_play(search, &series, error);
        is_fruitful = self->generation.size > 0;
        learn_from_generation(self, ok);
        ok = true;
    }
    return ok;
}

/* A solution for which a test is to be made has passed the stored ones. */
static bool search_tests(struct search *search, struct error *error) {
    size_t count = stored_count(search->options->panel);
    if (count == 0)
        return FATAL(error, "found no test to edit: name a --generator");
    if (!search->options->makes_test &&
        !search_play(search,
                     &(struct series){.count = count, .play = play_stored, .end = end_stored},
                     error))
        return false;
    return search->result->failure.outcome.verdict != VERDICT_OK || search->result->why_unedited ||
           (add_parents(search, count, error) && search_edits(search, error));
}

static bool find(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    const struct jury *jury = options->jury;
    if (!options->from && jury->generators.count == 0)
        return search_tests(search, error);
    if (options->panel->needs_stored_answers)
        return FATAL(error, "no new input can be judged, since %s", why_no_edits(options->panel));
    /* The checker of --checker may need no answer. A test does. */
    if (!panel_reference(options->panel) && jury_needs_answers(jury) &&
        (!jury->options->checker || options->makes_test))
        return FATAL(error, "a new input needs an answer: name a right solution with --reference");
    return options->from ? search_file(search, error) : search_generated(search, error);
}

bool search_text(const struct search_options *options, struct search_result *result,
                 struct error *error) {
    static const struct search_kind kind = {
        .find = find, .try_input = text_try, .shrink = text_shrink};
    const struct package *package = options->jury->package;
    struct text_search *self = allocate(1, sizeof *self);
    struct search search = {.kind = &kind,
                            .state = self,
                            .options = options,
                            .result = result,
                            .limits = options->jury->limits};
    *result = (struct search_result){.why_unedited = why_no_edits(options->panel)};
    if (!self)
        return false;
    search.settings = package ? package_model_test(package) : NULL;
    bool ok = search_run(&search, error) && text_settle(&search, error);
    buffer_free(&search.first_input);
    breeder_free(&self->breeder);
    buffer_free(&self->generation);
    free(self);
    return ok;
}
