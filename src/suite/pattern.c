#include "suite/pattern.h"

#include "base/path.h"

static bool is_wildcard(char c) {
    return c == '*' || c == '#';
}

/* Every name meets every pattern, and most fail at once. */
static bool may_start_alike(const char *pattern, struct span text) {
    return is_wildcard(*pattern) ||
           to_lower(*pattern) == (text.size > 0 ? to_lower(text.data[0]) : '\0');
}

/* A run is as long as it can be. */
static bool match_whole(const char *pattern, struct span text, struct span *runs) {
    for (; !is_wildcard(*pattern); pattern++, text = span_after(text, 1)) {
        if (*pattern == '\0' || text.size == 0)
            return *pattern == '\0' && text.size == 0;
        if (to_lower(*pattern) != to_lower(text.data[0]))
            return false;
    }
    size_t ending = 1;
    while (*pattern == '*' && pattern[ending] && !is_wildcard(pattern[ending]))
        ending++;
    if (*pattern == '*' && !pattern[ending]) { /* the commonest kind needs no search */
        *runs = (struct span){text.data, text.size - smaller(ending - 1, text.size)};
        return span_equals_any_case(span_after(text, runs->size),
                                    (struct span){pattern + 1, ending - 1});
    }
    size_t longest = 0;
    while (longest < text.size &&
           (*pattern == '#' ? is_digit(text.data[longest]) : text.data[longest] != '/'))
        longest++;
    for (size_t left = longest + (*pattern == '*'); left > 0; left--) {
        *runs = (struct span){text.data, left - (*pattern == '*')};
        struct span rest = span_after(text, runs->size);
        if (may_start_alike(pattern + 1, rest) && match_whole(pattern + 1, rest, runs + 1))
            return true;
    }
    return false;
}

bool part_matches_any(const char *const *patterns, size_t count, struct span part) {
    struct span runs[2];
    for (size_t i = 0; i < count; i++)
        if (may_start_alike(patterns[i], part) && match_whole(patterns[i], part, runs))
            return true;
    return false;
}

bool pattern_match(const char *pattern, struct span path, struct match *match) {
    match->folder = path_folder(path);
    for (const char *slash = strchr(pattern, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (match->folder.size == 0)
            return false;
        match->folder = path_folder((struct span){path.data, match->folder.size - 1});
    }
    return match_whole(pattern, span_after(path, match->folder.size), match->runs);
}

void pattern_fill(const char *pattern, const struct match *match, struct buffer *out) {
    buffer_add(out, match->folder);
    for (const struct span *run = match->runs; *pattern; pattern++) {
        if (is_wildcard(*pattern))
            buffer_add(out, *run++);
        else
            buffer_putc(out, *pattern);
    }
}
