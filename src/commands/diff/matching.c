#include "commands/diff/diff.h"

#include <stdlib.h>

#include "support/base/hash.h"
#include "support/base/path.h"

/* A file that only one side has. Those with the same identity may be one file under two names. */
struct unpaired_file {
    uint64_t identity;
    size_t file;
};

static int compare_unpaired(const void *left, const void *right) {
    const struct unpaired_file *a = left;
    const struct unpaired_file *b = right;
    if (a->identity != b->identity)
        return a->identity < b->identity ? -1 : 1;
    return a->file < b->file ? -1 : 1;
}

/* Leaves out the files without a case, since they all have the same digest. */
static void list_unpaired(const struct side *side, bool needs_same_base_name,
                          struct buffer *unpaired) {
    for (size_t file = 0; file < names_count(&side->files); file++) {
        const struct file_summary *summary = summary_of(side, file);
        if (summary->counterpart != NOT_FOUND || summary->digest[0] == '\0' || summary->cases == 0)
            continue;
        struct key_parts key = key_of(side, file);
        /* All of verify's rows about a package as a whole share its digest. */
        if (side->report.columns.is_of_verify && span_equals(key.solution, span_of("package")))
            continue;
        uint64_t identity =
            hash_more(hash_name(key.solution), (struct span){summary->digest, DIGEST_SIZE});
        struct unpaired_file one = {
            needs_same_base_name ? hash_more(identity, path_base(key.file)) : identity, file};
        buffer_append(unpaired, &one, sizeof one);
    }
    if (unpaired->size > 0)
        qsort(unpaired->data, BUFFER_COUNT(unpaired, struct unpaired_file),
              sizeof(struct unpaired_file), compare_unpaired);
}

static void pair_by_digest(struct side sides[SIDES], bool needs_same_base_name) {
    struct buffer unpaired[SIDES] = {0};
    for (size_t side = OLD; side < SIDES; side++)
        list_unpaired(&sides[side], needs_same_base_name, &unpaired[side]);
    for (size_t i = 0, j = 0; i < BUFFER_COUNT(&unpaired[OLD], struct unpaired_file) &&
                              j < BUFFER_COUNT(&unpaired[NEW], struct unpaired_file);) {
        struct unpaired_file pair[SIDES] = {BUFFER_ITEMS(&unpaired[OLD], struct unpaired_file)[i],
                                            BUFFER_ITEMS(&unpaired[NEW], struct unpaired_file)[j]};
        i += pair[OLD].identity <= pair[NEW].identity;
        j += pair[NEW].identity <= pair[OLD].identity;
        for (size_t side = OLD; side < SIDES && pair[OLD].identity == pair[NEW].identity; side++) {
            summary_of(&sides[side], pair[side].file)->counterpart = pair[!side].file;
            summary_of(&sides[side], pair[side].file)->is_renamed = true;
        }
    }
    buffer_free(&unpaired[OLD]);
    buffer_free(&unpaired[NEW]);
}

void match_files(struct side sides[SIDES], bool finds_renames) {
    for (size_t file = 0; file < names_count(&sides[OLD].files); file++) {
        size_t counterpart = names_find(&sides[NEW].files, names_at(&sides[OLD].files, file));
        summary_of(&sides[OLD], file)->counterpart = counterpart;
        if (counterpart != NOT_FOUND)
            summary_of(&sides[NEW], counterpart)->counterpart = file;
    }
    if (!finds_renames)
        return;
    /* Of several files with one digest, those that have kept their base name belong together. */
    pair_by_digest(sides, true);
    pair_by_digest(sides, false);
}
