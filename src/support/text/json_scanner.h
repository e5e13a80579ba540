/*
 * Splits JSON into tokens and checks its grammar, in constant memory. Beyond the standard, it takes
 * what Python writes (NaN, Infinity and lone surrogates), strings that are not UTF-8, and comment
 * lines. One value may follow another.
 *
 * It only looks ahead of its reader until json_take() is called. So a row stays in the reader's
 * window, and a copy of the scanner can look ahead without moving the original.
 */
#ifndef SUPPORT_TEXT_JSON_SCANNER_H
#define SUPPORT_TEXT_JSON_SCANNER_H

#include "support/base/buffer.h"
#include "support/text/byte_masks.h"
#include "support/text/lines.h"

enum { JSON_DEPTH_LIMIT = 2048 }; /* the same as in jansson */

enum json_kind {
    KIND_END,
    KIND_OBJECT, /* its opening brace */
    KIND_ARRAY,  /* its opening bracket */
    KIND_CLOSE,
    KIND_KEY,
    KIND_STRING,
    KIND_NUMBER,
    KIND_WORD,
    KIND_COMMA, /* json_next() never gives this kind, or those below */
    KIND_COLON,
    KIND_INVALID,
};

/* Its text, as stored, lasts until the reader is next used. */
struct json_token {
    enum json_kind kind;
    struct span text;
    struct place place;
};

enum json_state {
    AT_TOP,
    AT_FIRST_KEY,
    AT_KEY,
    AT_COLON,
    AT_VALUE,
    AFTER_VALUE,
    AT_FIRST_ITEM,
    AT_ITEM,
    AFTER_ITEM,
    AFTER_ALL, /* on a line, which holds one value */
};

struct json_scanner {
    struct reader *reader;
    size_t ahead;    /* bytes looked at and not taken; at most ROW_LIMIT */
    size_t line_end; /* 0 in a document, which only the input ends */
    uint64_t line;
    uint64_t line_offset; /* where it starts in the stream */
    bool skips_comments;
    enum json_state state;
    size_t depth;
    uint8_t is_object[JSON_DEPTH_LIMIT / 8]; /* a bit for each depth */
};

struct json_scanner json_over_document(struct reader *reader);

/* For the next line, which lines_peek_filled() has measured. */
struct json_scanner json_over_line(const struct lines *lines, struct line line);

bool json_next(struct json_scanner *json, struct json_token *token, struct error *error);

static inline void json_take(struct json_scanner *json) {
    json->reader->next += json->ahead;
    json->ahead = 0;
}

/* The kind of the token that opens `text`. Sets `*size` to that of its well-formed part. */
enum json_kind json_measure(struct span text, size_t *size);

/* The bytes in the block at `text` that are more than plain text in a string. */
static inline uint64_t json_string_stops(const char *text) {
    byte_block block = block_at(text);
    return mask_of((block == '"') | (block == '\\') | (block < ' '));
}

/* A fault in the syntax. */
bool json_fault(const struct json_scanner *json, struct place place, const char *cause,
                struct error *error);

/* Appends a string, a number or a word as a table cell would hold it. null is empty. */
void add_json_scalar(struct buffer *out, const struct json_token *token);

/* The same in an array, where null, "" and " " are blank cells, and become ".". */
void add_json_item(struct buffer *out, const struct json_token *token);

/* --- json_shape.c --- */

/*
 * The fast path for JSON rows. The rows of a table nearly always differ only in their values. A
 * shape is all the rest of one row, so a row that matches it needs no look at its keys.
 */

/* A zeroed one matches nothing. */
struct json_shape {
    struct buffer parts;
    struct buffer fixed_text;
    size_t cell_count;
    struct buffer cell_text;
};

/*
 * Learns from the next `size` bytes, which hold a well-formed object, and which `json` is about to
 * read. Cell i is the value that starts `cell_starts[i]` bytes ahead of the reader. Some rows, such
 * as one with an object in a cell, give no shape.
 */
void json_shape_learn(struct json_shape *shape, struct json_scanner json, size_t size,
                      const size_t *cell_starts, size_t cell_count);

static inline void json_shape_forget(struct json_shape *shape) {
    shape->parts.size = 0;
}

/* If `text` opens with a row of this shape, sets its cells and returns its size; or else 0. */
size_t json_shape_match(struct json_shape *shape, struct span text, struct span *cells);

void json_shape_free(struct json_shape *shape);

#endif
