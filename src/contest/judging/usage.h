/* What starts have used, as a report shows it. */
#ifndef CONTEST_JUDGING_USAGE_H
#define CONTEST_JUDGING_USAGE_H

#include "support/proc/launch.h"

/* The most that any start on one file has used. A zeroed one has had no start. */
struct file_usage {
    bool has_started;
    struct usage largest;
};

void file_usage_add(struct file_usage *file, const struct usage *usage);

/* The cells of USAGE_COLUMNS, and then `end`. They are empty if nothing has started. */
struct usage_cells {
    char text[80];
};
struct usage_cells usage_cells(const struct file_usage *usage, const char *end);

#endif
