/* Splits text into tokens at white space, and knows where each one stands. */
#ifndef SUPPORT_TEXT_SCANNER_H
#define SUPPORT_TEXT_SCANNER_H

#include "support/io/read/reader.h"
#include "support/text/escape.h"

/* No real input comes near these limits. They make an endless one a fault at once. */
enum { TOKEN_LIMIT = 4 << 10, SPACE_LIMIT = 1 << 20, CTRL_Z = 0x1A };

struct scanner {
    struct reader *reader;
    uint64_t line;
    uint64_t line_offset; /* where it starts in the stream */
    bool skips_comments;  /* as in an input; an answer has none */
    uint64_t comments;    /* lines skipped so far */
};

static inline bool is_visible(char c) {
    return (uint8_t)(c - '!') <= '~' - '!';
}

/* The size of the BOM or Ctrl-Z that opens `text`, or 0. They mark where a file starts or ends. */
size_t file_mark_size(struct span text);

/* Whether `text`, from the first visible character of a line on, is a comment or a code fence. Data
 * such as #NUM! or #2#1 is neither. It looks at COMMENT_PROOF_SIZE bytes. */
enum { COMMENT_PROOF_SIZE = 24 };
bool is_comment(struct span text);

/* Its text is empty at the end of the input, and lasts until the scanner is next used. */
struct token {
    struct span text;
    struct place place;
};

static inline struct scanner scanner_over(struct reader *reader) {
    return (struct scanner){.reader = reader, .line = 1, .line_offset = reader_offset(reader)};
}

static inline struct place scanner_place(const struct scanner *scanner) {
    return (struct place){scanner->line, reader_offset(scanner->reader) - scanner->line_offset + 1};
}

static inline struct place place_after(struct place place, size_t bytes) {
    return (struct place){place.line, place.column + bytes};
}

/* A BOM or a Ctrl-Z is a token of its own. */
bool scanner_next(struct scanner *scanner, struct token *token, struct error *error);

/* The same where one file may end and another begin: BOMs and Ctrl-Z count as white space. */
bool scanner_next_across_files(struct scanner *scanner, struct token *token, struct error *error);

/* Sets `has_more` if another token follows on this line. */
bool scanner_line_has_more(struct scanner *scanner, bool *has_more, struct error *error);

/* For a fast path, which has read up to `next` in the window, across so many line endings. */
void scanner_move_to(struct scanner *scanner, const char *next, uint64_t lines);

/* Appends up to `wanted` tokens to `out`, each ended by a line feed, and cut to COPIED_TOKEN_LIMIT
 * bytes. It copies fewer only at the end of the input, or with an error. */
enum { COPIED_TOKEN_LIMIT = 64 }; /* a right token has at most 36 */
bool scanner_copy(struct scanner *scanner, size_t wanted, struct buffer *out, struct error *error);

/* Describes an unexpected token for a message. */
struct phrase name_token(struct span text);

/* The functions below read text that must be right to the byte. Each takes its part, or faults. */

/* A number on a line of its own, without sign or leading zero. */
bool exact_number_line(struct scanner *scanner, const char *name, unsigned least, unsigned most,
                       unsigned *number, struct error *error);

/* One character of `alphabet`, which a fault calls `expected`. */
bool exact_character(struct scanner *scanner, const char *alphabet, const char *expected,
                     char *character, struct error *error);

bool exact_line_end(struct scanner *scanner, struct error *error);
bool exact_input_end(struct scanner *scanner, struct error *error);

#endif
