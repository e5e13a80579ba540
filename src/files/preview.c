#include "files/package_rules.h"
#include "files/suite.h"

/* For all copies from one archive. Beyond this, a second pass is better than a full $TMPDIR. */
enum { COPY_LIMIT = 32 << 20 };

static bool copy(struct previewer *self, struct reader *reader, struct spool *out,
                 struct error *error) {
    while (self->copied_size <= COPY_LIMIT) {
        struct span bytes = reader_take(reader);
        if (bytes.size == 0)
            return reader_check(reader, error);
        self->copied_size += bytes.size;
        if (!spool_append(out, bytes, error))
            return false;
    }
    return FAULT(error, "too large to copy");
}

static bool store(struct previewer *self, struct entry *entry, struct peeled_file file,
                  struct container *archive, struct error *error) {
    struct stream *text = file.text;
    struct reader *reader = stream_reader(text);
    if (is_archive(text->type)) { /* it keeps its compression, which counts towards its depth */
        reader = &text->layers[0];
        reader_rewind(reader);
    } else if (entry->role >= ROLE_INPUT) {
        entry->stored = (struct extent){.offset = archive->previews.size};
        bool ok = self->detector->preview(self->detector, file, &archive->previews, error);
        entry->stored_as = ok ? STORED_PREVIEW : STORED_NOTHING;
        if (ok || error->kind != ERROR_FAULT || reader_offset(reader) > 0)
            return ok;
    }
    if (text->depth == NESTING_LIMIT) /* a copy without its compression would seem less deep */
        return FAULT(error, "too deep to copy");
    uint64_t start = spool_whole(&archive->stored).size;
    entry->stored_as = copy(self, reader, &archive->stored, error) ? STORED_COPY : STORED_NOTHING;
    entry->stored = (struct extent){start, spool_whole(&archive->stored).size - start};
    return entry->stored_as == STORED_COPY;
}

/* It takes only the members that the walk is likely to open. A wrong guess costs only time. */
bool preview_member(struct previewer *previewer, struct container *archive, struct entry *entry,
                    struct source *bytes, struct error *error) {
    const struct selection *selection = previewer->selection;
    struct span path = entry_name(&archive->catalog, entry);
    if (entry->role < ROLE_INPUT && !is_polygon_descriptor(path))
        return true;
    previewer->name.size = 0;
    container_add_name(archive, entry, &previewer->name);
    struct shown_name name = {previewer->name.data, archive->own_name};
    enum inclusion inclusion = inclusion_of(selection, name);
    if (inclusion == NOT_INCLUDED || is_excluded(selection, name) ||
        !(archive->is_unsharded || is_in_shard(selection->shard, name.text)))
        return true;

    struct stream text;
    struct peeled_file file = {&text, path, .is_asked_for = inclusion >= INCLUDED_BROADLY};
    bool ok = stream_start(&text, bytes, archive->depth, false) &&
              (entry->role < ROLE_INPUT || stream_peel(&text, &archive->opener, error)) &&
              store(previewer, entry, file, archive, error);
    stream_close(&text);
    return ok || error->kind == ERROR_FAULT;
}
