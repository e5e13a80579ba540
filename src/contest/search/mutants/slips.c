/* Finds slips by the tokens alone. One that makes no sense costs only a build that fails. */
#include "contest/search/mutants/slips.h"

#include <stdio.h>
#include <stdlib.h>

enum { BRACED = C_OR_CPP | JAVA, ANY = BRACED | PYTHON };

/* The first that matches at a token counts. */
static const struct replacement {
    unsigned dialects;
    unsigned rank;
    const char *from; /* tokens, with spaces between them */
    const char *to;
    enum narrowing narrowing;
} replacements[] = {
    {ANY, 1, "<", "<=", 0},
    {ANY, 1, "<=", "<", 0},
    {ANY, 1, ">", ">=", 0},
    {ANY, 1, ">=", ">", 0},

    {C_OR_CPP, 2, "long long int", "int", NARROWER_WHOLE},
    {C_OR_CPP, 2, "long long", "int", NARROWER_WHOLE},
    {C_OR_CPP, 2, "long int", "int", NARROWER_WHOLE},
    {BRACED, 2, "long", "int", NARROWER_WHOLE},
    {C_OR_CPP, 2, "int64_t", "int32_t", NARROWER_WHOLE},
    {C_OR_CPP, 2, "uint64_t", "uint32_t", NARROWER_WHOLE},
    {JAVA, 3, "Long", "Integer", NARROWER_WHOLE},
    {JAVA, 3, "nextLong", "nextInt", NARROWER_WHOLE},
    {JAVA, 3, "parseLong", "parseInt", NARROWER_WHOLE},
    {C_OR_CPP, 3, "ll", "int", 0},
    {C_OR_CPP, 1, "__int128", "long long", 0},
    {C_OR_CPP, 2, "long double", "double", NARROWER_REAL},
    {BRACED, 2, "double", "float", NARROWER_REAL},
    {JAVA, 3, "nextDouble", "nextFloat", NARROWER_REAL},
    {JAVA, 3, "parseDouble", "parseFloat", NARROWER_REAL},
    {PYTHON, 4, "//", "/", 0},

    {ANY, 6, "+", "-", 0},
    {ANY, 6, "-", "+", 0},
    {ANY, 4, "+=", "=", 0},
    {ANY, 6, "-=", "+=", 0},
    {C_OR_CPP | PYTHON, 1, "abs", "", 0},
    {C_OR_CPP, 1, "fabs", "", 0},
    {C_OR_CPP, 1, "llabs", "", 0},
    {JAVA, 1, "Math . abs", "", 0},
    {ANY, 6, "min", "max", 0},
    {ANY, 6, "max", "min", 0},
    {ANY, 3, "ceil", "floor", 0},
    {ANY, 3, "break", "continue", 0},
    {BRACED, 6, "true", "false", 0},
    {BRACED, 6, "false", "true", 0},
    {PYTHON, 6, "True", "False", 0},
    {PYTHON, 6, "False", "True", 0},
};

/* A line with one of these words has no say in the answer. */
#define IDLE_WORDS                                                                                 \
    "include pragma import package assert sync_with_stdio tie cerr stderr setrecursionlimit "      \
    "__name__"

struct finder {
    const struct source_code *code;
    struct buffer *slips;
};

static const struct code_token *token_at(const struct finder *self, size_t index) {
    static const struct code_token end = {{"", 0}, CODE_SIGN, .opens_line = true};
    return index < code_count(self->code) ? code_at(self->code, index) : &end;
}

/* Whether the token is one of these words, which have spaces between them. */
static bool is(const struct finder *self, size_t index, const char *words) {
    for (struct span rest = span_of(words); rest.size > 0;)
        if (span_equals(span_cut(&rest, ' '), token_at(self, index)->text))
            return true;
    return false;
}

/* The tokens from `first` up to `end` become `to`. */
static struct slip *add(const struct finder *self, size_t first, size_t end, unsigned rank,
                        const char *to) {
    const struct code_token *start = token_at(self, first);
    struct span last = token_at(self, end - 1)->text;
    struct slip *slip = buffer_push(self->slips, sizeof *slip);
    *slip = (struct slip){span_between(start->text.data, last.data + last.size),
                          .line = start->line, .column = start->column, .rank = rank};
    (void)snprintf(slip->to, sizeof slip->to, "%s", to);
    return slip;
}

/* The first token from `index` on that is one of `stops`, or closes a bracket that was open before.
 * What stands in other brackets is passed over. In Python a new line stops it too. */
