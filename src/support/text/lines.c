#include "support/text/lines.h"

#include "support/base/utf8.h"
#include "support/text/scanner.h"

/* The offset of the first CR or LF, or the size. Eight bytes are passed at once if none of them is
 * as small as a CR. */
static size_t find_line_end(struct span text, size_t from) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    for (uint64_t word; from + sizeof word <= text.size; from += sizeof word) {
        memcpy(&word, text.data + from, sizeof word);
        if ((word - ones * ('\r' + 1)) & ~word & ones * 0x80)
            break;
    }
    while (from < text.size && text.data[from] != '\n' && text.data[from] != '\r')
        from++;
    return from;
}

bool lines_peek(struct lines *lines, size_t from, struct line *line, struct error *error) {
    struct reader *reader = lines->reader;
    struct span text;
    size_t end = from;
    bool has_grown;
    do {
        text = reader_peek(reader, end + 1);
        has_grown = text.size > end;
        end = find_line_end(text, end);
        if (end > ROW_LIMIT)
            return FAULT_AT(error, ((struct place){lines->number, 1}),
                            "found a row of over 1 MiB, expected a shorter one");
    } while (has_grown && end == text.size);

    *line = (struct line){end, end};
    if (end == text.size)
        return reader_check_at(reader, (struct place){lines->number, end + 1}, error);
    line->next++;
    if (text.data[end] == '\r' && reader_want(reader, end + 2) > end + 1)
        line->next += reader->next[end + 1] == '\n';
    return true;
}

bool lines_peek_filled(struct lines *lines, struct line *line, struct error *error) {
    struct reader *reader = lines->reader;
    struct place start = {lines->number, 1};
    bool has_comments = false;
    for (uint64_t offset = reader_offset(reader); reader_offset(reader) - offset <= SPACE_LIMIT;) {
        size_t mark = file_mark_size(reader_peek(reader, UTF8_BOM_SIZE));
        reader->next += mark;
        if (mark > 0)
            continue;
        if (!lines_peek(lines, 0, line, error))
            return false;
        if (line->end == line->next && line->end > 0 && reader->next[line->end - 1] == CTRL_Z)
            line->end--;
        struct span text = span_trim((struct span){reader->next, line->end});
        if (line->next == 0 || (text.size > 0 && !(lines->skips_comments && is_comment(text))))
            return true;
        has_comments |= text.size > 0;
        lines_take(lines, *line, 1);
    }
    return FAULT_AT(error, start, "found over 1 MiB of white space%s, expected a row",
                    has_comments ? " and comments" : "");
}

bool lines_pass_to(struct lines *lines, uint64_t number, struct error *error) {
    for (struct line line; lines->number < number; lines_take(lines, line, 1))
        if (!lines_peek(lines, 0, &line, error))
            return false;
    return true;
}
