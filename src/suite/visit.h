/* What a walk does with one file: pass it over, go into it, or open it as a test. */
#ifndef SUITE_VISIT_H
#define SUITE_VISIT_H

#include "suite/walk.h"

struct visit {
    struct walk *walk;
    struct level *level;           /* NULL on disk */
    const struct catalog *catalog; /* NULL in an archive that has needed no listing */
    const struct entry *entry;
    struct span path; /* on disk, or within the archive */
    struct input *input;
};

static inline const struct selection *selection_of(const struct visit *visit) {
    return visit->walk->suite->selection;
}

static inline bool visit_is_ours(const struct visit *visit) {
    return (visit->level && visit->level->is_unsharded) ||
           is_in_shard(selection_of(visit), buffer_text(&visit->input->name));
}

/* Reports `trouble` as `kind`, unless it is a failure. */
static inline bool visit_settle(const struct visit *visit, enum input_kind kind,
                                const struct error *trouble) {
    if (trouble->kind == ERROR_FAILURE)
        return false;
    if (visit_is_ours(visit)) {
        visit->input->kind = kind;
        visit->input->trouble = *trouble;
    }
    return true;
}

/* For a file that is open and is no archive. `shelved` is its answers on the shelf, if there is
 * one. */
bool visit_open_test(const struct visit *visit, bool is_certain, size_t shelved,
                     struct error *error);

/* The input has its name. Its kind stays INPUT_NONE if there is nothing to report. */
bool visit_file(const struct visit *visit, struct error *error);

#endif
