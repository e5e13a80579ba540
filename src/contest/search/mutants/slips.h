/* A slip is one small mistake in a source, of a kind that contestants make. */
#ifndef CONTEST_SEARCH_MUTANTS_SLIPS_H
#define CONTEST_SEARCH_MUTANTS_SLIPS_H

#include "contest/package/package.h"

/* --- source_code.c: the tokens of a source, without its comments --- */

enum dialect { C_OR_CPP = 1, JAVA = 2, PYTHON = 4 };

enum code_kind { CODE_NAME, CODE_NUMBER, CODE_TEXT, CODE_SIGN };

struct code_token {
    struct span text;
    enum code_kind kind;
    size_t line;   /* these two count from 1 */
    size_t column; /* in bytes */
    bool opens_line;
};

struct source_code {
    enum dialect dialect; /* 0 for any other file, which has no tokens */
    struct buffer text;
    struct buffer tokens;
};

DEFINE_LIST(code, source_code, tokens, code_token)

/* By its extension; or 0. */
enum dialect dialect_of(const struct stored_file *file);

/* These fill a zeroed one. The first has `dialect` and `text` set already. */
void source_code_split(struct source_code *code);
bool source_code_load(struct source_code *code, const struct stored_file *file,
                      struct error *error);

/* Appends its whole numbers and its characters, as editor_add_constants() takes them. */
void add_constants(const struct source_code *code, struct buffer *out);

void source_code_free(struct source_code *code);

/* --- slips.c --- */

enum narrowing { NOT_NARROWER, NARROWER_WHOLE, NARROWER_REAL, NARROWINGS };

struct slip {
    struct span from; /* in the source */
    char to[32];
    size_t line;
    size_t column;
    unsigned rank; /* from 1. The lower, the more often such a slip gets past weak tests. */
    enum narrowing narrowing;
    bool is_everywhere; /* it stands for all the slips with its narrowing */
};

/* Appends a struct slip for each. */
void find_slips(const struct source_code *code, struct buffer *slips);

/* Appends the source with that one of its slips. */
void add_with_slip(const struct source_code *code, const struct buffer *slips,
                   const struct slip *slip, struct buffer *out);

#endif
