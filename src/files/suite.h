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
 * third is made only for the targets of links. Two goals do with one pass as a rule. For
 * FIND_TESTS_IN_ONE_PASS, members are read as they are listed. For FIND_TESTS_AND_ANSWERS, the
 * listing also stores a preview of each input (preview.c), which is enough to confirm right
 * answers.
 *
 * A fault of a file or an archive is handed out in its place, like a test, and the walk goes on.
 * Only an error ends it.
 */
#ifndef FILES_SUITE_H
#define FILES_SUITE_H

#include "files/disk.h"
#include "files/matcher.h"
#include "files/selection.h"

/* What a command wants from the suite. */
enum goal {
    FIND_TESTS,
    FIND_TESTS_IN_ONE_PASS, /* for a command that makes answers: its output may replace old ones */
    FIND_TESTS_AND_ANSWERS,
    FIND_TESTS_AND_EXTRA_FILES, /* the other files of an ICPC package */
    FIND_PAIRS,                 /* inputs and their answers, by their names alone */
    FIND_PACKAGES,              /* and no test. Another goal may follow on the same list. */
    FIND_EVERY_FILE,            /* as an extra file, and none as a test */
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

/* Decides what a walk does with each package of a container, and sets its `roots` so. */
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

#endif
