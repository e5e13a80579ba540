#include "programs/languages.h"

#include <inttypes.h>

#include "base/path.h"
#include "text/json_sections.h"

enum {
    /* The slowest compile that we have timed, of C++ with <regex>, takes a third of this. */
    DEFAULT_BUILD_SECONDS = 15,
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
    KEY(extensions, JSON_TEXTS), KEY(source, JSON_TEXT),         KEY(build, JSON_TEXTS),
    KEY(run, JSON_TEXTS),        KEY(environment, JSON_TEXTS),   KEY(out_of_memory, JSON_TEXT),
    KEY(probe, JSON_TEXT),       KEY(build_seconds, JSON_COUNT), KEY(runtime_mib, JSON_COUNT),
#undef KEY
};

static size_t language_count(const struct languages *languages) {
    return BUFFER_COUNT(&languages->items, struct language);
}

static struct language *language_at(const struct languages *languages, size_t index) {
    return &BUFFER_ITEMS(&languages->items, struct language)[index];
}

static bool begin_language(struct languages *languages, const char *name, struct error *error) {
    for (size_t i = 0; i < language_count(languages); i++)
        if (span_equals_any_case(span_of(language_at(languages, i)->name.data), span_of(name)))
            language_at(languages, i)->extensions.size = 0;
    struct language *language = buffer_push(&languages->items, sizeof *language);
    if (!language)
        return OUT_OF_MEMORY(error);
    language->build_seconds = DEFAULT_BUILD_SECONDS;
    buffer_append(&language->name, name, strlen(name) + 1);
    return buffer_check(&language->name, error);
}

static bool take_setting(void *context, const struct json_setting *setting, struct error *error) {
    static const char *const kinds[] = {[JSON_TEXT] = "a string",
                                        [JSON_TEXTS] = "an array of strings",
                                        [JSON_COUNT] = "a whole number of at most a million"};
    struct languages *languages = context;
    if (!setting->key)
        return begin_language(languages, setting->section, error);
    const struct key *key = keys;
    while (key < keys + COUNT_OF(keys) && strcmp(key->name, setting->key) != 0)
        key++;
    if (key == keys + COUNT_OF(keys))
        return FAULT(error,
                     "found the key '%s' in the language '%s', expected extensions, build, run, "
                     "source, environment, probe, out_of_memory, runtime_mib or build_seconds",
                     setting->key, setting->section);
    if (setting->kind != key->kind || setting->count > LARGEST_COUNT)
        return FAULT(error, "found another value for '%s' in the language '%s', expected %s",
                     key->name, setting->section, kinds[key->kind]);
    void *member = (char *)language_at(languages, language_count(languages) - 1) + key->offset;
    if (key->kind == JSON_COUNT) {
        *(uint64_t *)member = setting->count;
        return true;
    }
    buffer_add(member, setting->texts);
    return buffer_check(member, error);
}

static bool check_language(const struct language *language, struct error *error) {
    const char *name = language->name.data;
    if (language->run.size == 0 || language->extensions.size == 0)
        return FAULT(error, "found no '%s' in the language '%s', expected an array of strings",
                     language->run.size == 0 ? "run" : "extensions", name);
    if (language->source.size == 1 || (language->source.size && strchr(language->source.data, '/')))
        return FAULT(error, "found '%s' as the source of the language '%s', expected a file name",
                     language->source.data, name);
    return true;
}

bool languages_add(struct languages *languages, struct span json, struct error *error) {
    size_t first = language_count(languages);
    bool ok = json_read_sections(json, take_setting, languages, error);
    for (size_t i = first; ok && i < language_count(languages); i++)
        ok = check_language(language_at(languages, i), error);
    return ok;
}

bool languages_add_built_in(struct languages *languages, struct error *error) {
    return languages_add(languages, span_of(built_in_languages), error);
}

static const struct language *find_extension(const struct languages *languages,
                                             struct span extension,
                                             bool (*equals)(struct span, struct span)) {
    for (size_t left = language_count(languages); left > 0; left--) {
        const struct language *language = language_at(languages, left - 1);
        for (struct span rest = buffer_span(&language->extensions); rest.size > 0;) {
            struct span known = span_cut(&rest, '\0');
            if (equals(span_after(known, span_starts_with(known, ".")), extension))
                return language;
        }
    }
    return NULL;
}

/* Letter case tells .c from .C, but A.PAS is Pascal all the same. */
const struct language *language_of(const struct languages *languages, struct span name) {
    size_t dot = path_without_extension(name).size;
    if (dot == name.size)
        return NULL;
    struct span extension = span_after(name, dot + 1);
    const struct language *exact = find_extension(languages, extension, span_equals);
    return exact ? exact : find_extension(languages, extension, span_equals_any_case);
}

/* A runtime must notice the end of its stack before the kernel does, so it is told a little less.
 */
static uint64_t runtime_stack_kib(const struct limits *limits) {
    uint64_t kib = smaller(stack_size_for(limits) >> 10, LARGEST_RUNTIME_STACK_KIB);
    return kib - kib / 16;
}

void add_filled_in(struct buffer *out, struct span text, const struct buffer values[PLACEHOLDERS],
                   const struct limits *limits) {
    enum { MEMORY_MIB = PLACEHOLDERS, STACK_KIB, NONE };
    static const char *const names[NONE] = {"{source}", "{program}",    "{folder}",   "{class}",
                                            "{main}",   "{memory_mib}", "{stack_kib}"};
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
        out->failed |= i < PLACEHOLDERS && values[i].failed;
        text = span_after(text, i < NONE ? strlen(names[i]) : 1);
    }
}

void languages_free(struct languages *languages) {
    for (size_t i = 0; i < language_count(languages); i++) {
        struct language *language = language_at(languages, i);
        buffer_free(&language->name);
        for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++)
            if (key->kind != JSON_COUNT)
                buffer_free((void *)((char *)language + key->offset));
    }
    buffer_free(&languages->items);
}
