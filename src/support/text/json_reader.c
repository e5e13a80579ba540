#include "support/text/json_reader.h"

#include <stdio.h>

/* A wanted member of the row. Its key, and then its value, lie in the reader's `text`. */
struct row_member {
    size_t key_size;
    size_t value_size;
    struct place key_end;
};

struct json_position json_start_of(struct reader *reader, bool is_document) {
    struct json_position at = {.is_document = is_document,
                               .lines = lines_over(reader),
                               .scanner = json_over_document(reader)};
    at.lines.skips_comments = at.scanner.skips_comments = true;
    return at;
}

struct json_reader json_reader_at(struct json_position at, struct json_columns columns) {
    return (struct json_reader){.columns = columns, .at = at, .search_end = UINT64_MAX};
}

/* ---- One row ---- */

static bool opens_container(const struct json_token *token) {
    return token->kind == KIND_OBJECT || token->kind == KIND_ARRAY;
}

/* Passes the rest of the value that `token` opens. */
static bool skip_value(struct json_scanner *json, const struct json_token *token,
                       struct error *error) {
    struct json_token inner;
    for (size_t depth = json->depth - opens_container(token); json->depth > depth;)
        if (!json_next(json, &inner, error))
            return false;
    return true;
}

static bool add_flat(struct buffer *out, struct json_scanner *json, const struct json_token *token,
                     bool is_item, struct error *error) {
    if (opens_container(token))
        buffer_puts(out, token->kind == KIND_ARRAY ? "[...]" : "{...}");
    else
        (is_item ? add_json_item : add_json_scalar)(out, token);
    return skip_value(json, token, error);
}

/* Items stay apart, so that [12, 3] is never taken for [1, 2, 3]. */
static bool add_items(struct buffer *out, struct json_scanner *json, bool is_outer,
                      struct error *error) {
    struct json_token item;
    for (bool is_first = true; json_next(json, &item, error); is_first = false) {
        if (item.kind == KIND_CLOSE)
            return true;
        bool is_row = is_outer && item.kind == KIND_ARRAY;
        if (!is_first)
            buffer_putc(out, is_row ? '|' : ' ');
        if (!(is_row ? add_items(out, json, false, error)
                     : add_flat(out, json, &item, true, error)))
            return false;
    }
    return false;
}

/* Whether the value that `token` opens is an object, an array of them, or an empty array. Under a
 * key such as "puzzles", that is a place for rows and not a puzzle. */
static bool may_hold_rows(const struct json_scanner *json, const struct json_token *token) {
    if (token->kind != KIND_ARRAY)
        return token->kind == KIND_OBJECT;
    struct json_scanner ahead = *json;
    struct json_token item = {.kind = KIND_INVALID};
    struct error ignored; /* it is met again */
    json_next(&ahead, &item, &ignored);
    return item.kind == KIND_OBJECT || item.kind == KIND_CLOSE;
}

static bool read_member(struct json_reader *reader, struct json_scanner *json,
                        const struct json_token *key, struct error *error) {
    struct buffer *text = &reader->text;
    size_t start = text->size;
    add_json_scalar(text, key);
    struct row_member member = {text->size - start, 0, place_after(key->place, key->text.size - 1)};
    struct span name = span_after(buffer_span(text), start);
    enum key_use use = reader->columns.use_of(name, reader->columns.context);
    struct json_token value;
    if (!json_next(json, &value, error))
        return false;
    if (use == KEY_IGNORED) {
        if (reader->search_end != UINT64_MAX && reader->columns.is_worth_noting &&
            reader->columns.is_worth_noting(name))
            reader->noted_key = quote(name);
        text->size = start;
        return skip_value(json, &value, error);
    }
    if (BUFFER_COUNT(&reader->members, struct row_member) == CELL_LIMIT)
        return FAULT_AT(error, member.key_end,
                        "found over %d keys that name a column, expected each name once",
                        CELL_LIMIT);
    size_t value_start = json->ahead - value.text.size;
    buffer_append(&reader->value_starts, &value_start, sizeof value_start);
    reader->has_puzzle |= use == KEY_OF_PUZZLE && !may_hold_rows(json, &value);
    if (!(value.kind == KIND_ARRAY ? add_items(text, json, true, error)
                                   : add_flat(text, json, &value, false, error)))
        return false;
    member.value_size = text->size - start - member.key_size;
    buffer_append(&reader->members, &member, sizeof member);
    return true;
}

