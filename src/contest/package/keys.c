/* Holds the keys of a descriptor against their table, and reads them by it. */
#include "contest/package/formats.h"

#include <fnmatch.h>

bool is_choice(struct span text, const char *choices) {
    return has_part(span_of(choices), '|', text);
}

static const struct key *first_row(const struct key *key) {
    while (key && !key->name)
        key = key->keys;
    return key;
}

/* The row of that format, or else that of another, or else the one for any name. */
static const struct key *find_key(const struct key *keys, const char *name, unsigned format) {
    const struct key *found = NULL;
    const struct key *any = NULL;
    for (const struct key *key = first_row(keys); key; key = first_row(key + 1)) {
        if (strcmp(key->name, name) == 0 && (!found || key->traits & format))
            found = key;
        any = *key->name == '*' ? key : any;
    }
    return found ? found : any;
}

bool is_key(const struct key *keys, const char *name) {
    const struct key *key = find_key(keys, name, 0);
    return key && *key->name != '*';
}

/* What a text is without quotes. problemtools reads YAML 1.1, and BAPCtools 1.2. */
static unsigned kind_of_word(const char *text, bool is_legacy) {
    char *end;
    if (is_one_of(span_of(text), "true True TRUE false False FALSE") ||
        (is_legacy && is_one_of(span_of(text), "yes Yes YES no No NO on On ON off Off OFF")))
        return BOOLEAN;
    if (fnmatch("[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*", text, 0) == 0 &&
        (!text[strlen("2030-12-31")] || text[strlen("2030-12-31")] == 'T'))
        return DATE;
    (void)strtod(text, &end);
    if (*end || end == text || text[strspn(text, "0123456789+-.eE")])
        return TEXT;
    if (!strpbrk(text, ".eE"))
        return WHOLE;
    return is_legacy && !strchr(text, '.') ? TEXT : FRACTION;
}

static const char *words_for(struct reading *self, unsigned kinds) {
    static const struct {
        unsigned kinds;
        const char *words;
    } names[] = {{TEXT, "a text"},
                 {NUMBER, "a number"},
                 {WHOLE, "a whole number"},
                 {BOOLEAN, "true or false"},
                 {DATE, "a date such as 2030-12-31"},
                 {TEXTS, "a list of texts"},
                 {NUMBERS, "a list of numbers"},
                 {MAP, "keys with values"}};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if ((kinds & names[i].kinds) == names[i].kinds) {
            buffer_printf(&out, "%s%s", out.size > 0 ? ", or " : "", names[i].words);
            kinds &= ~names[i].kinds;
        }
    return arena_take(&self->tree, &out).data;
}

/* `value` is `node`, or an item of its list. */
static void check_value(struct reading *self, const struct tree_node *node,
                        const struct tree_node *value, const struct key *key) {
    bool is_legacy = self->file_format == FORMAT_LEGACY;
    unsigned wanted = value == node ? key->kinds : key->kinds >> ITEM_SHIFT;
    unsigned unquoted = value->kind == NODE_TEXT ? kind_of_word(value->text, is_legacy) : 0;
    unsigned kind = value->kind == NODE_MAP ? MAP : 0;
    if (value->kind == NODE_TEXT)
        kind = value->is_plain ? unquoted : TEXT;
    /* problemtools takes a number in quotes, and both tools mix up 1 and true. */
    bool is_converted = (is_legacy && unquoted & wanted) || (kind == BOOLEAN && wanted & WHOLE) ||
                        (is_legacy && kind == WHOLE && wanted & BOOLEAN);
    struct tree_node shown = *value;
    shown.name = node->name;
    if (key->kinds && !(kind & wanted) && value->kind == NODE_TEXT && wanted & TEXT &&
        !(wanted & WHOLE))
        note_value(self, self->refusal, &shown, "a text: put it in quotes");
    else if (key->kinds && !(kind & wanted))
        note_value(self, is_converted ? NOTE_DOUBT : self->refusal, &shown,
                   unquoted & wanted ? "it without quotes" : words_for(self, key->kinds));
    else if (kind == TEXT && key->choices && !is_choice(span_of(value->text), key->choices))
        note_value(self, self->refusal, &shown,
                   arena_printf(&self->tree, "one of %.100s%s", key->choices,
                                strlen(key->choices) > 100 ? "..." : ""));
}

