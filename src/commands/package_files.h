/* Copies the files of a source package that are no tests into a bundle. */
#ifndef COMMANDS_PACKAGE_FILES_H
#define COMMANDS_PACKAGE_FILES_H

#include "bulk/bundle/bundle.h"

/* Like bundle_add_extra_file(), and it tells the bundle what a problem.yaml declares. */
bool copy_package_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                       bool is_executable, struct error *error);

#endif
