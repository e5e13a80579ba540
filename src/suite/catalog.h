/* The names on disk or in one archive, with what they mean for each other. */
#ifndef SUITE_CATALOG_H
#define SUITE_CATALOG_H

#include "base/names.h"
#include "io/spool.h"
#include "suite/layout.h"

enum entry_kind {
    ENTRY_FILE,      /* regular, found in a folder or an archive */
    ENTRY_NAMED,     /* named by the user */
    ENTRY_LINK,      /* in an archive; `detail` is its target, until `same_as` is set */
    ENTRY_SPECIAL,   /* a pipe or a device */
    ENTRY_BROKEN,    /* `detail` says why */
    ENTRY_BYSTANDER, /* beside an input, and listed only in case it holds the answers */
    ENTRY_IGNORED,   /* a link to a folder, whose files have entries of their own */
};

#define NOT_A_FILE "found a pipe or a device, expected a file"

struct entry {
    size_t name; /* offsets in the catalog's text */
    size_t detail;
    size_t given;
    size_t next_alike; /* whose name differs only in letter case or compression */
    size_t answers;
    size_t same_as;       /* the entry that holds its bytes, or NOT_FOUND for itself */
    struct extent stored; /* in the catalog's spool */
    enum entry_kind kind;
    enum role role;
    bool is_wanted;
    bool is_stored;
    bool is_regular;
    bool is_folder; /* one that could not be listed */
    bool is_executable;
    bool is_output;
    bool is_claimed; /* some input could have it for its answers */
    bool is_chosen;  /* some input has */
};

/* A zeroed one is empty and ready. */
struct catalog {
    struct buffer entries;
    struct buffer text;
    struct spool spool;
    size_t indexed;
    struct names keys;
    struct buffer first_alike; /* by key */
};

static inline size_t catalog_size(const struct catalog *catalog) {
    return BUFFER_COUNT(&catalog->entries, struct entry);
}

static inline struct entry *catalog_at(const struct catalog *catalog, size_t index) {
    return &BUFFER_ITEMS(&catalog->entries, struct entry)[index];
}

/* These last until the catalog next grows. */
static inline struct span entry_name(const struct catalog *catalog, const struct entry *entry) {
    return span_of(catalog->text.data + entry->name);
}

static inline const char *entry_detail(const struct catalog *catalog, const struct entry *entry) {
    return catalog->text.data + entry->detail;
}

/* `name` and `detail` must not lie in the catalog. */
struct entry *catalog_add(struct catalog *catalog, struct span name, size_t given,
                          enum entry_kind kind, struct error *error);
bool catalog_set_detail(struct catalog *catalog, struct entry *entry, struct span detail,
                        struct error *error);
bool catalog_break(struct catalog *catalog, struct entry *entry, const char *cause,
                   struct error *error);

/* Makes the entries added so far findable. */
bool catalog_index(struct catalog *catalog, struct error *error);

/* The first of the entries named like `folder` followed by `name`, or NOT_FOUND. A name that ends
 * in
 * "/" finds some entry of a Polygon tests folder. */
size_t catalog_find(const struct catalog *catalog, struct span folder, struct span name);

/* Indexes the catalog, and sets aside what stands beside the tests of a package. */
bool catalog_settle_roles(struct catalog *catalog, struct error *error);

void catalog_free(struct catalog *catalog);

#endif
