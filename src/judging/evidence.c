#include "judging/evidence.h"

#include <stdio.h>
#include <unistd.h>

enum {
    LAST_LINES = 8,
    OUTPUT_COMPARED = 1 << 20, /* many times the answers to the largest legal input */
    SHOWN_AT_LEAST = 32,       /* of the bytes that quote() is given, if they are printable */
};

static bool read_last_lines(struct evidence *evidence, const struct trial *trial,
                            struct error *error) {
    struct spool errors = *launcher_stream(trial->launcher, STDERR_FILENO).spool;
    char bytes[sizeof evidence->last_lines - 1];
    size_t size = smaller(errors.file_size, sizeof bytes);
    if (!spool_read(&errors, (struct extent){errors.file_size - size, size}, bytes, error))
        return false;
    while (size > 0 && is_space(bytes[size - 1]))
        size--;
    size_t lines = 1;
    for (size_t i = 0; i < size; i++) {
        lines += bytes[i] == '\n';
        if (bytes[i] == '\0' || bytes[i] == '\t')
            bytes[i] = ' ';
    }
    struct span text = {bytes, size};
    bool is_first_cut = errors.file_size > sizeof bytes && lines > 1;
    for (size_t kept = smaller(lines - is_first_cut, LAST_LINES); lines > kept; lines--)
        span_cut(&text, '\n');
    *(char *)mempcpy(evidence->last_lines, text.data, text.size) = '\0';
    return true;
}

/* Puts one space between the tokens, and none around them. */
static struct span squeezed(struct buffer *text) {
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++)
        if (!is_space(text->data[i]) || (size > 0 && text->data[size - 1] != ' '))
            text->data[size++] = (char)(is_space(text->data[i]) ? ' ' : text->data[i]);
    text->size = size;
    return span_trim(buffer_span(text));
}

/* How many tokens come before the mistake. Where many answers are right, ours tells nothing, and
 * only the message can name the row. */
static size_t tokens_before_mistake(struct solved_cases cases, const struct outcome *outcome,
                                    struct span expected, struct span found) {
    size_t count = 0;
    if (cases.problem->has_many_answers) {
        const char *row = strstr(outcome->message, ": row ");
        for (row = row ? row + strlen(": row ") : ""; is_digit(*row); row++)
            count = count * 10 + (size_t)(*row - '0');
        return count - (count > 0);
    }
    while (expected.size > 0 && span_equals(span_cut(&expected, ' '), span_cut(&found, ' ')))
        count++;
    return count;
}

static struct span after_tokens(struct span text, size_t count) {
    for (; count > 0 && text.size > 0; count--)
        span_cut(&text, ' ');
    return text;
}

static struct phrase excerpt(struct span text, size_t skipped) {
    struct phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%s%.70s", skipped > 0 ? "... " : "",
                   quote(after_tokens(text, skipped)).text);
    return phrase;
}

static bool compare(struct evidence *evidence, const struct trial *trial,
                    const struct outcome *outcome, struct error *error) {
    struct buffer ours = {0};
    struct buffer theirs = {0};
    add_answers(&ours, trial->cases.problem, trial->cases.items, trial->cases.count);
    bool ok =
        buffer_check(&ours, error) && content_load(launcher_stream(trial->launcher, STDOUT_FILENO),
                                                   OUTPUT_COMPARED, &theirs, error);
    struct span expected = squeezed(&ours);
    struct span found = squeezed(&theirs);
    size_t skipped = tokens_before_mistake(trial->cases, outcome, expected, found);
    if (expected.size - after_tokens(expected, skipped + 1).size <= SHOWN_AT_LEAST)
        skipped = 0;
    evidence->expected = excerpt(expected, skipped);
    evidence->found = excerpt(found, skipped);
    buffer_free(&ours);
    buffer_free(&theirs);
    return ok;
}

bool evidence_gather(struct evidence *evidence, const struct trial *trial,
                     const struct outcome *outcome, struct spool *streams, struct error *error) {
    *evidence = (struct evidence){.usage = trial->usage};
    bool has_crashed = trial->usage.excess == WITHIN_LIMITS && trial->usage.wait_status != 0;
    bool ok = (!has_crashed || read_last_lines(evidence, trial, error)) &&
              (trial->raw_format || compare(evidence, trial, outcome, error));
    if (streams)
        spool_free(streams);
    for (int stream = STDIN_FILENO; ok && streams && stream <= STDERR_FILENO; stream++) {
        struct spool bytes = *launcher_stream(trial->launcher, stream).spool;
        ok = spool_pour(&bytes, spool_whole(&bytes), spool_take, streams, error);
    }
    return ok;
}
