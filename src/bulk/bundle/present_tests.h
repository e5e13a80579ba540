/* The tests that a folder has already, so that adding to it repeats neither a name nor an input. */
#ifndef BULK_BUNDLE_PRESENT_TESTS_H
#define BULK_BUNDLE_PRESENT_TESTS_H

#include "files/naming.h"
#include "support/base/key_set.h"
#include "support/io/read/reader.h"

/* A zeroed one has none. */
struct present_tests {
    struct names names;    /* from the folder down */
    struct key_set inputs; /* by hash: one more than the number of the name */
};

/* The folder need not exist. Each name in it is reserved in `naming`. In a package, only the
 * samples and the secret tests count. */
bool present_tests_read(struct present_tests *tests, const char *folder, bool is_package,
                        struct naming *naming, struct io *io, struct error *error);

/* The name of the test with this input, or NULL. */
const char *present_test_with(const struct present_tests *tests, struct span input);

void present_tests_free(struct present_tests *tests);

#endif
