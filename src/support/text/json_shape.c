#include "support/text/json_scanner.h"

enum {
    MOST_PARTS = 4096, /* a 36 by 36 grid has 1,296 */
    MOST_NESTING = 32, /* in a value that is no cell; real data has a few levels */
    NO_CELL = UINT16_MAX,
};

/* Fixed text, and then one value, except in the last part. In a cell, that value is a scalar. */
struct shape_part {
    uint32_t fixed_size;
    uint16_t cell;
    bool is_item;   /* of an array */
    char separator; /* from the item before, or '\0' */
};

static bool is_scalar(enum json_kind kind) {
    return kind == KIND_STRING || kind == KIND_NUMBER || kind == KIND_WORD;
}

static bool pass_mark(struct span text, size_t *at, char mark) {
    *at = after_spaces(text, *at);
    bool is_there = *at < text.size && text.data[*at] == mark;
    *at += is_there;
    return is_there;
}

/* Passes a value that lies on one line, and returns its kind; or else KIND_INVALID. */
static enum json_kind pass_value(struct span text, size_t *at, size_t nesting) {
    size_t size;
    *at = after_spaces(text, *at);
    enum json_kind kind = json_measure(span_after(text, *at), &size);
    *at += size;
    if (kind != KIND_ARRAY && kind != KIND_OBJECT)
        return is_scalar(kind) ? kind : KIND_INVALID;
    char closing = kind == KIND_ARRAY ? ']' : '}';
    if (pass_mark(text, at, closing))
        return kind;
    do {
        if (nesting == MOST_NESTING ||
            (kind == KIND_OBJECT &&
             (pass_value(text, at, nesting + 1) != KIND_STRING || !pass_mark(text, at, ':'))) ||
            pass_value(text, at, nesting + 1) == KIND_INVALID)
            return KIND_INVALID;
    } while (pass_mark(text, at, ','));
    return pass_mark(text, at, closing) ? kind : KIND_INVALID;
}

/* ---- Learning ---- */

struct learner {
    struct json_shape *shape;
    struct json_scanner json;
    size_t size;
    size_t copied; /* bytes of the row that are in a part */
};

static void add_part(struct learner *learner, struct shape_part part, size_t value_size,
                     size_t end) {
    struct json_shape *shape = learner->shape;
    part.fixed_size = (uint32_t)(end - value_size - learner->copied);
    buffer_append(&shape->fixed_text, learner->json.reader->next + learner->copied,
                  part.fixed_size);
    buffer_append(&shape->parts, &part, sizeof part);
    learner->copied = end;
}

/* Follows the value that `token` opens. In a cell, that must be a scalar, an array of them, or an
 * array of such arrays, and no array may be empty. */
static bool learn_value(struct learner *learner, struct json_token token, struct shape_part part,
                        size_t depth) {
    struct json_scanner *json = &learner->json;
    struct error ignored;
    bool is_cell = part.cell != NO_CELL;
    if (token.kind != KIND_ARRAY && token.kind != KIND_OBJECT) {
        if (token.kind != KIND_KEY)
            add_part(learner, part, token.text.size, json->ahead);
        return BUFFER_COUNT(&learner->shape->parts, struct shape_part) < MOST_PARTS;
    }
    if ((is_cell && (token.kind == KIND_OBJECT || depth == 2)) ||
        json->depth + MOST_NESTING + 1 >= JSON_DEPTH_LIMIT)
        return false;
    size_t start = json->ahead - token.text.size;
    size_t end = start;
    if (!is_cell &&
        pass_value((struct span){json->reader->next, learner->size}, &end, 0) != KIND_INVALID) {
        while (json->ahead < end && json_next(json, &token, &ignored))
            continue;
        add_part(learner, part, end - start, end);
        return json->ahead == end;
    }
    part.is_item = true;
    for (bool is_first = true; json_next(json, &token, &ignored); is_first = false) {
        if (token.kind == KIND_CLOSE)
            return !is_cell || !is_first;
        if (!is_first)
            part.separator = token.kind == KIND_ARRAY ? '|' : ' ';
        if (!learn_value(learner, token, part, depth + 1))
            return false;
    }
    return false;
}

void json_shape_learn(struct json_shape *shape, struct json_scanner json, size_t size,
                      const size_t *cell_starts, size_t cell_count) {
    struct learner learner = {shape, json, size, 0};
    struct json_token token;
    struct error ignored;
    shape->parts.size = shape->fixed_text.size = shape->cell_count = 0;
    bool ok = json.depth + MOST_NESTING + 2 < JSON_DEPTH_LIMIT &&
              json_next(&learner.json, &token, &ignored);
    while (ok && (ok = json_next(&learner.json, &token, &ignored)) && token.kind != KIND_CLOSE) {
        bool is_cell = shape->cell_count < cell_count &&
                       cell_starts[shape->cell_count] == learner.json.ahead - token.text.size;
        struct shape_part part = {.cell = (uint16_t)(is_cell ? shape->cell_count++ : NO_CELL)};
        ok = learn_value(&learner, token, part, 0);
    }
    add_part(&learner, (struct shape_part){.cell = NO_CELL}, 0, size);
    buffer_push(&shape->fixed_text, BLOCK_SIZE);
    if (!ok)
        json_shape_forget(shape);
}

