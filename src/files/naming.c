#include "files/naming.h"

#include "files/package_rules.h"
#include "support/base/path.h"
#include "support/base/utf8.h"
#include "support/text/digits.h"

/* Below NAME_MAX and PATH_MAX, with room for an ending and for the destination. */
enum { LONGEST_PART = 200, LONGEST_PATH = 1000 };

/* An ICPC judge ignores files whose names have other characters, or start with "-" or ".". Only an
 * extra file, such as .timelimit, may start with a dot. */
static bool is_allowed(const struct naming *naming, uint32_t c, bool starts_name) {
    if (!is_icpc(naming->layout))
        return c >= ' ' && c != 0x7F && c != '\\' && c != ':';
    if (c == '-' || c == '.')
        return !starts_name || (c == '.' && !naming->is_test);
    return c < 0x80 && (is_digit((char)c) || is_lower(to_lower((char)c)) || c == '_' || c == '/');
}

/* Appends `path` without "..", and without what some file system or unzip would refuse. */
static void add_safe_path(struct naming *naming, struct span path, char separator) {
    struct buffer *out = &naming->stem;
    naming->scratch.size = 0;
    naming->is_changed |= !path_add_resolved(&naming->scratch, path);
    size_t part_size = 0;
    for (path = buffer_span(&naming->scratch); path.size > 0;) {
        uint32_t c = 0;
        size_t size = utf8_decode(path, &c);
        bool is_safe = is_allowed(naming, c, part_size == 0);
        bool starts_part = c == '/' && separator == '/' && out->size < LONGEST_PATH;
        part_size = starts_part ? 0 : part_size + size + (size == 0);
        naming->is_changed |=
            !is_safe || part_size > LONGEST_PART || (c == '/' && separator == '/' && !starts_part);
        if (part_size <= LONGEST_PART && c == '/')
            buffer_putc(out, starts_part ? '/' : '-');
        else if (part_size <= LONGEST_PART)
            buffer_add(out, is_safe ? (struct span){path.data, size} : span_of("_"));
        path = span_after(path, size + (size == 0));
    }
}

static struct span in_lower_case(struct naming *naming, struct span name, const char *suffix) {
    naming->scratch.size = 0;
    for (size_t i = 0; i < name.size; i++)
        buffer_putc(&naming->scratch, to_lower(name.data[i]));
    buffer_puts(&naming->scratch, suffix);
    return buffer_span(&naming->scratch);
}

static bool is_taken(struct naming *naming, struct span name, const char *suffix) {
    return names_find(&naming->taken, in_lower_case(naming, name, suffix)) != NOT_FOUND;
}

bool naming_is_free(struct naming *naming, struct span name) {
    return !is_taken(naming, name, "") && !is_taken(naming, name, "/");
}

bool naming_has(const struct naming *naming, const char *prefix, const char *suffix) {
    for (size_t i = 0; i < names_count(&naming->taken); i++) {
        struct span name = names_at(&naming->taken, i);
        if (span_starts_with(name, prefix) && span_ends_with_any_case(name, suffix) &&
            path_base(name).size > 0 && path_base(name).data[0] != '.')
            return true;
    }
    return false;
}

/* In the 2025-09 format, a test must not be named like a folder beside it, or "test_group". */
static bool are_names_free(struct naming *naming) {
    struct span input = buffer_span(&naming->input);
    struct span test = path_without_extension(input);
    if (naming->is_test && naming->layout == LAYOUT_ICPC_2025 &&
        (is_taken(naming, test, "/") || span_equals(path_base(test), span_of("test_group"))))
        return false;
    return naming_is_free(naming, input) && naming_is_free(naming, buffer_span(&naming->answers));
}

void naming_reserve(struct naming *naming, struct span name, const char *suffix) {
    for (struct span path = in_lower_case(naming, name, suffix); path.size > 0;
         path = path_parent(path))
        names_add(&naming->taken, path);
}

