#include "contest/programs/languages.h"

#include <fnmatch.h>
#include <inttypes.h>

#include "support/base/path.h"
#include "support/text/document.h"

enum {
    LARGEST_RUNTIME_STACK_KIB = 1 << 20, /* Java refuses more */
    LARGEST_COUNT = 1000 * 1000,
};

extern const char built_in_languages[];
__asm__(".pushsection .rodata\n"
        ".globl built_in_languages\n"
        ".hidden built_in_languages\n"
        "built_in_languages:\n"
        ".incbin \"data/languages.json\"\n"
        ".byte 0\n"
        ".popsection");

static const struct key {
    const char *name;
    enum json_setting_kind kind;
    size_t offset;
} keys[] = {
#define KEY(name, kind)                                                                            \
    { #name, kind, offsetof(struct language, name) }
    KEY(extensions, JSON_TEXTS),
    KEY(first_line, JSON_TEXT),
    KEY(codes, JSON_TEXTS),
    KEY(where, JSON_TEXT),
    KEY(variant_of, JSON_TEXT),
    KEY(source, JSON_TEXT),
    KEY(extra_file, JSON_TEXTS),
    KEY(build, JSON_TEXTS),
    KEY(build_environment, JSON_TEXTS),
    KEY(version, JSON_TEXTS),
    KEY(precompiled, JSON_TEXT),
    KEY(run, JSON_TEXTS),
    KEY(environment, JSON_TEXTS),
    KEY(variables, JSON_TEXTS),
    KEY(tool_variables, JSON_TEXTS),
    KEY(tool_folder, JSON_TEXT),
    KEY(out_of_memory, JSON_TEXT),
    KEY(probe, JSON_TEXT),
    KEY(if_missing, JSON_TEXT),
    KEY(build_seconds, JSON_COUNT),
    KEY(runtime_mib, JSON_COUNT),
    KEY(accepts_with, JSON_COUNT),
    KEY(lists_headers, JSON_COUNT),
    KEY(may_copy_variables, JSON_COUNT),
    KEY(starts_quickly, JSON_COUNT),
#undef KEY
};

enum { USER_KEYS = COUNT_OF(keys) - 3 }; /* the last three are not for the file of --languages */

struct language_file {
    struct languages *languages;
    bool is_users;
};

static void *value_of(struct language *language, const struct key *key) {
    return (char *)language + key->offset;
}

static bool is_named(const struct buffer *text, const char *name) {
    return text->size > 0 && span_equals_any_case(span_of(text->data), span_of(name));
}

static bool take_setting(void *context, const struct json_setting *setting, struct error *error) {
    static const char *const kinds[] = {[JSON_TEXT] = "a string",
                                        [JSON_TEXTS] = "an array of strings",
                                        [JSON_COUNT] = "a whole number of at most a million"};
    const struct language_file *file = context;
    struct languages *languages = file->languages;
    if (!setting->key) {
        struct language language = {.accepts_with = ICPC_ACCEPTED, .is_users = file->is_users};
        list_add(&language.name, span_of(setting->section));
        buffer_append(&languages->items, &language, sizeof language);
        return true;
    }
    const struct key *end = keys + (file->is_users ? USER_KEYS : COUNT_OF(keys));
    const struct key *key = keys;
    while (key < end && strcmp(key->name, setting->key) != 0)
        key++;
    if (key == end) {
        FAULT(error, "found the key '%.60s' in the language '%.60s', expected %s", setting->key,
              setting->section, keys->name);
        for (key = keys + 1; key < end; key++)
            FAULT(error, "%s%s%s", error->text, key + 1 < end ? ", " : " or ", key->name);
        return false;
    }
    if (setting->kind != key->kind || setting->count > LARGEST_COUNT)
        return FAULT(error, "found another value for '%s' in the language '%s', expected %s",
                     key->name, setting->section, kinds[key->kind]);
    void *value = value_of(language_at(languages, language_count(languages) - 1), key);
    if (key->kind == JSON_COUNT)
        *(uint64_t *)value = setting->count;
    else
        buffer_add(value, setting->texts);
    return true;
}

static struct language *find_name(const struct languages *languages, size_t count,
                                  const char *name) {
    while (count > 0)
        if (is_named(&language_at(languages, --count)->name, name) &&
            !language_at(languages, count)->is_replaced)
            return language_at(languages, count);
    return NULL;
}

/* A variant takes the keys that it does not set from its base, but not those that find the base. */
static void inherit(struct language *variant, struct language *base) {
    bool has_same_tool = variant->build.size == 0 || is_named(&base->build, variant->build.data);
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++) {
        void *value = value_of(variant, key);
        if (key->kind == JSON_COUNT) {
            uint64_t unstated = value == &variant->accepts_with ? ICPC_ACCEPTED : 0;
            if (*(uint64_t *)value == unstated)
                *(uint64_t *)value = *(uint64_t *)value_of(base, key);
        } else if (((struct buffer *)value)->size == 0 && value != &variant->codes &&
                   value != &variant->first_line && (value != &variant->version || has_same_tool)) {
            buffer_add(value, buffer_span(value_of(base, key)));
        }
    }
}

