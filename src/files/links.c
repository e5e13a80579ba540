#include "files/catalog.h"
#include "support/base/path.h"

enum { HOP_LIMIT = 40 }; /* as in Linux */

#define LEADS_IN_A_CIRCLE "found a link that leads in a circle, expected a member of the archive"
#define LEADS_OUT "found a link that leads out of the archive, expected one of its members"

struct follower {
    struct catalog *catalog;
    struct buffer sorted; /* the members' indexes by name, so that a folder's files lie together */
    struct buffer originals; /* a copy of each entry, as it was before any link was followed */
    struct buffer name;
    size_t repeated_names;
    struct names unfolded; /* the folders that some link has led to */
};

/* A link to a folder that is being unfolded, and the one through which it was reached. */
struct route {
    size_t link;
    const struct route *earlier;
};

static int compare_names(const void *a, const void *b, void *catalog) {
    return strcmp(catalog_name(catalog, *(const size_t *)a).data,
                  catalog_name(catalog, *(const size_t *)b).data);
}

/* The member at this place in `sorted`, if it lies in `folder`, or NOT_FOUND. */
static size_t member_in(const struct follower *self, const char *folder, size_t rank) {
    if (rank == BUFFER_COUNT(&self->sorted, size_t))
        return NOT_FOUND;
    size_t index = BUFFER_ITEMS(&self->sorted, size_t)[rank];
    return span_starts_with(catalog_name(self->catalog, index), folder) ? index : NOT_FOUND;
}

