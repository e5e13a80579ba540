/* Links inside an archive, which lead to other members and never out of it. */
#ifndef SUITE_LINKS_H
#define SUITE_LINKS_H

#include "suite/catalog.h"

/* Each link gets its `same_as`, or is broken with the cause. For a link to a folder, links to the
 * files in that folder are appended. Every link's `detail` is a path from the archive's root. */
bool resolve_links(struct catalog *catalog, struct error *error);

#endif
