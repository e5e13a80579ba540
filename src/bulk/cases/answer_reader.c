#include "bulk/cases/answers.h"

#include "support/base/utf8.h"

struct answer_table {
    struct format_choice choice;
    struct table table;
    uint64_t next_line;
    struct answer_row row;
    struct buffer one_case; /* room for comparing puzzles */
    struct buffer cells;
    bool has_row; /* it waits for the blank lines before it to be taken */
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
    return true;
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
                       bool is_chosen, struct error *error) {
    struct answer_table *self = allocate(1, sizeof *self);
    struct table *table = &self->table;
    self->choice = (struct format_choice){.puzzle_column = name,
                                          .warns_of_model_column = !is_chosen,
                                          .holds_answers = true,
                                          .question_column = answers->puzzle_column};
    answers->table = self;
    bool ok = table_detect(table, answers->scanner.reader, is_json, &self->choice, error);
    self->next_line = table->first_line;
    /* Only a column that the user has named is sought under a title. */
    if (ok && table->columns.matched > 0 && (is_chosen || table->first_line <= 2))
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

struct span answer_reader_warning(const struct answer_reader *answers) {
    const struct table *table = answers->table ? &answers->table->table : NULL;
    return table && table->model_column.text[0] ? buffer_span(&table->warning) : span_of("");
}

void answer_reader_close(struct answer_reader *answers) {
    if (!answers->table)
        return;
    table_close(&answers->table->table);
    buffer_free(&answers->table->one_case);
    buffer_free(&answers->table->cells);
    free(answers->table);
    answers->table = NULL;
}

/* In a table of one column, a blank line is an empty answer. So is all that follows the end. */
static bool take_row(struct answer_table *self, struct answer_row *row, struct error *error) {
    struct table *table = &self->table;
    *row = (struct answer_row){span_of(""), {span_of(""), span_of("")}, NOWHERE, span_of("")};
    if (!self->has_row && !self->has_ended) {
        struct error fault;
        enum row_status status = table_read_answer(table, &self->row, &fault);
        if (status == ROW_BAD || status == ROW_BROKEN) {
            *error = fault;
            return false;
        }
        self->has_ended = status == ROW_END;
        self->has_row = !self->has_ended;
    }
    if (!self->has_row ||
        (!table->is_json && table->columns.width == 1 && self->next_line++ < table->row.line))
        return true;
    *row = self->row;
    self->has_row = false;
    self->next_line = table->csv.lines.number;
    return true;
}

/* Appends the case in `one_case` as "k,puzzle", or as the puzzle alone, in our own spelling. */
static void add_spelling(struct answer_table *self, const struct problem *problem, bool has_k) {
    struct buffer *out = &self->cells;
    size_t start = out->size;
    problem->solve(self->one_case.data, 1, fastest_kernel()); /* add_cells() needs the answer */
    add_cells(out, problem, self->one_case.data);
    struct span rest = span_after(buffer_span(out), start);
    struct span k = span_cut(&rest, ',');
    struct span puzzle = span_cut(&rest, ',');
    struct span kept =
        has_k && k.size > 0 ? span_between(k.data, puzzle.data + puzzle.size) : puzzle;
    buffer_commit(out, (char *)memmove(out->data + start, kept.data, kept.size) + kept.size);
}

enum { RESTORED_SIZE = 64 };

/* Digits and no word: what a spreadsheet or a script makes of a puzzle, as in 1.1E+15. */
static bool is_mangled_puzzle(struct span cell) {
    enum { FEWEST_CHARACTERS = 6 }; /* a shorter number may be the row's own */
    size_t digits = 0;
    size_t letters = 0;
    for (size_t i = 0; i < cell.size; i++) {
        digits += is_digit(cell.data[i]);
        letters += is_lower(to_lower(cell.data[i]));
    }
    return cell.size >= FEWEST_CHARACTERS && digits > letters && letters <= 1;
}

static bool read_puzzle(const struct problem *problem, struct span cell, void *one) {
    struct error ignored;
    bool is_in_k;
    return problem->read_cells((struct case_cells){span_of(""), cell}, false, one, &is_in_k,
                               &ignored);
}

/* The row's puzzle, or an empty span. That may be only its digits, with the leading zeros that a
 * number has lost. */
static struct span find_puzzle(const struct answer_row *row, const struct problem *problem,
                               void *one, char digits[RESTORED_SIZE]) {
    struct span cell = row->question.puzzle;
    if (read_puzzle(problem, cell, one))
        return cell;
    if (read_puzzle(problem, row->other_puzzle, one))
        return row->other_puzzle;
    char *end = digits + RESTORED_SIZE;
    char *start = is_mangled_puzzle(cell) ? end : digits;
    memset(digits, '0', RESTORED_SIZE);
    for (size_t left = cell.size; left > 0 && start > digits; left--)
        if (is_digit(cell.data[left - 1]))
            *--start = cell.data[left - 1];
        else if (to_lower(cell.data[left - 1]) == 'e') /* its last digits are gone */
            start = digits;
    while (start > digits && !read_puzzle(problem, span_between(start, end), one))
        start--;
    return span_between(start > digits ? start : end, end);
}

/* Faults if the row holds another puzzle than the case `one`, or one that cannot be read. A cell
 * that is no puzzle, such as a prompt, says nothing about that. */
static bool check_same_puzzle(struct answer_reader *answers, const struct answer_row *row,
                              const struct problem *problem, const void *one, struct error *error) {
    struct answer_table *self = answers->table;
    void *room = buffer_reserve(&self->one_case, problem->case_size);
    struct case_cells given = row->question;
    char digits[RESTORED_SIZE];
    struct error ignored;
    bool is_in_k;
    given.puzzle = find_puzzle(row, problem, room, digits);
    if (given.puzzle.size == 0) {
        answers->is_out_of_order = is_mangled_puzzle(row->question.puzzle);
        return !answers->is_out_of_order ||
               FAULT_AT(error, row->place,
                        "found %s for the puzzle, so the row cannot be matched with its case: save "
                        "that column as text, or remove it",
                        quote(row->question.puzzle).text);
    }
    if (!problem->read_cells(given, false, room, &is_in_k, &ignored)) {
        given.k = span_of("");
        (void)read_puzzle(problem, given.puzzle, room);
    }
    self->cells.size = 0;
    add_spelling(self, problem, given.k.size > 0);
    size_t size = self->cells.size;
    memcpy(room, one, problem->case_size);
    add_spelling(self, problem, given.k.size > 0);
    struct span found = {self->cells.data, size};
    struct span expected = span_after(buffer_span(&self->cells), size);
    answers->is_out_of_order = !span_equals(found, expected);
    return !answers->is_out_of_order ||
           FAULT_AT(error, row->place,
                    "found an answer to the puzzle %s, expected one to %s: put the rows in the "
                    "order of the input, with none left out",
                    quote(found).text, quote(expected).text);
}

bool answer_reader_take(struct answer_reader *answers, const struct problem *problem,
                        const void *cases, size_t count, struct buffer *found,
                        struct error *error) {
    if (!answers->table && answers->is_by_lines)
        return take_lines(&answers->scanner, count, found, error);
    if (!answers->table)
        return scanner_copy(&answers->scanner, problem->answer_tokens(cases, count), found, error);
    for (size_t i = 0; i < count; i++) {
        struct answer_row row;
        if (!take_row(answers->table, &row, error) ||
            (cases && row.question.puzzle.size > 0 &&
             !check_same_puzzle(answers, &row, problem, case_at(problem, cases, i), error)))
            return false;
        add_answer_cell(found, row.answer);
    }
    return true;
}

bool answer_reader_end(struct answer_reader *answers, struct error *error) {
    struct token token = {span_of(""), NOWHERE};
    if (!answers->table && !scanner_next_across_files(&answers->scanner, &token, error))
        return false;
    while (answers->table && token.text.size == 0 && !answers->table->has_ended) {
        struct answer_row row;
        if (!take_row(answers->table, &row, error))
            return false;
        token = (struct token){row.answer, {answers->table->table.row.line, 1}};
    }
    return token.text.size == 0 ||
           FAULT_AT(error, token.place, "found %s after the last answer, expected the end",
                    quote(token.text).text);
}
