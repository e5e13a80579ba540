#include "support/text/prose.h"

#include "support/text/digits.h"

void add_wrapped(struct buffer *out, struct span text, size_t indent) {
    for (size_t column = indent; text.size > 0;) {
        struct span word = span_cut(&text, ' ');
        if (column > indent && column + 1 + word.size >= SCREEN_WIDTH) {
            buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            buffer_putc(out, ' ');
            column++;
        }
        buffer_add(out, word);
        column += word.size;
    }
    buffer_putc(out, '\n');
}

struct grouped grouped(uint64_t number) {
    char digits[DIGITS_LONGEST];
    size_t count = (size_t)(put_number(digits, number) - digits);
    struct grouped result = {""};
    char *out = result.text;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return result;
}
