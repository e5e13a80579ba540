/*
 * Compares two reports, called its sides. The first reading keeps a hash of each file's rows. A
 * second reading, if one is needed, spools the rows of the files that differ, and sorts those that
 * are out of order.
 */
#ifndef COMMANDS_DIFF_DIFF_H
#define COMMANDS_DIFF_DIFF_H

#include "commands/diff/tally.h"
#include "pipeline/job.h"
#include "report/stored_report.h"

#define REPORT_HAS_CHANGED "the report changed while it was read"

/* A run is a stretch of rows that belong to one file and whose cases ascend. */
struct file_summary {
    uint64_t hash; /* a sum over its rows, so their order does not count */
    uint64_t row_count;
    uint64_t first_case;
    uint64_t last_case;
    size_t run_count;
    size_t first_run;
    size_t end_run;
    uint64_t cases;
    char digest[DIGEST_SIZE]; /* zeros if the report has none */
    enum verdict verdict;     /* of its first row that is not ok */
    size_t twin;              /* the same file on the other side, or NOT_FOUND */
    bool is_renamed;
    bool is_failing;            /* for the nightly, which sets it */
    bool compares_only_verdict; /* and the digest; the caller may set this on the new side */
    bool has_changed;           /* set on the new side as its changes are written */
    bool is_unordered;          /* then each row counts as a run, and a case may stand twice */
    bool is_compared;           /* the caller sets this between the readings */
};

struct side {
    struct stored_report report;
    bool hashes_cpu;
    struct names files; /* by their keys */
    struct buffer summaries;
    uint64_t row_count;
    uint64_t hash; /* of all the rows, to notice a change between the readings */
    /* Of the row read last. */
    size_t last_file;
    uint64_t last_case;

    struct spool spool;
    struct run *runs;
};

struct side side_at(const char *path, struct io *io, size_t strip, bool hashes_cpu);

static inline struct file_summary *summary_of(const struct side *side, size_t file) {
    return &BUFFER_ITEMS(&side->summaries, struct file_summary)[file];
}

static inline struct key_parts key_of(const struct side *side, size_t file) {
    return parts_of_key(&side->report, names_at(&side->files, file));
}

/* Both give up, without an error of their own, once `*is_futile` is set. */
typedef bool side_reading(struct side *side, struct pool *pool, const atomic_bool *is_futile,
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

enum { OLD, NEW, SIDES };

/* Sets the twin of each file that both sides have. */
bool find_twins(struct side sides[SIDES], bool finds_renames, struct error *error);

enum change {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_CHANGED,
    CHANGE_SLOWER,
    CHANGE_RENAMED,
    CHANGE_KINDS
};

struct diff_options {
    const char *paths[SIDES];
    size_t strip;
    double slower; /* 0 to ignore measured times */
    bool is_ignored[CHANGE_KINDS];
    bool finds_renames;
    bool is_digest_optional; /* one report or both may lack it */
};

struct diff {
    struct job *job;
    struct output *output;
    struct diff_options options;
    struct side sides[SIDES];
    size_t old_columns[MOST_COLUMNS]; /* for each column of the new report; or NOT_FOUND */
    uint64_t changes[CHANGE_KINDS];
    struct tally tally; /* of the files, by what has become of them */
};

const char *change_name(enum change change);

/* Reads both reports once, and finds the files that differ. Call diff_close() whatever
 * it returns. */
bool diff_open(struct diff *diff, struct job *job, struct diff_options options,
               struct error *error);

/* Writes a header, and a row for each change between the reports. */
bool diff_write(struct diff *diff, struct output *output, struct error *error);

/* Writes only the header. */
void diff_write_header(struct diff *diff, struct output *output);

struct difference {
    struct span column;
    struct span old;
    struct span new;
};

/* Writes one more change after the header, and counts it. `case_number` may be NULL. */
void diff_add_change(struct diff *diff, enum change change, struct key_parts key,
                     const uint64_t *case_number, struct difference difference);

void diff_close(struct diff *diff);

#endif
