/*
 * For each field of whole numbers, a small test gets a value just beyond those of all tests. If the
 * validators accept it, further values find where they stop.
 */
#include "contest/search/gaps.h"

#include <inttypes.h>
#include <stdio.h>

#include "contest/search/edits/edits.h"
#include "support/base/clock.h"

enum {
    LARGEST_READ = 64 << 20, /* in bytes; an outline takes about ten times as much */
    MOST_TOO_LARGE = 3,      /* guesses that would need a larger input */
};

/* No statement allows more, so a validator that does has no bound. */
#define LARGEST_BOUND (LARGEST_NUMBER / 4)

struct field_range {
    bool is_there;
    bool has_numbers;
    bool is_whole; /* all its tokens are whole numbers */
    int64_t ends[2];
};

/* The two ends of a range. A value at the lower is negated, so that both are searched upwards. */
enum side { LOWER, UPPER };

struct test_ranges {
    struct field_range fields[FIELDS];
};

struct prober {
    struct gaps *gaps;
    const struct accepted *accepted;
    uint64_t deadline_ns;
    struct buffer tests;
    bool is_regular;
    int64_t pooled_bounds[2]; /* the last on each side, which needs no second gap */
};

DEFINE_LIST(ranges, prober, tests, test_ranges)

struct probe {
    const struct prober *prober;
    unsigned worker;
    struct outline outline;
    size_t token;
    enum side side;
    struct buffer input; /* the last that was legal */
    bool is_too_large;   /* the last input would have been */
    bool has_given_up;
};

static bool read_ranges(void *state, struct iteration iteration, struct error *error) {
    const struct prober *self = state;
    struct field_range *fields = ranges_at(self, iteration.number)->fields;
    AUTO_FREE(buffer) text = {0};
    AUTO_FREE(outline) outline = {0};
    if (wall_ns() > self->deadline_ns)
        return true;
    if (!load_stored(self->accepted, iteration.number, iteration.worker, &text, error))
        return false;
    outline_read(&outline, buffer_span(&text), 0);
    for (size_t i = 0; i < FIELDS; i++) {
        const struct outline_field *field = &outline.fields[i];
        fields[i] = (struct field_range){field->count > 0,
                                         field->number_count > 0,
                                         field->count == field->number_count,
                                         {-field->least, field->most}};
    }
    for (size_t i = 0; i < token_count(&outline); i++)
        fields[token_at(&outline, i)->field].is_whole &= token_at(&outline, i)->decimals == 0;
    return true;
}

/* --- One bound --- */

static int64_t on_side(enum side side, int64_t value) {
    return side == UPPER ? value : -value;
}

/* A count takes its list along. `out` stays empty if there is no such input. */
static void set_value(struct probe *self, int64_t value, struct buffer *out) {
    const struct item_list *list = BUFFER_ITEMS(&self->outline.lists, struct item_list);
    struct edit edit = {EDIT_DRAW,          self->token,  self->token + 1,
                        .field = ANY_FIELD, .low = value, .high = value};
    self->is_too_large = false;
    if (!token_at(&self->outline, self->token)->is_count) {
        edit_apply(&self->outline, &edit, out);
        return;
    }
    while (list->count != self->token)
        list++;
    if (value < (int64_t)list->first)
        return;
    size_t count = (size_t)value;
    bool grows = count >= list->end;
    edit = (struct edit){EDIT_COPIES, grows ? list->end - 1 : count, list->end, *list,
                         .copies = grows ? 1 + count - list->end : 0};
    edit_apply(&self->outline, &edit, out);
    self->is_too_large = out->size == 0;
}

