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

bool json_read_sections(struct span text, json_setting_taker *take, void *context,
                        struct error *error) {
    json_error_t cause;
    text = without_bom(text);
    json_auto_t *root = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &cause);
    if (!root)
        return FAULT_AT(error, ((struct place){(uint64_t)cause.line, (uint64_t)cause.column}),
                        "found invalid JSON: %s", cause.text);
    if (!json_is_object(root))
        return FAULT(error, "found a JSON array, expected an object");
    AUTO_FREE(buffer) texts = {0};
    for (void *entry = json_object_iter(root); entry; entry = json_object_iter_next(root, entry)) {
        json_t *section = json_object_iter_value(entry);
        struct json_setting setting = {.section = json_object_iter_key(entry)};
        if (!json_is_object(section))
            return FAULT(error, "found no object for '%s', expected one", setting.section);
        if (!take(context, &setting, error))
            return false;
        for (void *at = json_object_iter(section); at; at = json_object_iter_next(section, at)) {
            texts.size = 0;
            setting.key = json_object_iter_key(at);
            setting.kind = read_value(json_object_iter_value(at), &texts, &setting.count);
            setting.texts = buffer_span(&texts);
            if (!take(context, &setting, error))
                return false;
        }
    }
    return true;
}
