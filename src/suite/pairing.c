#include "suite/pairing.h"

#include "base/path.h"

static bool is_compressed(struct span name) {
    return path_without_compression(name).size < name.size;
}

/* Among names that differ only in letter case or compression, the one most like the input wins. */
static size_t likeness(struct span input, struct span wanted, struct span found) {
    size_t same = 0;
    for (size_t i = 0; i < smaller(wanted.size, found.size); i++)
        same += wanted.data[i] == found.data[i];
    return 2 * same + (is_compressed(input) == is_compressed(found)) + 1;
}

static size_t claim_alike(struct catalog *catalog, const struct entry *input, struct span wanted) {
    size_t best = NOT_FOUND;
    size_t best_likeness = 0;
    for (size_t i = catalog_find(catalog, span_of(""), wanted); i != NOT_FOUND;
         i = catalog_at(catalog, i)->next_alike) {
        struct entry *answer = catalog_at(catalog, i);
        bool is_fit = answer->role != ROLE_INPUT && answer->kind != ENTRY_IGNORED;
        if (!is_fit || answer == input)
            continue;
        /* Notes such as 01.md must not hide that 01.ans has lost its input. */
        answer->is_claimed |= input->role != ROLE_OTHER || input->kind == ENTRY_NAMED;
        size_t score = likeness(entry_name(catalog, input), wanted, entry_name(catalog, answer));
        if (score >= best_likeness) {
            best = i;
            best_likeness = score;
        }
    }
    return best;
}

bool pair_entries(struct catalog *catalog, struct error *error) {
    struct buffer wanted = {0};
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct entry *input = catalog_at(catalog, i);
        if (!may_be_input(input))
            continue;
        for (size_t cursor = 0; next_answer_name(entry_name(catalog, input), &cursor, &wanted);) {
            size_t found = claim_alike(catalog, input, buffer_span(&wanted));
            if (input->answers != NOT_FOUND || found == NOT_FOUND)
                continue;
            input->answers = found;
            catalog_at(catalog, found)->is_chosen |= input->role == ROLE_INPUT;
        }
    }
    bool ok = buffer_check(&wanted, error);
    buffer_free(&wanted);
    return ok;
}
