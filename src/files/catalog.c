#include "files/catalog.h"

#include "support/base/hash.h"
#include "support/base/path.h"

size_t catalog_add_text(struct catalog *catalog, struct span text) {
    size_t offset = catalog->text.size;
    buffer_add(&catalog->text, text);
    buffer_putc(&catalog->text, '\0');
    return offset;
}

/* Trying every pattern is slow, and most names are like one of the last few. */
static enum role find_role(const struct catalog *catalog, struct span name, size_t given) {
    enum { LOOK_BACK = 4 };
    size_t count = catalog_size(catalog);
    for (size_t back = 1; back <= smaller(LOOK_BACK, count); back++) {
        const struct entry *earlier = catalog_at(catalog, count - back);
        if (earlier->given == given && differ_only_in_number(entry_name(catalog, earlier), name))
            return earlier->role_by_name;
    }
    return role_of(name, given);
}

struct entry *catalog_add(struct catalog *catalog, struct span name, size_t given,
                          enum entry_kind kind) {
    struct entry entry = {.given = given,
                          .next_alike = NOT_FOUND,
                          .answers = NOT_FOUND,
                          .same_as = NOT_FOUND,
                          .kind = kind,
                          .role = find_role(catalog, name, given)};
    entry.role_by_name = entry.role;
    entry.name = entry.shown_name = catalog_add_text(catalog, name);
    buffer_append(&catalog->entries, &entry, sizeof entry);
    return catalog_at(catalog, catalog_size(catalog) - 1);
}

void catalog_break(struct catalog *catalog, struct entry *entry, const char *cause) {
    entry->kind = ENTRY_BROKEN;
    entry->same_as = NOT_FOUND;
    entry->detail = catalog_add_text(catalog, span_of(cause));
}

/* Alike names have one size, once the ending is off. It is 0 for a name too long to be opened. */
static size_t plain_size(struct span folder, struct span name) {
    size_t size = folder.size + path_without_compression(name).size;
    return size < PATH_MAX ? size : 0;
}

static struct span bytes_of(const uint64_t *hash) {
    return (struct span){(const char *)hash, sizeof *hash};
}

static struct span make_plain(struct span folder, struct span name, size_t size, char *out) {
    for (size_t i = 0; i < size; i++)
        out[i] = to_lower(*(i < folder.size ? &folder.data[i] : &name.data[i - folder.size]));
    return (struct span){out, size};
}

void catalog_prefetch(const struct catalog *catalog, struct span name) {
    char text[PATH_MAX];
    struct span none = span_of("");
    uint64_t hash = hash_more(0, make_plain(none, name, plain_size(none, name), text));
    names_prefetch(&catalog->hashes, bytes_of(&hash));
}

/* Sets the hash of these names. Returns where the index has the last of them, or NULL. */
static size_t *look_up(const struct catalog *catalog, struct span folder, struct span name,
                       size_t size, uint64_t *hash) {
    char text[PATH_MAX];
    struct span plain = make_plain(folder, name, size, text);
    for (*hash = hash_more(0, plain);; ++*hash) { /* other names may have taken this hash */
        size_t number = names_find(&catalog->hashes, bytes_of(hash));
        if (number == NOT_FOUND)
            return NULL;
        size_t *last = &BUFFER_ITEMS(&catalog->last_entries, size_t)[number];
        struct span known = catalog_name(catalog, *last);
        if (span_equals_any_case(path_without_compression(known), plain))
            return last;
    }
}

void catalog_index(struct catalog *catalog) {
    for (; catalog->indexed < catalog_size(catalog); catalog->indexed++) {
        struct entry *entry = catalog_at(catalog, catalog->indexed);
        struct span name = entry_name(catalog, entry);
        size_t size = plain_size(span_of(""), name);
        if (entry->is_replaced || size == 0)
            continue;
        uint64_t hash;
        size_t *last = look_up(catalog, span_of(""), name, size, &hash);
        if (last) {
            entry->next_alike = *last;
            *last = catalog->indexed;
            continue;
        }
        buffer_append(&catalog->last_entries, &catalog->indexed, sizeof(size_t));
        names_add(&catalog->hashes, bytes_of(&hash));
        catalog->sizes[size / CHAR_BIT] |= (uint8_t)(1U << size % CHAR_BIT);
    }
}

size_t catalog_find(const struct catalog *catalog, struct span folder, struct span name) {
    size_t size = plain_size(folder, name);
    if (!(catalog->sizes[size / CHAR_BIT] >> size % CHAR_BIT & 1)) /* most misses end here */
        return NOT_FOUND;
    uint64_t hash;
    const size_t *last = look_up(catalog, folder, name, size, &hash);
    return last ? *last : NOT_FOUND;
}

size_t catalog_find_exactly(const struct catalog *catalog, struct span name) {
    size_t index = catalog_find(catalog, span_of(""), name);
    while (index != NOT_FOUND && !span_equals(catalog_name(catalog, index), name))
        index = catalog_at(catalog, index)->next_alike;
    return index;
}

void catalog_free(struct catalog *catalog) {
    buffer_free(&catalog->entries);
    buffer_free(&catalog->text);
    names_free(&catalog->hashes);
    buffer_free(&catalog->last_entries);
}
