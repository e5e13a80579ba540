#include "bulk/cases/case_file.h"

#include "bulk/cases/report_headers.h"

enum { KEPT_TOKEN_SIZE = 48 }; /* as much as a message quotes */

struct kept_opening {
    struct opening opening;
    char texts[OPENING_TOKENS][KEPT_TOKEN_SIZE];
    bool is_after_comment;
};

static bool read_opening(struct scanner scanner, size_t wanted, struct kept_opening *kept,
                         struct error *error) {
    enum { SEARCH_SIZE = 3 * SPACE_LIMIT + 3 * TOKEN_LIMIT }; /* always reaches the fourth token */
    struct reader *reader = scanner.reader;
    bool ok = true;
    reader_pin(reader);
    for (size_t i = 0; i < OPENING_TOKENS; i++) {
        struct token token = {span_of(""), NOWHERE};
        if (ok && i < wanted && reader_offset(reader) <= SEARCH_SIZE)
            ok = scanner_next_across_files(&scanner, &token, error);
        if (!ok && i == 0 && reader->next < reader->end) /* too long, as a row of JSON may be */
            token = (struct token){span_between(reader->next, reader->end), error->place};
        else if (!ok)
            token = (struct token){span_of(""), NOWHERE};
        size_t size = smaller(token.text.size, KEPT_TOKEN_SIZE);
        memcpy(kept->texts[i], token.text.data, size);
        kept->opening.tokens[i] = (struct token){{kept->texts[i], size}, token.place};
        if (i == 0)
            kept->is_after_comment = scanner.comments > 0;
    }
    reader_rewind(reader);
    return ok || error->kind == ERROR_FAULT; /* the parser will meet a fault again */
}

/* For text that is neither kind of input: a fault in the terms of a table, if it looks like one. */
static bool check_is_not_table(const struct opening *opening, const struct format_choice *choice,
                               struct error *error) {
    const struct token *first = &opening->tokens[0];
    struct span text = first->text;
    bool is_word = text.size > 0 && is_lower(to_lower(text.data[0]));
    bool has_cells = memchr(text.data, ',', text.size) || memchr(text.data, ';', text.size) ||
                     (is_word && opening->tokens[1].place.line == first->place.line);
    const char *expected = "judge text, or a table";
    if (span_starts_with(text, "{"))
        expected = "JSON Lines";
    else if (span_starts_with(text, "["))
        expected = "an array of JSON objects";
    else if (!has_cells && !(is_word && choice->puzzle_column))
        return true;
    return FAULT_AT(error, first->place, "found %s, expected %s with a column named '%s'%s",
                    quote(text).text, expected,
                    choice->puzzle_column ? choice->puzzle_column : "puzzle",
                    choice->puzzle_column ? "" : " (--puzzle-column names another)");
}

static bool check_has_answer_column(const struct table *table, struct place place,
                                    struct error *error) {
    return table->has_answers || !table->choice->answer_column ||
           FAULT_AT(error, place,
                    "found no column named '%s', expected the one that --answer-column names",
                    table->choice->answer_column);
}

/* Sets `is_table`, and leaves the table open only then. With `needs_proof`, the text could also be
 * judge text, and so it is a table only if its first rows hold cases. */
static bool try_table(struct case_reader *cases, bool is_json, bool needs_proof,
                      const struct format_choice *choice, struct error *error) {
    struct table *table = &cases->table;
    bool ok = table_detect(table, cases->parser.scanner.reader, is_json, choice, error);
    needs_proof |= table->is_doubtful;
    bool is_proven = table->good_samples > 0 && (table->has_header || table->bad_samples == 0);
    cases->is_table =
        ok && (table->columns.matched > 0 || table->are_rows_far) && (is_proven || !needs_proof);
    if (!cases->is_table)
        table_close(table);
    return ok;
}

