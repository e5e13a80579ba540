/*
 * The suite is all that the user named. This folder finds the tests in it, and their answers.
 *
 * It works in two steps. First suite_open() lists the disk, and opens no test. Each file becomes an
 * entry in a catalog, with the role that its name suggests (layout.c). Then the names are compared,
 * to set the side folders of packages aside (package_rules.c) and to give each input its answers
 * (matcher.c). Second, walks go through the catalog, each over a stretch of its own, and open the
 * tests (walk.c). Where a name proves nothing, a walk asks its detector about the content. Whether
 * it goes through a package (roots.c) or passes over it, the suite's examiner decides.
 *
 * A walk that meets an archive lists it in the same way (archive.c), and goes inside. So the disk
 * and an archive are both containers, and differ only in how a file is opened:
 *
 *   disk, zip   Any thread can open any file, so a walk gives off stretches to other walks.
 *   7z          Its members are one compressed stream. It is unpacked to a spool, and is then
 *               like a zip.
 *   tar         It can only be read in order (pass.c), and so can a zip without its directory.
 *
 * The last member of a tar may replace the first, or hold its answers. So one pass lists the tar,
 * and stores what will be wanted out of turn: the answers. A second pass opens the inputs, and a
 * third is made only for the targets of links. Some commands do with one pass as a rule. For
 * FIND_TESTS_IN_ONE_PASS, members are read as they are listed. For `check` and `validate`, the
 * listing also stores a preview of each input (preview.c): enough to confirm right answers, or
 * that the input is legal.
 *
 * A fault of a file or an archive is handed out in its place, like a test, and the walk goes on.
 * Only an error ends it.
 */
#ifndef FILES_SUITE_H
#define FILES_SUITE_H

#include "files/catalog.h"
#include "files/container.h"
#include "files/selection.h"
#include "files/stream.h"

/* --- suite.c --- */

/* What a command wants from the suite. */
enum goal {
    FIND_TESTS,
    FIND_TESTS_IN_ONE_PASS, /* for a command that makes answers: its output may replace old ones */
    FIND_TESTS_AND_ANSWERS,
    FIND_TESTS_AND_EXTRA_FILES, /* the other files of an ICPC package */
    FIND_PAIRS,                 /* inputs and their answers, by their names alone */
    FIND_PACKAGES,              /* no test is opened. Another goal may follow on the same list. */
    FIND_EVERY_FILE,            /* each file is an extra file, and none is a test */
};

/* The answers of --answers: one file, a folder or an archive. */
struct answers_apart {
    struct container disk;
    struct container archive;
    struct container *container; /* whichever of the two holds them; NULL without --answers */
    struct matcher matcher;
    bool is_single; /* one file, for one input */
    atomic_bool is_single_taken;
    bool has_inputs; /* some input has made a claim */
};

/* It decides what a walk does with each package of a container, and notes that in its `roots`. */
struct package_examiner {
    bool (*examine)(void *context, struct container *container, struct error *error);
    void *context;
};

struct suite {
    const struct selection *selection;
    enum goal goal;
    struct disk_rules rules;
    struct container disk;
    size_t count; /* of the disk's entries, without those of the kind ENTRY_CANDIDATE */
    struct answers_apart answers;
    struct package_examiner examiner; /* a walk gives it each archive that it has listed; or zero */
};

/* Call suite_close() whatever it returns. */
bool suite_open(struct suite *suite, const struct selection *selection, enum goal goal,
                struct io *io, struct error *error);

/* Finds the packages of a container, and shows them to the examiner. */
bool suite_examine(const struct suite *suite, struct container *container, struct error *error);

/* Whether answers are wanted, and stand among their inputs. */
static inline bool wants_answers_within(const struct suite *suite) {
    return (suite->goal == FIND_TESTS_AND_ANSWERS || suite->goal == FIND_PAIRS) &&
           !suite->selection->answers_path;
}

/* Whether it matters which file answers which input. */
static inline bool wants_pairs(const struct suite *suite) {
    return wants_answers_within(suite) || suite->goal == FIND_TESTS_AND_EXTRA_FILES ||
           suite->goal == FIND_PACKAGES;
}

/* Appends the path of every file on disk that the suite has seen, one a line. */
bool suite_add_manifest(const struct suite *suite, struct buffer *out, struct error *error);

/* About how many bytes there are to read, or 0 if nobody can tell. It looks at every file. */
uint64_t suite_size(const struct suite *suite);

void suite_close(struct suite *suite);

/* --- The detector --- */

/* A walk knows only names. Whoever reads the tests gives it a detector, which knows content. */

/* A file whose compression is peeled off, and of which nothing has been taken yet. */
struct peeled_file {
    struct stream *text;
    struct span path;
    bool is_asked_for; /* the user has named it, or included it by a glob */
};

