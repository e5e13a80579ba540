/* Proposes the edits that may make a failing text smaller, the boldest first. */
#ifndef CONTEST_SEARCH_SHRINK_TEXT_H
#define CONTEST_SEARCH_SHRINK_TEXT_H

#include "contest/search/edit.h"

/* A zeroed one is ready. */
struct text_shrinker {
    struct outline outline;
    struct buffer edits;
    size_t level; /* how finely the edits cut */
    unsigned reading;
    size_t next;
    bool is_finest;
    bool has_improved; /* in this pass over the edits */
};

/* `text` must last until the next call, which comes when the edit `shrinker->next` has made it. */
void shrinker_take(struct text_shrinker *shrinker, struct span text);

/* Once the edits from `next` on have failed, lists others. There are none if no edit is left that
 * could make the text smaller. */
void shrinker_go_on(struct text_shrinker *shrinker);

static inline size_t shrinker_edits_left(const struct text_shrinker *shrinker) {
    size_t count = BUFFER_COUNT(&shrinker->edits, struct edit);
    return count - smaller(shrinker->next, count);
}

/* Applies the edit that is `ahead` of the next. `out` stays empty unless that gives a smaller text:
 * a shorter one, or one that sorts earlier. Threads may call it together. */
void shrinker_propose(const struct text_shrinker *shrinker, size_t ahead, struct buffer *out);

void shrinker_free(struct text_shrinker *shrinker);

#endif
