#include "cli/spelling.h"

enum { LONGEST = 32 };

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(struct span a, struct span b) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    a.size = smaller(a.size, LONGEST);
    b.size = smaller(b.size, LONGEST);
    for (size_t i = 0; i <= a.size; i++)
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (to_lower(a.data[i - 1]) != b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a.size][b.size];
}

void suggestion_consider(struct suggestion *suggestion, struct span word) {
    struct span typed = suggestion->typed;
    bool is_abbreviation = typed.size > 1 && memmem(word.data, word.size, typed.data, typed.size);
    size_t distance = is_abbreviation ? 1 : edit_distance(typed, word);
    if (suggestion->nearest.size == 0 || distance < suggestion->distance) {
        suggestion->nearest = word;
        suggestion->distance = distance;
    }
}