static bool ask(struct probe *self, int64_t value, bool *is_legal, struct error *error) {
    const struct accepted *accepted = self->prober->accepted;
    const struct jury *jury = &accepted->problem->jury;
    struct new_input input = {.settings = jury->package ? package_model_test(jury->package) : NULL};
    struct outcome outcome = {0};
    set_value(self, on_side(self->side, value), &input.text);
    struct jury_test test = view_input(&input, &(struct spool){0});
    struct check check = {&test, .launcher = launcher_of(accepted->contest, self->worker),
                          .outcome = &outcome,
                          .kept_verdicts = PASSED | VERDICT_BIT(VERDICT_BAD_INPUT)};
    bool ok = input.text.size == 0 || jury_validate(jury, &check, error);
    *is_legal = input.text.size > 0 && outcome.verdict == VERDICT_OK;
    self->has_given_up |=
        outcome.verdict >= VERDICT_JURY_ERROR || wall_ns() > self->prober->deadline_ns;
    buffer_free(*is_legal ? &self->input : &input.text);
    if (*is_legal)
        self->input = input.text;
    return ok;
}

/* Bounds are mostly round numbers, so those come first. The result lies between the two. */
static int64_t next_guess(int64_t legal, int64_t illegal) {
    for (int64_t guess = -1; guess < illegal && legal < LARGEST_BOUND;
         guess = guess < 1 ? guess + 1 : guess * 10)
        if (guess > legal)
            return guess;
    int64_t middle = legal + (illegal - legal) / 2;
    int64_t unit = 1;
    while (unit <= (illegal - legal) / 20)
        unit *= 10;
    return middle - middle % unit;
}

/* Raises `*legal` to the bound. After each guess that is legal, it tries the next number. */
static bool find_bound(struct probe *self, int64_t *legal, struct error *error) {
    int64_t illegal = LARGEST_NUMBER;
    bool tries_next = true;
    for (int too_large = 0; *legal + 1 < illegal && !self->has_given_up;) {
        int64_t guess = tries_next ? *legal + 1 : next_guess(*legal, illegal);
        bool is_legal;
        if (!ask(self, guess, &is_legal, error))
            return false;
        too_large += self->is_too_large;
        self->has_given_up |=
            self->is_too_large && (guess == *legal + 1 || too_large > MOST_TOO_LARGE);
        *(is_legal ? legal : &illegal) = guess;
        tries_next = is_legal && !tries_next;
        if (*legal > LARGEST_BOUND)
            break;
    }
    return true;
}

/* Whether a field's number means the same in each test, and at each place. It need not if the tests
 * have different fields, or if the first line may count cases that we have not told apart. */
static bool is_regular(const struct prober *self) {
    const struct field_range *first = ranges_at(self, 0)->fields;
    for (size_t t = 1; t < ranges_count(self); t++)
        for (size_t i = 0; i < FIELDS; i++)
            if (ranges_at(self, t)->fields[i].is_there != first[i].is_there)
                return false;
    return first[1].is_there || !first[(size_t)3 * FIELDS_PER_SECTION].is_there;
}

/* A gap must be true. So where fields may be mixed up, all but those of the first line are one. */
static bool is_pooled(const struct prober *self, size_t field) {
    return field >= FIELDS_PER_SECTION && !self->is_regular;
}

/* The furthest that any test goes. False if the field is not one of whole numbers. */
static bool find_reach(const struct prober *self, size_t field, enum side side, int64_t *reach) {
    *reach = -LARGEST_NUMBER;
    for (size_t t = 0; t < ranges_count(self); t++) {
        const struct field_range *fields = ranges_at(self, t)->fields;
        if (fields[field].is_there && !fields[field].is_whole)
            return false;
        for (size_t i = 0; i < FIELDS; i++)
            if ((i == field || (is_pooled(self, i) && is_pooled(self, field))) &&
                fields[i].has_numbers && fields[i].ends[side] > *reach)
                *reach = fields[i].ends[side];
    }
    return true;
}

static void describe(const struct probe *self, const struct test_part *test, int64_t bound,
                     int64_t reach, struct gap *gap) {
    size_t line = 0;
    while (line + 1 < line_count(&self->outline) &&
           line_at(&self->outline, line + 1)->first_token <= self->token)
        line++;
    size_t place = self->token - line_at(&self->outline, line)->first_token;
    (void)snprintf(gap->name, sizeof gap->name, "line-%zu-token-%zu-%s", line + 1, place + 1,
                   self->side == UPPER ? "most" : "least");
    escaped_printf(&gap->message,
                   "the validators allow %" PRId64 " for token %zu of line %zu in %s, and no test "
                   "goes %s %" PRId64,
                   on_side(self->side, bound), place + 1, line + 1,
                   test->name.data + test->own_name, self->side == UPPER ? "above" : "below",
                   on_side(self->side, reach));
}

