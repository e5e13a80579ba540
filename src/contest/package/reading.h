/*
 * What the parts of the reader share. None of their steps stops another: a fault becomes a note,
 * and a fatal error waits until the end. So a user sees all that is wrong with a package at once.
 */
#ifndef CONTEST_PACKAGE_READING_H
#define CONTEST_PACKAGE_READING_H

#include "contest/package/packages.h"
#include "files/package_rules.h"
#include "support/text/escape.h"
#include "support/text/tree.h"

enum { LARGEST_NUMBER = 1000 * 1000 }; /* of seconds or MiB: in nanoseconds or bytes it fits */

struct reading {
    struct package *package;
    struct arena *arena;
    const struct package_origin *origin;
    struct error failure; /* the fatal error, if there was one */
    struct buffer notes;
    struct names noted; /* the file and key of each note */

    const char *file;  /* the descriptor that is being read */
    struct arena tree; /* holds the nodes of that descriptor */

    size_t key_notes;   /* how many notes were about a key */
    struct buffer name; /* of name_to_find() */
    size_t grown_size;  /* see may_grow() */

    struct span validator_flags; /* of problem.yaml */
    uint64_t code_kib;
    bool ignores_samples;
};

/* --- Notes --- */

/* Of two notes with one file and key, the more serious one stays, or else the first. */
PRINTF_LIKE(6)
void add_note(struct reading *self, enum note_kind kind, const char *file, const char *key,
              struct place place, const char *format, ...);

/* A note on a node of the descriptor that is being read. */
#define NOTE_ON(self, kind, node, ...)                                                             \
    add_note(self, kind, (self)->file, *(node)->name ? (node)->name : NULL, (node)->place,         \
             __VA_ARGS__)

/* "found '1 GiB', expected ..." */
void refuse_value(struct reading *self, const struct tree_node *node, const char *expected);

/* Notes a fault of `file`, or sets `failure` to a fatal error. */
void note_error(struct reading *self, const char *file, const struct error *error);

/* Constants, aliases and inherited flags let a small text stand for a large one in each of many
 * files. This counts `size` bytes against a limit for the whole package, and notes the fault. */
bool may_grow(struct reading *self, size_t size);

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

/* Whether `word` is among `words`, which are separated by spaces. */
bool is_one_of(struct span word, const char *words);

/* Whether a list of arguments has this one. */
bool has_word(struct span list, const char *word);

/* Notes each key of `map` that is repeated, or is not among `known` unless that is NULL. */
void check_keys(struct reading *self, const struct tree_node *map, const char *known);

/* --- Files, in files.c --- */

/* The files at any depth in one folder, or one file. */
struct files {
    const struct stored_file *items;
    size_t count;
    size_t folder_size; /* of the folder's name with its slash; 0 for one file, and for the root */
};

struct files files_in(const struct reading *self, const char *folder);

/* Takes the first file or folder off `folder`, and sets `name` to its base name. */
struct files take_child(struct files *folder, struct span *name);

/* Whether judges see a child of a folder. It notes one that was surely meant to be seen. */
bool check_name(struct reading *self, struct files child, struct span name, const char *meant_as);

/* Its name from the root, with no final slash. */
const char *path_of_child(struct reading *self, struct files child);

/* The files that judges see in it, named from the folder down, or by the one file's base name. */
const struct stored_file *files_from(struct reading *self, struct files child, size_t *count);

/* The file of this name, or of it and the extension of a compression; or NULL. */
const struct stored_file *find_test_file(struct reading *self, const char *name);

/* That file, decompressed. If there is none, this is a file with the fault `why_missing`, or else
 * NULL if that is NULL. */
const struct stored_file *load_test_file(struct reading *self, const char *name,
                                         const char *why_missing);

#define MISSING "the file is missing"

/* Joins the two into a name that lasts only until the next call. */
const char *name_to_find(struct reading *self, struct span start, const char *end);

/* These three make a text in the package's arena. A copy of NULL is NULL. */
const char *copy_text(struct arena *arena, const char *text);
const char *joined(struct reading *self, struct span start, const char *end);
const char *shown_name_of(struct reading *self, const char *name);

bool wants_test(const struct reading *self, const char *shown_name);

/* The program that a child of a folder is. */
struct sources sources_of(struct reading *self, struct files child);

/* Moves the items of a buffer to the package's arena, and sets `count` to their number. */
void *move_items(struct reading *self, struct buffer *items, size_t item_size, size_t *count);
#define MOVE_ITEMS(self, items, type, count) ((type *)move_items(self, items, sizeof(type), count))

/* The arguments of the validators that are called `name`, or of all if it is NULL. */
struct validator_arguments {
    const char *name;
    struct span list;
    const struct validator_arguments *next;
};

bool names_validator(const char *name, const struct sources *validator);

const struct validator_arguments *add_validator_arguments(struct reading *self, const char *name,
                                                          struct span list,
                                                          const struct validator_arguments *next);

/* --- The parts, each in a file of its own --- */

void read_descriptor(struct reading *self);
void read_constants(struct reading *self, const struct tree_node *constants);
void read_jury_programs(struct reading *self);
void read_tests(struct reading *self);
void read_submissions(struct reading *self);
void read_polygon(struct reading *self);

#endif
