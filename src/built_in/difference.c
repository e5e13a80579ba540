#include "built_in/built_in.h"

#include <stdio.h>

#include "bulk/cases/case_file.h"

enum {
    OUTPUT_COMPARED = 1 << 20, /* many times the answers to the largest legal input */
    SHOWN_AT_LEAST = 32,       /* of the bytes that quote() is given, if they are printable */
};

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
static size_t tokens_before_mistake(const struct problem *problem, const struct outcome *outcome,
                                    struct span expected, struct span found) {
    size_t count = 0;
    if (problem->has_many_answers)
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

bool find_difference(const struct check *check, struct difference *difference,
                     struct error *error) {
    if (check->test->raw_format)
        return true;
    const struct problem *problem = problem_named(span_of(check->test->problem));
    AUTO_FREE(buffer) cases = {0};
    AUTO_FREE(buffer) ours = {0};
    AUTO_FREE(buffer) theirs = {0};
    bool ok = load_cases(problem, check->test->input, &cases, error) &&
              content_load(check->output, OUTPUT_COMPARED, &theirs, error);
    add_answers(&ours, problem, cases.data, cases.size / problem->case_size);
    struct span expected = squeezed(&ours);
    struct span found = squeezed(&theirs);
    size_t skipped = tokens_before_mistake(problem, check->outcome, expected, found);
    if (expected.size - after_tokens(expected, skipped + 1).size <= SHOWN_AT_LEAST)
        skipped = 0;
    *difference = (struct difference){excerpt(expected, skipped), excerpt(found, skipped)};
    return ok;
}

bool add_case_alone(struct buffer *out, const struct jury_test *test, uint64_t number,
                    struct error *error) {
    const struct problem *problem = problem_named(span_of(test->problem));
    AUTO_FREE(buffer) cases = {0};
    bool ok = load_cases(problem, test->input, &cases, error);
    if (ok)
        add_input(out, problem, case_at(problem, cases.data, number - test->first_case), 1);
    return ok;
}
