#include "suite/selection.h"

#include <fnmatch.h>

#include "base/hash.h"

/* A glob may match the whole name, or what was found from any folder down. */
static bool matches(const char *glob, struct shown_name name, int flags) {
    if (fnmatch(glob, name.text, 0) == 0)
        return true;
    for (const char *tail = name.text + name.given; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        if (fnmatch(glob, tail, flags) == 0)
            return true;
    }
    return false;
}

enum inclusion inclusion_of(const struct selection *selection, struct shown_name name) {
    enum inclusion best = selection->includes.count > 0 ? NOT_INCLUDED : INCLUDED_BY_DEFAULT;
    for (size_t i = 0; i < selection->includes.count; i++) {
        const char *glob = selection->includes.items[i];
        if (matches(glob, name, 0) && !span_ends_with_any_case(span_of(glob), "*"))
            return INCLUDED_EXACTLY;
        if (matches(glob, name, FNM_LEADING_DIR))
            best = INCLUDED_BROADLY;
    }
    return best;
}

bool is_excluded(const struct selection *selection, struct shown_name name) {
    for (size_t i = 0; i < selection->excludes.count; i++)
        if (matches(selection->excludes.items[i], name, FNM_LEADING_DIR))
            return true;
    return false;
}

bool is_in_shard(const struct selection *selection, const char *name) {
    struct shard shard = selection->shard;
    return shard.count == 0 || hash_name(span_of(name)) % shard.count + 1 == shard.index;
}
