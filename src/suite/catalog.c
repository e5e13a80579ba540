#include "suite/catalog.h"

#include "base/hash.h"
#include "base/path.h"

bool catalog_add_text(struct catalog *catalog, struct span text, size_t *offset,
                      struct error *error) {
    *offset = catalog->text.size;
    buffer_add(&catalog->text, text);
    buffer_putc(&catalog->text, '\0');
    return buffer_check(&catalog->text, error);
}

struct entry *catalog_add(struct catalog *catalog, struct span name, size_t given,
                          enum entry_kind kind, struct error *error) {
    struct entry entry = {.given = given,
                          .next_alike = NOT_FOUND,
                          .answers = NOT_FOUND,
                          .same_as = NOT_FOUND,
                          .kind = kind,
                          .role = role_of(name, given)};
    if (!catalog_add_text(catalog, name, &entry.name, error))
        return NULL;
    entry.shown_name = entry.name;
    buffer_append(&catalog->entries, &entry, sizeof entry);
    return buffer_check(&catalog->entries, error) ? catalog_at(catalog, catalog_size(catalog) - 1)
                                                  : NULL;
}

bool catalog_break(struct catalog *catalog, struct entry *entry, const char *cause,
                   struct error *error) {
    entry->kind = ENTRY_BROKEN;
    entry->same_as = NOT_FOUND;
    return catalog_add_text(catalog, span_of(cause), &entry->detail, error);
}

/* Alike names have one size, once the ending is off. It is 0 for a name too long to be opened. */
static size_t plain_size(struct span folder, struct span name) {
    size_t size = folder.size + path_without_compression(name).size;
    return size < PATH_MAX ? size : 0;
}

/* Sets `key` to where these names have their place in the index, and returns the last of them. */
static size_t look_up(const struct catalog *catalog, struct span folder, struct span name,
                      size_t size, uint64_t *key) {
    char text[PATH_MAX];
    for (size_t i = 0; i < size; i++)
        text[i] = to_lower(i < folder.size ? folder.data[i] : name.data[i - folder.size]);
    struct span plain = {text, size};
    for (*key = hash_more(0, plain);; ++*key) { /* other names may have the same hash */
        uint64_t found = key_set_get(&catalog->index, *key);
        if (found == 0)
            return NOT_FOUND;
        struct span known = entry_name(catalog, catalog_at(catalog, found - 1));
        if (span_equals_any_case(path_without_compression(known), plain))
            return found - 1;
    }
}

bool catalog_index(struct catalog *catalog, struct error *error) {
    for (; catalog->indexed < catalog_size(catalog); catalog->indexed++) {
        struct entry *entry = catalog_at(catalog, catalog->indexed);
        struct span name = entry_name(catalog, entry);
        size_t size = plain_size(span_of(""), name);
        if (entry->is_replaced || size == 0)
            continue;
        uint64_t key;
        entry->next_alike = look_up(catalog, span_of(""), name, size, &key);
        if (!key_set_put(&catalog->index, key, catalog->indexed + 1, error))
            return false;
        catalog->sizes[size / CHAR_BIT] |= (uint8_t)(1U << size % CHAR_BIT);
    }
    return true;
}

size_t catalog_find(const struct catalog *catalog, struct span folder, struct span name) {
    size_t size = plain_size(folder, name);
    bool is_known_size = catalog->sizes[size / CHAR_BIT] >> size % CHAR_BIT & 1;
    uint64_t key;
    return is_known_size ? look_up(catalog, folder, name, size, &key) : NOT_FOUND;
}

size_t catalog_find_exactly(const struct catalog *catalog, struct span name) {
    size_t index = catalog_find(catalog, span_of(""), name);
    while (index != NOT_FOUND &&
           !span_equals(entry_name(catalog, catalog_at(catalog, index)), name))
        index = catalog_at(catalog, index)->next_alike;
    return index;
}

void catalog_replace(struct catalog *catalog, size_t index) {
    struct entry *replaced = catalog_at(catalog, index);
    struct entry *later =
        catalog_at(catalog, catalog_find(catalog, span_of(""), entry_name(catalog, replaced)));
    while (later->next_alike != index)
        later = catalog_at(catalog, later->next_alike);
    later->next_alike = replaced->next_alike;
    replaced->is_replaced = true;
}

void catalog_free(struct catalog *catalog) {
    buffer_free(&catalog->entries);
    buffer_free(&catalog->text);
    key_set_free(&catalog->index);
}
