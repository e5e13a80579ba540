#include "files/preview.h"

/* For all copies from one archive. Beyond this, a second pass is better than a full $TMPDIR. */
enum { COPY_LIMIT = 32 << 20 };

static bool copy(struct previewer *self, struct reader *reader, struct error *error) {
    while (self->copied_size <= COPY_LIMIT) {
        struct span bytes = reader_take(reader);
        if (bytes.size == 0)
            return reader_check(reader, error);
        self->copied_size += bytes.size;
        if (!spool_append(&self->archive->stored, bytes, error))
            return false;
    }
    return FAULT(error, "too large to copy");
}

static bool store(struct previewer *self, struct entry *entry, struct candidate candidate,
                  struct error *error) {
    struct stream *text = candidate.text;
    struct reader *reader = stream_reader(text);
    if (is_archive(text->type)) { /* it keeps its compression, which counts towards its depth */
        reader = &text->layers[0];
        reader_rewind(reader);
    } else if (entry->role >= ROLE_INPUT) {
        entry->has_preview =
            self->detector->preview(self->detector, candidate, &self->archive->stored, error);
        if (entry->has_preview || error->kind != ERROR_FAULT || reader_offset(reader) > 0)
            return entry->has_preview;
    }
    if (text->depth == NESTING_LIMIT) /* a copy without its compression would seem less deep */
        return FAULT(error, "too deep to copy");
    entry->is_stored = copy(self, reader, error);
    return entry->is_stored;
}

bool preview_member(struct previewer *previewer, struct entry *entry, struct source *bytes,
                    bool is_asked_for, struct error *error) {
    struct container *archive = previewer->archive;
    uint64_t start = spool_whole(&archive->stored).size;
    struct stream text;
    struct candidate candidate = {&text, entry_name(&archive->catalog, entry), is_asked_for};
    bool ok = stream_start(&text, bytes, archive->depth, false) &&
              (entry->role < ROLE_INPUT || stream_peel(&text, &archive->opener, error)) &&
              store(previewer, entry, candidate, error);
    stream_close(&text);
    entry->stored = (struct extent){start, spool_whole(&archive->stored).size - start};
    return ok || error->kind == ERROR_FAULT;
}