const char *tool_of(const struct language *language) {
    return (language->build.size > 0 ? &language->build : &language->run)->data;
}

/* A user's language may be one of ours with other flags, and then needs the same variables. */
static void inherit_from_built_in(struct languages *languages, size_t index) {
    struct language *language = language_at(languages, index);
    for (const struct language *old = language_at(languages, 0);
         language->is_users && !old->is_users; old++)
        if (is_named(&old->name, language->name.data) ||
            strcmp(tool_of(old), tool_of(language)) == 0) {
            buffer_add(&language->variables, buffer_span(&old->variables));
            buffer_add(&language->variables, buffer_span(&old->tool_variables));
            language->starts_quickly |= old->starts_quickly;
        }
}

/* Packages go on finding the new language by the codes and the first line of the old one. */
static void replace(struct languages *languages, size_t index) {
    struct language *language = language_at(languages, index);
    for (size_t i = 0; i < index; i++) {
        struct language *old = language_at(languages, i);
        if (old->is_replaced || !(is_named(&old->name, language->name.data) ||
                                  is_named(&old->variant_of, language->name.data)))
            continue;
        old->is_replaced = true;
        buffer_add(&language->codes, buffer_span(&old->codes));
        if (language->first_line.size == 0)
            buffer_add(&language->first_line, buffer_span(&old->first_line));
    }
}

/* Checks a language that has just been read, and gives it what it takes from earlier ones. */
static bool complete(struct languages *languages, size_t index, struct error *error) {
    static const char *const scopes[] = {"package", "icpc", "jury", "scripts", "stated"};
    struct language *language = language_at(languages, index);
    const char *name = language->name.data;
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        language->scopes |= is_named(&language->where, scopes[i]) ? 1U << i : 0;
    if (is_named(&language->where, "external-icpc")) /* stored files may have this */
        language->scopes = IN_ICPC;
    if (!language->scopes && (language->where.size > 0 || language->variant_of.size > 0))
        return FAULT(error,
                     "found no known 'where' in the language '%s', expected package, icpc or jury",
                     name);

    replace(languages, index);
    if (language->variant_of.size > 0) {
        struct language *base = find_name(languages, index, language->variant_of.data);
        if (!base || base->variant_of.size > 0)
            return FAULT(error,
                         "found '%s' as what the language '%s' is a variant of, expected an "
                         "earlier language that is no variant",
                         language->variant_of.data, name);
        inherit(language, base);
    }

    if (language->run.size == 0 ||
        (language->extensions.size == 0 && !(language->scopes & (WITH_SCRIPTS | WHERE_STATED))))
        return FAULT(error, "found no '%s' in the language '%s', expected an array of strings",
                     language->run.size == 0 ? "run" : "extensions", name);
    if (language->source.size == 1 || (language->source.size && strchr(language->source.data, '/')))
        return FAULT(error, "found '%s' as the source of the language '%s', expected a file name",
                     language->source.data, name);
    inherit_from_built_in(languages, index);
    return true;
}

bool languages_add(struct languages *languages, struct span json, struct error *error) {
    struct language_file file = {languages, .is_users = json.data != built_in_languages};
    size_t first = language_count(languages);
    bool ok = json_read_sections(json, take_setting, &file, error);
    for (size_t i = first; ok && i < language_count(languages); i++)
        ok = complete(languages, i, error);
    return ok;
}

bool languages_add_built_in(struct languages *languages, struct error *error) {
    return languages_add(languages, span_of(built_in_languages), error);
}

static bool applies_in(const struct language *language, unsigned scopes) {
    return !language->is_replaced && (language->scopes & ~scopes) == 0;
}