static size_t find_end(const struct finder *self, size_t index, const char *stops) {
    for (size_t depth = 0, first = index; index < code_count(self->code); index++) {
        bool is_new_line =
            self->code->dialect == PYTHON && index > first && token_at(self, index)->opens_line;
        if (depth == 0 && (is_new_line || is(self, index, stops) || is(self, index, ") ] }")))
            break;
        depth += is(self, index, "( [ {");
        depth -= is(self, index, ") ] }");
    }
    return index;
}

/* --- Tokens that get none --- */

static size_t line_end(const struct finder *self, size_t index) {
    do
        index++;
    while (!token_at(self, index)->opens_line);
    return index;
}

/* Many sources open with macros and types that they never use. */
static bool is_idle_line(const struct finder *self, size_t first) {
    size_t end = line_end(self, first);
    size_t name = is(self, first, "#") && is(self, first + 1, "define") ? first + 2
                  : is(self, first, "typedef")                          ? end - 2
                  : is(self, first, "using")                            ? first + 1
                                                                        : NOT_FOUND;
    size_t uses = 0;
    for (size_t i = 0; name != NOT_FOUND && uses < 2 && i < code_count(self->code); i++)
        uses += span_equals(token_at(self, i)->text, token_at(self, name)->text);
    /* A short program may stand on one line. */
    size_t statements = 0;
    bool has_idle_word = false;
    for (size_t i = first; i < end; i++) {
        statements += is(self, i, ";");
        has_idle_word |= is(self, i, IDLE_WORDS);
    }
    return uses == 1 || (has_idle_word && statements <= 3);
}

/* For a "<": the token after the arguments of a template that it opens, or else 0. */
static size_t template_end(const struct finder *self, size_t index) {
    for (size_t depth = 0; self->code->dialect != PYTHON; index++) {
        const struct code_token *token = token_at(self, index);
        if (is(self, index, "> >> >>>") && token->text.size >= depth)
            return index + 1;
        if (is(self, index, "and or") ||
            (token->kind == CODE_SIGN && !is(self, index, "< > >> , :: * [ ] ?")))
            break;
        depth += is(self, index, "<");
        depth -= is(self, index, "> >>") ? token->text.size : 0;
    }
    return 0;
}

/* --- The kinds --- */

static size_t matched_size(const struct finder *self, size_t index, const char *words) {
    size_t size = 0;
    for (struct span rest = span_of(words); rest.size > 0; size++)
        if (!span_equals(span_cut(&rest, ' '), token_at(self, index + size)->text))
            return 0;
    return size;
}

/* Returns how many tokens it has used. */
static size_t add_replacement(const struct finder *self, size_t index) {
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        const struct replacement *rule = &replacements[i];
        size_t size = matched_size(self, index, rule->from);
        if (size > 0 && rule->dialects & self->code->dialect) {
            add(self, index, index + size, rule->rank, rule->to)->narrowing = rule->narrowing;
            return size;
        }
    }
    return 1;
}

static struct slip *add_number(const struct finder *self, size_t index, unsigned rank,
                               long double value, struct span suffix) {
    char text[sizeof(struct slip){0}.to];
    (void)snprintf(text, sizeof text, "%.0Lf%.*s", value, (int)suffix.size, suffix.data);
    return add(self, index, index + 1, rank, text);
}

/* A small number is off by one. A large one is a size or an infinity, and a tiny one a tolerance.
 */
static void add_numbers(const struct finder *self, size_t index) {
    struct span text = token_at(self, index)->text;
    char *end;
    long double value = strtold(text.data, &end);
    struct span suffix = span_between(end, text.data + text.size);
    bool is_real = strspn(text.data, "0123456789") < (size_t)(end - text.data);
    bool is_status = index > 1 && value == 0 && is(self, index - 2, "; } exit") &&
                     is(self, index - 1, "return (") && is(self, index + 2, "} ;");
    if (is_status || value > 1e19L || suffix.size > strspn(end, "uUlLfF") ||
        (text.size > 1 && to_lower(text.data[1]) == 'x'))
        return;
    if (!is_real && suffix.size > 0 && value <= INT32_MAX)
        add_number(self, index, 1, value, span_of(""))->narrowing = NARROWER_WHOLE;
    suffix = is_real ? span_of(".0") : suffix;
    if (value > 0 && value < 0.001L) {
        add(self, index, index + 1, 1, "0");
        add(self, index, index + 1, 1, "0.01");
    } else if (value < 100) {
        add_number(self, index, 3, value + 1, suffix);
        if (value >= 1)
            add_number(self, index, 3, value - 1, suffix);
    } else {
        add_number(self, index, 1,
                   value / (value < 1e7L    ? 2
                            : value < 1e12L ? 1e3L
                                            : 1e9L),
                   suffix);
        if (!is_real && value < 1e7L)
            add_number(self, index, 4, value - 1, suffix);
    }
}