/* Appends _2, _3 and so on until the names are free, starting from the number last used. */
static void choose_free_names(struct naming *naming, const char *ending,
                              const char *answers_ending) {
    /* A folder cannot have the name of a file, so its "/" becomes "-". */
    bool is_2025_test = naming->is_test && naming->layout == LAYOUT_ICPC_2025;
    for (struct span folder = {naming->stem.data, 0}; folder.size < naming->stem.size;
         folder.size++)
        if (folder.data[folder.size] == '/' &&
            (is_taken(naming, folder, "") || (is_2025_test && is_taken(naming, folder, ".in")))) {
            naming->stem.data[folder.size] = '-';
            naming->is_changed = true;
        }
    size_t stem =
        names_add(&naming->stems, in_lower_case(naming, buffer_span(&naming->stem), ending));
    if (stem == BUFFER_COUNT(&naming->uses, size_t))
        buffer_push(&naming->uses, sizeof(size_t));
    struct buffer *names[] = {&naming->input, &naming->answers};
    const char *endings[] = {ending, answers_ending};
    do {
        size_t use = ++BUFFER_ITEMS(&naming->uses, size_t)[stem];
        naming->is_changed |= use > 1;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            names[i]->size = 0;
            buffer_add(names[i], buffer_span(&naming->stem));
            if (use > 1)
                buffer_printf(names[i], "_%zu", use);
            buffer_puts(names[i], endings[i]);
        }
    } while (!are_names_free(naming));
    naming_reserve(naming, buffer_span(&naming->input), "");
    naming_reserve(naming, buffer_span(&naming->answers), "");
}

/* Whether some part of the path `source` starts with `prefix`. If so, `*rest` is what follows. */
static bool find_after(struct span source, const char *prefix, struct span *rest) {
    for (*rest = source; rest->size > 0; span_cut(rest, '/'))
        if (span_starts_with(*rest, prefix)) {
            *rest = span_after(*rest, strlen(prefix));
            return true;
        }
    return false;
}

void name_test(struct naming *naming, struct span source, size_t own_name,
               struct split_place part) {
    struct buffer *stem = &naming->stem;
    struct span own = span_after(source, own_name);
    char separator = naming->layout == LAYOUT_PLAIN ? '/' : '-';
    stem->size = 0;
    naming->is_test = true;
    naming->is_changed = false;
    /* A test from an ICPC package stays in its folder. Others are secret, or samples by name. */
    if (is_icpc(naming->layout)) {
        struct span rest;
        bool is_sample = find_after(source, SAMPLE_FOLDER, &rest);
        if (is_sample || find_after(source, SECRET_FOLDER, &rest)) {
            own = rest;
            separator = '/';
        } else {
            is_sample = find_after(own, "sample", &rest) || find_after(own, "example", &rest);
            separator = naming->layout == LAYOUT_ICPC_2025 && !is_sample ? '/' : '-';
        }
        buffer_puts(stem, is_sample ? SAMPLE_FOLDER : SECRET_FOLDER);
    }
    size_t folder_size = stem->size;
    add_safe_path(naming, input_stem(own), separator);
    struct span name = in_lower_case(naming, buffer_span(stem), ".in");
    bool reads_back_as_input = path_base(name).size > strlen(".in") &&
                               role_of(name, 0) == ROLE_INPUT && !has_reserved_folder(name);
    if (!reads_back_as_input) {
        naming->is_changed = true;
        stem->size = folder_size;
        buffer_puts(stem, "test-");
        add_safe_path(naming, input_stem(own), '-');
        buffer_putc(stem, '_');
    }
    if (part.count > 1) {
        char digits[DIGITS_LONGEST];
        buffer_printf(stem, "-%0*zu", (int)(put_number(digits, part.count) - digits), part.number);
    }
    choose_free_names(naming, ".in", naming->layout == LAYOUT_OJ ? ".out" : ".ans");
}

void name_extra_file(struct naming *naming, struct span name) {
    naming->stem.size = 0;
    naming->is_test = false;
    naming->is_changed = false;
    add_safe_path(naming, name, '/');
    if (naming->stem.size == 0) {
        buffer_putc(&naming->stem, '_');
        naming->is_changed = true;
    }
    choose_free_names(naming, "", "");
}

void naming_free(struct naming *naming) {
    buffer_free(&naming->input);
    buffer_free(&naming->answers);
    names_free(&naming->taken);
    names_free(&naming->stems);
    buffer_free(&naming->uses);
    buffer_free(&naming->stem);
    buffer_free(&naming->scratch);
}
