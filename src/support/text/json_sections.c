#include "support/text/document.h"

#include <jansson.h>

#include "support/base/utf8.h"

static bool add_text(struct buffer *texts, const json_t *value) {
    if (json_is_string(value))
        buffer_append(texts, json_string_value(value), json_string_length(value) + 1);
    return json_is_string(value);
}

static enum json_setting_kind read_value(const json_t *value, struct buffer *texts,
                                         uint64_t *count) {
    *count = (uint64_t)json_integer_value(value);
    if (json_is_integer(value) && json_integer_value(value) >= 0)
        return JSON_COUNT;
    if (!json_is_array(value))
        return add_text(texts, value) ? JSON_TEXT : JSON_OTHER;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_text(texts, json_array_get(value, i)))
            return JSON_OTHER;
    return JSON_TEXTS;
}

static bool read_section(const char *name, json_t *section, json_setting_taker *take, void *context,
                         struct error *error) {
    struct json_setting setting = {.section = name};
    AUTO_FREE(buffer) texts = {0};
    bool ok = json_is_object(section)
                  ? take(context, &setting, error)
                  : FAULT(error, "found no object for '%s', expected one", name);
    for (void *at = json_object_iter(section); ok && at; at = json_object_iter_next(section, at)) {
        texts.size = 0;
        setting.key = json_object_iter_key(at);
        setting.kind = read_value(json_object_iter_value(at), &texts, &setting.count);
        setting.texts = buffer_span(&texts);
        ok = take(context, &setting, error);
    }
    return ok;
}

bool json_read_sections(struct span text, json_setting_taker *take, void *context,
                        struct error *error) {
    json_error_t cause;
    text = without_bom(text);
    json_t *root = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &cause);
    if (!root)
        return FAULT_AT(error, ((struct place){(uint64_t)cause.line, (uint64_t)cause.column}),
                        "found invalid JSON: %s", cause.text);
    bool ok = json_is_object(root) || FAULT(error, "found a JSON array, expected an object");
    for (void *at = json_object_iter(root); ok && at; at = json_object_iter_next(root, at))
        ok = read_section(json_object_iter_key(at), json_object_iter_value(at), take, context,
                          error);
    json_decref(root);
    return ok;
}