/* A whole condition, the last part of one, a remainder, and the end of a range. */
static void add_omissions(const struct finder *self, size_t index) {
    enum dialect dialect = self->code->dialect;
    bool is_python = dialect == PYTHON;
    size_t first = index + 1 + !is_python;
    size_t end;
    if (is(self, index, "if elif") &&
        (end = find_end(self, first, is_python ? ": else" : "")) > first &&
        is(self, end, is_python ? ":" : ")"))
        add(self, first, end, 1, is_python ? "False" : dialect == JAVA ? "false" : "0");
    if (is(self, index, "&& || and or") &&
        (end = find_end(self, index + 1, "&& || and or ? : ; , if else for")) > index + 1)
        add(self, index, end, 2, "");
    if (is(self, index, "%") && token_at(self, index + 1)->kind <= CODE_NUMBER &&
        token_at(self, index - 1)->kind != CODE_TEXT && !is(self, index + 2, "( [ ."))
        add(self, index, index + 2, 2, "");
    if (is_python && is(self, index, "range xrange") && is(self, index + 1, "(") &&
        is(self, end = find_end(self, index + 2, ""), ")"))
        add(self, end, end + 1, 3, " - 1)");
}

/* A statement that empties something, or gives it a plain value. */
static void add_dropped_reset(const struct finder *self, size_t index) {
    const struct code_token *token = token_at(self, index);
    bool is_python = self->code->dialect == PYTHON;
    bool opens_statement =
        is_python ? token->opens_line && token->column > 1 : is(self, index - 1, "; { } ) else");
    if (!opens_statement || token->kind != CODE_NAME || !is(self, index + 1, "= [ . -> ("))
        return;
    size_t end = find_end(self, index, "; :");
    size_t value = find_end(self, index, "; : =") + 1;
    bool is_plain = value < end && end - value <= 3;
    for (size_t i = value; i < end; i++)
        is_plain &= token_at(self, i)->kind == CODE_NUMBER ||
                    is(self, i, "- true false True False None [ ] { } ( ) set dict \"\" ''");
    bool empties = is(self, index, "memset fill") || is(self, index + 2, "fill") ||
                   (end > 3 && is(self, end - 3, "clear"));
    if ((is_plain || empties) && (is_python || is(self, end, ";")))
        add(self, index, end, 2, is_python ? "pass" : "");
}

static void add_everywhere(struct buffer *slips, enum narrowing narrowing) {
    struct slip first = {0};
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(slips, struct slip); i++)
        if (BUFFER_ITEMS(slips, struct slip)[i].narrowing == narrowing && count++ == 0)
            first = BUFFER_ITEMS(slips, struct slip)[i];
    first.is_everywhere = true;
    first.rank = 1;
    if (count > 1)
        buffer_append(slips, &first, sizeof first);
}

void find_slips(const struct source_code *code, struct buffer *slips) {
    struct finder self = {code, slips};
    size_t after_template = 0;
    for (size_t i = 0; i < code_count(code);) {
        if (token_at(&self, i)->opens_line && is_idle_line(&self, i)) {
            i = line_end(&self, i);
            continue;
        }
        if (i >= after_template && is(&self, i, "<"))
            after_template = template_end(&self, i);
        if (token_at(&self, i)->kind == CODE_NUMBER)
            add_numbers(&self, i);
        add_omissions(&self, i);
        add_dropped_reset(&self, i);
        i += i < after_template && is(&self, i, "< >") ? 1 : add_replacement(&self, i);
    }
    add_everywhere(slips, NARROWER_WHOLE);
    add_everywhere(slips, NARROWER_REAL);
}

void add_with_slip(const struct source_code *code, const struct buffer *slips,
                   const struct slip *slip, struct buffer *out) {
    const char *copied = code->text.data;
    for (size_t i = 0; i < BUFFER_COUNT(slips, struct slip); i++) {
        const struct slip *other = &BUFFER_ITEMS(slips, struct slip)[i];
        if (slip->is_everywhere ? other->narrowing != slip->narrowing || other->is_everywhere
                                : other != slip)
            continue;
        buffer_add(out, span_between(copied, other->from.data));
        buffer_puts(out, other->to);
        copied = other->from.data + other->from.size;
    }
    buffer_add(out, span_between(copied, code->text.data + code->text.size));
}
