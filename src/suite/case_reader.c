#include "suite/case_reader.h"

enum { KEPT_TOKEN_SIZE = 48 };

static bool read_opening(struct reader *reader, struct opening *opening,
                         char texts[OPENING_TOKENS][KEPT_TOKEN_SIZE], struct error *error) {
    struct scanner scanner = scanner_over(reader);
    bool ok = true;
    reader_pin(reader);
    for (size_t i = 0; i < OPENING_TOKENS; i++) {
        struct token token;
        ok = ok && scanner_next_at_seam(&scanner, &token, error);
        if (!ok && i == 0 && reader->next < reader->end) /* too long, as a row of JSON may be */
            token = (struct token){span_between(reader->next, reader->end), error->place};
        else if (!ok)
            token = (struct token){span_of(""), NOWHERE};
        size_t size = smaller(token.text.size, KEPT_TOKEN_SIZE);
        memcpy(texts[i], token.text.data, size);
        opening->tokens[i] = (struct token){{texts[i], size}, token.place};
    }
    reader_rewind(reader);
    return ok || error->kind == ERROR_FAULT; /* the parser will meet a fault again */
}

static bool is_our_report(const struct opening *opening) {
    static const char *const headers[] = {"file,case,problem,k,puzzle,", "file,problem,cases,",
                                          "change,file,case,"};
    struct span first = opening->tokens[0].text;
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (span_starts_with(first, headers[i]))
            return true;
    return span_equals(first, span_of("{")) &&
           span_equals(opening->tokens[1].text, span_of("\"files\":"));
}

/* For text that is neither kind of input: a fault in the terms of a table, if it looks like one. */
static bool check_is_not_table(const struct opening *opening, const struct format_choice *choice,
                               struct error *error) {
    const struct token *first = &opening->tokens[0];
    struct span text = first->text;
    if (span_starts_with(text, "["))
        return FAULT_AT(error, first->place,
                        "found a JSON array, expected JSON Lines: one object on each line");
    bool is_word = text.size > 0 && is_lower(to_lower(text.data[0]));
    bool has_cells = memchr(text.data, ',', text.size) || memchr(text.data, ';', text.size) ||
                     (is_word && opening->tokens[1].place.line == first->place.line);
    if (!has_cells && !span_starts_with(text, "{") && !(is_word && choice->puzzle_column))
        return true;
    return FAULT_AT(error, first->place, "found %s, expected %s with a column named '%s'%s",
                    quote(text).text,
                    span_starts_with(text, "{") ? "JSON Lines" : "judge text, or a table",
                    choice->puzzle_column ? choice->puzzle_column : "puzzle",
                    choice->puzzle_column ? "" : " (--puzzle-column names another)");
}

static bool open_table(struct case_reader *cases, const struct opening *opening,
                       const struct format_choice *choice, struct error *error) {
    struct table *table = &cases->table;
    bool is_jsonl = span_starts_with(opening->tokens[0].text, "{");
    bool ok = table_detect(table, cases->parser.scanner.reader, is_jsonl, choice, error);
    cases->is_table = cases->opens_like_input = ok && table->columns.matched > 0;
    if (!cases->is_table) {
        table_close(table);
        return ok && check_is_not_table(opening, choice, error);
    }
    table->wants_legal = cases->parser.wants_legal;
    cases->problem = table->usual_problem;
    return table->has_answers || !choice->answer_column ||
           FAULT_AT(error, opening->tokens[0].place,
                    "found no column named '%s', expected the one that --answer-column names",
                    choice->answer_column);
}

bool case_reader_open(struct case_reader *cases, struct reader *reader,
                      const struct format_choice *choice, bool wants_legal, struct error *error) {
    cases->problem = choice->problem ? choice->problem : problems[problem_count - 1];
    cases->opens_like_input = cases->is_report = cases->is_table = false;
    cases->parser = (struct parser){.scanner = scanner_over(reader), .wants_legal = wants_legal};

    struct opening opening;
    char texts[OPENING_TOKENS][KEPT_TOKEN_SIZE];
    if (!read_opening(reader, &opening, texts, error))
        return false;
    for (size_t i = 0; i < problem_count; i++)
        if (problems[i]->opens_like(&opening)) {
            cases->problem = choice->problem ? choice->problem : problems[i];
            cases->opens_like_input = true;
            return true;
        }
    cases->is_report = is_our_report(&opening);
    return open_table(cases, &opening, choice, error);
}

enum row_status case_reader_read(struct case_reader *cases, struct buffer *out, size_t capacity,
                                 size_t *count, struct buffer *found, struct error *error) {
    const struct problem *problem = cases->problem;
    *count = 0;
    void *room = buffer_reserve(out, capacity * problem->case_size);
    if (!room) {
        OUT_OF_MEMORY(error);
        return ROW_BROKEN;
    }
    enum row_status status = ROW_BROKEN;
    if (cases->is_table)
        status = table_read(&cases->table, &cases->problem, room, capacity, count, found, error);
    else if (problem->parse(&cases->parser, room, capacity, count, error))
        status = cases->parser.has_ended ? ROW_END : ROW_READ;
    buffer_commit(out, case_at(problem, room, *count));
    return status;
}

void case_reader_close(struct case_reader *cases) {
    if (cases->is_table)
        table_close(&cases->table);
    cases->is_table = false;
}
