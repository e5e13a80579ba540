#include "cases/answer_reader.h"

#include "base/utf8.h"

struct answer_table {
    struct format_choice choice;
    struct table table;
    uint64_t next_line;
    struct span cell;
    bool has_cell; /* it waits for the blank lines before it to be taken */
    bool has_ended;
};

static struct span without_marks(struct span line) {
    line = without_bom(line);
    line.size -= line.size > 0 && line.data[line.size - 1] == CTRL_Z;
    return span_trim(line);
}

/* A blank line is an empty answer, so that those after it still meet their own rows. */
static bool take_lines(struct scanner *scanner, size_t count, struct buffer *found,
                       struct error *error) {
    struct lines lines = {.reader = scanner->reader, .number = scanner->line};
    for (; count > 0; count--) {
        struct line line;
        if (!lines_peek(&lines, 0, &line, error))
            return false;
        add_answer_cell(found, without_marks((struct span){lines.reader->next, line.end}));
        lines_take(&lines, line, 1);
    }
    *scanner = scanner_over(lines.reader);
    scanner->line = lines.number;
    return buffer_check(found, error);
}

/* Words without a digit, or JSON: no answer looks so. */
static bool may_be_header(struct span line) {
    bool has_letter = false;
    bool has_digit = false;
    for (size_t i = 0; i < line.size; i++) {
        has_letter |= is_lower(to_lower(line.data[i]));
        has_digit |= is_digit(line.data[i]);
    }
    return (has_letter && !has_digit) || span_starts_with(line, "{");
}

static bool try_column(struct answer_reader *answers, const char *name, bool is_json,
                       bool may_have_title, struct error *error) {
    struct answer_table *self = calloc(1, sizeof *self);
    if (!self)
        return OUT_OF_MEMORY(error);
    struct table *table = &self->table;
    self->choice.puzzle_column = name;
    answers->table = self;
    bool ok = table_detect(table, answers->scanner.reader, is_json, &self->choice, error);
    self->next_line = table->first_line;
    if (ok && table->columns.matched > 0 && (may_have_title || table->first_line <= 2))
        answers->is_by_lines = true;
    else
        answer_reader_close(answers);
    return ok;
}

bool answer_reader_find_column(struct answer_reader *answers, const char *name,
                               struct error *error) {
    struct lines lines = lines_over(answers->scanner.reader);
    struct line line;
    struct span start = span_trim(without_marks(reader_peek(lines.reader, UTF8_BOM_SIZE + 1)));
    bool is_json = span_starts_with(start, "{") || span_starts_with(start, "[");
    bool has_line = lines_peek(&lines, 0, &line, error); /* if not, reading will say why */
    struct span first = without_marks((struct span){lines.reader->next, has_line ? line.end : 0});
    if (may_be_header(first))
        answers->first_words = quote(first);
    if (first.size > 0 && is_digit(first.data[0]) && !name)
        return true;

    error->kind = ERROR_NONE;
    bool ok = !name || try_column(answers, name, is_json, true, error);
    for (size_t rank = 0; ok && !name && !answers->table && answer_column_name(rank); rank++)
        ok = try_column(answers, answer_column_name(rank), is_json, false, error);
    if (!ok)
        return false;
    error->kind = ERROR_NONE;
    return !name || answers->table || !answers->is_by_lines || !answers->first_words.text[0] ||
           FAULT_AT(error, ((struct place){1, 1}),
                    "found no column named '%s', expected the one that --answer-column names",
                    name);
}

void answer_reader_close(struct answer_reader *answers) {
    if (answers->table)
        table_close(&answers->table->table);
    free(answers->table);
    answers->table = NULL;
}

/* In a table of one column, a blank line is an empty answer. So is all that follows the end. */
static bool take_cell(struct answer_table *self, struct span *cell, struct error *error) {
    struct table *table = &self->table;
    *cell = span_of("");
    if (!self->has_cell && !self->has_ended) {
        struct error trouble;
        enum row_status status = table_read_answer(table, &self->cell, &trouble);
        if (status == ROW_BAD || status == ROW_BROKEN) {
            *error = trouble;
            return false;
        }
        self->has_ended = status == ROW_END;
        self->has_cell = !self->has_ended;
    }
    if (!self->has_cell ||
        (!table->is_json && table->columns.width == 1 && self->next_line++ < table->row.line))
        return true;
    *cell = self->cell;
    self->has_cell = false;
    self->next_line = table->csv.lines.number;
    return true;
}

static bool take_cells(struct answer_table *table, size_t count, struct buffer *found,
                       struct error *error) {
    for (struct span cell; count > 0; count--) {
        if (!take_cell(table, &cell, error))
            return false;
        add_answer_cell(found, cell);
    }
    return buffer_check(found, error);
}

bool answer_reader_take(struct answer_reader *answers, const struct problem *problem,
                        const void *cases, size_t count, struct buffer *found,
                        struct error *error) {
    if (answers->table)
        return take_cells(answers->table, count, found, error);
    if (answers->is_by_lines)
        return take_lines(&answers->scanner, count, found, error);
    return scanner_copy(&answers->scanner, problem->answer_tokens(cases, count), found, error);
}

bool answer_reader_end(struct answer_reader *answers, struct error *error) {
    struct token token = {span_of(""), NOWHERE};
    if (!answers->table && !scanner_next_across_files(&answers->scanner, &token, error))
        return false;
    while (answers->table && token.text.size == 0 && !answers->table->has_ended) {
        if (!take_cell(answers->table, &token.text, error))
            return false;
        token.place = (struct place){answers->table->table.row.line, 1};
    }
    return token.text.size == 0 ||
           FAULT_AT(error, token.place, "found %s after the last answer, expected the end",
                    quote(token.text).text);
}