static void point_rows_at_text(struct json_reader *reader) {
    const struct row_member *members = BUFFER_ITEMS(&reader->members, struct row_member);
    size_t count = BUFFER_COUNT(&reader->members, struct row_member);
    reader->cells.size = 0;
    struct span *cells = buffer_push(&reader->cells, 2 * count * sizeof *cells);
    const char *text = buffer_span(&reader->text).data;
    for (size_t i = 0; i < count; i++) {
        cells[i] = (struct span){text, members[i].key_size};
        cells[count + i] = (struct span){text + members[i].key_size, members[i].value_size};
        text += members[i].key_size + members[i].value_size;
    }
    reader->keys = (struct row){.cells = cells, .count = count};
    reader->values = (struct row){.cells = cells + count, .count = count};
}

/* Reads the rest of an object that has just been opened. */
static bool read_object(struct json_reader *reader, struct json_scanner *json, bool *is_empty,
                        struct error *error) {
    reader->text.size = reader->members.size = reader->value_starts.size = 0;
    reader->has_puzzle = false;
    reader->noted_key.text[0] = '\0';
    struct json_token key;
    for (*is_empty = !reader->keeps_empty_rows; json_next(json, &key, error); *is_empty = false) {
        if (key.kind == KIND_CLOSE) {
            point_rows_at_text(reader);
            return true;
        }
        if (!read_member(reader, json, &key, error))
            return false;
    }
    return false;
}

bool json_reader_check_unique(const struct json_reader *reader, size_t cell, struct error *error) {
    const struct span *keys = reader->keys.cells;
    for (size_t i = cell + 1; i < reader->keys.count; i++) {
        if (!span_equals(keys[i], keys[cell]))
            continue;
        char cause[sizeof(struct phrase)];
        (void)snprintf(cause, sizeof cause, "duplicate object key near '\"%.*s\"'",
                       (int)smaller(keys[i].size, sizeof cause / 2), keys[i].data);
        return json_fault(&reader->at.scanner,
                          BUFFER_ITEMS(&reader->members, struct row_member)[i].key_end, cause,
                          error);
    }
    return true;
}

/* ---- Rows like the one before ---- */

static bool has_repeated_key(const struct row *keys) {
    for (size_t i = 0; i < keys->count; i++)
        for (size_t j = 0; j < i; j++)
            if (span_equals(keys->cells[i], keys->cells[j]))
                return true;
    return false;
}

/* Learns from the row just read, which `start` was before, and which ends `size` bytes ahead. That
 * costs as much as reading it, so it is seldom tried once a few rows in turn have differed. */
static void learn_shape(struct json_reader *reader, const struct json_scanner *start, size_t size) {
    enum { FIRST_TRIES = 4, RETRY_PERIOD = 32, MOST_KEYS = 16 };
    uint64_t unlike = reader->unlike_rows++;
    bool is_sampling = reader->search_end != UINT64_MAX;
    if (!is_sampling && (unlike < FIRST_TRIES || unlike % RETRY_PERIOD == 0) &&
        reader->has_puzzle && reader->keys.count <= MOST_KEYS && !has_repeated_key(&reader->keys))
        json_shape_learn(&reader->shape, *start, size, BUFFER_ITEMS(&reader->value_starts, size_t),
                         reader->keys.count);
}

/* In a document, the text before a row belongs to its shape, and decides its place. */
static void learn_shape_in_document(struct json_reader *reader, const struct json_scanner *start) {
    const struct json_scanner *json = &reader->at.scanner;
    struct span text = {json->reader->next, json->ahead};
    struct span lead = span_trim(span_cut(&(struct span){text.data, text.size}, '{'));
    if (start->state != json->state || lead.size > 1 || (lead.size == 1 && lead.data[0] != ','))
        return;
    reader->shape_lines = json->line - start->line;
    reader->shape_brace = (struct place){reader->place.line - start->line, reader->place.column};
    if (reader->shape_brace.line == 0)
        reader->shape_brace.column -= reader_offset(json->reader) - start->line_offset;
    learn_shape(reader, start, text.size);
}

