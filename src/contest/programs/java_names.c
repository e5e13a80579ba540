#include "contest/programs/build.h"

enum {
    DEEPEST_CLASS = 8,
    LONGEST_NAME = 200, /* a file's name has at most 255 bytes */
};

struct class {
    struct span name;
    size_t depth; /* of braces, inside its body */
};

struct scan {
    struct class open[DEEPEST_CLASS];
    size_t open_count;
    size_t depth;
    struct span public_class;
    struct buffer main_class;
    struct span stem;   /* of the file's name */
    unsigned main_rank; /* of `main_class`; 0 while there is none */
};

static bool is_name_part(char c) {
    return is_digit(c) || is_lower(to_lower(c)) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

static bool is(struct span token, const char *word) {
    return span_equals(token, span_of(word));
}

/* Passes over a comment or a literal, if one opens `rest`. */
static bool skip_text(struct span *rest) {
    static const char *const delimiters[][2] = {
        {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
        if (!span_starts_with(*rest, delimiters[i][0]))
            continue;
        bool has_escapes = delimiters[i][0][0] != '/';
        *rest = span_after(*rest, strlen(delimiters[i][0]));
        while (rest->size > 0 && !span_starts_with(*rest, delimiters[i][1]))
            *rest =
                span_after(*rest, smaller(has_escapes && *rest->data == '\\' ? 2 : 1, rest->size));
        *rest = span_after(*rest, smaller(strlen(delimiters[i][1]), rest->size));
        return true;
    }
    return false;
}

struct span cut_code_token(struct span *rest) {
    do
        *rest = span_trim(*rest);
    while (skip_text(rest));
    size_t size = 0;
    while (size < rest->size && is_name_part(rest->data[size]))
        size++;
    struct span token = {rest->data, size > 0 ? size : smaller(rest->size, 1)};
    *rest = span_after(*rest, token.size);
    return token;
}

/* The order is that which add_java_names() promises. A nested class ranks lowest. */
static unsigned rank_of_open_class(const struct scan *scan) {
    struct span name = scan->open[0].name;
    if (scan->open_count != 1)
        return 1;
    if (span_equals(name, scan->public_class))
        return 4;
    return span_equals(name, scan->stem) ? 3 : 1 + (unsigned)is(name, "Main");
}

static void note_main(struct scan *scan) {
    unsigned rank = rank_of_open_class(scan);
    if (rank <= scan->main_rank)
        return;
    scan->main_rank = rank;
    scan->main_class.size = 0;
    for (size_t i = 0; i < scan->open_count; i++) {
        buffer_puts(&scan->main_class, i > 0 ? "$" : "");
        buffer_add(&scan->main_class, scan->open[i].name);
    }
}

static bool declares_class(struct span keyword, struct span name) {
    return (is(keyword, "class") || is(keyword, "interface") || is(keyword, "enum") ||
            is(keyword, "record")) &&
           is_name_part(*name.data) && name.size <= LONGEST_NAME;
}

void add_java_names(struct span source, struct span stem, struct buffer *file_class,
                    struct buffer *main_class) {
    struct scan scan = {.stem = stem};
    AUTO_FREE(buffer) package = {0};
    struct span previous = span_of("");
    struct span declared = previous; /* the class whose body is still to open */
    bool is_public = false;
    bool is_in_package_name = false;
    for (struct span token; (token = cut_code_token(&source)).size > 0; previous = token) {
        if (is(token, ";")) {
            is_in_package_name = false;
            declared.size = 0;
        } else if (is_in_package_name) {
            buffer_add(&package, token);
        } else if (is(token, "{")) {
            scan.depth++;
            if (declared.size > 0 && scan.open_count < DEEPEST_CLASS)
                scan.open[scan.open_count++] = (struct class){declared, scan.depth};
            declared.size = 0;
        } else if (is(token, "}")) {
            scan.open_count -=
                scan.open_count > 0 && scan.open[scan.open_count - 1].depth == scan.depth;
            scan.depth -= scan.depth > 0;
        } else if (declares_class(previous, token)) {
            declared = token;
            scan.public_class = is_public ? token : scan.public_class;
            is_public = false;
        } else if (is(previous, "void") && is(token, "main")) {
            note_main(&scan);
        } else if (scan.depth == 0) {
            is_public |= is(token, "public");
            is_in_package_name = is(token, "package");
        }
    }

    struct span name = scan.public_class.size > 0 ? scan.public_class : span_of("Main");
    buffer_add(file_class, name);
    buffer_add(main_class, buffer_span(&package));
    buffer_puts(main_class, package.size > 0 ? "." : "");
    buffer_add(main_class, scan.main_class.size > 0 ? buffer_span(&scan.main_class) : name);
    buffer_free(&scan.main_class);
}

void add_kotlin_main(struct span source, struct span stem, struct buffer *main_class) {
    struct span token;
    do
        token = cut_code_token(&source);
    while (token.size > 0 && !is(token, "package"));
    for (bool is_more = token.size > 0; is_more; is_more = is(cut_code_token(&source), ".")) {
        buffer_add(main_class, cut_code_token(&source));
        buffer_putc(main_class, '.');
    }
    buffer_puts(main_class, stem.size > 0 && is_digit(*stem.data) ? "_" : "");
    for (size_t i = 0; i < stem.size; i++) {
        char c = stem.data[i];
        buffer_putc(main_class, (char)(i == 0 && is_lower(c) ? c - 'a' + 'A'
                                       : is_name_part(c)     ? c
                                                             : '_'));
    }
    buffer_puts(main_class, "Kt");
}

bool mentions_main(struct span source) {
    static const char python[] = "__main__"; /* which stands in quotes */
    static const char pascal[] = "\nprogram ";
    bool is_mentioned = span_contains(source, python) || span_contains(source, pascal) ||
                        span_starts_with(source, pascal + 1);
    for (struct span token; !is_mentioned && (token = cut_code_token(&source)).size > 0;)
        is_mentioned = is(token, "main") || is(token, "Main");
    return is_mentioned;
}
