/*
 * Makes a contest of the paths that the user named. The steps are:
 *
 *   list_files()      lists the disk, and reads the packages on it
 *   find_packages()   does that for each archive too
 *   add_problems()    gives each package a jury and its tests
 *   add_loose_tests() reads the files that lie in no package
 *   add_solutions()
 */
#ifndef COMMANDS_LOAD_LOAD_H
#define COMMANDS_LOAD_LOAD_H

#include "bulk/pipeline/job.h"
#include "contest/judging/contest.h"

enum package_choice {
    OURS_AND_NAMED, /* another problem's programs run only if the user has named its package */
    ALL_PACKAGES,
    OTHERS_PACKAGES, /* only those of other problems, and without their solutions */
    /* The selection chooses packages, and not tests. One that cannot be read is a package too, and
     * faults are not told, but left in the notes and the tests. */
    WHOLE_PACKAGES,
};

struct loader {
    struct contest *contest;
    struct job *job;
    struct selection selection; /* the job's, unless a command gives its shard another meaning */
    enum package_choice choice;
    bool wants_digests;
    bool wants_scores;
    bool is_raw;
    bool inspects; /* for `verify`: see struct package_origin. It reads the contest's lists too. */
    struct loop_progress *progress; /* or NULL */
    bool may_mix_problems;          /* tests of both our problems may go to one solution */

    /* With neither of these, each package has its own solutions. */
    struct words solutions;  /* the paths of --solutions */
    struct program *command; /* what follows "--" */
    struct shard shard;      /* of the solutions */

    /* These are filled if it `inspects`. The caller frees them. */
    struct names package_names; /* of those that the selection leaves out too */
    struct buffer problem_lists;
};

static inline bool has_own_solutions(const struct loader *loader) {
    return loader->solutions.count == 0 && !loader->command;
}

/* --- problems.c --- */

/* All the steps. The last two choices leave out the loose tests. */
bool load_contest(struct loader *loader, struct error *error);

bool add_problems(const struct loader *loader, struct error *error);

/* For tests that lie in no package: of our problems, unless the job is external. */
struct judged_problem *add_loose_problem(const struct loader *loader);

/* --- packages.c --- */

/* From then on, any walk over the job's suite reads the packages of each archive that it enters.
 * `loader` must last that long. */
bool list_files(struct loader *loader, enum goal goal, struct error *error);

bool find_packages(struct loader *loader, struct error *error);

/* Tells the user of the faults in each package, of what we do not support, and of the files that
 * its judges would ignore. */
void tell_package_notes(const struct loader *loader, bool tells_ignored);

/* For WHOLE_PACKAGES. The user typed the first `given` bytes of the name. */
bool is_chosen_package(const struct selection *selection, const char *name, size_t given);

/* --- problem_lists.c: a contest's problems.yaml or contest.xml --- */

struct problem_list {
    const char *name; /* as a report shows it */
    size_t given;
    struct span ids; /* a list: each id, and then its time limit or nothing */
};

bool read_problem_lists(struct loader *loader, struct container *container, struct error *error);

/* Once all packages are found: one that is listed and missing becomes a package with a fault. */
void check_problem_lists(struct loader *loader);

/* --- loose_tests.c --- */

/* The tests that lie in no package, as they are read. */
struct loose_tests {
    struct test_stream stream;
    struct job *job;
    bool wants_digests;
    struct format_choice raw_formats[2]; /* without bare grids, and with them */
    struct feed *feed;
    struct batch batch;
    bool is_over;
    uint64_t count; /* so far */
};

/* After list_files(). Unless they `are_ours`, only names tell which files are tests. */
void loose_tests_open(struct loose_tests *tests, const struct loader *loader, bool are_ours);
void loose_tests_close(struct loose_tests *tests);

/* Fills a part with the cases of one legal input. `fault`, unless it is NULL, lies after them. */
void fill_part(struct streamed_part *out, struct solved_cases cases, const struct error *fault);

/* --- solutions.c --- */

/* For the problems from `first` on. It also hides all tests from the solutions. */
bool add_solutions(const struct loader *loader, size_t first, struct error *error);

/* --- hide_tests.c --- */

/* Says which files on disk a confined solution must not read. No solution may be running. */
bool hide_tests(struct hiding *hiding, const struct loader *loader, struct error *error);

#endif