static const struct language *find_extension(const struct languages *languages,
                                             struct span extension, unsigned scopes,
                                             bool (*equals)(struct span, struct span)) {
    for (size_t left = language_count(languages); left > 0; left--) {
        const struct language *language = language_at(languages, left - 1);
        if (!applies_in(language, scopes) || language->variant_of.size > 0)
            continue;
        for (struct span rest = buffer_span(&language->extensions); rest.size > 0;) {
            struct span known = span_cut(&rest, '\0');
            if (equals(span_after(known, span_starts_with(known, ".")), extension))
                return language;
        }
    }
    return NULL;
}

/* Letter case tells .c from .C, but A.PAS is Pascal all the same. */
const struct language *language_of(const struct languages *languages, struct span name,
                                   unsigned scopes) {
    size_t dot = path_without_extension(name).size;
    if (dot == name.size)
        return NULL;
    struct span extension = span_after(name, dot + 1);
    const struct language *exact = find_extension(languages, extension, scopes, span_equals);
    return exact ? exact : find_extension(languages, extension, scopes, span_equals_any_case);
}

void languages_add_endings(const struct languages *languages, struct buffer *out) {
    for (size_t i = 0; i < language_count(languages); i++)
        for (struct span rest = buffer_span(&language_at(languages, i)->extensions);
             rest.size > 0;) {
            const char *extension = span_cut(&rest, '\0').data;
            buffer_printf(out, "%s%s ", *extension == '.' ? "" : ".", extension);
        }
}

static bool matches_any(const struct buffer *patterns, const char *text) {
    for (struct span rest = buffer_span(patterns); rest.size > 0;)
        if (fnmatch(span_cut(&rest, '\0').data, text, 0) == 0)
            return true;
    return false;
}

const struct language *language_named(const struct languages *languages, const char *name) {
    for (size_t left = language_count(languages); left > 0; left--) {
        const struct language *language = language_at(languages, left - 1);
        if (!language->is_replaced &&
            (is_named(&language->name, name) || matches_any(&language->codes, name)))
            return language;
    }
    return NULL;
}

const struct language *language_matching(const struct languages *languages, const char *first_line,
                                         unsigned scopes) {
    for (size_t left = language_count(languages); left > 0; left--) {
        const struct language *language = language_at(languages, left - 1);
        if (applies_in(language, scopes) &&
            (language->scopes == WITH_SCRIPTS || matches_any(&language->first_line, first_line)))
            return language;
    }
    return NULL;
}

const struct language *language_variant(const struct languages *languages,
                                        const struct language *language, unsigned scopes) {
    for (size_t left = language_count(languages); left > 0; left--) {
        const struct language *variant = language_at(languages, left - 1);
        if (applies_in(variant, scopes) && is_named(&variant->variant_of, language->name.data))
            return variant;
    }
    return language;
}

const struct language *language_base(const struct languages *languages,
                                     const struct language *language) {
    const struct language *base =
        language->variant_of.size > 0
            ? find_name(languages, language_count(languages), language->variant_of.data)
            : NULL;
    return base ? base : language;
}

/* A runtime must see the end of its stack before the kernel does, so it is told a little less. */
static uint64_t runtime_stack_kib(const struct limits *limits) {
    uint64_t kib = smaller(stack_size_for(limits) >> 10, LARGEST_RUNTIME_STACK_KIB);
    return kib - kib / 16;
}

void add_filled_in(struct buffer *out, struct span text, const struct buffer values[PLACEHOLDERS],
                   const struct limits *limits) {
    enum { MEMORY_MIB = PLACEHOLDERS, STACK_KIB, NONE };
    static const char *const names[NONE] = {
        "{source}", "{sources}", "{program}",     "{folder}",     "{shared}",
        "{class}",  "{main}",    "{kotlin_main}", "{memory_mib}", "{stack_kib}"};
    while (text.size > 0) {
        size_t i = *text.data == '{' ? 0 : NONE;
        while (i < NONE && !span_starts_with(text, names[i]))
            i++;
        if (i == NONE)
            buffer_putc(out, *text.data);
        else if (i < PLACEHOLDERS)
            buffer_add(out, buffer_span(&values[i]));
        else
            buffer_printf(out, "%" PRIu64,
                          i == MEMORY_MIB ? limits->memory_kib >> 10 : runtime_stack_kib(limits));
        text = span_after(text, i < NONE ? strlen(names[i]) : 1);
    }
}

void languages_free(struct languages *languages) {
    for (size_t i = 0; i < language_count(languages); i++) {
        struct language *language = language_at(languages, i);
        buffer_free(&language->name);
        for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++)
            if (key->kind != JSON_COUNT)
                buffer_free(value_of(language, key));
    }
    buffer_free(&languages->items);
}
