/* The names on disk or in one archive, with what they mean for each other. */
#ifndef FILES_CATALOG_H
#define FILES_CATALOG_H

#include <limits.h>

#include "files/layout.h"
#include "support/base/names.h"
#include "support/io/read/archive_reader.h"

enum entry_kind {
    ENTRY_FILE,      /* regular, found in a folder or an archive */
    ENTRY_NAMED,     /* named by the user */
    ENTRY_SYMLINK,   /* in an archive, and not followed yet: `detail` is its target */
    ENTRY_SPECIAL,   /* a pipe or a device */
    ENTRY_BROKEN,    /* it cannot be read: `detail` says why */
    ENTRY_CANDIDATE, /* beside a named input, and listed only in case it holds the answers */
    ENTRY_FOLDER,    /* or a link to one, in an archive: its files have entries of their own */
};

/* Names are alike if they differ only in letter case or in a compression's ending. */
struct entry {
    size_t name;       /* this and the next two are offsets in the catalog's text */
    size_t shown_name; /* as stored in an archive, where that differs: t/./1.in for t/1.in */
    size_t detail;
    size_t given;      /* how many bytes of the name the user gave */
    size_t next_alike; /* this and the next two are indexes of entries, or NOT_FOUND */
    size_t answers;
    size_t same_as; /* for a link, the entry that holds its bytes */
    union {
        struct extent stored; /* in the container's spool, or among its previews */
        struct zip_member zip;
    };
    enum entry_kind kind;
    enum role role;
    enum role role_by_name;                                         /* what `role` was at first */
    enum { STORED_NOTHING, STORED_PREVIEW, STORED_COPY } stored_as; /* what `stored` holds */
    enum {
        FIRST_OF_NAME,
        REPEAT,      /* an earlier member has this name */
        LATE_REPEAT, /* that member has been read already, so this one cannot replace it */
    } repetition;
    bool must_be_stored;
    bool is_regular;
    bool is_behind_link; /* on disk: it is a link, or lies in a folder that is */
    bool is_unlisted_folder;
    bool is_executable;
    bool is_output;
    bool is_replaced; /* another member of this name counts */
    bool is_claimed;  /* some input could have it for its answers */
    bool is_chosen;   /* it answers a file whose role is ROLE_INPUT */
};

/* A zeroed one is empty and ready. */
struct catalog {
    struct buffer entries;
    struct buffer text;
    size_t read_count; /* entries that a walk had passed before the catalog was complete */

    /* The index knows each group of alike names by a hash, which is shorter than a name. */
    struct names hashes;
    struct buffer last_entries; /* of size_t, by the number of the hash */
    size_t indexed;
    uint8_t sizes[PATH_MAX / CHAR_BIT]; /* a bit for each size that an indexed name has */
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

static inline struct span catalog_name(const struct catalog *catalog, size_t index) {
    return entry_name(catalog, catalog_at(catalog, index));
}

static inline const char *entry_detail(const struct catalog *catalog, const struct entry *entry) {
    return catalog->text.data + entry->detail;
}

/* `name`, `text` and `cause` must not lie in the catalog. */
struct entry *catalog_add(struct catalog *catalog, struct span name, size_t given,
                          enum entry_kind kind);
size_t catalog_add_text(struct catalog *catalog, struct span text); /* returns its offset */
void catalog_break(struct catalog *catalog, struct entry *entry, const char *cause);

/* Makes the entries added so far findable. A replaced one is not. */
void catalog_index(struct catalog *catalog);

/* Makes it faster to index this name a little later. */
void catalog_prefetch(const struct catalog *catalog, struct span name);

/* The last entry whose name is like `folder` followed by `name`, or NOT_FOUND. Its `next_alike`
 * leads to the others. */
size_t catalog_find(const struct catalog *catalog, struct span folder, struct span name);

/* The last entry of exactly this name, or NOT_FOUND. */
size_t catalog_find_exactly(const struct catalog *catalog, struct span name);

/* Whether the name of `entry` lets it be an input, and so have answers. */
static inline bool may_be_input(const struct entry *entry) {
    if (entry->kind == ENTRY_CANDIDATE || entry->kind == ENTRY_FOLDER || entry->is_replaced)
        return false;
    return entry->role != ROLE_ANSWER && (entry->kind == ENTRY_NAMED || entry->role >= ROLE_OTHER);
}

void catalog_free(struct catalog *catalog);

/* --- links.c: follows links as the kernel would after unpacking, one part at a time --- */

/* Folders that link to each other can make a few names into billions. */
enum { REPEATED_NAMES_LIMIT = 1 << 18 };
#define TOO_MANY_REPEATS                                                                           \
    "found links to folders that repeat over 262,144 names, expected fewer: they may lead in "     \
    "circles"

#define LEADS_NOWHERE "found a link that leads nowhere, expected a member of the archive"

/* Follows the symbolic links of an archive, to other members and never out of it. For a link to a
 * folder, it adds links to the files in that folder. Its only fault is TOO_MANY_REPEATS. */
bool follow_links(struct catalog *catalog, struct error *error);

/* --- matcher.c --- */

/* It decides which file answers which input. Each input claims the files that the layouts name for
 * it, and a file goes to the strongest claim, so no file answers two inputs. All claims are made
 * before any test is read, so the result depends neither on threads nor on shards. */

/* For answers that stand among their inputs: indexes the catalog, sets each input's `answers`, and
 * settles the roles that depend on other names. Without `wants_pairs`, it does nothing if no role
 * can depend on it. */
void match_within(struct catalog *catalog, bool wants_pairs);

/* Whether other names can change what `entry` is, other than by being its answers. */
bool depends_on_other_names(const struct entry *entry, struct span name);

/* The rest is for answers that have an indexed catalog of their own, as those of --answers do. */
struct matcher {
    struct catalog *catalog;
    struct span common_folder; /* of all the answers */
    struct claim *claims;      /* by entry; free() it in the end */
};

void matcher_open(struct matcher *matcher, struct catalog *answers);

/* `is_certain` says that `input` is known to be one, and is not just any file. */
void matcher_claim(struct matcher *matcher, struct span input, bool is_certain);

/* The entry that answers `input`, or NOT_FOUND. Any thread may call it. */
size_t matcher_find(const struct matcher *matcher, struct span input);

#endif
