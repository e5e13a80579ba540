#include "suite/links.h"

#include <stdlib.h>

#include "base/path.h"

/* Folders that link to each other would unfold without end: these cut that short. */
enum { HOP_LIMIT = 40, ADDED_LIMIT = 1 << 18, LONGEST_ADDED_NAME = 400 };

static const char leads_nowhere[] =
    "found a link that leads nowhere, expected a member of the archive";
static const char leads_in_a_circle[] =
    "found a link that leads in a circle, expected a member of the archive";

struct resolver {
    struct catalog *catalog;
    size_t member_count;
    struct buffer by_name; /* the members' indexes, so that a folder's files lie together */
    struct buffer path;
    struct buffer scratch;
};

static struct span name_at(const struct catalog *catalog, size_t index) {
    return entry_name(catalog, catalog_at(catalog, index));
}

static size_t find_exactly(const struct catalog *catalog, struct span name) {
    size_t index = catalog_find(catalog, span_of(""), name);
    while (index != NOT_FOUND && !span_equals(name_at(catalog, index), name))
        index = catalog_at(catalog, index)->next_alike;
    return index;
}

/* Replaces the first link in the path by its target. False if there is no link in it. */
static bool follow_first_link(struct resolver *self) {
    struct span path = buffer_span(&self->path);
    for (struct span rest = path; rest.size > 0;) {
        struct span part = span_cut(&rest, '/');
        struct span head = span_between(path.data, part.data + part.size);
        size_t index = find_exactly(self->catalog, head);
        const struct entry *link = index != NOT_FOUND ? catalog_at(self->catalog, index) : NULL;
        if (!link || (link->kind != ENTRY_LINK && link->kind != ENTRY_IGNORED))
            continue;
        self->scratch.size = 0;
        buffer_puts(&self->scratch, entry_detail(self->catalog, link));
        buffer_add(&self->scratch, span_after(path, head.size));
        self->path.size = 0;
        buffer_add(&self->path, buffer_span(&self->scratch));
        return true;
    }
    return false;
}

static int compare_names(const void *a, const void *b, void *catalog) {
    return strcmp(name_at(catalog, *(const size_t *)a).data,
                  name_at(catalog, *(const size_t *)b).data);
}

static size_t first_not_before(const struct resolver *self, const char *name) {
    const size_t *sorted = BUFFER_ITEMS(&self->by_name, size_t);
    size_t low = 0;
    for (size_t high = self->member_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(name_at(self->catalog, sorted[middle]).data, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The path is the folder that `link` leads to, if it is anything. */
static bool link_folder(struct resolver *self, size_t link, struct error *error) {
    struct catalog *catalog = self->catalog;
    const size_t *sorted = BUFFER_ITEMS(&self->by_name, size_t);
    if (self->path.size > 0)
        buffer_putc(&self->path, '/');
    const char *folder = buffer_text(&self->path);
    if (span_starts_with(name_at(catalog, link), folder) ||
        catalog_size(catalog) - self->member_count > ADDED_LIMIT)
        return catalog_break(catalog, catalog_at(catalog, link), leads_in_a_circle, error);

    size_t first = first_not_before(self, folder);
    size_t i = first;
    for (; i < self->member_count && span_starts_with(name_at(catalog, sorted[i]), folder); i++) {
        self->scratch.size = 0;
        buffer_printf(&self->scratch, "%s/%s", name_at(catalog, link).data,
                      name_at(catalog, sorted[i]).data + self->path.size);
        struct entry *added =
            catalog_add(catalog, buffer_span(&self->scratch), 0, ENTRY_LINK, error);
        if (!added)
            return false;
        added->detail = catalog_at(catalog, sorted[i])->name;
    }
    if (i == first)
        return catalog_break(catalog, catalog_at(catalog, link), leads_nowhere, error);
    catalog_at(catalog, link)->kind = ENTRY_IGNORED;
    return true;
}

static bool resolve(struct resolver *self, size_t link, struct error *error) {
    struct catalog *catalog = self->catalog;
    struct entry *entry = catalog_at(catalog, link);
    self->path.size = 0;
    buffer_puts(&self->path, entry_detail(catalog, entry));
    int hops = 0;
    while (hops < HOP_LIMIT && follow_first_link(self))
        hops++;
    bool is_added = link >= self->member_count;
    if (hops == HOP_LIMIT || (is_added && name_at(catalog, link).size > LONGEST_ADDED_NAME))
        return catalog_break(catalog, entry, leads_in_a_circle, error);
    size_t target = find_exactly(catalog, buffer_span(&self->path));
    if (target == NOT_FOUND)
        return link_folder(self, link, error);
    entry->same_as = target;
    return true;
}

bool resolve_links(struct catalog *catalog, struct error *error) {
    struct resolver self = {catalog, catalog_size(catalog), {0}, {0}, {0}};
    bool has_links = false;
    for (size_t i = 0; i < self.member_count; i++) {
        has_links |= catalog_at(catalog, i)->kind == ENTRY_LINK;
        buffer_append(&self.by_name, &i, sizeof i);
    }
    bool ok = buffer_check(&self.by_name, error) && catalog_index(catalog, error);
    if (ok && has_links)
        qsort_r(self.by_name.data, self.member_count, sizeof(size_t), compare_names, catalog);
    for (size_t i = 0; ok && i < catalog_size(catalog); i++)
        if (catalog_at(catalog, i)->kind == ENTRY_LINK)
            ok = resolve(&self, i, error) && buffer_check(&self.path, error) &&
                 buffer_check(&self.scratch, error);
    buffer_free(&self.by_name);
    buffer_free(&self.path);
    buffer_free(&self.scratch);
    return ok;
}