struct detection {
    bool opens_like_test;
    bool is_report; /* one of our own */
    bool holds_its_answers;
};

struct detector {
    /* Leaves the text ready to be read. It sets `content` also when it returns a fault. */
    bool (*detect)(struct detector *detector, struct peeled_file file, struct detection *content,
                   struct error *error);

    /* May be NULL. Reads a whole input, and appends to `out` what it takes to report a good one
     * without reading it again. It may decline with a fault, preferably before it takes any
     * text. */
    bool (*preview)(struct detector *detector, struct peeled_file file, struct buffer *out,
                    struct error *error);
};

/* --- preview.c --- */

/* A preview holds enough of an input to spare a compressed tar its second pass. */

struct previewer {
    const struct selection *selection;
    struct detector *detector;
    uint64_t copied_size;
    struct buffer name; /* of the member, as a report shows it */
};

/* Stores the detector's preview of a member, or else a copy, or nothing. A fault is left for the
 * second pass to find, so false means an error. */
bool preview_member(struct previewer *previewer, struct container *archive, struct entry *entry,
                    struct source *bytes, struct error *error);

/* --- walk.c: goes through a stretch of a suite, in and out of archives, and opens each test --- */

enum input_kind {
    INPUT_NONE,
    INPUT_TEST,
    INPUT_FAULTY,      /* a test, or an archive, that cannot be read at all: see `fault` */
    INPUT_SKIPPED,     /* not a test, but worth a warning: see `fault` */
    INPUT_LONE_ANSWER, /* answers without an input */
    INPUT_EXTRA_FILE,  /* another file of a package, to be copied as it is */
};

/* What is known of a file. It outlives the reading, and does not change once it is shared. */
struct test {
    enum input_kind kind;
    struct buffer name;
    size_t own_name; /* where the part of the name starts that a copy should keep */
    bool is_executable;
    bool has_answers;
    struct buffer answers_name; /* empty unless they are in another file */
    bool is_loose;              /* it lies in no package */
    uint64_t skipped_count;     /* the inputs that one of the kind INPUT_SKIPPED stands for */

    /* The walk leaves these to whoever reads the test. */
    const struct problem *problem; /* NULL if it is not known */
    bool opens_like_input;
    bool takes_bare_grids;        /* see struct format_choice */
    bool has_answer_cells;        /* its answers are the cells or the lines of a table */
    const char *answers_encoding; /* set if most judges would not read them */
    struct buffer columns;        /* a note on which columns of a table are read */
    struct buffer warning;
    struct spool bytes; /* for a command that wants the file as it is */
    struct spool answer_bytes;
};

void test_free(struct test *test);

/* Zero it once, and use it for one file after another. */
struct input {
    struct test *test; /* whoever takes it sets this to NULL */
    bool is_detected;  /* the detector has looked at `text` */
    struct error fault;
    struct stream text;
    const char *preview; /* unless NULL, `text` is not open */
    struct stream answers;
    struct error answers_fault;
};

/* Closes its streams, and frees a test that nobody has taken. */
void input_close(struct input *input);

/* A container that the walk is inside, and the stretch of its entries that is left. `end` is
 * SIZE_MAX for the walk that goes to the very end, and so reports the container's own fault. */
struct level {
    struct container *container;
    size_t next;
    size_t end;
    bool is_divided; /* walk_divide() gives those entries to other walks */
};

struct walk {
    struct suite *suite;
    struct opener opener;
    bool only_claims; /* it opens no test, and only lets each input claim its part of --answers */
    size_t depth;     /* 0 once the walk is over */
    struct level levels[1 + NESTING_LIMIT];
};

/* `stretch` is a part of the disk, or all of --answers, where the walk finds unclaimed answers. */
struct walk walk_over(struct suite *suite, struct opener opener, struct level stretch);

struct walk walk_over_all(struct suite *suite);

/* Opens the next file that is to be reported. The test is of the kind INPUT_NONE if the walk is
 * over, or has entered an archive that it wants to divide. False only for an error. A goal that
 * goes by names alone needs no `detector`. */
bool walk_next(struct walk *walk, struct detector *detector, struct input *input,
               struct error *error);

/* For a test that came with a preview: the next step opens its text instead. */
void walk_drop_preview(struct walk *walk);

/* Whether walk_divide() has something to give. */
bool walk_can_divide(const struct walk *walk);

/* Gives off a walk over the next few members: at most `count`, and about `size` bytes. */
struct walk walk_divide(struct walk *walk, size_t count, uint64_t size);

/* Close the input first: it may be reading from an archive. */
void walk_close(struct walk *walk);

#endif
