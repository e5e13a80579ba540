/*
 * Where --strengthen writes. add_tests() alone decides which new tests go there, and under what
 * name.
 *
 * A folder takes every test. A package must be as sound afterwards as it was before. So it is read
 * anew, whatever was searched and however, and each test is judged there as its judges would judge
 * it: by its own validators, checker and accepted solutions, with the settings of the place.
 */
#ifndef COMMANDS_DESTINATION_H
#define COMMANDS_DESTINATION_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "contest/search/new_tests.h"

struct destination {
    /* The caller sets these, and zeroes the rest. Only a package needs the last three. */
    const char *path;
    bool appends;
    enum pack_layout layout;
    struct bundle *bundle; /* is opened here, and committed by the caller */
    struct loop_progress *progress;
    struct toolchain toolchain;
    struct jury_options jury_options;

    struct buffer refusals; /* a line for each reason why a test was left out */
    bool refuses_all;

    /* The rest is used only for a package. */
    struct job job;
    struct contest contest;
    struct judged_problem *problem; /* NULL for any other folder */
    struct buffer places;           /* of pointers: the settings that a new test will have */
};

/* Whether destination_open() will take it for a package, whose programs it may then start. */
bool is_package_to_append(const char *path, bool appends);

/* Fails for a place to which no test can be added. `job` is the one that finds the tests. Call
 * destination_close() whatever this returns. */
bool destination_open(struct destination *destination, struct job *job, struct error *error);

/* Fails if it is the package of another problem than `built_in`, or if that is NULL, that of
 * `searched`. It also fails for a folder from which a link brings tests into a searched package.
 * `audit` has no contest, and gives NULL. */
bool destination_check_problem(const struct destination *destination,
                               const struct problem *built_in, const struct contest *searched,
                               struct error *error);

/* Writes those that may be added, and sets their `written`. `source` is the package whose settings
 * they were found with, or NULL. */
bool add_tests(struct destination *destination, struct new_tests *tests,
               const struct package *source, struct error *error);

void destination_close(struct destination *destination);

#endif
