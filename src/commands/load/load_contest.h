/* Reads the suite once into a contest, from which any worker can take any test. */
#ifndef COMMANDS_LOAD_LOAD_CONTEST_H
#define COMMANDS_LOAD_LOAD_CONTEST_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "contest/judging/contest.h"

struct contest_plan {
    /* With neither of these, each package has its own solutions. */
    struct words solutions; /* the paths of --solutions */
    struct program *ready;  /* the one solution of every problem, built already */

    struct shard shard; /* of the solutions */
    bool wants_digests;
    struct bundle
        *extra_files; /* gets the files of a built-in package that are no tests; or NULL */
};

/* Call contest_free() whatever these return. */

/* A problem for each package, or one for all the tests if `plan` names the solutions. */
bool load_contest(struct contest *contest, struct job *job, const struct contest_plan *plan,
                  struct error *error);

/* For a job that has run already: only the external packages that it has met. */
bool load_external_packages(struct contest *contest, struct job *job,
                            const struct contest_plan *plan, struct error *error);

/* Each package as a whole, with its own solutions. What is wrong in one is neither told nor
 * counted, but left in its notes and its tests. */
bool load_packages_quietly(struct contest *contest, struct job *job, struct error *error);

/* Tells the user of the faults in each package, and of the files that its judges would ignore. */
void tell_package_notes(struct job *job, bool tells_ignored);

#endif
