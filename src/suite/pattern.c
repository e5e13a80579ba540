#include "suite/pattern.h"

#include "base/path.h"

static bool is_wildcard(char c) {
    return c == '*' || c == '#';
}

/* A run is as long as it can be. */
static bool match_whole(const char *pattern, struct span text, struct span *runs) {
    for (; !is_wildcard(*pattern); pattern++, text = span_after(text, 1)) {
        if (*pattern == '\0' || text.size == 0)
            return *pattern == '\0' && text.size == 0;
        if (to_lower(*pattern) != to_lower(text.data[0]))
            return false;
    }
    size_t longest = 0;
    while (longest < text.size &&
           (*pattern == '#' ? is_digit(text.data[longest]) : text.data[longest] != '/'))
        longest++;
    for (size_t left = longest + (*pattern == '*'); left > 0; left--) {
        *runs = (struct span){text.data, left - (*pattern == '*')};
        if (match_whole(pattern + 1, span_after(text, runs->size), runs + 1))
            return true;
    }
    return false;
}

/* Most names fail at one of the ends, and every name meets every pattern. */
static bool can_end_alike(struct span pattern, struct span path) {
    char last = pattern.data[pattern.size - 1];
    return is_wildcard(last) ||
           (path.size > 0 && to_lower(last) == to_lower(path.data[path.size - 1]));
}

bool pattern_match(const char *pattern, struct span path, struct match *match) {
    if (!can_end_alike(span_of(pattern), path))
        return false;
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