/* ---- Matching ---- */

/* It may look a block past the end of both. */
static inline bool is_same_text(const char *a, const char *b, size_t size) {
    for (; size > BLOCK_SIZE; size -= BLOCK_SIZE, a += BLOCK_SIZE, b += BLOCK_SIZE)
        if (mask_of(block_at(a) != block_at(b)) != 0)
            return false;
    return first_in(~mask_of(block_at(a) == block_at(b))) >= size;
}

/* The size of a short string with no escape, or of a short whole number, that opens `text`, which
 * has a block of room before `end`; or 0. `*value` is then its text in a cell. */
static inline size_t measure_plain(const char *text, const char *end, struct span *value) {
    if (*text != '"') {
        byte_block block = block_at(text);
        size_t size = first_in(~mask_of(block - '0' <= 9));
        *value = (struct span){text, size};
        bool goes_on = size == BLOCK_SIZE || text[size] == '.' || to_lower(text[size]) == 'e';
        return goes_on || (size > 1 && *text == '0') ? 0 : size;
    }
    for (const char *at = text + 1; at < end; at += BLOCK_SIZE) {
        uint64_t stops = json_string_stops(at);
        if (stops != 0) {
            *value = span_between(text + 1, at + first_in(stops));
            return value->data[value->size] == '"' ? value->size + 2 : 0;
        }
    }
    return 0;
}

/* The cells that had to be written out get their text last, since it may move as it grows. */
static void point_at_written(const struct json_shape *shape, struct span *cells) {
    const char *text = buffer_span(&shape->cell_text).data;
    for (size_t i = 0; i < shape->cell_count; i++)
        if (!cells[i].data) {
            cells[i].data = text;
            text += cells[i].size;
        }
}

/* Returns the size of any other value, or 0. That of a cell is written out. */
static size_t take_other(struct buffer *out, const struct shape_part *part, struct span text,
                         struct span *cells) {
    size_t size = 0;
    if (part->cell == NO_CELL)
        return pass_value(text, &size, 0) != KIND_INVALID ? size : 0;
    struct json_token token = {.text = text};
    token.kind = json_measure(text, &token.text.size);
    if (!is_scalar(token.kind))
        return 0;
    size_t start = out->size;
    if (part->separator)
        buffer_putc(out, part->separator);
    (part->is_item ? add_json_item : add_json_scalar)(out, &token);
    size_t earlier = part->separator ? cells[part->cell].size : 0;
    cells[part->cell] = (struct span){NULL, earlier + out->size - start};
    return token.text.size;
}

/* The same for the commonest item of a grid: one digit. */
static inline bool take_digit(struct buffer *out, const struct shape_part *part, const char *text,
                              struct span *cells) {
    char *next = out->data;
    size_t size = out->size;
    if (!is_digit(text[0]) || (text[1] != ',' && text[1] != ']' && !is_space(text[1])) ||
        out->capacity - size < 2)
        return false;
    if (part->separator) {
        next[size] = part->separator;
        next[size + 1] = text[0];
        out->size = size + 2;
        cells[part->cell].size += 2;
    } else {
        next[size] = text[0];
        out->size = size + 1;
        cells[part->cell] = (struct span){NULL, 1};
    }
    return true;
}

size_t json_shape_match(struct json_shape *shape, struct span text, struct span *cells) {
    enum { ROOM = 2 * BLOCK_SIZE };
    if (shape->parts.size == 0 || text.size < ROOM)
        return 0;
    const struct shape_part *part = BUFFER_ITEMS(&shape->parts, struct shape_part);
    const struct shape_part *last = part + BUFFER_COUNT(&shape->parts, struct shape_part) - 1;
    const char *fixed = shape->fixed_text.data;
    const char *at = text.data;
    const char *end = at + smaller(text.size - ROOM, ROW_LIMIT);
    bool has_written = false;
    shape->cell_text.size = 0;
    for (;; part++) {
        if (end - at < (ptrdiff_t)part->fixed_size || !is_same_text(at, fixed, part->fixed_size))
            return 0;
        at += part->fixed_size;
        fixed += part->fixed_size;
        if (part == last)
            break;
        bool is_cell = part->cell != NO_CELL;
        size_t size;
        if (is_cell && part->is_item) {
            size = take_digit(&shape->cell_text, part, at, cells);
            has_written = true;
        } else {
            struct span ignored;
            size = measure_plain(at, end, is_cell ? &cells[part->cell] : &ignored);
        }
        if (size == 0) {
            size = take_other(&shape->cell_text, part, span_between(at, end), cells);
            has_written = true;
        }
        if (size == 0)
            return 0;
        at += size;
    }
    if (has_written)
        point_at_written(shape, cells);
    return (size_t)(at - text.data);
}

void json_shape_free(struct json_shape *shape) {
    buffer_free(&shape->parts);
    buffer_free(&shape->fixed_text);
    buffer_free(&shape->cell_text);
}
