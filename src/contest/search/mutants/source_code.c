#include <stdlib.h>

#include "contest/search/mutants/slips.h"
#include "support/base/path.h"
#include "support/base/utf8.h"

enum { LARGEST_SOURCE = 256 << 10 }; /* twice what contests allow */

enum dialect dialect_of(const struct stored_file *file) {
    static const char *const of_c[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp"};
    static const char *const of_python[] = {".py", ".py2", ".py3"};
    struct span name = span_of(file->name);
    if (file->fault || file->content.extent.size > LARGEST_SOURCE)
        return 0;
    return path_has_ending(name, of_c, COUNT_OF(of_c))             ? C_OR_CPP
           : path_has_ending(name, of_python, COUNT_OF(of_python)) ? PYTHON
           : span_ends_with_any_case(name, ".java")                ? JAVA
                                                                   : 0;
}

static bool is_name_part(char c) {
    return is_digit(c) || is_lower(to_lower(c)) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

/* The size of the text up to and with `end`, which is looked for from `at` on. */
static size_t size_through(struct span text, size_t at, const char *end, bool has_escapes) {
    while (at < text.size && !span_starts_with(span_after(text, at), end))
        at += has_escapes && text.data[at] == '\\' ? 2 : 1;
    return smaller(at + strlen(end), text.size);
}

static size_t comment_size(enum dialect dialect, struct span text) {
    if (span_starts_with(text, dialect == PYTHON ? "#" : "//"))
        return size_through(text, 1, "\n", dialect == C_OR_CPP);
    return dialect != PYTHON && span_starts_with(text, "/*") ? size_through(text, 2, "*/", false)
                                                             : 0;
}

static size_t string_size(enum dialect dialect, struct span text) {
    static const char *const quotes[] = {"\"\"\"", "'''", "\"", "'"};
    for (size_t i = dialect == C_OR_CPP ? 2 : 0; i < COUNT_OF(quotes); i++)
        if (span_starts_with(text, quotes[i]))
            return size_through(text, strlen(quotes[i]), quotes[i], true);
    if (dialect != C_OR_CPP || !span_starts_with(text, "R\""))
        return 0;
    AUTO_FREE(buffer) end = {0}; /* of a raw string */
    struct span rest = span_after(text, 2);
    struct span delimiter = span_cut(&rest, '(');
    buffer_printf(&end, ")%.*s\"", (int)smaller(delimiter.size, 16), delimiter.data);
    return size_through(text, 2, buffer_text(&end), false);
}

/* It takes 1e-9, 0x3f and 1'000LL whole. */
static size_t number_size(struct span text) {
    size_t size = 0;
    if (!is_digit(text.data[*text.data == '.' && text.size > 1]))
        return 0;
    for (; size < text.size; size++) {
        char c = text.data[size];
        bool is_sign = (c == '-' || c == '+') && to_lower(text.data[size - 1]) == 'e';
        bool is_separator = c == '\'' && size + 1 < text.size && is_digit(text.data[size + 1]);
        if (!is_name_part(c) && c != '.' && !is_sign && !is_separator)
            break;
    }
    return size;
}

static struct code_token first_token(enum dialect dialect, struct span text) {
    static const char *const signs[] = {">>>", "<<=", ">>=", "<=>", "//=", "->", "++", "--", "<<",
                                        ">>",  "<=",  ">=",  "==",  "!=",  "&&", "||", "+=", "-=",
                                        "*=",  "/=",  "%=",  "::",  "**",  "//", ":="};
    size_t size = string_size(dialect, text);
    if (size > 0)
        return (struct code_token){{text.data, size}, .kind = CODE_TEXT};
    if ((size = number_size(text)) > 0)
        return (struct code_token){{text.data, size}, .kind = CODE_NUMBER};
    while (size < text.size && is_name_part(text.data[size]))
        size++;
    if (size > 0)
        return (struct code_token){{text.data, size}, .kind = CODE_NAME};
    for (size_t i = 0; size == 0 && i < COUNT_OF(signs); i++)
        size = span_starts_with(text, signs[i]) ? strlen(signs[i]) : 0;
    return (struct code_token){{text.data, larger(size, 1)}, .kind = CODE_SIGN};
}

void source_code_split(struct source_code *code) {
    struct span rest = without_bom(buffer_span(&code->text));
    const char *line_start = rest.data;
    size_t line = 1;
    size_t last_line = 0; /* on which the last token has ended */
    while (rest.size > 0) {
        size_t size = is_space(*rest.data) ? 1 : comment_size(code->dialect, rest);
        bool is_token = size == 0;
        if (is_token) {
            struct code_token token = first_token(code->dialect, rest);
            token.line = line;
            token.column = (size_t)(rest.data - line_start) + 1;
            token.opens_line = line > last_line;
            buffer_append(&code->tokens, &token, sizeof token);
            size = token.text.size;
        }
        for (; size > 0; size--, rest = span_after(rest, 1))
            if (*rest.data == '\n') {
                line++;
                line_start = rest.data + 1;
            }
        last_line = is_token ? line : last_line;
    }
}

bool source_code_load(struct source_code *code, const struct stored_file *file,
                      struct error *error) {
    code->dialect = dialect_of(file);
    if (code->dialect && !content_load(file->content, LARGEST_SOURCE, &code->text, error))
        return error_escalate(error, file->name);
    buffer_text(&code->text); /* so that strtod() stops at its end */
    source_code_split(code);
    return true;
}

void add_constants(const struct source_code *code, struct buffer *out) {
    for (size_t i = 0; i < code_count(code); i++) {
        const struct code_token *token = code_at(code, i);
        const char *text = token->text.data;
        long double number = token->kind == CODE_NUMBER ? strtold(text, NULL) : -1;
        if (number > 1 && number < 1e18L * 4)
            buffer_printf(out, "%.0Lf ", number);
        if (token->kind == CODE_TEXT && token->text.size == 3 && text[1] > ' ' && text[1] != ',')
            buffer_printf(out, "'%c ", text[1]);
    }
}

void source_code_free(struct source_code *code) {
    buffer_free(&code->text);
    buffer_free(&code->tokens);
}
