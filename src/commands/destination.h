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

    /* For the tests of several packages. Under --append, each has a destination of its own. */
    bool has_folders;
    struct buffer members;  /* of pointers, by problem */
    struct buffer own_path; /* of a member */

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

/* Prepares it for the problems of a contest. It fails if one would get the tests of another, and
 * for a folder from which a link brings tests into a searched package. */
bool destination_prepare(struct destination *destination, const struct contest *searched,
                         struct job *job, struct error *error);

/* Where the tests of one of those problems go. */
struct destination *destination_of(struct destination *destination, size_t problem);

/* Fails if it is the package of another problem than `built_in`, or if that is NULL, `external`. */
bool destination_check_problem(const struct destination *destination,
                               const struct problem *built_in,
                               const struct judged_problem *external, struct error *error);

/* Writes those that may be added, and sets their `written`. `source` is the package that they
 * were found for, or NULL. */
bool add_tests(struct destination *destination, struct new_tests *tests,
               const struct package *source, struct error *error);

void destination_close(struct destination *destination);

#endif
