#include "text/jsonl_reader.h"

#include <jansson.h>
#include <stdlib.h>

/* jansson would call a failed allocation a syntax error, or drop a character and say nothing. */
static _Thread_local bool has_run_out;

static void *watched_malloc(size_t size) {
    void *block = malloc(size);
    has_run_out |= !block;
    return block;
}

/* Before any thread starts, since jansson keeps this in a global. */
__attribute__((constructor)) static void watch_allocations(void) {
    json_set_alloc_funcs(watched_malloc, free);
}

static void add_scalar(struct buffer *out, const json_t *value) {
    if (json_is_string(value))
        buffer_append(out, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        buffer_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        buffer_printf(out, json_real_value(value) < 1e9 ? "%.1f" : "%E", json_real_value(value));
    else if (json_is_boolean(value))
        buffer_puts(out, json_is_true(value) ? "true" : "false");
    else if (!json_is_null(value))
        buffer_puts(out, json_is_array(value) ? "[...]" : "{...}");
}

/* Items stay apart, so that [12, 3] is never taken for [1, 2, 3]. */
static void add_item(struct buffer *out, const json_t *item, size_t index) {
    if (index > 0)
        buffer_putc(out, ' ');
    size_t start = out->size;
    add_scalar(out, item);
    if (span_trim(span_after(buffer_span(out), start)).size == 0)
        buffer_putc(out, '.'); /* null, "" and " " are blank cells */
}

static void add_value(struct buffer *out, const json_t *value) {
    if (!json_is_array(value))
        add_scalar(out, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        if (!json_is_array(item))
            add_item(out, item, i);
        else if (i > 0)
            buffer_putc(out, '|');
        for (size_t j = 0; j < json_array_size(item); j++)
            add_item(out, json_array_get(item, j), j);
    }
}

static bool flatten(struct jsonl_reader *reader, json_t *object, struct error *error) {
    size_t count = json_object_size(object);
    reader->text.size = reader->cells.size = 0;
    struct span *cells = buffer_push(&reader->cells, 2 * count * sizeof *cells);
    if (!cells)
        return OUT_OF_MEMORY(error);
    void *field = json_object_iter(object);
    for (size_t i = 0; i < count; i++, field = json_object_iter_next(object, field)) {
        cells[i].size = strlen(json_object_iter_key(field));
        buffer_puts(&reader->text, json_object_iter_key(field));
        size_t start = reader->text.size;
        add_value(&reader->text, json_object_iter_value(field));
        cells[count + i].size = reader->text.size - start;
    }
    if (!buffer_check(&reader->text, error))
        return false;
    const char *text = buffer_span(&reader->text).data;
    for (size_t i = 0; i < count; i++) {
        cells[i].data = text;
        cells[count + i].data = text + cells[i].size;
        text += cells[i].size + cells[count + i].size;
    }
    return true;
}

static enum row_status parse(struct jsonl_reader *reader, struct span text, struct error *error) {
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DECODE_ANY;
    json_error_t trouble;
    has_run_out = false;
    json_t *object = json_loadb(text.data, text.size, flags, &trouble);
    if (!object && !has_run_out && json_error_code(&trouble) == json_error_numeric_overflow)
        object = json_loadb(text.data, text.size, flags | JSON_DECODE_INT_AS_REAL, &trouble);

    struct place place = {reader->lines.number, 1};
    enum row_status status = ROW_BAD;
    if (has_run_out) {
        OUT_OF_MEMORY(error);
        status = ROW_BROKEN;
    } else if (json_is_object(object)) {
        status = flatten(reader, object, error) ? ROW_READ : ROW_BROKEN;
    } else {
        place.column = !object && trouble.position > 0 ? (uint64_t)trouble.position : 1;
        FAULT_AT(error, place, "found %s%s, expected a JSON object on each line",
                 object ? "another value" : "bad JSON: ", object ? "" : trouble.text);
    }
    json_decref(object);
    return status;
}

enum row_status jsonl_reader_next(struct jsonl_reader *reader, struct row *keys, struct row *values,
                                  struct error *error) {
    struct lines *lines = &reader->lines;
    struct line line;
    if (!lines_peek_filled(lines, &line, error))
        return ROW_BROKEN;
    if (line.next == 0)
        return ROW_END;
    *keys = (struct row){.text = {lines->reader->next, line.end}, .line = lines->number};
    *values = *keys;
    enum row_status status = parse(reader, keys->text, error);
    lines_take(lines, line, 1);
    if (status == ROW_READ) {
        keys->count = values->count = BUFFER_COUNT(&reader->cells, struct span) / 2;
        keys->cells = BUFFER_ITEMS(&reader->cells, struct span);
        values->cells = keys->cells + keys->count;
    }
    return status;
}

void jsonl_reader_free(struct jsonl_reader *reader) {
    buffer_free(&reader->text);
    buffer_free(&reader->cells);
}
