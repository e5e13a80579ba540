#include "built_in/shrink.h"

#include "bulk/problems/generator.h"
#include "support/base/names.h"

struct shrinker {
    const struct problem *problem;
    struct buffer *best;
    struct buffer candidate;
    struct names tried; /* hashes: dropping any of a thousand equal cases is one attempt */
    attempter *attempt;
    void *context;
    struct error *error;
    bool has_stopped;
    bool has_failed;
    bool has_improved;
};

static size_t best_count(const struct shrinker *self) {
    return self->best->size / self->problem->case_size;
}

static bool is_new(struct shrinker *self, const struct buffer *cases) {
    uint64_t hash = hash_more(0, buffer_span(cases));
    size_t known = names_count(&self->tried);
    size_t number = names_add(&self->tried, (struct span){(const char *)&hash, sizeof hash});
    self->has_stopped |= self->has_failed;
    return number == known;
}

static bool try_candidate(struct shrinker *self) {
    size_t count = self->candidate.size / self->problem->case_size;
    self->problem->solve(self->candidate.data, count, fastest_kernel());
    if (!is_new(self, &self->candidate) || self->has_stopped || count == 0)
        return false;
    enum attempt result = self->attempt(self->context, self->candidate.data, count);
    self->has_stopped = result == ATTEMPT_STOP;
    if (result != ATTEMPT_FAILS)
        return false;
    struct buffer worse = *self->best;
    *self->best = self->candidate;
    self->candidate = worse;
    self->has_improved = true;
    return true;
}

static bool try_dropping(struct shrinker *self, size_t from, size_t to) {
    size_t size = self->problem->case_size;
    self->candidate.size = 0;
    buffer_append(&self->candidate, self->best->data, from * size);
    buffer_add(&self->candidate, span_after(buffer_span(self->best), to * size));
    return try_candidate(self);
}

/* Takes one step of simplify() on each of the cases. False once there is no such step. */
static bool try_step(struct shrinker *self, size_t from, size_t to, size_t step) {
    const struct problem *problem = self->problem;
    self->candidate.size = 0;
    buffer_add(&self->candidate, buffer_span(self->best));
    for (size_t i = from; i < to; i++)
        if (!problem->generator->simplify(case_at(problem, self->best->data, i), step,
                                          case_at(problem, self->candidate.data, i)))
            return false;
    try_candidate(self);
    return !self->has_stopped;
}

/* Bisects for the shortest start of the input that fails, as when an array is too small. */
static void cut_tail(struct shrinker *self) {
    for (size_t passing = 0; !self->has_stopped && passing + 1 < best_count(self);) {
        size_t middle = (passing + best_count(self)) / 2;
        if (!try_dropping(self, middle, best_count(self)))
            passing = middle;
    }
}

/* Tries to drop each half, then each quarter, and so on. A part that must stay is simplified. */
static void sweep_runs(struct shrinker *self) {
    for (size_t size = best_count(self); size > 0; size /= 2)
        for (size_t from = 0; !self->has_stopped && from < best_count(self);) {
            size_t to = smaller(from + size, best_count(self));
            if (!try_dropping(self, from, to)) {
                if (self->problem->generator)
                    try_step(self, from, to, 0);
                from = to;
            }
        }
}

static void simplify_each(struct shrinker *self) {
    const struct problem *problem = self->problem;
    struct buffer simpler = {0};
    buffer_push(&simpler, problem->case_size);
    for (size_t i = 0; !self->has_failed && !self->has_stopped && i < best_count(self); i++)
        for (size_t step = 1; problem->generator->simplify(case_at(problem, self->best->data, i),
                                                           step, simpler.data);
             step++) {
            problem->solve(simpler.data, 1, fastest_kernel());
            if (memcmp(simpler.data, case_at(problem, self->best->data, i), problem->case_size) !=
                    0 &&
                !try_step(self, i, i + 1, step))
                break;
        }
    buffer_free(&simpler);
}

bool shrink(const struct problem *problem, struct buffer *cases, attempter *attempt, void *context,
            struct error *error) {
    struct shrinker self = {problem, cases, .attempt = attempt, .context = context, .error = error};
    is_new(&self, cases);
    do {
        self.has_improved = false;
        cut_tail(&self);
        sweep_runs(&self);
        if (problem->generator)
            simplify_each(&self);
    } while (self.has_improved && !self.has_stopped && !self.has_failed);
    buffer_free(&self.candidate);
    names_free(&self.tried);
    return !self.has_failed;
}
