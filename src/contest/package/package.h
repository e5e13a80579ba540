/* All that a contest's problem package says: its tests, limits, programs and expected verdicts. */
#ifndef CONTEST_PACKAGE_PACKAGE_H
#define CONTEST_PACKAGE_PACKAGE_H

#include "files/outcome.h"
#include "support/base/arena.h"
#include "support/base/error.h"
#include "support/base/names.h"
#include "support/io/content.h"

/* --- expectation.c: the verdicts that a solution should get, as the formats define them --- */

/* The formats know four verdicts. These are the sets of ours that stand for them. */
enum {
    PASSED = VERDICT_BIT(VERDICT_OK),
    WRONG = VERDICT_BIT(VERDICT_WRONG_ANSWER),
    TOO_SLOW = VERDICT_BIT(VERDICT_TIME_LIMIT),
    CRASHED = VERDICT_BIT(VERDICT_RUNTIME_ERROR) | VERDICT_BIT(VERDICT_MEMORY_LIMIT) |
              VERDICT_BIT(VERDICT_OUTPUT_LIMIT),
    REJECTED = WRONG | TOO_SLOW | CRASHED,
};

struct rule {
    const char *tests;   /* a glob over the keys of tests, or NULL for all tests */
    unsigned permitted;  /* every such test gets one of these verdicts, which may include ok */
    unsigned required;   /* unless the set is empty, some such test gets one of these */
    const char *message; /* unless NULL, the checker writes it for some such test */
    const char *wanted;  /* for "expected %s": "ok", "a crash", "only ok on sample" */
};

enum { MOST_RULES = 64 }; /* for one solution */

/* All its rules hold. It has at least one, and the most general comes first. A rule with a
 * `message` requires no verdict. */
struct expectation {
    const struct rule *rules;
    size_t count;
    bool is_stated;    /* false if nothing says what to expect, so that it should pass */
    bool is_accepted;  /* it must pass every test that counts */
    bool must_be_fast; /* the time limit must leave it a margin */
    bool must_be_slow; /* it must exceed the time limit by a margin */
};

static inline bool is_stated_accepted(struct expectation expectation) {
    return expectation.is_stated && expectation.is_accepted;
}

/* `key` is NULL for a test from outside the package, which counts as a secret one in no group. */
bool rule_covers(const struct rule *rule, const char *key);

/* Whether `verdict` leaves the rule unbroken. One that is not the solution's doing always does. */
static inline bool rule_permits(const struct rule *rule, enum verdict verdict) {
    return !(VERDICT_BIT(verdict) & (PASSED | SOLUTION_FAILURES) & ~rule->permitted);
}

/* What rules that are static say, if the first of them covers all tests. */
struct expectation expectation_of_rules(const struct rule *rules, size_t count, bool is_stated);

/* By the innermost folder of `path` that has one of the format's names. The rules are static. */
struct expectation expectation_of_path(struct span path, bool is_icpc_2025);

/* --- glob.c --- */

/* The globs of submissions.yaml. "*" stands for any part of one name, and "{a,b}" for a or b. */

/* Faults unless the glob has only those two forms, and is small enough to match quickly. */
bool glob_check(const char *glob, struct place place, struct error *error);

/* Whether a glob that has passed that check matches `path`, or a folder above it. */
bool glob_matches(const char *glob, const char *path);

/* --- The package --- */

/* The source of one program: a file, or a folder of files. It owns nothing. */
struct sources {
    const char *name; /* as a report shows it: "p/submissions/accepted/a.py", with no final slash */
    size_t own_name;  /* where the part of `name` starts that the user did not type */
    bool is_folder;
    const struct stored_file *files; /* named from the folder down, or by the file's base name */
    size_t file_count;
    const char *language;    /* in the words of submissions.yaml or problem.xml; or NULL */
    const char *entry_point; /* or NULL */
};

enum package_format { FORMAT_LEGACY, FORMAT_2025, FORMAT_POLYGON };

/* What the ICPC format gives a program, unless its package says otherwise. */
enum {
    FORMAT_MEMORY_MIB = 2048,
    FORMAT_OUTPUT_MIB = 8,
    FORMAT_JURY_SECONDS = 60, /* for a build, and for a program of the jury */
};

/* A list of arguments is a span of words, each of which ends in a NUL. */
struct package_test {
    const char *name; /* as a report shows it: "p/data/secret/1.in" */
    const char *key;  /* as submissions.yaml names it: "secret/1" */
    bool is_sample;
    const struct stored_file *input;  /* decompressed; it has a `fault` if it is missing */
    const struct stored_file *answer; /* or NULL */
    const struct stored_file *output; /* of valid_output and invalid_output; or NULL */
    struct span arguments;            /* the solution's */
    struct span checker_arguments;    /* the problem's and the group's */
    const struct stored_file *files;  /* of X.files/, for the solution's working folder */
    size_t file_count;
    const struct validator_arguments *validator_arguments; /* private to this folder */
};

