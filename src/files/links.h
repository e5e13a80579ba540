/* Follows links as the kernel would in the unpacked folder: one part of the path at a time. */
#ifndef FILES_LINKS_H
#define FILES_LINKS_H

#include "files/catalog.h"

/* Folders that link to each other can make a few names into billions. */
enum { REPEATED_NAMES_LIMIT = 1 << 18 };
#define TOO_MANY_REPEATS                                                                           \
    "found links to folders that repeat over 262,144 names, expected fewer: they may lead in "     \
    "circles"

#define LEADS_NOWHERE "found a link that leads nowhere, expected a member of the archive"

/* Follows the symbolic links of an archive, to other members and never out of it. For a link to a
 * folder, it adds links to the files in that folder. Its only fault is TOO_MANY_REPEATS. */
bool follow_links(struct catalog *catalog, struct error *error);

#endif
