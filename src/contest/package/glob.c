#include <fnmatch.h>
#include <stdio.h>

#include "contest/package/package.h"
#include "support/text/escape.h"

enum { LONGEST_GLOB = 1000, MOST_SPELLINGS = 256 };

/* Tries each way to spell out the braces, until one matches `path` or `*left` is used up. With a
 * NULL `path` none matches, which counts them. */
static bool try_spellings(const char *glob, const char *path, unsigned *left) {
    const char *close = strchr(glob, '}'); /* the first pair that has no other inside it */
    const char *open = close ? memrchr(glob, '{', (size_t)(close - glob)) : NULL;
    if (!open) {
        --*left;
        return path && fnmatch(glob, path, FNM_PATHNAME | FNM_LEADING_DIR | FNM_NOESCAPE) == 0;
    }
    for (const char *choice = open + 1; choice <= close && *left > 0;) {
        char spelled[LONGEST_GLOB + 1];
        struct span whole = {choice, strcspn(choice, ",}")};
        struct span word = span_trim(whole);
        (void)snprintf(spelled, sizeof spelled, "%.*s%.*s%s", (int)(open - glob), glob,
                       (int)word.size, word.data, close + 1);
        if (try_spellings(spelled, path, left))
            return true;
        choice += whole.size + 1;
    }
    return false;
}

static bool has_paired_braces(const char *glob) {
    enum { MOST_PAIRS = 8 };
    int depth = 0;
    int pairs = 0;
    for (; *glob && depth >= 0; glob++) {
        pairs += *glob == '{';
        depth += (*glob == '{') - (*glob == '}');
    }
    return depth == 0 && pairs <= MOST_PAIRS;
}

bool glob_check(const char *glob, struct place place, struct error *error) {
    unsigned left = MOST_SPELLINGS + 1;
    if (strstr(glob, "**") || strpbrk(glob, "[?"))
        return FAULT_AT(error, place, "found %s, expected a glob with only * and {a,b}",
                        quote(span_of(glob)).text);
    if (strlen(glob) <= LONGEST_GLOB && has_paired_braces(glob) &&
        !try_spellings(glob, NULL, &left) && left > 0)
        return true;
    return FAULT_AT(error, place,
                    "found %s, expected a glob of at most 1,000 bytes, with at most 8 pairs of "
                    "braces and 256 ways to spell them out",
                    quote(span_of(glob)).text);
}

bool glob_matches(const char *glob, const char *path) {
    unsigned left = MOST_SPELLINGS;
    return try_spellings(glob, path, &left);
}
