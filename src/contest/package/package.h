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
    bool is_named;       /* submissions.yaml names its tests */
    bool is_partial;     /* where there are scores, the whole must pass, below the best score */
    const double *score; /* unless NULL, the least and the most for each group that `tests` names */
};

enum { MOST_RULES = 64 }; /* for one solution */

/* All its rules hold. It has at least one, and the most general comes first. A rule with a
 * `message` or a `score` requires no verdict. */
struct expectation {
    const struct rule *rules;
    size_t count;
    bool is_stated;      /* false if nothing says what to expect, so that it should pass */
    bool is_accepted;    /* it must pass every test that counts */
    bool must_be_slow;   /* it must exceed the time limit by a margin */
    uint64_t fast_rules; /* a bit for each rule on whose tests the limit must leave it a margin */
};

static inline bool must_be_fast(struct expectation expectation) {
    return expectation.fast_rules != 0;
}

/* Whether its time on this test is one from which a limit is derived. */
bool must_be_fast_on(struct expectation expectation, const char *key);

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

/* --- groups.c: the tree of groups, which says how tests make a score in each format --- */

enum aggregation { BY_SUM, BY_AVERAGE, BY_MINIMUM, BY_MAXIMUM, ALL_OR_NOTHING };
enum verdict_mode { WORST_ERROR, FIRST_ERROR, ALWAYS_ACCEPT, ACCEPT_WITH_POINTS };

/* Whether a checker writes a score for a test. */
enum score_file { SCORE_FORBIDDEN, SCORE_ALLOWED, SCORE_NEEDED, SCORE_IGNORED };

/* An item in a list of a group's members, or of the groups that it requires. */
struct group_link {
    struct test_group *group; /* NULL for a test */
    size_t test;
    const char *file; /* these two say where a requirement is stated */
    struct place place;
    const struct group_link *next;
};

struct test_group {
    const char *name; /* "secret/g1", or Polygon's "1"; empty for the whole */
    size_t index;     /* among the package's, of which the whole is the first */
    struct test_group *parent;
    const struct group_link *members;      /* in the order in which they are judged */
    const struct group_link *requirements; /* unless all these pass, it earns nothing */

    bool stops_at_failure; /* the members after that do not count */
    bool has_grader;       /* the package's own then replaces the next four */
    enum aggregation aggregation;
    enum verdict_mode verdict_mode;
    bool accepts_any;    /* one member that passes is enough */
    bool ignores_sample; /* only its last member counts */
    struct span grader_arguments;

    double lowest; /* these two may be infinite */
    double highest;
    double reject_points; /* for a test that fails */
    enum score_file score_file;
    bool is_shown; /* a sample that cannot count is not, nor a `secret` that only holds groups */
};

/* Whether it may pass although a member fails. */
static inline bool may_forgive(const struct test_group *group) {
    return group->has_grader || group->verdict_mode >= ALWAYS_ACCEPT || group->accepts_any ||
           group->ignores_sample;
}

/* Whether the glob names this group, and not just one above it. NULL names the whole. */
bool names_group(const char *glob, const struct test_group *group);

/* To six decimals, as problemtools has it. POINTS then prints them in full. */
double round_points(double points);
#define POINTS "%.15g"

/* Takes a decimal number or an infinity off `text`, with the white space around it; or NAN. */
double cut_points(struct span *text);

/* The finite number that is all of `text`; or NAN. */
double points_in(struct span text);

/* --- The package --- */

/* The source of one program: a file, or a folder of files. It owns nothing. */
struct sources {
    const char *name; /* as a report shows it: "p/submissions/accepted/a.py", with no final slash */
    size_t own_name;  /* where the part of `name` starts that the user did not type */
    bool is_folder;
    bool is_of_package;              /* its judges build it under its own name */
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

/* How Polygon makes the files of a test that its package does not hold. Until they are made, they
 * have a fault. */
struct test_recipe {
    struct stored_file *input;  /* NULL if it is stored */
    struct stored_file *answer; /* the same */
    size_t generator;           /* among the package's; NOT_FOUND if none has the name */
    const char *command;
    struct span arguments;
    const char *file; /* the generator writes the input to this, and not to its output; or NULL */
};

/* A list of arguments is a span of words, each of which ends in a NUL. */
struct package_test {
    const char *name; /* as a report shows it: "p/data/secret/1.in" */
    const char *key;  /* as submissions.yaml names it: "secret/1" */
    bool is_sample;
    const struct stored_file *input;  /* decompressed; it has a `fault` if it is missing */
    const struct stored_file *answer; /* or NULL */
    const struct stored_file
        *output;                   /* its .out, which the checker must accept or reject; or NULL */
    struct span arguments;         /* the solution's */
    struct span checker_arguments; /* the problem's and the group's */
    const struct stored_file *files; /* of X.files/, for the solution's working folder */
    size_t file_count;
    const struct validator_arguments *validator_arguments;
    const struct validator_arguments *answer_validator_arguments;
    const struct test_recipe *recipe; /* NULL unless a file of it must be made */

