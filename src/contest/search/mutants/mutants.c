#include "contest/search/mutants/mutants.h"

#include "contest/judging/schedule.h"
#include "files/package_rules.h"
#include "support/base/clock.h"
#include "support/base/random.h"

enum {
    /* A mutant that hangs would take the whole time limit. So it is stopped at this many times its
     * original's time, and a little for a start that is slow by chance. */
    TIMES_SLOWER = 4,
    QUICK_SPARE_MS = 100,
    SLOW_SPARE_MS = 400,
};

struct trial {
    const struct mutation *mutation;
    struct mutants *mutants;
    atomic_size_t next;
    atomic_uint *catches; /* by stored test */
    uint64_t slowest_ns;  /* of the original */
};

/* A header beside a lone source may be a library, such as testlib.h. */
bool is_mutable(const struct program *program, const struct stored_file *file) {
    bool is_polygon = program->package && program->package->format == FORMAT_POLYGON;
    return dialect_of(file) &&
           (!is_c_header(span_of(file->name)) || (program->sources->is_folder && !is_polygon));
}

bool has_mutated(const struct mutants *mutants, const struct program *program) {
    const struct mutated_file *source = mutants->files;
    while (source && source->original != program)
        source = source->next;
    return source != NULL;
}

bool can_mutate(const struct program *program) {
    bool has_source = false;
    for (size_t i = 0; i < program->sources->file_count; i++)
        has_source |= is_mutable(program, &program->sources->files[i]);
    return has_source && !program->is_of_jury;
}

/* --- Making them --- */

static int compare_orders(const void *a, const void *b) {
    const struct mutant *one = *(struct mutant *const *)a;
    const struct mutant *other = *(struct mutant *const *)b;
    return (one->order > other->order) - (one->order < other->order);
}

/* The time may not be enough for all. So they are shuffled, and those of a low rank come early. */
static bool add_mutants(struct mutants *mutants, const struct mutation *mutation,
                        struct error *error) {
    const struct sources *sources = mutation->original->sources;
    struct random random = random_sequence(mutation->seed, 0);
    size_t first = mutant_count(mutants);
    for (size_t f = 0; f < sources->file_count; f++) {
        if (!is_mutable(mutation->original, &sources->files[f]))
            continue;
        struct mutated_file *source = arena_push(&mutants->memory, sizeof *source);
        const char *name = sources->name + strlen(mutation->original->package->prefix);
        *source = (struct mutated_file){mutation->original, &sources->files[f], name,
                                        .next = mutants->files};
        mutants->files = source;
        if (sources->is_folder)
            source->name = arena_printf(&mutants->memory, "%s/%s", name, source->file->name);
        if (!source_code_load(&source->code, source->file, error))
            return false;
        find_slips(&source->code, &source->slips);
        for (size_t i = 0; i < BUFFER_COUNT(&source->slips, struct slip); i++) {
            struct mutant *mutant = arena_push(&mutants->memory, sizeof *mutant);
            const struct slip *slip = &BUFFER_ITEMS(&source->slips, struct slip)[i];
            *mutant =
                (struct mutant){source, slip, .order = (random_next(&random) >> 8) * slip->rank};
            buffer_append(&mutants->items, &mutant, sizeof(struct mutant *));
        }
    }
    if (mutant_count(mutants) > first)
        qsort(BUFFER_ITEMS(&mutants->items, struct mutant *) + first, mutant_count(mutants) - first,
              sizeof(struct mutant *), compare_orders);
    return true;
}

static void write_source(struct mutant *mutant, const struct program *original) {
    const struct mutated_file *source = mutant->source;
    const struct sources *sources = original->sources;
    add_with_slip(&source->code, &source->slips, mutant->slip, &mutant->text.tail);
    mutant->files = allocate(sources->file_count, sizeof *mutant->files);
    memcpy(mutant->files, sources->files, sources->file_count * sizeof *mutant->files);
    mutant->files[source->file - sources->files].content = content_of(&mutant->text);
    mutant->sources = *sources;
    mutant->sources.files = mutant->files;
    mutant->program =
        program_of_mutant(original, &mutant->sources, buffer_span(&mutant->text.tail));
}

static void free_program(struct mutant *mutant) {
    mutant_program_free(&mutant->program);
    spool_free(&mutant->text);
    free(mutant->files);
    mutant->files = NULL;
}

/* --- Trying one --- */

/* Where `judge` derives the time limit, it is at least what the original alone would give. */
static uint64_t stop_ns(const struct trial *self, uint64_t original_ns) {
    const struct mutation *mutation = self->mutation;
    const struct jury *jury = &mutation->accepted->problem->jury;
    uint64_t spare_ms = program_starts_quickly(mutation->original) ? QUICK_SPARE_MS : SLOW_SPARE_MS;
    uint64_t ns = TIMES_SLOWER * original_ns + spare_ms * NS_PER_MS;
    return jury->lacks_time_limit
               ? smaller(ns, (uint64_t)(derived_seconds(jury->package, self->slowest_ns) *
                                        NS_PER_SECOND))
               : ns;
}

static struct test_run run_on(const struct trial *self, const struct mutant *mutant, size_t test,
                              unsigned worker) {
    const struct accepted *accepted = self->mutation->accepted;
    const struct jury *jury = &accepted->problem->jury;
    return (struct test_run){
        jury,
        &mutant->program,
        &stored_at(accepted, test)->test,
        launcher_of(accepted->contest, worker),
        limits_within(jury->limits, stop_ns(self, self->mutation->passes[test].cpu_ns)),
        .kept_verdicts = PASSED | REJECTED};
}