static void check_key(struct reading *self, const struct tree_node *node, const struct key *key) {
    bool is_legacy = self->file_format == FORMAT_LEGACY;
    bool is_list = node->kind == NODE_LIST && key->kinds >> ITEM_SHIFT;
    if (node->kind == NODE_NULL && (!is_legacy || key->traits & MAY_BE_EMPTY))
        return;
    if (key->traits & FOR_SCORES && !self->package->is_scoring)
        NOTE_ON(self, is_legacy ? self->refusal : NOTE_DOUBT, node,
                "only a scoring problem may have this key: remove it, or set 'type: scoring'");
    if (key->traits & OF_TOOL)
        NOTE_ON(self, NOTE_DOUBT, node, "only %s knows this key, and other judges may refuse it",
                is_legacy ? "problemtools" : "BAPCtools");
    if (is_list && !node->first && key->kinds & TEXT && !(key->traits & MAY_BE_EMPTY))
        NOTE_ON(self, NOTE_DOUBT, node, "found an empty list: fill it, or remove the key");
    if (!is_list)
        check_value(self, node, node, key);
    for (const struct tree_node *item = is_list ? node->first : NULL; item; item = item->next)
        check_value(self, node, item, key);
}

/* problemtools refuses an unknown key only in problem.yaml. Polygon has no specification. */
static void note_stray_key(struct reading *self, const struct tree_node *node, bool is_known) {
    bool is_lenient =
        self->file_format == FORMAT_LEGACY && strcmp(self->file, ICPC_DESCRIPTOR) != 0;
    enum note_kind kind = is_lenient ? NOTE_DOUBT : self->refusal;
    if (self->file_format == FORMAT_POLYGON)
        NOTE_ON(self, NOTE_UNCHECKED, node, "not checked, since we do not know what it means");
    else if (is_known)
        NOTE_ON(self, kind, node, "this key %s", of_other_format(self->file_format));
    else
        NOTE_ON(self, kind, node, "found the unknown key %s: correct its spelling, or remove it",
                quote(span_of(node->name)).text);
}

static void read_key(struct reading *self, const struct tree_node *node, const struct key *key,
                     void *target) {
    enum package_format format = self->file_format;
    enum note_kind refusal = self->refusal;
    if (!(key->traits & 1U << format)) { /* it is honoured, as its own format would read it */
        note_stray_key(self, node, true);
        self->file_format = format == FORMAT_LEGACY ? FORMAT_2025 : FORMAT_LEGACY;
        self->refusal = NOTE_DOUBT;
    }
    check_key(self, node, key);
    self->score_formats |= key->traits & FOR_SCORES ? key->traits & ICPC : 0;
    if (key->read && node->kind != NODE_NULL)
        key->read(self, node, (char *)target + key->offset);
    if (key->keys && node->kind == NODE_MAP)
        read_keys(self, node, key->keys, target);
    for (const struct tree_node *item = node->kind == NODE_LIST ? node->first : NULL;
         item && key->keys; item = item->next)
        if (item->kind == NODE_MAP && key->kinds & MAPS)
            read_keys(self, item, key->keys, target);
    self->file_format = format;
    self->refusal = refusal;
}

void read_keys(struct reading *self, const struct tree_node *map, const struct key *keys,
               void *target) {
    unsigned format = 1U << self->file_format;
    const struct tree_node *first = map ? map->first : NULL;
    note_repeated_keys(self, map);
    for (const struct tree_node *node = first; node; node = node->next)
        if (!find_key(keys, node->name, format))
            note_stray_key(self, node, false);
    for (const struct key *key = first_row(keys); key; key = first_row(key + 1)) {
        for (const struct tree_node *node = first; node; node = node->next)
            if ((*key->name == '*' || strcmp(key->name, node->name) == 0) &&
                find_key(keys, node->name, format) == key)
                read_key(self, node, key, target);
        if (key->traits & REQUIRED && key->traits & format && !tree_child(map, key->name))
            add_note(self, NOTE_DOUBT, self->file, key->name, NOWHERE,
                     "found no key '%s', which the format requires: add it", key->name);
    }
}

void read_number(struct reading *self, const struct tree_node *node, void *field) {
    *(double *)field = as_number(self, node, *(double *)field);
}

void read_count(struct reading *self, const struct tree_node *node, void *field) {
    *(uint64_t *)field = as_count(self, node, *(uint64_t *)field);
}

void read_words(struct reading *self, const struct tree_node *node, void *field) {
    *(struct span *)field = as_words(self, node);
}

void read_text(struct reading *self, const struct tree_node *node, void *field) {
    const char *text = as_text(self, node);
    *(const char **)field = text && *text ? copy_text(self->arena, text) : NULL;
}
