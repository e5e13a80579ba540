/* Compares the one-file checker and validator of a problem with the built-in ones. */
#ifndef FUZZ_JUDGE_PROGRAMS_H
#define FUZZ_JUDGE_PROGRAMS_H

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "built_in/built_in.h"
#include "bulk/cases/answers.h"
#include "bulk/cases/case_file.h"
#include "files/stream.h"
#include "fuzz/compare.h"
#include "support/base/hash.h"
#include "support/io/descriptor.h"

/* The one-file programs have three names that the contest wing has too. */
#define result program_result
#define ruling program_ruling
#define WRONG PROGRAM_WRONG
#include "../../data/problems/checker.h"
#include "../../data/problems/validator.h"

enum { INPUT, ANSWER, OUTPUT, FILES };

static atomic_bool is_cancelled;
static struct io io = {.cancel = &is_cancelled};

/* Gives one of the files new contents, and returns its path. */
static inline const char *put_file(int which, struct span bytes) {
    static char paths[FILES][32];
    static int fds[FILES];
    if (!paths[which][0]) {
        fds[which] = memfd_create("fuzz", 0);
        (void)snprintf(paths[which], sizeof paths[which], "/proc/self/fd/%d", fds[which]);
    }
    int fd = fds[which];
    require(ftruncate(fd, 0) == 0 && write_all(fd, bytes) && lseek(fd, 0, SEEK_SET) == 0);
    return paths[which];
}

static inline bool holds_any(struct span text, const char *bytes) {
    for (; *bytes; bytes++)
        if (memchr(text.data, *bytes, text.size))
            return true;
    return false;
}

static inline bool is_legal(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL);
    bool result = validate_input(file).fault[0] == '\0';
    require(fclose(file) == 0);
    return result;
}

static inline bool is_legal_for_built_in(const struct problem *problem, struct span input) {
    struct reader text;
    reader_open(&text, trickle_open(input, WHOLE), false);
    bool result = built_in_validate(problem, &text, &(struct error){0});
    reader_close(&text);
    return result;
}

static inline bool is_table(const struct problem *problem, struct span input) {
    struct stream stream = {0};
    struct case_reader cases = {0};
    stream_start(&stream, trickle_open(input, WHOLE), 0, false);
    bool result =
        case_reader_open(&cases, stream_reader(&stream),
                         &(struct format_choice){.problem = problem}, false, &(struct error){0}) &&
        cases.is_table;
    case_reader_close(&cases);
    stream_close(&stream);
    return result;
}

static inline enum ruling built_in_ruling(const struct problem *problem,
                                          const struct checked_files *files) {
    struct outcome outcome = {0};
    if (!check_files(files, problem, &io, &outcome, &(struct error){0}))
        return JURY_FAILURE;
    if (outcome.verdict == VERDICT_OK)
        return ACCEPTED;
    return outcome.is_malformed ? MALFORMED : WRONG;
}

/* The bytes are an input, the jury's answer and an output, parted by '@'. */
static inline void compare_programs(const char *problem_name, struct span bytes) {
    const struct problem *problem = problem_named(span_of(problem_name));
    uint64_t hash = hash_name(bytes);
    bool has_marks = holds_any(bytes, "\xEF\xFE\x1A");
    struct span input = span_cut(&bytes, '@');
    struct span answer = span_cut(&bytes, '@');
    struct checked_files files = {put_file(INPUT, input), put_file(ANSWER, answer),
                                  put_file(OUTPUT, bytes)};
    bool is_valid = is_legal(files.input);

    FILE *output = fopen(files.output, "rb");
    struct result result = check_output(files.input, files.answer, output);
    require(output && fclose(output) == 0);
    for (const char *c = result.message; *c; c++)
        require(*c >= ' ' && *c <= '~');
    /* The built-in programs are far slower, most of all on a faulty input, which they try as a
     * table. Most mutations make one, so only a sample of those is compared. */
    if (!is_valid && span_starts_with(span_of(result.message), "the input is faulty") &&
        hash % 64 != 0)
        return;
    require(is_valid == is_legal_for_built_in(problem, input));
    /* Only the built-in checker takes a BOM, UTF-16, Ctrl-Z, comments and tables. */
    require(has_marks || holds_any(input, "#/`~") || is_table(problem, input) ||
            result.ruling == built_in_ruling(problem, &files));
}

#endif