/* With fewer points than its original, or more, a contestant would not go unnoticed either. */
static enum mutant_state state_after(const struct trial *self, size_t test,
                                     const struct result *result) {
    enum verdict verdict = result->outcome.verdict;
    if (verdict != VERDICT_OK)
        return verdict == VERDICT_JURY_ERROR || verdict == VERDICT_BAD_INPUT ? MUTANT_UNJUDGED
                                                                             : MUTANT_CAUGHT;
    return result->award.value == self->mutation->passes[test].points ? MUTANT_UNDECIDED
                                                                      : MUTANT_CAUGHT;
}

/* A kept failure spares the build. */
static bool was_caught(const struct trial *self, const struct mutant *mutant) {
    for (size_t test = 0; test < stored_count(self->mutation->accepted); test++) {
        struct test_run run = run_on(self, mutant, test, 0);
        struct start_key key = key_of_test(&run);
        struct result result;
        run.kept_verdicts = REJECTED;
        if (recall_test(&run, &key, &result)) {
            self->catches[test]++;
            return true;
        }
    }
    return false;
}

/* Of those that it has not had, the one that has caught most for its time. */
static size_t choose_test(const struct trial *self, const bool *has_had) {
    size_t best = NOT_FOUND;
    double most = 0;
    for (size_t test = 0; test < stored_count(self->mutation->accepted); test++) {
        double worth = (self->catches[test] + 0.1) /
                       (double)(self->mutation->passes[test].cpu_ns + (uint64_t)2 * NS_PER_MS);
        if (!has_had[test] && worth > most) {
            best = test;
            most = worth;
        }
    }
    return best;
}

static bool try_mutant(const struct trial *self, struct mutant *mutant, unsigned worker,
                       struct error *error) {
    const struct mutation *mutation = self->mutation;
    const struct contest *contest = mutation->accepted->contest;
    enum mutant_state state = MUTANT_CAUGHT;
    bool ok = true;
    write_source(mutant, mutation->original);
    if (!was_caught(self, mutant)) {
        bool is_new;
        ok = build_mutant(mutation->builder, &mutant->program, launcher_of(contest, worker),
                          &is_new, error);
        state = ok && is_new ? MUTANT_UNDECIDED : MUTANT_DROPPED;
    }
    bool *has_had = allocate(stored_count(mutation->accepted), sizeof *has_had);
    for (size_t test;
         ok && state == MUTANT_UNDECIDED && (test = choose_test(self, has_had)) != NOT_FOUND;) {
        AUTO_FREE(result) result = {0};
        struct test_run run = run_on(self, mutant, test, worker);
        ok = contest->run_test(&run, &result, error);
        has_had[test] = true;
        state = state_after(self, test, &result);
        self->catches[test] += state == MUTANT_CAUGHT;
        if (state == MUTANT_UNJUDGED)
            mutant->outcome = result.outcome;
    }
    free(has_had);
    mutant->state = ok ? state : MUTANT_UNTRIED;
    mutant->stop_ns = stop_ns(self, self->slowest_ns);
    if (mutant->state != MUTANT_UNDECIDED)
        free_program(mutant);
    return ok;
}

/* One that passes takes a hundred times as long as most, so the workers keep no order. */
static bool take_mutants(void *state, struct iteration iteration, struct error *error) {
    struct trial *self = state;
    const struct mutation *mutation = self->mutation;
    for (size_t next; wall_ns() < mutation->deadline_ns &&
                      (next = self->next++) < mutant_count(self->mutants);) {
        if (*mutation->accepted->contest->toolchain->cancel)
            return INTERRUPTED(error);
        if (!try_mutant(self, mutant_at(self->mutants, next), iteration.worker, error))
            return false;
        mutation->progress->done++;
    }
    return true;
}

bool try_mutants(struct mutants *mutants, const struct mutation *mutation, struct error *error) {
    const struct toolchain *toolchain = mutation->accepted->contest->toolchain;
    size_t tests = stored_count(mutation->accepted);
    size_t first = mutant_count(mutants);
    if (!add_mutants(mutants, mutation, error))
        return false;
    struct trial self = {mutation, mutants, first, .catches = allocate(tests, sizeof(atomic_uint))};
    for (size_t test = 0; test < tests; test++)
        self.slowest_ns = larger(self.slowest_ns, mutation->passes[test].cpu_ns);
    loop_show_start(&(struct loop){.count = mutant_count(mutants) - first,
                                   .progress = mutation->progress,
                                   .what = "mutants tried"});
    unsigned threads = (unsigned)toolchain->launchers->count;
    bool ok = loop_run(
        &(struct loop){&self, threads, threads, toolchain->cancel, .work = take_mutants}, error);
    free(self.catches);
    return ok;
}

static int compare_places(const void *a, const void *b) {
    const struct mutant *one = *(struct mutant *const *)a;
    const struct mutant *other = *(struct mutant *const *)b;
    if (one->source != other->source)
        return natural_compare(one->source->name, other->source->name);
    if (one->slip->from.data != other->slip->from.data)
        return one->slip->from.data < other->slip->from.data ? -1 : 1;
    return one->slip < other->slip ? -1 : 1;
}

void sort_mutants(struct mutants *mutants) {
    if (mutant_count(mutants) > 0)
        qsort(mutants->items.data, mutant_count(mutants), sizeof(struct mutant *), compare_places);
}

void mutants_free(struct mutants *mutants) {
    for (size_t i = 0; i < mutant_count(mutants); i++) {
        free_program(mutant_at(mutants, i));
        buffer_free(&mutant_at(mutants, i)->input);
    }
    for (struct mutated_file *source = mutants->files; source; source = source->next) {
        source_code_free(&source->code);
        buffer_free(&source->slips);
    }
    buffer_free(&mutants->items);
    arena_free(&mutants->memory);
}
