/* The jury of a built-in problem, which works out the answers itself. */
#ifndef BUILT_IN_JURY_H
#define BUILT_IN_JURY_H

#include "bulk/pipeline/job.h"
#include "contest/jury/jury.h"

/* Like jury_of(). The package's programs then give a second opinion, which must agree with ours. */
struct jury built_in_jury_of(const struct job *job, const struct package *package,
                             bool has_package_programs, const struct jury_options *options);

/* False with a fault unless `text` is a legal input, byte for byte. `problem` is NULL to detect it.
 */
bool built_in_validate(const struct problem *problem, struct reader *text, struct error *error);

#endif
