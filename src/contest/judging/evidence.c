#include "contest/judging/evidence.h"

#include <stdio.h>
#include <unistd.h>

enum {
    LAST_LINES = 8,
    OUTPUT_COMPARED = 1 << 20, /* many times the answers to the largest legal input */
    SHOWN_AT_LEAST = 32,       /* of the bytes that quote() is given, if they are printable */
};

static bool read_last_lines(struct evidence *evidence, const struct program *solution,
                            struct content errors, struct error *error) {
    char bytes[sizeof evidence->last_lines - 1];
    size_t size = smaller(errors.extent.size, sizeof bytes);
    if (!spool_read(errors.spool, (struct extent){errors.extent.size - size, size}, bytes, error))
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
    bool is_first_cut = errors.extent.size > sizeof bytes && lines > 1;
    for (size_t kept = smaller(lines - is_first_cut, LAST_LINES); lines > kept; lines--)
        span_cut(&text, '\n');
    struct buffer renamed = {0};
    program_add_renamed(solution, text, &renamed);
    (void)snprintf(evidence->last_lines, sizeof evidence->last_lines, "%s", buffer_text(&renamed));
    buffer_free(&renamed);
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

/* Where many answers are right, ours cannot show how many tokens come before the mistake. */
static size_t tokens_before_mistake(struct solved_cases cases, const struct outcome *outcome,
                                    struct span expected, struct span found) {
    size_t count = 0;
    if (cases.problem->has_many_answers)
        return outcome->wrong_token;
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

static bool compare(struct evidence *evidence, struct solved_cases cases, struct content output,
                    const struct outcome *outcome, struct error *error) {
    struct buffer ours = {0};
    struct buffer theirs = {0};
    add_answers(&ours, cases.problem, cases.items, cases.count);
    bool ok = content_load(output, OUTPUT_COMPARED, &theirs, error);
    struct span expected = squeezed(&ours);
    struct span found = squeezed(&theirs);
    size_t skipped = tokens_before_mistake(cases, outcome, expected, found);
    if (expected.size - after_tokens(expected, skipped + 1).size <= SHOWN_AT_LEAST)
        skipped = 0;
    evidence->expected = excerpt(expected, skipped);
    evidence->found = excerpt(found, skipped);
    buffer_free(&ours);
    buffer_free(&theirs);
    return ok;
}

bool evidence_gather(struct evidence *evidence, const struct program *solution,
                     const struct jury_test *test, struct launcher *launcher,
                     const struct usage *usage, const struct outcome *outcome,
                     struct error *error) {
    bool has_crashed = usage->excess == WITHIN_LIMITS && usage->wait_status != 0;
    *evidence = (struct evidence){.excess = usage->excess};
    return (!has_crashed ||
            read_last_lines(evidence, solution, launcher_stream(launcher, STDERR_FILENO), error)) &&
           (!test->cases.items ||
            compare(evidence, test->cases, launcher_stream(launcher, STDOUT_FILENO), outcome,
                    error));
}
