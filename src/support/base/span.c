#include "support/base/span.h"

bool span_equals_any_case(struct span a, struct span b) {
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (to_lower(a.data[i]) != to_lower(b.data[i]))
            return false;
    return true;
}

bool span_ends_with_any_case(struct span text, const char *suffix) {
    struct span end = span_of(suffix);
    return text.size >= end.size &&
           span_equals_any_case(span_after(text, text.size - end.size), end);
}

struct span span_trim(struct span text) {
    while (text.size > 0 && is_space(text.data[0]))
        text = span_after(text, 1);
    while (text.size > 0 && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

struct span span_cut(struct span *rest, char separator) {
    struct span head = *rest;
    if (head.size == 0)
        return head;
    const char *found = memchr(head.data, separator, head.size);
    if (found)
        head = span_between(head.data, found);
    *rest = span_after(*rest, found ? head.size + 1 : head.size);
    return head;
}

bool span_to_number(struct span text, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < text.size; i++)
        if (!is_digit(text.data[i]) || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, text.data[i] - '0', number))
            return false;
    return text.size > 0;
}

static struct span take_significant_digits(const char **text) {
    while (**text == '0')
        ++*text;
    const char *start = *text;
    while (is_digit(**text))
        ++*text;
    return span_between(start, *text);
}

int natural_compare(const char *a, const char *b) {
    const char *left = a;
    const char *right = b;
    while (*left || *right) {
        int order;
        if (is_digit(*left) && is_digit(*right)) {
            struct span x = take_significant_digits(&left);
            struct span y = take_significant_digits(&right);
            order = x.size == y.size ? memcmp(x.data, y.data, x.size) : (x.size < y.size ? -1 : 1);
        } else {
            order = (unsigned char)*left++ - (unsigned char)*right++;
        }
        if (order != 0)
            return order;
    }
    return strcmp(a, b);
}

struct span first_line(struct span text) {
    text = span_trim(text);
    return span_trim(span_cut(&text, '\n'));
}

struct span last_line(struct span text) {
    text = span_trim(text);
    const char *end = text.size > 0 ? memrchr(text.data, '\n', text.size) : NULL;
    return end ? span_trim(span_after(text, (size_t)(end - text.data))) : text;
}
