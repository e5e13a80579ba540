/*
 * What the parts of the reader share. None of their steps stops another: a fault becomes a note,
 * and a failure is kept for the end. So a user sees all that is wrong with a package at once.
 */
#ifndef PACKAGE_READING_H
#define PACKAGE_READING_H

#include "base/names.h"
#include "package/reader.h"
#include "text/escape.h"
#include "text/tree.h"

/* What package_create() really makes. */
struct whole_package {
    struct package package;
    struct arena arena;
    struct buffer files;
};

static inline const struct whole_package *whole_of(const struct package *package) {
    return (const struct whole_package *)package;
}

struct reading {
    struct whole_package *whole;
    struct package *package;
    struct arena *arena;
    const struct package_origin *origin;
    struct error failure;
    enum note_kind refusal; /* the kind of note for what a judge would refuse */
    struct buffer notes;
    struct names noted; /* the file and key of each note */

    const char *file;  /* the descriptor that is being read, */
    struct arena tree; /* and its nodes */
};

/* --- Notes --- */

/* Of two notes with one file and key, the graver stays, or else the first. */
PRINTF_LIKE(6)
void add_note(struct reading *self, enum note_kind kind, const char *file, const char *key,
              struct place place, const char *format, ...);

/* A note on a node of the descriptor that is being read. */
#define NOTE_ON(self, kind, node, ...)                                                             \
    add_note(self, kind, (self)->file, *(node)->name ? (node)->name : NULL, (node)->place,         \
             __VA_ARGS__)

/* "found '1 GiB', expected ..." */
void refuse_value(struct reading *self, const struct tree_node *node, const char *expected);

/* Notes a fault of `file`, or keeps a failure. */
void note_error(struct reading *self, const char *file, const struct error *error);

/* --- Descriptors. Each of these makes `name` the one that is being read. --- */

/* Its text in UTF-8, until the next descriptor. Empty if the file is missing or faulty. */
struct span load_text(struct reading *self, const char *name);

/* Its root, until the next descriptor. NULL if the file is missing, empty or faulty. */
const struct tree_node *load_yaml(struct reading *self, const char *name);
const struct tree_node *load_xml(struct reading *self, const char *name);

/* --- Values. A NULL node gives NULL, 0 or `otherwise`, and so does a faulty one. --- */

const struct tree_node *as_map(struct reading *self, const struct tree_node *node);
const char *as_text(struct reading *self, const struct tree_node *node);
double as_number(struct reading *self, const struct tree_node *node, double otherwise);
uint64_t as_count(struct reading *self, const struct tree_node *node, uint64_t otherwise);

/* A list of arguments, from a text that is split at white space or from a list of texts. */
struct span as_words(struct reading *self, const struct tree_node *node);

/* Whether `word` is among `words`, which spaces part. */
bool is_one_of(struct span word, const char *words);

/* Whether a list of arguments has this one. */
bool has_word(struct span list, const char *word);

/* Notes each key of `map` that is repeated, or is not among `known` unless that is NULL. */
void check_keys(struct reading *self, const struct tree_node *map, const char *known);

/* --- The parts, each in a file of its own --- */

void read_descriptor(struct reading *self);

#endif
