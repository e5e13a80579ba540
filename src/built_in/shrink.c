/* Makes failing cases as few and as plain as they can be while they keep failing. */
#include "built_in/built_in.h"
#include "bulk/problems/generator.h"
#include "support/base/key_set.h"

struct case_shrinker {
    const struct problem *problem;
    struct buffer *best;
    attempter *attempt;
    void *context;
    struct buffer candidate;
    struct key_set tried; /* hashes: dropping any of a thousand equal cases is one attempt */
    enum attempt last;
    bool has_improved; /* in this pass */
};

static bool has_stopped(const struct case_shrinker *self) {
    return self->last == ATTEMPT_STOP || self->last == ATTEMPT_ERROR;
}

static size_t best_count(const struct case_shrinker *self) {
    return self->best->size / self->problem->case_size;
}

static bool is_new(struct case_shrinker *self, const struct buffer *cases) {
    return key_set_add(&self->tried, hash_more(0, buffer_span(cases)), 1) == 0;
}

static bool try_candidate(struct case_shrinker *self) {
    size_t count = self->candidate.size / self->problem->case_size;
    self->problem->solve(self->candidate.data, count, fastest_kernel());
    if (!is_new(self, &self->candidate) || has_stopped(self) || count == 0)
        return false;
    self->last = self->attempt(self->context, self->candidate.data, count);
    if (self->last != ATTEMPT_FAILS)
        return false;
    struct buffer worse = *self->best;
    *self->best = self->candidate;
    self->candidate = worse;
    self->has_improved = true;
    return true;
}

static bool try_dropping(struct case_shrinker *self, size_t from, size_t to) {
    size_t size = self->problem->case_size;
    self->candidate.size = 0;
    buffer_append(&self->candidate, self->best->data, from * size);
    buffer_add(&self->candidate, span_after(buffer_span(self->best), to * size));
    return try_candidate(self);
}

/* Takes one step of simplify() on each of the cases, unless one has no such step. */
static void try_step(struct case_shrinker *self, size_t from, size_t to, size_t step) {
    const struct problem *problem = self->problem;
    self->candidate.size = 0;
    buffer_add(&self->candidate, buffer_span(self->best));
    for (size_t i = from; i < to; i++)
        if (!problem->generator->simplify(case_at(problem, self->best->data, i), step,
                                          case_at(problem, self->candidate.data, i)))
            return;
    try_candidate(self);
}

/* Bisects for the shortest start of the input that fails, as when an array is too small. */
static void cut_tail(struct case_shrinker *self) {
    for (size_t passing = 0; !has_stopped(self) && passing + 1 < best_count(self);) {
        size_t middle = (passing + best_count(self)) / 2;
        if (!try_dropping(self, middle, best_count(self)))
            passing = middle;
    }
}

/* Tries to drop each half, then each quarter, and so on. A part that must stay is simplified. */
static void drop_parts(struct case_shrinker *self) {
    for (size_t size = best_count(self); size > 0; size /= 2)
        for (size_t from = 0; !has_stopped(self) && from < best_count(self);) {
            size_t to = smaller(from + size, best_count(self));
            if (!try_dropping(self, from, to)) {
                if (self->problem->generator)
                    try_step(self, from, to, 0);
                from = to;
            }
        }
}

/* Tries each later step of simplify() on each case, unless it would change nothing. */
static void simplify_each(struct case_shrinker *self) {
    const struct problem *problem = self->problem;
    void *simpler = allocate(1, problem->case_size);
    for (size_t i = 0; i < best_count(self); i++)
        for (size_t step = 1; !has_stopped(self); step++) {
            const void *one = case_at(problem, self->best->data, i);
            if (!problem->generator->simplify(one, step, simpler))
                break;
            problem->solve(simpler, 1, fastest_kernel());
            if (memcmp(simpler, one, problem->case_size) != 0)
                try_step(self, i, i + 1, step);
        }
    free(simpler);
}

bool shrink_cases(const struct problem *problem, struct buffer *cases, attempter *attempt,
                  void *context) {
    struct case_shrinker self = {problem, cases, attempt, context, .has_improved = true};
    is_new(&self, cases);
    while (self.has_improved && !has_stopped(&self)) {
        self.has_improved = false;
        cut_tail(&self);
        drop_parts(&self);
        if (problem->generator)
            simplify_each(&self);
    }
    buffer_free(&self.candidate);
    key_set_free(&self.tried);
    return self.last != ATTEMPT_ERROR;
}