struct package_tests {
    const struct package_test *items;
    size_t count;
};

struct package_solution {
    struct sources sources;
    struct expectation expectation;
};

enum note_kind {
    NOTE_FAULT,   /* a judge would refuse the package, or we do not support it: it is not judged */
    NOTE_IGNORED, /* a test or a solution that judges would ignore: judge and verify warn */
    NOTE_DOUBT,   /* such as an unknown key: only verify warns */
    NOTE_INFO,    /* such as "scores are not computed": a line of the summary */
};

/* No two notes of a package have the same file and key. */
struct package_note {
    enum note_kind kind;
    const char *file; /* from the package's root: "problem.yaml" */
    const char *key;  /* or NULL */
    struct place place;
    const char *text;
};

struct package_limits {
    double seconds; /* 0 if the package does not state it */

    /* The rest have the format's defaults filled in. */
    uint64_t memory_mib;
    uint64_t output_mib;
    double accepted_margin; /* the time limit is at least this times the slowest accepted run */
    double slow_margin;     /* a solution that is too slow takes at least this times the limit */
    double resolution;      /* a derived time limit is a multiple of this many seconds */
    double build_seconds;
    uint64_t build_memory_mib;
    double jury_seconds;
    uint64_t jury_memory_mib;
    uint64_t jury_output_mib;
    unsigned passes; /* the most that a test may take: 1 unless the problem is multi-pass */
};

struct package {
    const char *name;    /* as a report shows it, with no final slash: "contest/sum", "." */
    const char *prefix;  /* what stands before a file's own name in a report: "contest/sum/" */
    const char *problem; /* the name of its folder or archive, for the column `problem` */
    const char *title;   /* the first name that its descriptor gives it, or NULL */
    const char *folder;  /* its path if it is a folder on disk, or NULL */
    enum package_format format;
    bool is_named; /* the user named this package itself, not a folder or an archive of packages */
    bool is_interactive;
    bool is_multi_pass;
    bool is_scoring;
    bool has_statement;
    bool declares_checker; /* by `validation: custom` */
    bool has_fault;        /* some note is a NOTE_FAULT */
    struct package_limits limits;
    const char *input_file; /* these two are the files that Polygon names, or NULL */
    const char *output_file;

    struct package_tests tests; /* those that its judges run, in their order */
    struct package_tests invalid_inputs;
    struct package_tests valid_outputs;
    struct package_tests invalid_outputs;
    const struct stored_file *const *lone_answers;
    size_t lone_answer_count;

    /* Polygon's programs speak testlib's protocol. The first file of each is its source, and
     * resources such as testlib.h follow. In an ICPC package they speak ICPC's protocol, and the
     * output validator of an interactive problem is its interactor, with no checker beside it. */
    const struct sources *checkers; /* all must accept; with none, tokens are compared */
    size_t checker_count;
    const struct sources *interactor; /* or NULL */
    const struct sources *validators;
    size_t validator_count;
    const struct package_solution *solutions; /* in the natural order of their names */
    size_t solution_count;

    const struct stored_file *files; /* all, named from its root, and sorted by strcmp() */
    size_t file_count;
    const struct package_note *notes;
    size_t note_count;

    /* The rest is private to this folder. */
    struct package_test new_test;
    struct arena arena;            /* holds all texts and lists but `files` */
    struct buffer file_list;       /* holds `files` */
    struct names constant_names;   /* "n", and "n.value" too */
    struct buffer constant_values; /* of struct span, in the order of their names */
};

/* By its name from the root, or NULL. */
const struct stored_file *package_file(const struct package *package, struct span name);

/* The files at any depth in a folder such as "include/c/". They keep their names from the root. */
const struct stored_file *package_folder(const struct package *package, const char *folder,
                                         size_t *count);

/* Appends the list of arguments for one validator. `test` is NULL for a new secret test. */
void package_add_validator_arguments(const struct package *package, const struct package_test *test,
                                     const struct sources *validator, struct buffer *list);

/* The arguments that a loose test inherits if it joins the package. */
static inline const struct package_test *package_new_test(const struct package *package) {
    return &package->new_test;
}

/* The test whose arguments and files a searched input takes, and beside which it is written: the
 * last secret one by strcmp(). With none, and in Polygon, it is package_new_test(). */
const struct package_test *package_model_test(const struct package *package);

/* Appends `text` with the package's {{constants}} replaced. It stops replacing once `out` is longer
 * than `most`. */
void package_add_with_constants(const struct package *package, struct span text, size_t most,
                                struct buffer *out);

#endif
