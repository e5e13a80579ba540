/*
 * What each format has: its files, and the keys of its descriptors. The tables are in formats.c.
 *
 * A package is read by the functions that the rows name. Whatever has no row, or the row of another
 * format, gets a note. So nothing passes because we did not think of it.
 */
#ifndef CONTEST_PACKAGE_FORMATS_H
#define CONTEST_PACKAGE_FORMATS_H

#include "contest/package/reading.h"

/* The formats that have a row, and what else holds for it. */
enum {
    LEGACY = 1 << FORMAT_LEGACY,
    NEWER = 1 << FORMAT_2025,
    POLYGON = 1 << FORMAT_POLYGON,
    ICPC = LEGACY | NEWER,

    REQUIRED = 1 << 3,     /* a key that the specification requires, and the tool can do without */
    OF_TOOL = 1 << 4,      /* a key that only the format's own tool knows */
    FOR_SCORES = 1 << 5,   /* a key that only a scoring problem may have */
    MAY_BE_EMPTY = 1 << 6, /* a legacy key may have no value, and a newer one an empty list */

    HARMLESS = 1 << 7,   /* a file that cannot affect judging */
    EXCLUSIVE = 1 << 8,  /* the other format's tool refuses the file, and does not just ignore it */
    FOR_VERIFY = 1 << 9, /* its `read` only checks, so other commands leave that out */
};

/* --- keys.c --- */

/* The kinds of value, as YAML tells them apart. */
enum {
    TEXT = 1 << 0,
    WHOLE = 1 << 1,
    FRACTION = 1 << 2,
    BOOLEAN = 1 << 3,
    DATE = 1 << 4,
    MAP = 1 << 5,
    NUMBER = WHOLE | FRACTION,
    ITEM_SHIFT = 6,
    TEXTS = TEXT << ITEM_SHIFT, /* a list of texts */
    NUMBERS = NUMBER << ITEM_SHIFT,
    MAPS = MAP << ITEM_SHIFT,
};

/* Reads a value into `field`, and notes a fault if it cannot be used. */
typedef void key_reader(struct reading *self, const struct tree_node *node, void *field);

/* A table ends in a row with no name, whose `keys` it goes on with. */
struct key {
    const char *name; /* "*" stands for any other */
    unsigned traits;
    unsigned kinds;         /* 0 for any */
    key_reader *read;       /* NULL if it does not affect judging, or is read with its parent */
    size_t offset;          /* of the field in what is being filled */
    const char *choices;    /* the texts that it may be, with "|" between them; or NULL */
    const struct key *keys; /* of the map that it is, or of each map in its list; or NULL */
};

extern const struct key problem_keys[], grading_keys[], domjudge_keys[], group_keys[], test_keys[],
    solution_keys[], rule_keys[], polygon_keys[];

/* Checks each key of `map`, and fills `target` in the order of the table. `map` may be NULL. */
void read_keys(struct reading *self, const struct tree_node *map, const struct key *keys,
               void *target);

bool is_key(const struct key *keys, const char *name);

/* Whether `text` is among the `choices` of a key. */
bool is_choice(struct span text, const char *choices);

/* These fill a double, a uint64_t, a list of arguments, and a text that is NULL if it is empty. */
key_reader read_number, read_count, read_words, read_text;

/* --- parts.c --- */

typedef void part_reader(struct reading *self, const char *name);
typedef void file_checker(struct reading *self, const struct stored_file *file);

/* The first row that matches a file is its own. A table ends in a row with no pattern. */
struct part {
    /* For fnmatch() with @(a|b), where "*" takes slashes too. A final slash stands for a folder. */
    const char *pattern;
    unsigned traits;
    part_reader *read;   /* gets the pattern, once, whether or not the package has such a file */
    file_checker *check; /* `verify` gives it each such file, which then counts as checked */
    const char *remark;  /* what to say in a format that does not have it; or NULL */
};

extern const struct part icpc_parts[], polygon_parts[];

void read_parts(struct reading *self, const struct part *parts);

/* "is of the legacy format, so ..., do not read it", for a package of the other. */
const char *of_other_format(enum package_format format);

/* --- The functions that the tables name --- */

extern const char language_codes[];  /* of both ICPC formats, as `choices` */
extern const char program_endings[]; /* of their languages, with spaces between them */

/* descriptor.c */
part_reader read_descriptor, read_domjudge_settings, read_domjudge_time_limit;
key_reader read_kind, read_name, read_margin, read_validator_flags, read_constants, check_uuid,
    check_version, take_time_limit, refuse_server_program;

/* jury_programs.c */
part_reader read_validators, read_answer_validators, read_checkers, read_grader,
    note_static_validator;
key_reader note_static_validation;
void check_ending(struct reading *self, const char *path, const struct sources *sources);

/* tests.c */
part_reader read_tests;
key_reader read_validator_arguments, read_answer_validator_arguments, read_checker_arguments;

/* icpc_scores.c. The last follows the reading of all folders of tests. */
key_reader read_problem_grading, read_grading, read_test_score, read_range, read_max_score,
    read_aggregation, read_require_pass;
void score_icpc_tests(struct reading *self);

/* submissions.c */
part_reader read_submissions;
key_reader read_verdicts, read_expected_score, read_use_for_time_limit;

/* polygon.c */
part_reader read_polygon;
key_reader check_path;

/* polygon_groups.c. These are called before the tests are read, for each <test>, and afterwards. */
void declare_polygon_groups(struct reading *self, const struct tree_node *set);
void add_to_polygon_group(struct reading *self, struct package_test *test,
                          const struct tree_node *node);
void score_polygon_tests(struct reading *self, const struct tree_node *judging,
                         const struct tree_node *set);
key_reader check_points;

/* polygon_tests.c, for polygon.c. The second takes the tests of a validator or a checker that are
 * to get one of the `verdicts`. */
void read_polygon_tests(struct reading *self, const struct tree_node *set);
void read_jury_tests(struct reading *self, const struct tree_node *program, const char *verdicts,
                     struct package_tests *out);

/* side_files.c */
part_reader check_statements, check_groups;
file_checker check_interaction, check_shown_file, check_included_file, check_generators,
    refuse_compressed_test;

#endif