static size_t first_rank_in(const struct follower *self, const char *folder) {
    const size_t *sorted = BUFFER_ITEMS(&self->sorted, size_t);
    size_t low = 0;
    for (size_t high = BUFFER_COUNT(&self->sorted, size_t); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(catalog_name(self->catalog, sorted[middle]).data, folder) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Where a link has led so far: to a file, or else to the folder `path`, which ends in "/". */
struct link_end {
    struct buffer path;
    size_t file;
    int hops;
};

/* go_along() and go_down() move `at`. They return NULL, or the reason why they cannot. */
static const char *go_along(const struct follower *self, struct link_end *at, struct span link);

static const char *go_down(const struct follower *self, struct link_end *at, struct span part) {
    size_t folder_size = at->path.size;
    buffer_add(&at->path, part);
    size_t index = catalog_find_exactly(self->catalog, buffer_span(&at->path));
    const struct entry *entry =
        index != NOT_FOUND ? &BUFFER_ITEMS(&self->originals, struct entry)[index] : NULL;
    if (entry && entry->kind == ENTRY_SYMLINK) {
        at->path.size = folder_size;
        return go_along(self, at, span_of(entry_detail(self->catalog, entry)));
    }
    if (entry && entry->kind != ENTRY_FOLDER) {
        at->file = entry->same_as != NOT_FOUND ? entry->same_as : index;
        return NULL;
    }
    buffer_putc(&at->path, '/');
    const char *folder = buffer_text(&at->path);
    bool exists = entry || member_in(self, folder, first_rank_in(self, folder)) != NOT_FOUND;
    return exists ? NULL : LEADS_NOWHERE;
}

static const char *go_along(const struct follower *self, struct link_end *at, struct span link) {
    if (++at->hops > HOP_LIMIT)
        return LEADS_IN_A_CIRCLE;
    if (link.size == 0 || link.data[0] == '/')
        return link.size == 0 ? LEADS_NOWHERE : LEADS_OUT;
    const char *cause = NULL;
    while (!cause && link.size > 0) {
        struct span part = span_cut(&link, '/');
        bool goes_up = span_equals(part, span_of(".."));
        if (at->file != NOT_FOUND)
            cause = LEADS_NOWHERE;
        else if (goes_up && at->path.size == 0)
            cause = LEADS_OUT;
        else if (goes_up)
            at->path.size = path_parent(buffer_span(&at->path)).size;
        else if (part.size > 0 && !span_equals(part, span_of(".")))
            cause = go_down(self, at, part);
    }
    return cause;
}

static bool follow(struct follower *self, size_t index, const struct route *route,
                   struct error *error);

/* Adds an entry under the name of entry `index` for each member of `folder`. */
static bool unfold(struct follower *self, size_t index, const char *folder,
                   const struct route *route, struct error *error) {
    struct catalog *catalog = self->catalog;
    size_t known = names_count(&self->unfolded);
    size_t number = names_add(&self->unfolded, span_of(folder));
    catalog_at(catalog, index)->kind = ENTRY_FOLDER;
    for (size_t rank = first_rank_in(self, folder);; rank++) {
        size_t member = member_in(self, folder, rank);
        if (member == NOT_FOUND)
            return true;
        const struct entry *original = &BUFFER_ITEMS(&self->originals, struct entry)[member];
        self->repeated_names += number < known || route->earlier;
        if (self->repeated_names > REPEATED_NAMES_LIMIT)
            return FAULT(error, TOO_MANY_REPEATS);
        self->name.size = 0;
        buffer_printf(&self->name, "%s/%s", catalog_name(catalog, index).data,
                      catalog_name(catalog, member).data + strlen(folder));
        struct entry *added = catalog_add(catalog, buffer_span(&self->name), 0, ENTRY_FILE);
        added->is_executable = original->is_executable;
        added->same_as = original->same_as != NOT_FOUND ? original->same_as : member;
        if (original->kind == ENTRY_SYMLINK &&
            !follow(self, catalog_size(catalog) - 1, &(struct route){member, route}, error))
            return false;
    }
}

/* Makes entry `index` stand for what the link at the end of `route` leads to. */
static bool follow(struct follower *self, size_t index, const struct route *route,
                   struct error *error) {
    struct catalog *catalog = self->catalog;
    const struct entry *link = &BUFFER_ITEMS(&self->originals, struct entry)[route->link];
    struct link_end at = {.file = NOT_FOUND};
    buffer_add(&at.path, path_folder(entry_name(catalog, link)));
    const char *cause = go_along(self, &at, span_of(entry_detail(catalog, link)));
    const char *folder = buffer_text(&at.path);
    int depth = 0;
    for (const struct route *on = route; !cause && at.file == NOT_FOUND && on; on = on->earlier)
        if (span_starts_with(catalog_name(catalog, on->link), folder) || ++depth > HOP_LIMIT)
            cause = LEADS_IN_A_CIRCLE;

    struct entry *entry = catalog_at(catalog, index);
    entry->kind = ENTRY_FILE;
    entry->same_as = at.file;
    if (cause)
        catalog_break(catalog, entry, cause);
    bool ok = cause || at.file != NOT_FOUND || unfold(self, index, folder, route, error);
    buffer_free(&at.path);
    return ok;
}

bool follow_links(struct catalog *catalog, struct error *error) {
    size_t count = catalog_size(catalog);
    size_t first = 0;
    while (first < count && catalog_at(catalog, first)->kind != ENTRY_SYMLINK)
        first++;
    if (first == count)
        return true;

    struct follower self = {.catalog = catalog};
    buffer_add(&self.originals, buffer_span(&catalog->entries));
    for (size_t i = 0; i < count; i++)
        if (catalog_at(catalog, i)->kind != ENTRY_FOLDER && !catalog_at(catalog, i)->is_replaced)
            buffer_append(&self.sorted, &i, sizeof i);
    if (self.sorted.size > 0)
        qsort_r(self.sorted.data, BUFFER_COUNT(&self.sorted, size_t), sizeof(size_t), compare_names,
                catalog);
    bool ok = true;
    for (size_t i = first; i < count; i++) {
        struct entry *entry = catalog_at(catalog, i);
        if (entry->kind != ENTRY_SYMLINK)
            continue;
        if (ok && !entry->is_replaced && entry->role != ROLE_LITTER)
            ok = follow(&self, i, &(struct route){i, NULL}, error);
        else
            entry->kind = ENTRY_FOLDER; /* an empty one, so that a walk passes over it */
    }
    if (!ok)
        catalog->entries.size = count * sizeof(struct entry);
    buffer_free(&self.sorted);
    buffer_free(&self.originals);
    buffer_free(&self.name);
    names_free(&self.unfolded);
    return ok;
}