    struct test_group *group; /* NULL unless its judges run it */
    double points;            /* what it earns if it passes, and the checker gives no score */
    double full_score; /* the checker's score for all of those; infinite if any counts as it is */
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
    NOTE_FAULT,   /* we cannot judge the package as it is, and neither can a judge, mostly */
    NOTE_REFUSED, /* the specification and the format's tool both refuse it: only verify fails */
    NOTE_IGNORED, /* a test or a program that judges would ignore: judge and verify warn */
    NOTE_DOUBT,   /* such as what only one of those two refuses: only verify warns */
    NOTE_UNSUPPORTED, /* judges use it, and we do not: every command warns */
    NOTE_UNCHECKED,   /* we do not know what it is for: only verify warns */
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
    uint64_t code_kib;
    uint64_t passes; /* the most that a test may take: 1 unless the problem is multi-pass */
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
    bool minimizes;         /* a lower score is better */
    bool has_legacy_scores; /* they may be negative, and each level rounds them */
    bool is_graded;         /* it is scoring, or a solution may pass although a test fails */
    bool lacks_tests;       /* the user has left some out, or one is a static validation */
    bool forbids_writing;   /* a solution may make no file */
    bool declares_checker;  /* by `validation: custom` */
    bool has_fault;         /* some note is a NOTE_FAULT */
    struct package_limits limits;
    struct span
        languages; /* a list of the codes of those that a solution may be in; empty for all */
    const char *input_file; /* these two are the files that Polygon names, or NULL */
    const char *output_file;

    struct package_tests tests;        /* those that its judges run, in their order */
    struct package_tests valid_inputs; /* of Polygon's validator */
    struct package_tests invalid_inputs;
    struct package_tests invalid_answers;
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
    const struct sources *answer_validators; /* which only BAPCtools has */
    size_t answer_validator_count;
    const struct sources *generators; /* these and the main solution are for the recipes */
    size_t generator_count;
    const struct sources *main_solution;      /* or NULL */
    const struct sources *grader;             /* or NULL */
    const struct package_solution *solutions; /* in the natural order of their names */
    size_t solution_count;

    const struct stored_file *files; /* all, named from its root, and sorted by strcmp() */
    size_t file_count;
    struct buffer notes;
    struct buffer groups; /* of pointers */

    /* The rest is private to this folder. */
    struct package_test new_test;
    struct arena arena;            /* holds all texts and lists but `files` */
    struct buffer file_list;       /* holds `files` */
    struct names constant_names;   /* "n", and "n.value" too */
    struct buffer constant_values; /* of struct span, in the order of their names */
};

/* In an interactive or a multi-pass problem, an output depends on what the jury says. */
static inline bool takes_fixed_outputs(const struct package *package) {
    return !package->is_interactive && !package->is_multi_pass;
}

DEFINE_LIST(note, package, notes, package_note)

static inline size_t group_count(const struct package *package) {
    return BUFFER_COUNT(&package->groups, struct test_group *);
}

static inline struct test_group *group_at(const struct package *package, size_t index) {
    return BUFFER_ITEMS(&package->groups, struct test_group *)[index];
}

/* The score that cannot be bettered. It is infinite if the package states none. */
static inline double best_score(const struct package *package, const struct test_group *group) {
    return package->minimizes ? group->lowest : group->highest;
}

/* By its name from the root, or NULL. */
const struct stored_file *package_file(const struct package *package, struct span name);

/* The files at any depth in a folder such as "include/c/". They keep their names from the root. */
const struct stored_file *package_folder(const struct package *package, const char *folder,
                                         size_t *count);

/* Sets `*flaw` to what the ICPC formats do not allow in this text file, or to NULL. */
bool find_flaw_in_text(struct content content, const char **flaw, struct error *error);
#define TEXT_ADVICE "The format wants UTF-8 with no BOM, and a line feed alone after each line."

/* Appends the text with each CRLF as a line feed, as Polygon's programs read it. */
bool append_without_returns(struct spool *out, struct content text, struct error *error);

/* Whether `word` is among `words`, which are separated by spaces. */
bool is_one_of(struct span word, const char *words);

/* Whether a list of arguments has this one. */
bool has_word(struct span list, const char *word);

/* Appends those of `arguments` that are for this validator. */
void add_arguments_for(const struct validator_arguments *arguments, const struct sources *validator,
                       struct buffer *list);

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
