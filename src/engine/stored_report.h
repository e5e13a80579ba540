/* One of our CSV reports, read back row by row, as often as needed. */
#ifndef ENGINE_STORED_REPORT_H
#define ENGINE_STORED_REPORT_H

#include "base/names.h"
#include "suite/stream.h"
#include "text/csv_reader.h"

enum { MOST_COLUMNS = 16 };

/* Set the first three members, and zero the rest. */
struct stored_report {
    const char *path;
    struct io *io;
    size_t strip; /* leading parts of each name to drop */

    struct names columns;
    bool has_cases;    /* its second column is "case" */
    unsigned measured; /* a bit for each column that holds a time or a size */
    size_t cpu_column; /* or NOT_FOUND */

    bool is_copied;
    struct spool copy; /* of a pipe */
    struct stream stream;
    struct csv_reader csv;
};

struct stored_row {
    struct row row; /* no cells after the last row */
    struct span file;
    uint64_t case_number; /* 0 in a report without cases */
};

/* Starts, or starts again, at the first row. Free workers of `pool` may read ahead. */
bool stored_report_rewind(struct stored_report *report, struct pool *pool, struct error *error);

bool stored_report_next(struct stored_report *report, struct stored_row *row, struct error *error);

/* Ends a reading, which must happen while its pool is there. */
void stored_report_pause(struct stored_report *report);

void stored_report_close(struct stored_report *report);

#endif
