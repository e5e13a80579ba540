/*
 * We replace only files that we wrote, as we wrote them. To replace some: check them, drop their
 * stamps, write them, and stamp them again. Hold NIGHT_HISTORY_LOCK for each of these calls.
 *
 * A file has no stamp if its writer was killed, or was a release that made none. It is then
 * recognised by how it starts and ends.
 */
#ifndef COMMANDS_NIGHTLY_OWNERSHIP_H
#define COMMANDS_NIGHTLY_OWNERSHIP_H

#include "commands/nightly/folder.h"

/* `files` is a set of NIGHT_BIT(). */
bool check_files_are_ours(const struct night_folder *folder, unsigned files, struct error *error);
bool drop_stamps(const struct night_folder *folder, unsigned files, struct error *error);
bool renew_stamps(const struct night_folder *folder, unsigned files, struct error *error);

#endif
