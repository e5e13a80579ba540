#include "suite/catalog.h"

#include <limits.h>

#include "base/path.h"

static bool add_text(struct catalog *catalog, struct span text, size_t *offset,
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
    if (!add_text(catalog, name, &entry.name, error))
        return NULL;
    buffer_append(&catalog->entries, &entry, sizeof entry);
    return buffer_check(&catalog->entries, error) ? catalog_at(catalog, catalog_size(catalog) - 1)
                                                  : NULL;
}

bool catalog_set_detail(struct catalog *catalog, struct entry *entry, struct span detail,
                        struct error *error) {
    return add_text(catalog, detail, &entry->detail, error);
}

bool catalog_break(struct catalog *catalog, struct entry *entry, const char *cause,
                   struct error *error) {
    entry->kind = ENTRY_BROKEN;
    return catalog_set_detail(catalog, entry, span_of(cause), error);
}

/* Of a longer name, the end tells more than the start. */
static struct span make_key(struct span folder, struct span name, char key[PATH_MAX]) {
    char *start = key + PATH_MAX;
    name = path_without_compression(name);
    while (name.size > 0 && start > key)
        *--start = to_lower(name.data[--name.size]);
    while (folder.size > 0 && start > key)
        *--start = to_lower(folder.data[--folder.size]);
    return span_between(start, key + PATH_MAX);
}

/* The place that holds the first entry named like `name`, or NULL. */
static size_t *key_slot(struct catalog *catalog, struct span name, struct error *error) {
    char key[PATH_MAX];
    size_t number = names_add(&catalog->keys, make_key(span_of(""), name, key), error);
    if (number == NOT_FOUND)
        return NULL;
    if (number == BUFFER_COUNT(&catalog->first_alike, size_t))
        buffer_append(&catalog->first_alike, &(size_t){NOT_FOUND}, sizeof(size_t));
    return buffer_check(&catalog->first_alike, error)
               ? &BUFFER_ITEMS(&catalog->first_alike, size_t)[number]
               : NULL;
}

bool catalog_index(struct catalog *catalog, struct error *error) {
    for (; catalog->indexed < catalog_size(catalog); catalog->indexed++) {
        struct entry *entry = catalog_at(catalog, catalog->indexed);
        struct span name = entry_name(catalog, entry);
        size_t *first = key_slot(catalog, name, error);
        if (!first)
            return false;
        entry->next_alike = *first;
        *first = catalog->indexed;

        if (span_ends_with_any_case(path_folder(name), POLYGON_TESTS)) {
            first = key_slot(catalog, path_folder(name), error);
            if (!first)
                return false;
            *first = catalog->indexed;
        }
    }
    return true;
}

size_t catalog_find(const struct catalog *catalog, struct span folder, struct span name) {
    char key[PATH_MAX];
    size_t number = names_find(&catalog->keys, make_key(folder, name, key));
    return number == NOT_FOUND ? NOT_FOUND : BUFFER_ITEMS(&catalog->first_alike, size_t)[number];
}

static bool stands_beside_tests(const struct catalog *catalog, const struct entry *entry) {
    struct span name = entry_name(catalog, entry);
    for (size_t from = smaller(entry->given, path_folder(name).size);; from++) {
        const char *telltale = next_telltale(name, &from);
        if (!telltale)
            return false;
        if (catalog_find(catalog, (struct span){name.data, from}, span_of(telltale)) != NOT_FOUND)
            return true;
    }
}

bool catalog_settle_roles(struct catalog *catalog, struct error *error) {
    if (!catalog_index(catalog, error))
        return false;
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct entry *entry = catalog_at(catalog, i);
        if (entry->role > ROLE_ASIDE && stands_beside_tests(catalog, entry))
            entry->role = ROLE_ASIDE;
    }
    return true;
}

void catalog_free(struct catalog *catalog) {
    buffer_free(&catalog->entries);
    buffer_free(&catalog->text);
    spool_free(&catalog->spool);
    names_free(&catalog->keys);
    buffer_free(&catalog->first_alike);
}
