/* Writes the baseline: a report, and the command and the findings that go with it. */
#ifndef COMMANDS_NIGHTLY_BASELINE_H
#define COMMANDS_NIGHTLY_BASELINE_H

#include "commands/nightly/comparison.h"

/* Makes the latest night the baseline, with all that fails in it. */
bool adopt_latest(const struct night_folder *folder, struct error *error);

/* Adds to the baseline what needs no accepting. */
bool update_baseline(struct night_comparison *comparison, struct error *error);

#endif
