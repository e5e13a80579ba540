/* Goes through a stretch of a suite, into archives and out again, and opens each test. */
#ifndef FILES_WALK_H
#define FILES_WALK_H

#include "files/detector.h"
#include "files/suite.h"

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
    struct buffer columns;        /* names those that a table is read by */
    struct buffer warning;
    struct spool bytes; /* for whoever keeps the file as it is */
    struct spool answer_bytes;
};

void test_free(struct test *test);

/* Zero it once, and use it for one file after another. */
struct input {
    struct test *test; /* whoever takes it sets this to NULL */
    bool is_detected;  /* the detector has looked at `text` */
    struct error fault;
    struct stream text;
    const struct spool *previews; /* unless NULL, `text` is not open, and `preview` lies here */
    struct extent preview;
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
