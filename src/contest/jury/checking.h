/* The parts with which external.c checks an output. */
#ifndef CONTEST_JURY_CHECKING_H
#define CONTEST_JURY_CHECKING_H

#include "contest/jury/jury.h"

/* --- compare.c --- */

/* ICPC's default comparison holds an output against the stored answer, token by token. It streams
 * both, and a token may be of any length. */

struct comparison {
    bool is_case_sensitive;
    bool is_space_sensitive;
    double absolute_tolerance; /* each is negative unless it is set */
    double relative_tolerance;
};

/* Reads a list of words such as "float_tolerance" and "1e-6". Any other is a fault. */
bool comparison_of(struct comparison *comparison, struct span arguments, struct error *error);

/* Appends where the two first differ, or nothing if they agree. */
bool compare_tokens(const struct comparison *comparison, struct reader *answer_reader,
                    struct reader *output_reader, struct buffer *message, struct error *error);

/* --- awards.c --- */

/* Reads score.txt or score_multiplier.txt. `*flaw` says what is wrong with them, or stays NULL. */
bool read_score_files(const char *folder, struct award *award, const char **flaw,
                      struct error *error);

/* The ruling of a program that gives a score in its `words`, or else `ruling`. For testlib these
 * are its standard error, and they lose what comes before the score. For CMS they are its output.
 */
enum ruling ruling_of_testlib(const struct jury *jury, enum ruling ruling, int status,
                              struct span *words, struct award *award);
enum ruling ruling_of_cms(const struct jury *jury, struct span words, struct award *award);

/* --- jury_folder.c --- */

/* A checker or an interactor works in a folder, where we exchange these files with it. It may have
 * put anything in their places, so no link is ever followed. */
#define JURY_INPUT "input"
#define JURY_ANSWER "answer"
#define JURY_OUTPUT "output"
#define JURY_FEEDBACK "feedback"
#define JURY_MESSAGE JURY_FEEDBACK "/judgemessage.txt"
#define JURY_JUDGE_ERROR JURY_FEEDBACK "/judgeerror.txt"
#define JURY_NEXT_PASS JURY_FEEDBACK "/nextpass.in"

/* Leaves nothing in it but an empty feedback folder. */
bool clear_jury_folder(const char *folder, struct error *error);

/* For the input, the answer or the output. A new input also removes JURY_NEXT_PASS. */
bool write_jury_file(const char *folder, const char *name, struct content content,
                     struct error *error);

/* Appends the file to `out`, if it is there and is a regular one. */
bool read_jury_file(const char *folder, const char *name, struct spool *out, bool *is_there,
                    struct error *error);

#endif
