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

/* What ICPC's descriptors say of the scores in one folder of tests. A text that is not NULL has
 * been checked. */
struct stated_scores {
    const char *on_reject; /* the legacy keys are inherited */
    const char *grading;
    struct span grader_flags;
    const char *accept_score;
    const char *reject_score;
    const char *range;

    struct newer_scores {
        const char *max_score;
        const char *aggregation;
        struct span require_pass;
        const char *file; /* of that key */
        struct place place;
    } newer;
};

struct test_folder {
    struct package_test
        test; /* what its tests inherit. It is first, for the table of their keys. */
    struct stated_scores stated;
    struct test_group group;
    size_t test_count; /* at any depth, with those that the user has left out */
};

struct reading {
    struct package *package;
    struct arena *arena;
    const struct package_origin *origin;
    struct error failure; /* the fatal error, if there was one */
    struct names noted;   /* the file and key of each note */
    bool *is_seen;        /* by file: something has read it, or has said why not */

    const char *file;                /* the descriptor that is being read */
    enum package_format file_format; /* the one that has this descriptor */
    enum note_kind refusal;          /* for what that format does not allow in it */
    struct arena tree;               /* holds the nodes of that descriptor */

    size_t key_notes;   /* how many notes were about a key */
    struct buffer name; /* of name_to_find() */
    size_t grown_size;  /* see may_grow() */

    struct span validator_flags; /* of problem.yaml */
    struct buffer titles;        /* from there too: a list of each language and its name */
    bool is_draft;               /* of the 2025-09 format, which no specification holds to much */
    bool ignores_samples;

    struct names group_names;       /* by the index of each group */
    size_t dependent_groups;        /* how many require another */
    unsigned score_formats;         /* a bit for each format of which a key for scores was met */
    struct stated_scores overrides; /* of problem.yaml, for every group */
    bool checker_scores;            /* by `validation: custom score` */
    bool had_fault; /* before the groups were scored: a key that seems missing may then be unread */
};

/* What submissions.yaml says of some tests. A set of verdicts is 0 if it is not stated. */
struct demand {
    struct rule rule;
    enum { USE_AS_USUAL, USE_NEVER, USE_AS_LOWER, USE_AS_UPPER } use_for_time_limit;
    const char *language; /* these two are only for all tests */
    const char *entry_point;
};

/* The limits of a package that states none, but for those in which the formats differ. */
static inline struct package_limits usual_limits(uint64_t memory_mib, uint64_t output_mib) {
    return (struct package_limits){.memory_mib = memory_mib,
                                   .output_mib = output_mib,
                                   .accepted_margin = 2,
                                   .slow_margin = 1.5,
                                   .resolution = 1,
                                   .build_seconds = FORMAT_JURY_SECONDS,
                                   .build_memory_mib = FORMAT_MEMORY_MIB,
                                   .jury_seconds = FORMAT_JURY_SECONDS,
                                   .jury_memory_mib = FORMAT_MEMORY_MIB,
                                   .jury_output_mib = output_mib,
                                   .passes = 1};
}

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
void note_value(struct reading *self, enum note_kind kind, const struct tree_node *node,
                const char *expected);

static inline void refuse_value(struct reading *self, const struct tree_node *node,
                                const char *expected) {
    note_value(self, NOTE_FAULT, node, expected);
}

/* Notes a fault of `file`, or sets `failure` to a fatal error. */
void note_error(struct reading *self, const char *file, const struct error *error);

/* Constants, aliases and inherited flags let a small text stand for a large one in each of many
 * files. This counts `size` bytes against a limit for the whole package, and notes the fault. */
bool may_grow(struct reading *self, size_t size);

/* --- Descriptors. Each of these makes `name` the one that is being read. --- */

/* Its text in UTF-8, until the next descriptor. Empty if the file is missing or faulty. */
struct span load_text(struct reading *self, const char *name);

/* Its root, until the next descriptor. NULL if the file is missing, empty or faulty. */
const struct tree_node *load_yaml(struct reading *self, const char *name,
                                  enum package_format format);
const struct tree_node *load_xml(struct reading *self, const char *name);

/* --- Values. A NULL node gives NULL, 0 or `otherwise`, and so does a faulty one. --- */

const struct tree_node *as_map(struct reading *self, const struct tree_node *node);
const char *as_text(struct reading *self, const struct tree_node *node);
double as_number(struct reading *self, const struct tree_node *node, double otherwise);
uint64_t as_count(struct reading *self, const struct tree_node *node, uint64_t otherwise);

/* A list of arguments, from a text that is split at white space or from a list of texts. */
struct span as_words(struct reading *self, const struct tree_node *node);

bool has_part(struct span parts, char separator, struct span wanted);

void note_repeated_keys(struct reading *self, const struct tree_node *map);

/* --- Files, in files.c --- */

/* The files at any depth in one folder, or one file. */
struct files {
    const struct stored_file *items;
    size_t count;
    size_t folder_size; /* of the folder's name with its slash; 0 for one file, and for the root */
};

struct files files_in(const struct reading *self, const char *folder);

/* The file whose name is these two, or NULL. */
const struct stored_file *find_file(struct reading *self, struct span start, const char *end);

/* Keeps them from the note that they were not checked. */
void mark_seen(struct reading *self, const struct stored_file *files, size_t count);

/* Whether any of them is named as an input is. */
bool has_input(struct files files);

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

/* --- Groups, in groups.c --- */

/* Names it, and adds it to the package. Its parent has it as a member only once it has a test. */
void add_group(struct reading *self, struct test_group *group, struct span name,
               struct test_group *parent);

/* The group of this name, or NULL. */
struct test_group *find_group(const struct reading *self, struct span name);

/* `link` has the place. Returns the group that is required, or NULL after a note. */
const struct test_group *add_requirement(struct reading *self, struct test_group *group,
                                         struct span name, struct group_link link);

/* Makes the lists of members from the tests' groups, and looks for a circle of requirements. */
void link_groups(struct reading *self);

/* The arguments of the validators that are called `name`, or of all if it is NULL. */
struct validator_arguments {
    const char *name;
    struct span list;
    const struct validator_arguments *next;
};

bool names_program(const char *name, const struct sources *validator);

const struct validator_arguments *add_validator_arguments(struct reading *self, const char *name,
                                                          struct span list,
                                                          const struct validator_arguments *next);

#endif