static bool open_table(struct case_reader *cases, const struct opening *opening,
                       const struct format_choice *choice, struct error *error) {
    struct span first = opening->tokens[0].text;
    bool is_object = span_starts_with(first, "{");
    struct error no_rows_fault = {.kind = ERROR_NONE};
    if (is_object || span_starts_with(first, "[")) {
        if (!try_table(cases, true, false, choice, error))
            return false;
        /* Each of these shows that a document was meant, and not JSON Lines. */
        if (first.size == 1 || cases->table.is_broken || choice->records)
            no_rows_fault = cases->table.no_rows_fault;
    }
    if (!cases->is_table && !is_object) {
        if (!try_table(cases, false, false, choice, error))
            return false;
        /* Spoilt puzzles are a fault, also in a file that would otherwise be skipped. */
        cases->opens_like_input = cases->table.no_rows_fault.kind != ERROR_NONE;
        if (cases->opens_like_input)
            no_rows_fault = cases->table.no_rows_fault;
    }
    if (cases->is_table || no_rows_fault.kind == ERROR_NONE)
        return cases->is_table || check_is_not_table(opening, choice, error);
    *error = no_rows_fault;
    return false;
}

/* The problem whose judge text opens so, or NULL. */
static const struct problem *problem_of_text(const struct opening *opening,
                                             const struct format_choice *choice, bool *is_bare) {
    for (size_t i = 0; choice->takes_bare_grids && i < problem_count; i++) {
        const struct problem *problem = problems[i];
        *is_bare = (!choice->problem || choice->problem == problem) &&
                   problem->opens_like_bare_grids && problem->opens_like_bare_grids(opening);
        if (*is_bare)
            return problem;
    }
    for (size_t i = 0; i < problem_count; i++)
        if (problems[i]->opens_like(opening))
            return choice->problem ? choice->problem : problems[i];
    return NULL;
}

bool case_reader_open(struct case_reader *cases, struct reader *reader,
                      const struct format_choice *choice, bool wants_legal, struct error *error) {
    struct parser *parser = &cases->parser;
    cases->problem = choice->problem ? choice->problem : problems[problem_count - 1];
    cases->opens_like_input = cases->is_report = cases->is_table = false;
    *parser = parser_over(reader, wants_legal);

    struct kept_opening kept;
    const struct opening *opening = &kept.opening;
    size_t wanted = choice->takes_bare_grids ? OPENING_TOKENS : USUAL_OPENING_TOKENS;
    if (!read_opening(parser->scanner, wanted, &kept, error))
        return false;
    const struct problem *problem = problem_of_text(opening, choice, &parser->is_bare);
    /* What seems a comment may be a header, and what seems a grid may be a title or four boxes. */
    if ((kept.is_after_comment || parser->is_bare) && !try_table(cases, false, true, choice, error))
        return false;
    if (problem && !cases->is_table) {
        cases->problem = problem;
        cases->opens_like_input = true;
        return true;
    }
    bool ok = cases->is_table || open_table(cases, opening, choice, error);
    /* Our statistics and audits are JSON that opens with "files", and that holds no rows. */
    struct span first = opening->tokens[0].text;
    bool is_our_json = !cases->is_table && span_equals(first, span_of("{")) &&
                       span_equals(opening->tokens[1].text, span_of("\"files\":"));
    cases->is_report = is_our_json || opens_like_report(first);
    if (!ok || !cases->is_table)
        return ok;
    struct table *table = &cases->table;
    table->wants_legal = wants_legal;
    cases->problem = table->usual_problem;
    cases->opens_like_input = !table->are_rows_far || choice->records;
    return table->are_rows_far || check_has_answer_column(table, opening->tokens[0].place, error);
}

bool case_reader_reach_rows(struct case_reader *cases, struct error *error) {
    struct table *table = &cases->table;
    if (!cases->is_table || !table->are_rows_far)
        return true;
    if (!table_reach_rows(table, error))
        return false;
    cases->problem = table->usual_problem;
    cases->opens_like_input |= table->columns.matched > 0;
    return check_has_answer_column(table, table->json.at.start, error);
}

enum row_status case_reader_read(struct case_reader *cases, struct buffer *out, size_t capacity,
                                 size_t *count, struct buffer *found, struct error *error) {
    const struct problem *problem = cases->problem;
    *count = 0;
    if (cases->is_table && cases->table.are_rows_far)
        return case_reader_reach_rows(cases, error) ? ROW_READ : ROW_BROKEN;
    void *room = buffer_reserve(out, capacity * problem->case_size);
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
