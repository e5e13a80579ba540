/*
 * One of the two reports that are compared. The first reading keeps a summary of each file's rows.
 * A second reading, if one is needed, spools the rows of the files that differ, and sorts those
 * that are out of order.
 */
#ifndef COMMANDS_DIFF_SIDE_H
#define COMMANDS_DIFF_SIDE_H

#include "report/stored_report.h"

enum { OLD, NEW, SIDES };

/* What a side knows of one file. A run is a stretch of its rows whose case numbers ascend. */
struct file_summary {
    uint64_t hash; /* a sum over its rows, so their order does not count */
    uint64_t row_count;
    uint64_t first_case;
    uint64_t last_case;
    size_t run_count;
    size_t first_run; /* its runs are the side's from `first_run` up to `end_run` */
    size_t end_run;
    uint64_t cases;
    char digest[DIGEST_SIZE]; /* zeros if the report has none */
    unsigned verdict;         /* of its first row that is not ok */
    size_t counterpart;       /* the same file on the other side, or NOT_FOUND */
    bool is_renamed;
    bool is_failing;            /* only the nightly sets and reads this, */
    bool must_be_accepted;      /* and this: it is new, and may not join the baseline in silence */
    bool compares_only_verdict; /* and the digest; the nightly sets this on the new side */
    bool has_changed;           /* set as its changes are written */
    bool is_unordered;          /* then each row counts as a run, and a case may stand twice */
    bool is_compared;           /* row by row, so the second reading must spool it */
};

struct side {
    struct stored_report report;
    bool hashes_cpu;    /* so that a file whose cpu_ms differs is compared */
    struct names files; /* by their keys */
    struct buffer summaries;
    uint64_t row_count;
    uint64_t hash; /* of all the rows, to notice a change between the readings */
    /* Of the row read last. */
    size_t last_file;
    uint64_t last_case;

    /* Of the second reading. */
    struct spool spool;
    struct sorted_run *runs;
};

struct side side_at(const char *path, struct io *io, size_t strip, bool hashes_cpu);

static inline struct file_summary *summary_of(const struct side *side, size_t file) {
    return &BUFFER_ITEMS(&side->summaries, struct file_summary)[file];
}

/* For a file of the new side. */
static inline bool is_added(const struct file_summary *summary) {
    return summary->counterpart == NOT_FOUND;
}

static inline struct key_parts key_of(const struct side *side, size_t file) {
    return parts_of_key(&side->report, names_at(&side->files, file));
}

/* The first reading and the second. Both return true at once when `*should_stop` is set, as it is
 * if the other side cannot be read. */
typedef bool side_reading(struct side *side, struct pool *pool, const atomic_bool *should_stop,
                          struct error *error);
side_reading side_summarise;
side_reading side_spool;

/* The first reading, for a report that is compared with no other. */
bool side_read_alone(struct side *side, struct error *error);

/* Reads the report again, after its first reading. */
typedef bool row_visitor(void *context, struct file_summary *summary, const struct stored_row *row,
                         struct error *error);
bool side_visit_rows(struct side *side, row_visitor *visit, void *context, struct error *error);

void side_close(struct side *side);

/* The spooled rows of one file, in the order of their cases. */
struct cursor {
    const struct side *side;
    size_t file; /* NOT_FOUND for one that this side lacks */
    size_t next_run;
    uint64_t rows_left;
    struct reader reader;
    bool has_row;
    uint64_t case_number;
    struct span cells[MOST_COLUMNS];
};

/* Both leave `has_row` false after the last. Close `reader` when done. */
bool cursor_open(struct cursor *cursor, const struct side *side, size_t file, struct error *error);
bool cursor_advance(struct cursor *cursor, struct error *error);

#endif