static void pass_in_document(struct json_reader *reader, size_t size) {
    struct json_scanner *json = &reader->at.scanner;
    const char *text = json->reader->next;
    uint64_t offset = reader_offset(json->reader);
    struct place brace = reader->shape_brace;
    reader->place = (struct place){
        json->line + brace.line, brace.column + (brace.line > 0 ? 0 : offset - json->line_offset)};
    json->ahead = size;
    if (reader->shape_lines == 0)
        return;
    while (text[size - 1] != '\n' && text[size - 1] != '\r')
        size--;
    json->line += reader->shape_lines;
    json->line_offset = offset + size;
}

static bool take_like_last(struct json_reader *reader) {
    struct json_position *at = &reader->at;
    struct reader *in = at->lines.reader;
    if (at->is_document)
        json_take(&at->scanner);
    struct span *values = BUFFER_ITEMS(&reader->cells, struct span);
    size_t size = reader->shape.parts.size == 0
                      ? 0
                      : json_shape_match(&reader->shape, span_between(in->next, in->end),
                                         values + reader->keys.count);
    reader->has_same_keys = size > 0;
    if (size == 0) {
        json_shape_forget(&reader->shape);
        return false;
    }
    reader->unlike_rows = 0;
    if (at->is_document) {
        pass_in_document(reader, size);
    } else {
        reader->place.line = at->lines.number++;
        in->next += size;
    }
    return true;
}

/* ---- A row on each line ---- */

static enum row_status next_line(struct json_reader *reader, bool *is_empty, struct error *error) {
    struct lines *lines = &reader->at.lines;
    struct json_scanner *json = &reader->at.scanner;
    struct line line;
    if (!lines_peek_filled(lines, &line, error))
        return ROW_BROKEN;
    if (line.next == 0)
        return ROW_END;
    struct json_scanner start = *json = json_over_line(lines, line);
    reader->place = (struct place){lines->number, 1};
    struct json_token first;
    struct json_token end;
    bool ok = json_next(json, &first, error) &&
              (first.kind == KIND_OBJECT ? read_object(reader, json, is_empty, error)
                                         : skip_value(json, &first, error)) &&
              json_next(json, &end, error) &&
              (first.kind == KIND_OBJECT ||
               FAULT_AT(error, reader->place,
                        "found another value, expected a JSON object on each line"));
    if (ok && lines->reader->next[line.next - 1] == '\n')
        learn_shape(reader, &start, line.next);
    lines_take(lines, line, 1);
    return ok ? ROW_READ : ROW_BAD;
}

/* ---- Documents ---- */

/* Looks at the next value with `ahead`, a copy of the scanner. A fault that it meets is met again
 * when the value is read. */
static bool is_row_ahead(struct json_reader *reader, struct json_scanner *ahead, bool *may_go_on) {
    struct json_token first;
    struct error ignored;
    bool is_empty;
    reader->has_puzzle = false;
    *may_go_on = json_next(ahead, &first, &ignored) && first.kind != KIND_CLOSE &&
                 (first.kind == KIND_OBJECT ? read_object(reader, ahead, &is_empty, &ignored)
                                            : skip_value(ahead, &first, &ignored));
    return reader->has_puzzle;
}

/* For an array that has just been opened. Its first few items may be bad rows. */
static bool has_rows_ahead(struct json_reader *reader) {
    struct json_scanner ahead = reader->at.scanner;
    bool may_go_on = true;
    for (int seen = 0; seen < SAMPLE_ROWS && may_go_on; seen++)
        if (is_row_ahead(reader, &ahead, &may_go_on))
            return true;
    return false;
}

/* Enters or passes the value of a key that lies outside the rows. */
static bool search_member(struct json_reader *reader, const struct json_token *key,
                          struct error *error) {
    struct json_position *at = &reader->at;
    struct json_scanner *json = &at->scanner;
    const char *records = reader->columns.records;
    reader->text.size = 0;
    add_json_scalar(&reader->text, key);
    struct span text = buffer_span(&reader->text);
    struct phrase name = quote(text);
    bool is_chosen = records && span_equals_any_case(text, span_of(records));
    bool makes_a_row = !records && json->depth == 1 &&
                       reader->columns.use_of(text, reader->columns.context) == KEY_OF_PUZZLE;
    struct json_token value;
    if (!json_next(json, &value, error))
        return false;
    if (makes_a_row && !may_hold_rows(json, &value))
        return FAULT_AT(error, at->start,
                        "found an object with the key %s, and so a row, of over 1 MiB, expected a "
                        "shorter one (--records names an array of rows in it)",
                        name.text);
    if (value.kind != KIND_ARRAY)
        return true;
    bool has_rows = records ? is_chosen : has_rows_ahead(reader);
    if (has_rows && at->lacks_rows) {
        at->rows_depth = json->depth;
        at->lacks_rows = false;
        at->array_name = name;
        return true;
    }
    if (has_rows && !at->rival_name.text[0])
        at->rival_name = name;
    at->passed_depth = json->depth;
    return true;
}

