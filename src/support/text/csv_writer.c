#include "support/text/escape.h"

#include <csv.h>

static bool needs_quotes(struct span text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == ',' || text.data[i] == '"' || text.data[i] == '\n' ||
            text.data[i] == '\r')
            return true;
    return false;
}

static void add_cell(struct buffer *out, struct span text, const char *formula_guard) {
    bool is_formula = text.size > 0 && text.data[0] && strchr("=+-@\t\r", text.data[0]);
    struct span guard = span_of(is_formula ? formula_guard : "");
    if (!needs_quotes(text)) {
        buffer_add(out, guard);
        buffer_add(out, text);
        return;
    }
    size_t bound = 2 * text.size + 2;
    char *cell = buffer_reserve(out, guard.size + bound);
    size_t size = csv_write(cell + guard.size, bound, text.data, text.size);
    cell[0] = '"'; /* the guard goes inside the opening quote */
    memcpy(cell + 1, guard.data, guard.size);
    buffer_commit(out, cell + guard.size + size);
}

void add_name_cell(struct buffer *out, struct span name) {
    add_cell(out, name, "./");
}

void add_text_cell(struct buffer *out, struct span text) {
    add_cell(out, text, "'");
}
