#include "suite/suite.h"

#include <unistd.h>

#include "suite/pairing.h"

static bool list_paths(struct suite *suite, struct error *error) {
    const struct selection *selection = suite->selection;
    bool has_standard_input =
        selection->answers_path && strcmp(selection->answers_path, STANDARD_INPUT) == 0;
    for (size_t i = 0; i < selection->paths.count; i++) {
        const char *path = selection->paths.items[i];
        bool is_standard = strcmp(path, STANDARD_INPUT) == 0;
        if (is_standard && has_standard_input)
            return FAILURE(error, "standard input can be read only once");
        has_standard_input |= is_standard;
        if (!disk_list(&suite->disk, path, &suite->guard, error))
            return false;
    }
    suite->count = catalog_size(&suite->disk);
    return true;
}

/* A great many plain inputs and nothing else is common, and needs no index. */
static bool names_affect_each_other(const struct suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        const struct entry *entry = catalog_at(&suite->disk, i);
        size_t from = 0;
        if (entry->role != ROLE_INPUT || next_telltale(entry_name(&suite->disk, entry), &from))
            return true;
    }
    return suite->selection->wants_answers;
}

bool suite_open(struct suite *suite, const struct selection *selection, struct io *io,
                struct error *error) {
    *suite = (struct suite){.selection = selection};
    if (!guard_open(&suite->guard, selection->outputs, error) || !list_paths(suite, error))
        return false;
    if (selection->answers_path) {
        if (!shelf_open(&suite->shelf, selection->answers_path, &suite->guard, io, error))
            return false;
    } else if (selection->wants_answers &&
               !disk_list_bystanders(&suite->disk, &suite->guard, error)) {
        return false;
    }
    return !names_affect_each_other(suite) ||
           (catalog_settle_roles(&suite->disk, error) && pair_entries(&suite->disk, error));
}

uint64_t suite_size(const struct suite *suite) {
    uint64_t size = 0;
    for (size_t i = 0; i < catalog_size(&suite->disk); i++) {
        const struct entry *entry = catalog_at(&suite->disk, i);
        const char *path = entry_name(&suite->disk, entry).data;
        if (entry->kind == ENTRY_NAMED && !entry->is_regular)
            return 0;
        bool is_read = entry->is_claimed ? suite->selection->wants_answers
                                         : entry->kind == ENTRY_NAMED || entry->role >= ROLE_INPUT;
        struct stat status;
        if (is_read && (strcmp(path, STANDARD_INPUT) == 0 ? fstat(STDIN_FILENO, &status)
                                                          : stat(path, &status)) == 0)
            size += (uint64_t)status.st_size;
    }
    return size;
}

void suite_close(struct suite *suite) {
    buffer_free(&suite->guard.files);
    catalog_free(&suite->disk);
    shelf_close(&suite->shelf);
}
