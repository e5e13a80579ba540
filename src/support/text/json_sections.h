/* Reads settings from JSON: an object of sections, each an object of plain values or of lists. */
#ifndef SUPPORT_TEXT_JSON_SECTIONS_H
#define SUPPORT_TEXT_JSON_SECTIONS_H

#include "support/base/buffer.h"

enum json_setting_kind { JSON_TEXT, JSON_TEXTS, JSON_COUNT, JSON_OTHER };

struct json_setting {
    const char *section;
    const char *key; /* NULL once at the start of each section */
    enum json_setting_kind kind;
    struct span texts; /* each ended by NUL */
    uint64_t count;
};

typedef bool json_setting_taker(void *context, const struct json_setting *setting,
                                struct error *error);

/* Hands each setting to `take`, in the order of the text, until that returns false. */
bool json_read_sections(struct span text, json_setting_taker *take, void *context,
                        struct error *error);

#endif
