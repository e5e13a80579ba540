#include "files/container.h"

#include "support/base/hash.h"
#include "support/io/read/file_source.h"

struct source *container_open(struct container *container, const struct entry *entry, uint64_t *id,
                              struct error *error) {
    const struct catalog *catalog = &container->catalog;
    struct io *io = container->opener.io;
    if (entry->same_as != NOT_FOUND)
        entry = catalog_at(catalog, entry->same_as);
    size_t index = (size_t)(entry - catalog_at(catalog, 0));
    struct source *source = NULL;
    if (entry->kind == ENTRY_BROKEN || entry->kind == ENTRY_SPECIAL)
        FAULT(error, "%s", entry->kind == ENTRY_BROKEN ? entry_detail(catalog, entry) : NOT_A_FILE);
    else if (entry->stored_as == STORED_COPY)
        source = spool_source_open(&container->stored, entry->stored);
    else if (is_disk(container))
        source = file_source_open(entry_name(catalog, entry).data, entry->is_regular, io, error);
    else if (container->pass)
        source = pass_open_member(container->pass, index, error);
    else
        source = zip_open_member(&container->packed.bytes, &entry->zip, io->use_isal, error);
    if (id)
        *id = container->id != 0 ? hash_mix(container->id) + index : file_source_id(source);
    return source;
}

bool container_store(struct container *container, struct entry *entry, struct source *source,
                     struct error *error) {
    uint64_t start = spool_whole(&container->stored).size;
    bool ok = spool_append_source(&container->stored, source, error);
    entry->stored_as = ok ? STORED_COPY : STORED_NOTHING;
    entry->stored = (struct extent){start, spool_whole(&container->stored).size - start};
    if (!ok && error->kind == ERROR_FAULT)
        catalog_break(&container->catalog, entry, error->text);
    return ok || error->kind == ERROR_FAULT;
}

void container_rewind(struct container *container) {
    if (!container->pass)
        return;
    pass_close(container->pass);
    container->pass = pass_open(&container->packed, container->opener);
}

void container_add_name(const struct container *container, const struct entry *entry,
                        struct buffer *name) {
    const char *path = container->catalog.text.data + entry->shown_name;
    if (!is_disk(container)) {
        buffer_add(name, buffer_span(&container->name));
        buffer_putc(name, '/');
    } else if (strcmp(path, STANDARD_INPUT) == 0) {
        path = "stdin";
    }
    buffer_puts(name, path);
    buffer_text(name); /* ends it with a NUL now, since other threads may only read it */
}

void container_close(struct container *container) {
    pass_close(container->pass);
    buffer_free(&container->roots.items);
    free(container->roots.of_entry);
    catalog_free(&container->catalog);
    spool_free(&container->stored);
    buffer_free(&container->previews);
    spool_free(&container->packed.bytes);
    buffer_free(&container->name);
}
