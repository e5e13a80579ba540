/* Chooses the names of the files in a bundle. No name leads out of the destination, no two differ
 * only in letter case, and a test gets a name that we recognise as a test when we read it back. */
#ifndef FILES_NAMING_H
#define FILES_NAMING_H

#include "files/layout.h"
#include "support/base/names.h"

enum pack_layout { LAYOUT_PLAIN, LAYOUT_OJ, LAYOUT_ICPC, LAYOUT_ICPC_2025 };

static inline bool is_icpc(enum pack_layout layout) {
    return layout == LAYOUT_ICPC || layout == LAYOUT_ICPC_2025;
}

#define SAMPLE_FOLDER ICPC_TESTS "sample/"
#define SECRET_FOLDER ICPC_TESTS "secret/"

struct naming {
    enum pack_layout layout;

    /* The result of the last call. */
    struct buffer input;
    struct buffer answers;
    bool is_changed; /* the source's own name was taken or not allowed */

    bool is_test;       /* the file being named is a test, and not an extra file */
    struct names taken; /* in lower case; a folder ends in "/" */
    struct names stems;
    struct buffer uses; /* of size_t: how many names each of `stems` has given */
    struct buffer stem;
    struct buffer scratch;
};

/* Which of the tests that a long input is split into. */
struct split_place {
    size_t number; /* from 1 */
    size_t count;
};

/* Sets `input` and `answers`. The first `own_name` bytes of `source` are the folder or archive that
 * the user named, and are left out. */
void name_test(struct naming *naming, struct span source, size_t own_name, struct split_place part);

/* Sets `input`. */
void name_extra_file(struct naming *naming, struct span name);

/* Takes the name of a file or a folder that is there already, and each folder on its path. */
void naming_reserve(struct naming *naming, struct span name, const char *suffix);

bool naming_is_free(struct naming *naming, struct span name);

/* Whether a file so far, hidden ones aside, has this prefix and suffix. Give both in lower case. */
bool naming_has(const struct naming *naming, const char *prefix, const char *suffix);

void naming_free(struct naming *naming);

#endif
