#include "suite/shelf.h"

#include <stdlib.h>

#include "base/path.h"

static bool is_on_offer(const struct entry *entry) {
    return entry->role == ROLE_ANSWER || entry->role == ROLE_UNKNOWN;
}

static struct span find_common_folder(const struct catalog *catalog) {
    struct span common = span_of("");
    bool is_first = true;
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        if (!is_on_offer(catalog_at(catalog, i)))
            continue;
        struct span name = entry_name(catalog, catalog_at(catalog, i));
        size_t same = is_first ? name.size : 0;
        is_first = false;
        while (same < common.size && name.data[same] == common.data[same])
            same++;
        common = path_folder((struct span){name.data, same});
    }
    return common;
}

/* A pipe cannot be read twice, so it is copied before it is looked into. */
static bool open_file(struct shelf *shelf, struct io *io, struct error *error) {
    struct entry *entry = catalog_at(&shelf->disk, 0);
    struct opener opener = {io, NULL};
    struct stream stream;
    struct source *source = disk_open(&shelf->disk, entry, io, error);
    if (source && (!entry->is_regular || strcmp(shelf->path, STANDARD_INPUT) == 0)) {
        entry->is_stored = spool_append_source(&shelf->disk.spool, source, error);
        entry->stored = spool_whole(&shelf->disk.spool);
        source = entry->is_stored ? disk_open(&shelf->disk, entry, io, error) : NULL;
    }
    if (!source)
        return false;
    stream_start(&stream, source, 0, false);
    bool ok = stream_peel(&stream, &opener, error);
    shelf->is_single = stream.packing == PACKING_NONE;
    if (ok && !shelf->is_single) {
        shelf->archive = archive_open(&stream, &opener, error);
        ok = shelf->archive && archive_list(shelf->archive, KEEP_ALL_BUT_INPUTS, error);
    }
    stream_close(&stream);
    return ok;
}

bool shelf_open(struct shelf *shelf, const char *path, const struct view *view, struct io *io,
                struct error *error) {
    shelf->path = path;
    if (!disk_list(&shelf->disk, path, view, error) || !catalog_index(&shelf->disk, error))
        return false;
    for (size_t i = 0; i < catalog_size(&shelf->disk); i++) {
        const struct entry *entry = catalog_at(&shelf->disk, i);
        if (entry->is_folder) /* its answers would seem to be missing */
            return FAILURE(error, "%s: %s", entry_name(&shelf->disk, entry).data,
                           entry_detail(&shelf->disk, entry));
    }
    bool is_file =
        catalog_size(&shelf->disk) == 1 && catalog_at(&shelf->disk, 0)->kind == ENTRY_NAMED;
    if (is_file && !open_file(shelf, io, error))
        return error_escalate(error, path);
    shelf->common_folder = find_common_folder(shelf_catalog(shelf));
    shelf->is_taken = calloc(catalog_size(shelf_catalog(shelf)) + 1, sizeof *shelf->is_taken);
    return shelf->is_taken || OUT_OF_MEMORY(error);
}

static size_t take(const struct shelf *shelf, struct span folder, struct span tail) {
    const struct catalog *catalog = shelf_catalog(shelf);
    size_t best = NOT_FOUND;
    for (size_t i = catalog_find(catalog, folder, tail); i != NOT_FOUND;
         i = catalog_at(catalog, i)->next_alike) {
        const struct entry *entry = catalog_at(catalog, i);
        if (!is_on_offer(entry))
            continue;
        shelf->is_taken[i] = true;
        struct span name = path_without_compression(entry_name(catalog, entry));
        if (best == NOT_FOUND || span_equals(span_after(name, name.size - tail.size), tail))
            best = i;
    }
    return best;
}

/* The two trees may start at different heights, so the longest ending of `wanted` is sought under
 * each of the folders that all the answers share. */
static size_t take_by_ending(const struct shelf *shelf, struct span wanted) {
    for (; wanted.size > 0; span_cut(&wanted, '/'))
        for (struct span folder = shelf->common_folder;;) {
            size_t found = take(shelf, folder, wanted);
            if (found != NOT_FOUND)
                return found;
            if (folder.size == 0)
                break;
            folder = path_folder((struct span){folder.data, folder.size - 1});
        }
    return NOT_FOUND;
}

size_t shelf_find(const struct shelf *shelf, struct span input, struct buffer *scratch) {
    size_t best = NOT_FOUND;
    for (size_t cursor = 0; next_answer_name(input, &cursor, scratch);) {
        size_t found = take_by_ending(shelf, buffer_span(scratch));
        best = best == NOT_FOUND ? found : best;
    }
    return best == NOT_FOUND ? take_by_ending(shelf, path_without_compression(input)) : best;
}

bool shelf_is_left_over(const struct shelf *shelf, size_t index) {
    const struct catalog *catalog = shelf_catalog(shelf);
    const struct entry *entry = catalog_at(catalog, index);
    return !shelf->is_single && !shelf->is_taken[index] && entry->role == ROLE_ANSWER &&
           is_missed_when_alone(entry_name(catalog, entry));
}

void shelf_add_name(const struct shelf *shelf, size_t index, struct buffer *name) {
    const struct catalog *catalog = shelf_catalog(shelf);
    if (shelf->archive)
        buffer_printf(name, "%s/", shelf->path);
    buffer_add(name, entry_name(catalog, catalog_at(catalog, index)));
}

void shelf_close(struct shelf *shelf) {
    archive_close(shelf->archive);
    catalog_free(&shelf->disk);
    free(shelf->is_taken);
}
