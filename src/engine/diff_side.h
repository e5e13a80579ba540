/*
 * One of the two reports of a diff. A first reading keeps a digest for each file. A second, if any
 * digest differs, spools the rows of those files alone.
 */
#ifndef ENGINE_DIFF_SIDE_H
#define ENGINE_DIFF_SIDE_H

#include "engine/stored_report.h"

struct file_summary {
    uint64_t digest; /* a sum over its rows, so their order does not count */
    uint64_t first_case;
    uint64_t last_case;
    size_t first_run;
    bool is_unordered; /* a case may then stand twice unseen */
    bool is_wanted;
};

/* Set `report` and `digests_cpu`, and zero the rest. */
struct side {
    struct stored_report report;
    bool digests_cpu;
    uint64_t row_count;
    struct names files;
    struct buffer summaries;
    struct spool spool;
    struct buffer runs; /* stretches of the spool, by file and case */
};

static inline struct file_summary *summary_of(const struct side *side, size_t file) {
    return &BUFFER_ITEMS(&side->summaries, struct file_summary)[file];
}

bool side_summarise(struct side *side, struct pool *pool, struct error *error);
bool side_spool_wanted(struct side *side, struct pool *pool, struct error *error);
void side_close(struct side *side);

/* The spooled rows of one file, in the order of their cases. */
struct cursor {
    const struct side *side;
    size_t file; /* NOT_FOUND for one that this side lacks */
    size_t next_run;
    struct reader reader;
    bool has_row;
    uint64_t case_number;
    struct span cells[MOST_COLUMNS];
};

/* Both leave `has_row` false after the last. Close `reader` when done. */
bool cursor_open(struct cursor *cursor, const struct side *side, size_t file, struct error *error);
bool cursor_advance(struct cursor *cursor, struct error *error);

#endif
