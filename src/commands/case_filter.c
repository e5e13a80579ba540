#include "commands/gen.h"

#include <inttypes.h>

/* The search for a new case gives up after DRAWS_PER_KEY draws for each case that is taken. By then
 * even a case a hundred times rarer than the average is likely to have come up. MOST_DRAWS take
 * about a second. */
enum { LEAST_DRAWS = 10000, DRAWS_PER_KEY = 100, MOST_DRAWS = 1000000 };

#define NO_OTHER "this profile has no other"

static bool too_few(uint64_t found, const char *reason, struct error *error) {
    return FATAL(error, "found only %" PRIu64 " new case%s: %s", found, plural(found), reason);
}

static uint64_t key_of(const struct case_filter *filter, const void *one) {
    return filter->problem->generator->key(one, filter->recipe.likeness);
}

static bool add_avoided(void *state, struct batch *batch, struct piece *piece,
                        struct error *error) {
    (void)error;
    struct case_filter *filter = state;
    for (size_t i = 0; piece->problem == filter->problem && i < piece->count; i++) {
        uint64_t key = key_of(filter, case_at(piece->problem, cases_of(batch, piece), i));
        uint64_t known = filter->taken.count;
        key_set_put(&filter->taken, key, 1);
        if (filter->taken.count > known)
            filter->recipe.seed += hash_mix(key + HASH_STEP);
    }
    return true;
}

/* The avoided tests are read by another job, so that they stay out of the statistics. */
static bool read_avoided(struct case_filter *filter, const struct job *job, struct words paths,
                         struct error *error) {
    static const struct job_steps steps = {{.reading = READ_INPUTS}, NULL, add_avoided};
    AUTO_CLOSE(job) reader = job_beside(job, paths);
    if (!job_run(&reader, &steps, filter, error))
        return false;
    if (reader.stats.faults > 0)
        return FATAL(error, "cannot avoid the cases of tests that have a fault");
    return filter->taken.count > 0 ||
           FATAL(error, "--avoid names no %s case", filter->problem->name);
}

/* Refuses at once an order for more distinct cases than exist. Making millions would take many
 * seconds, and counting them in the profile's list takes one. The list cannot count classes. */
static bool check_enough_exist(const struct case_filter *filter, uint64_t wanted,
                               struct error *error) {
    const struct recipe *recipe = &filter->recipe;
    if (!recipe->profile->list_next || !recipe->is_distinct || recipe->likeness != BY_CASE ||
        wanted <= MOST_DRAWS)
        return true;
    void *one = allocate_raw(filter->problem->case_size);
    uint64_t found = 0;
    for (uint64_t cursor = 0;
         found < wanted && !*filter->cancel && recipe->profile->list_next(recipe, &cursor, one);)
        found += key_set_get(&filter->taken, key_of(filter, one)) == 0;
    free(one);
    return found == wanted ||
           (*filter->cancel ? INTERRUPTED(error) : too_few(found, NO_OTHER, error));
}

bool filter_open(struct case_filter *filter, const struct job *job, const struct order *order,
                 struct error *error) {
    *filter = (struct case_filter){order->problem, order->recipe, .cancel = job->io.cancel};
    uint64_t wanted =
        order->cases > UINT64_MAX / order->files ? UINT64_MAX : order->cases * order->files;
    return (order->avoided.count == 0 || read_avoided(filter, job, order->avoided, error)) &&
           check_enough_exist(filter, wanted, error);
}

static bool take_if_new(struct case_filter *filter, const void *one, bool *is_new,
                        struct error *error) {
    uint64_t key = key_of(filter, one);
    *is_new = key_set_get(&filter->taken, key) == 0;
    ++*(*is_new ? &filter->kept : &filter->dropped);
    if (*filter->cancel)
        return INTERRUPTED(error);
    if (*is_new && filter->recipe.is_distinct)
        key_set_put(&filter->taken, key, 1);
    return true;
}

/* Once most draws are dropped, it goes through the profile's list instead. That is faster, and
 * shows for certain when no case is left. */
bool filter_make(struct case_filter *filter, void *one, struct error *error) {
    const struct recipe *recipe = &filter->recipe;
    const struct profile *profile = recipe->profile;
    uint64_t draws = smaller(LEAST_DRAWS + DRAWS_PER_KEY * filter->taken.count, MOST_DRAWS);
    bool can_list = profile->list_next && recipe->is_distinct && recipe->likeness != BY_SOLUTION;
    for (bool is_new = false; !is_new;) {
        if (can_list && (filter->list_cursor > 0 || filter->dropped > filter->kept + LEAST_DRAWS)) {
            if (!profile->list_next(recipe, &filter->list_cursor, one))
                return too_few(filter->kept, NO_OTHER, error);
        } else if (draws-- > 0) {
            profile->make(recipe, filter->next, one);
            filter->next.index++;
        } else {
            return too_few(filter->kept, "a long search found no other in this profile", error);
        }
        if (!take_if_new(filter, one, &is_new, error))
            return false;
    }
    return true;
}

bool filter_keep_or_replace(struct case_filter *filter, void *one, struct error *error) {
    bool is_new;
    return take_if_new(filter, one, &is_new, error) && (is_new || filter_make(filter, one, error));
}

void filter_close(struct case_filter *filter) {
    key_set_free(&filter->taken);
}
