/* Batches, and the feed that fills them from a stretch of the suite: one lane of the pool. */
#ifndef BULK_PIPELINE_FEED_H
#define BULK_PIPELINE_FEED_H

#include "bulk/cases/answers.h"
#include "bulk/cases/case_file.h"
#include "bulk/pipeline/stats.h"
#include "files/selection.h"
#include "files/suite.h"
#include "support/io/write/deflate.h"

/* --- detect.c: the detector that tells our judge text and tables from other files --- */

enum read_mode {
    READ_CASES,
    READ_INPUTS,       /* each piece is as many cases as one legal input holds */
    READ_LEGAL_INPUTS, /* the same, and a value outside the statement's bounds is a fault */
    READ_EXACT,        /* cases are only validated and counted */
    READ_BYTES,        /* a file is one piece of bytes, as they are */
};

static inline bool gives_cases(enum read_mode reading) {
    return reading < READ_EXACT;
}

struct case_detector {
    struct detector detector;
    const struct selection *selection;
    const struct format_choice *chosen; /* by the user */
    const struct io *io;
    enum read_mode reading;

    /* For previews. */
    enum kernel kernel;
    bool wants_digests;
    uint64_t preview_ns; /* the time spent on them, which its user may reset */

    /* Of the file that it looked at last. Close `cases` in the end. */
    struct format_choice format;
    struct case_reader cases;
};

/* The `detect` of a case_detector. */
bool detect_cases(struct detector *detector, struct peeled_file file, struct detection *content,
                  struct error *error);

/* Opens `cases` on the file's text as it is, and takes none of it. */
bool case_detector_open(struct case_detector *detector, struct peeled_file file,
                        struct error *error);

/* The name of an encoding that we read but most judges do not, or NULL. */
const char *odd_encoding(struct stream *text);

/* --- solve_ahead.c --- */

/* It makes the previews of a walk. An input is solved while its tar is listed, and only a hash of
 * its right answers is stored. Like every fast path, this only accepts or declines. If the answers
 * in the tar have another hash, the input is read again and judged as usual. */

/* What a preview holds. */
struct solved_input {
    const struct problem *problem;
    uint64_t cases;
    uint64_t seed; /* differs from run to run, so that no wrong answers can be made to fit */
    uint64_t answers_hash;
    uint64_t digest;
    uint64_t bytes_inflated;
    uint64_t parse_ns;
    uint64_t solve_ns;
};

/* The `preview` of a case_detector. It declines all but faultless judge text of a problem whose
 * cases have one answer each. */
bool solve_ahead(struct detector *detector, struct peeled_file file, struct buffer *out,
                 struct error *error);

/* The one for READ_EXACT. It declines all but legal inputs, so a second pass words each fault. */
bool validate_ahead(struct detector *detector, struct peeled_file file, struct buffer *out,
                    struct error *error);

/* Returns a fault unless `answers` holds just the right tokens. */
bool confirm_answers(const struct solved_input *solved, struct reader *answers,
                     struct error *error);

/* --- feed.c --- */

/* Consecutive cases of one problem in one file. Where pieces end depends on timing, unless the job
 * reads whole inputs: no result may depend on it. */
struct piece {
    struct test *test; /* owned by its last piece */
    const struct problem *problem;
    uint64_t first_case;
    size_t count;
    size_t cases_at;     /* in the batch's `cases` */
    struct extent found; /* in the batch's `found` */
    struct extent kinds; /* in the batch's `kinds`, if the answers are cells */
    bool is_first;
    bool is_last;
    bool is_confirmed;        /* known to be right, or legal: it has no cases and skips `work` */
    bool has_surplus_answers; /* `answers_fault` reports only that */
    bool is_past_misplaced_answer; /* `found` stops before a row that answers another puzzle */
    uint64_t bytes_inflated;
    uint64_t stage_ns[STAGE_COUNT];

    /* What `work` leaves for `emit`. */
    uint64_t digest;
    struct extent results[2]; /* in the batch's `results` */
    struct outcome outcome;

    struct error fault; /* in the case after these */
    struct error answers_fault;
    struct phrase unread_array; /* see case_reader_unread_array() */
};

/* What a worker carries through the pool: a stretch of one large file, or many small files. A
 * zeroed one is empty and ready. */
struct batch {
    struct buffer pieces;
    struct buffer cases;
    struct buffer found;
    struct buffer kinds; /* see struct found */
    struct buffer results;
    struct buffer rows; /* written to the output after the pieces are emitted */
    struct deflated deflated_rows;
    struct buffer scratch;
};

DEFINE_LIST(piece, batch, pieces, piece)

static inline void *cases_of(const struct batch *batch, const struct piece *piece) {
    return batch->cases.data ? batch->cases.data + piece->cases_at : NULL;
}

static inline struct span part_of(const struct buffer *buffer, struct extent extent) {
    return (struct span){buffer_span(buffer).data + extent.offset, extent.size};
}

static inline struct extent added_since(const struct buffer *buffer, size_t start) {
    return (struct extent){start, buffer->size - start};
}

static inline bool has_fault(const struct piece *piece) {
    return piece->fault.kind != ERROR_NONE && piece->test->kind != INPUT_SKIPPED;
}

/* Gives the verdict for the piece's fault, if it has one. */
static inline void note_piece_fault(const struct verdict_log *log, const struct piece *piece) {
    if (has_fault(piece))
        log_fault(log, VERDICT_BAD_INPUT, piece->problem, piece->first_case + piece->count, NULL,
                  &piece->fault);
}

/* Empties it, and keeps its memory. */
void batch_clear(struct batch *batch);
void batch_free(struct batch *batch);

#define NO_CASES "found no cases, expected at least one in a legal input"

/* The most pieces in one batch. At 2 KiB each, they take a quarter as much memory as its text. */
enum { MOST_PIECES = 128 };

/* How a command wants its batches filled. */
struct feeding {
    enum read_mode reading;
    enum goal goal;
    bool takes_answer_cells; /* of tables, though the goal has no answers */
    bool stops_at_fault;     /* a batch ends at a fault */
    bool is_one_by_one;      /* a batch is one piece */
    /* What the command needs of a test whose answers are all right. Unless that is its cases, such
     * a test may come as one piece that `is_confirmed`. */
    enum { RIGHT_TEST_CASES, RIGHT_TEST_COUNT, RIGHT_TEST_DIGEST } of_right_test;
};

struct feed {
    struct feeding feeding;
    struct walk walk;
    struct case_detector detector;

    struct input input;
    struct test *test; /* the one being read */
    struct answer_reader answers;
    struct solved_input confirmed; /* if the input has a preview */
    struct feed *next_unfinished;  /* the job lists closed feeds that still own a test */
    uint64_t next_case;
    uint64_t text_ns; /* spent reading the test, up to the last piece */
};

/* Takes over `walk`. Call feed_close() and free() in the end. */
struct feed *feed_open(struct feeding feeding, struct walk walk, const struct format_choice *format,
                       enum kernel kernel);

/* Fills an empty batch. */
bool feed_fill(struct feed *feed, struct batch *batch, bool *is_last, struct error *error);

/* A test that was left unfinished stays in `test`, since workers may still hold pieces of it. */
void feed_close(struct feed *feed);

/* What READ_EXACT does: sets the count and the fault of a piece that is the whole of `text`. */
void read_exactly(struct stream *text, bool is_table, struct piece *piece);

#endif
