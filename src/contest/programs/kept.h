/*
 * The results of starts, which are kept for a day beside the builds.
 *
 * A caller puts all that a result depends on into a key, and asks for the result before it starts
 * anything. Files count by their bytes, and never by their names or times.
 */
#ifndef CONTEST_PROGRAMS_KEPT_H
#define CONTEST_PROGRAMS_KEPT_H

#include <nettle/sha2.h>

#include "contest/programs/program.h"

struct kept_results;

/* With `is_fresh` it recalls nothing, but keeps what is found. */
struct kept_results *kept_open(const char *cache, bool is_fresh);

/* Writes what is new, unless a file has changed since it went into a key. `kept` may be NULL. */
void kept_close(struct kept_results *kept);

/* Of the starts that were asked for. `kept` may be NULL. */
struct reuse {
    uint64_t reused, all;
};
struct reuse kept_reuse(const struct kept_results *kept);

/* --- Keys --- */

struct start_key {
    struct kept_results *kept; /* NULL if the job keeps none */
    const struct program *program;
    bool is_void; /* it has a program whose build is not kept, or a file that cannot be read */
    struct sha256_ctx hasher;
};

/* `question` tells apart the ways to start one program. */
struct start_key key_of_start(const struct program *program, const char *question);

void key_add(struct start_key *key, struct span bytes);
void key_add_number(struct start_key *key, uint64_t number);
void key_add_arguments(struct start_key *key, struct span arguments);
void key_add_program(struct start_key *key, const struct program *program);
void key_add_limits(struct start_key *key, const struct limits *limits);
void key_add_content(struct start_key *key, struct content content);

/* Those of a test's X.files/. `test` may be NULL. */
void key_add_given_files(struct start_key *key, const struct package_test *test);

/* The SHA-256 of the bytes. A file is read only once if `kept` is not NULL. */
bool kept_digest(struct kept_results *kept, struct content content, struct digest *digest,
                 struct error *error);

/* --- Results. One is a struct without pointers, of which the final zero bytes are not stored. ---
 */

enum { LARGEST_RESULT = 1024 };

bool kept_recall(const struct start_key *key, void *result, size_t size);

/* Each start that is asked for ends in one of these two. A `result` of NULL forgets the last. */
void kept_note_reuse(const struct start_key *key);
void kept_note_start(const struct start_key *key, const void *result, size_t size);

/* --- Promises --- */

/* A file that an earlier run has made. Only its digest was kept, and a key needs no more. */
struct promise {
    atomic_bool is_open; /* the file is not there yet */
    struct digest digest;
    bool (*fulfil)(struct promise *promise, struct launcher *launcher, struct error *error);
};

/* Call this before reading a file of a test. The launcher and its partner must be idle. */
static inline bool make_if_promised(struct content content, struct launcher *launcher,
                                    struct error *error) {
    return !content.promise || content.promise->fulfil(content.promise, launcher, error);
}

/* For a promised file that has come out otherwise: nothing that is new is then kept. */
void kept_spoil(struct kept_results *kept);

#endif