static enum row_status refuse_document(struct json_reader *reader, struct error *error) {
    const struct json_columns *columns = &reader->columns;
    reader->at.lacks_rows = false;
    if (columns->records)
        FAULT_AT(error, reader->at.start,
                 "found no array named '%s', expected the one that --records names",
                 columns->records);
    else
        FAULT_AT(error, reader->at.start,
                 "found JSON with no rows, expected objects with a key named '%s'",
                 columns->puzzle);
    return ROW_BAD;
}

/* Whether a row is next, or the end of the array of rows. */
static bool is_at_row(struct json_reader *reader) {
    struct json_position *at = &reader->at;
    if (at->rows_depth > 0 || at->scanner.depth > 0 || reader->columns.records)
        return at->rows_depth > 0;
    struct json_scanner ahead = at->scanner;
    bool may_go_on;
    return is_row_ahead(reader, &ahead, &may_go_on);
}

enum row_status json_reader_find_row(struct json_reader *reader, struct error *error) {
    struct json_position *at = &reader->at;
    struct json_scanner *json = &at->scanner;
    for (json_take(json); reader_offset(json->reader) < reader->search_end; json_take(json)) {
        bool is_top = json->depth == 0;
        if (is_top && at->lacks_rows)
            return refuse_document(reader, error);
        if (is_at_row(reader))
            return ROW_READ;
        if (json->depth < at->passed_depth)
            at->passed_depth = 0;
        struct json_token token;
        if (!json_next(json, &token, error) || (token.kind == KIND_KEY && at->passed_depth == 0 &&
                                                !search_member(reader, &token, error)))
            return ROW_BROKEN;
        if (token.kind == KIND_END)
            break;
        if (is_top) {
            at->start = token.place;
            at->rows_depth = token.kind == KIND_ARRAY;
            at->lacks_rows = token.kind != KIND_ARRAY;
        }
    }
    return ROW_END;
}

static enum row_status next_in_document(struct json_reader *reader, bool *is_empty,
                                        struct error *error) {
    struct json_scanner *json = &reader->at.scanner;
    enum row_status status = json_reader_find_row(reader, error);
    if (status != ROW_READ)
        return status;
    struct json_scanner start = *json;
    struct json_token first;
    if (!json_next(json, &first, error))
        return ROW_BROKEN;
    reader->place = first.place;
    if (first.kind == KIND_OBJECT) {
        if (!read_object(reader, json, is_empty, error))
            return ROW_BROKEN;
        learn_shape_in_document(reader, &start);
        return ROW_READ;
    }
    if (first.kind == KIND_CLOSE) {
        reader->at.rows_depth = 0;
        *is_empty = true;
        return ROW_READ;
    }
    if (!skip_value(json, &first, error))
        return ROW_BROKEN;
    FAULT_AT(error, first.place, "found another value, expected a JSON object for each row");
    return ROW_BAD;
}

enum row_status json_reader_next(struct json_reader *reader, struct error *error) {
    if (take_like_last(reader))
        return ROW_READ;
    for (bool is_empty = false; reader_offset(reader->at.lines.reader) < reader->search_end;) {
        enum row_status status = reader->at.is_document ? next_in_document(reader, &is_empty, error)
                                                        : next_line(reader, &is_empty, error);
        if (status != ROW_READ || !is_empty)
            return status;
    }
    return ROW_END;
}

void json_reader_free(struct json_reader *reader) {
    buffer_free(&reader->text);
    buffer_free(&reader->members);
    buffer_free(&reader->value_starts);
    json_shape_free(&reader->shape);
    buffer_free(&reader->cells);
}
