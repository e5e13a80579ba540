/* Writes "FILE,CASE,PROBLEM," for one case after another: one copy and two digits a row. */
#ifndef BULK_PROBLEMS_ROW_FRAME_H
#define BULK_PROBLEMS_ROW_FRAME_H

#include "support/base/buffer.h"

/* The copy goes by cache lines, and so may write up to this many bytes too far. */
enum { ROW_FRAME_BLOCK = 64 };

/* The columns of --details that belong to other problems. */
struct empty_cells {
    size_t before_details;
    size_t at_end;
};

struct row_frame {
    char *text;
    size_t file_size; /* with its comma */
    const char *problem;
    uint64_t next_number; /* the first that needs another `text` */
    struct empty_cells empty;
};

/* Rows whose numbers differ only in their last two digits, which are patched into a copy. */
struct row_run {
    const char *text;
    size_t size;
    size_t patch_at;
    const char *patch;
    const char *patches_end;
};

/* `file` holds the quoted name, and becomes the frame's storage. */
void row_frame_open(struct row_frame *frame, struct buffer *file, const char *problem,
                    uint64_t first_case);

/* An upper bound on what row_start(), row_end() and the empty cells take. */
size_t row_frame_bound(const struct row_frame *frame);

struct row_run row_frame_next_run(struct row_frame *frame);

/* `run` is a local of the caller, zeroed at first. Returns the end of what it wrote. */
static inline char *row_start(struct row_frame *frame, struct row_run *run, char *out) {
    if (run->patch == run->patches_end)
        *run = row_frame_next_run(frame);
    memcpy(out, run->text, ROW_FRAME_BLOCK);
    for (size_t copied = ROW_FRAME_BLOCK; copied < run->size; copied += ROW_FRAME_BLOCK)
        memcpy(out + copied, run->text + copied, ROW_FRAME_BLOCK);
    memcpy(out + run->patch_at, run->patch, 2);
    run->patch += 2;
    return out + run->size;
}

static inline char *put_empty_cells(size_t count, char *out) {
    for (; count > 0; count--)
        *out++ = ',';
    return out;
}

static inline char *row_end(size_t empty_cells, char *out) {
    out = put_empty_cells(empty_cells, out);
    *out = '\n';
    return out + 1;
}

#endif