/* Each field has two iterations, one for each side. */
static bool probe_field(void *state, struct iteration iteration, struct error *error) {
    const struct prober *self = state;
    struct gap *gap = iteration.result;
    struct probe probe = {self, iteration.worker, .side = iteration.number % 2};
    size_t field = iteration.number / 2;
    size_t base = 0;
    int64_t reach;
    while (base < ranges_count(self) && !ranges_at(self, base)->fields[field].is_there)
        base++;
    if (base == ranges_count(self) || wall_ns() > self->deadline_ns ||
        !find_reach(self, field, probe.side, &reach))
        return true;

    AUTO_FREE(buffer) text = {0};
    if (!load_stored(self->accepted, base, iteration.worker, &text, error))
        return false;
    outline_read(&probe.outline, buffer_span(&text), 0);
    /* The token that is furthest already moves, so that a sorted list stays so. */
    int64_t end = on_side(probe.side, ranges_at(self, base)->fields[field].ends[probe.side]);
    for (size_t i = token_count(&probe.outline); i > 0; i--)
        if (token_at(&probe.outline, i - 1)->field == field &&
            token_at(&probe.outline, i - 1)->value == end)
            probe.token = i - 1;
    int64_t bound = reach;
    bool ok = find_bound(&probe, &bound, error);
    if (probe.has_given_up)
        self->gaps->is_incomplete = true;
    if (ok && !probe.has_given_up && bound <= LARGEST_BOUND && bound > reach) {
        describe(&probe, stored_at(self->accepted, base), bound, reach, gap);
        buffer_add(&gap->input, buffer_span(&probe.input));
        gap->bound = bound;
    }
    outline_free(&probe.outline);
    buffer_free(&probe.input);
    return ok;
}

static bool take_gap(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct prober *self = state;
    struct gap *gap = iteration.result;
    bool is_pool = is_pooled(self, iteration.number / 2);
    int64_t *last = &self->pooled_bounds[iteration.number % 2];
    if (!*gap->name || (is_pool && gap->bound == *last))
        return true;
    *last = is_pool ? gap->bound : *last;
    buffer_append(&self->gaps->items, gap, sizeof *gap);
    *gap = (struct gap){0};
    return true;
}

static void gap_free(void *gap) {
    struct gap *self = gap;
    buffer_free(&self->message);
    buffer_free(&self->input);
}

bool find_gaps(struct gaps *gaps, const struct accepted *accepted, size_t count,
               uint64_t deadline_ns, struct error *error) {
    const struct toolchain *toolchain = accepted->contest->toolchain;
    struct prober self = {gaps, accepted, deadline_ns, .pooled_bounds = {INT64_MAX, INT64_MAX}};
    gaps->is_incomplete = true;
    if (stored_at(accepted, count - 1)->test.input.extent.size > LARGEST_READ)
        return true;
    gaps->is_incomplete = false;
    buffer_push(&self.tests, count * sizeof(struct test_ranges));
    struct loop reading = {&self, count, (unsigned)toolchain->launchers->count, toolchain->cancel,
                           .work = read_ranges};
    struct loop probing = {&self,
                           (uint64_t)2 * FIELDS,
                           reading.threads,
                           reading.cancel,
                           sizeof(struct gap),
                           probe_field,
                           .emit = take_gap,
                           .free_result = gap_free};
    bool ok = loop_run(&reading, error);
    self.is_regular = is_regular(&self);
    ok = ok && loop_run(&probing, error);
    if (!ok || wall_ns() > deadline_ns)
        gaps->is_incomplete = true;
    buffer_free(&self.tests);
    return ok;
}

void gaps_free(struct gaps *gaps) {
    for (size_t i = 0; i < gap_count(gaps); i++)
        gap_free(gap_at(gaps, i));
    buffer_free(&gaps->items);
}
