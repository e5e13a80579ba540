#include "suite/archive.h"

#include <fcntl.h>
#include <stdlib.h>

#include "base/path.h"
#include "io/file_source.h"
#include "suite/links.h"
#include "suite/pairing.h"

/* A file is used where it lies. Anything else is copied, a tar still compressed. */
static bool take_bytes(struct test_archive *archive, struct stream *stream, struct error *error) {
    struct reader *reader = archive->is_zip ? stream_reader(stream) : &stream->layers[0];
    archive->outer_depth = stream->depth - (unsigned)stream->peeled;
    uint64_t size;
    int fd = file_source_seekable(reader->source, reader->end_offset, &size);
    if (fd >= 0) {
        archive->bytes = spool_view(fcntl(fd, F_DUPFD_CLOEXEC, 3), size, archive->opener.io);
        archive->bytes.owns_file = true;
        return archive->bytes.fd >= 0 || SYSTEM_FAILURE(error, "cannot open an archive");
    }
    if (reader == &stream->layers[0])
        reader_rewind(reader);
    else
        reader_unpin(&stream->layers[0]);
    if (!spool_append_rest(&archive->bytes, reader, error))
        return false;
    reader_check(reader, &archive->copy_damage);
    return true;
}

struct test_archive *archive_open(struct stream *stream, const struct opener *opener,
                                  struct error *error) {
    struct test_archive *archive = calloc(1, sizeof *archive);
    if (!archive) {
        OUT_OF_MEMORY(error);
        return NULL;
    }
    archive->opener = *opener;
    archive->is_zip = stream->packing == PACKING_ZIP;
    archive->depth = stream->depth + 1;
    if (take_bytes(archive, stream, error))
        return archive;
    archive_close(archive);
    return NULL;
}

static bool start_pass(struct test_archive *archive, struct archive_pass *pass,
                       struct error *error) {
    if (archive->is_zip) {
        pass->unpacker = unpacker_open_zip(&archive->bytes, error);
        return pass->unpacker != NULL;
    }
    struct source *source = spool_source_open(&archive->bytes, spool_whole(&archive->bytes), error);
    if (!source)
        return false;
    stream_start(&pass->stream, source, archive->outer_depth, false);
    if (!stream_peel(&pass->stream, &archive->opener, error))
        return false;
    reader_unpin(&pass->stream.layers[0]);
    pass->unpacker = unpacker_open_tar(stream_reader(&pass->stream), error);
    pass->relay =
        pass->unpacker ? tar_relay_open(pass->unpacker, archive->opener.pool, error) : NULL;
    return pass->relay != NULL;
}

static bool step(struct test_archive *archive, struct archive_pass *pass, struct member *member,
                 struct error *error) {
    bool ok = (pass->unpacker || start_pass(archive, pass, error)) &&
              (pass->relay ? tar_relay_next(pass->relay, member, error)
                           : unpacker_next(pass->unpacker, member, error));
    bool is_over = ok ? member->kind == MEMBER_END : error->kind == ERROR_FAULT;
    if (is_over && archive->copy_damage.kind != ERROR_NONE) {
        *error = archive->copy_damage;
        return false;
    }
    return ok;
}

static void end_pass(struct archive_pass *pass) {
    tar_relay_close(pass->relay);
    unpacker_close(pass->unpacker);
    stream_close(&pass->stream);
}

bool archive_next(struct test_archive *archive, struct member *member, struct error *error) {
    if (!step(archive, &archive->pass, member, error))
        return false;
    /* The listing may have met a read error that has passed since. */
    bool is_unlisted =
        member->kind == MEMBER_END || archive->passed++ == catalog_size(&archive->catalog);
    if (!is_unlisted || archive->damage.kind == ERROR_NONE)
        return true;
    *error = archive->damage;
    return false;
}

static bool keep(struct catalog *catalog, struct entry *entry, struct source *data,
                 struct error *error) {
    struct error trouble;
    entry->stored.offset = spool_whole(&catalog->spool).size;
    entry->is_stored = spool_append_source(&catalog->spool, data, &trouble);
    entry->stored.size = spool_whole(&catalog->spool).size - entry->stored.offset;
    if (entry->is_stored)
        return true;
    *error = trouble;
    return trouble.kind == ERROR_FAULT && catalog_break(catalog, entry, trouble.text, error);
}

static bool note_link(struct catalog *catalog, struct entry *entry, const struct member *member,
                      struct error *error) {
    struct buffer written = {0};
    struct buffer target = {0};
    if (member->kind == MEMBER_SYMLINK)
        buffer_add(&written, path_folder(member->name));
    buffer_add(&written, member->link);
    bool is_inside =
        path_add_resolved(&target, buffer_span(&written)) && !span_starts_with(member->link, "/");
    bool ok = buffer_check(&written, error) && buffer_check(&target, error) &&
              (is_inside ? catalog_set_detail(catalog, entry, buffer_span(&target), error)
                         : catalog_break(catalog, entry,
                                         "found a link that leads out of the archive, expected one "
                                         "of its members",
                                         error));
    buffer_free(&written);
    buffer_free(&target);
    return ok;
}

static bool is_worth_keeping(const struct entry *entry, struct span name, enum keeping keeping) {
    if (entry->role == ROLE_UNKNOWN && keeping == KEEP_ANSWERS)
        return may_be_answer(name);
    return keeping != KEEP_NOTHING && (entry->role == ROLE_ANSWER || entry->role == ROLE_UNKNOWN);
}

static bool list_member(struct catalog *catalog, const struct member *member, struct source *data,
                        enum keeping keeping, struct error *error) {
    struct entry *entry = catalog_add(catalog, member->name, 0, entry_kind_of(member), error);
    if (!entry)
        return false;
    entry->is_executable = member->is_executable;
    if (entry->kind == ENTRY_LINK)
        return note_link(catalog, entry, member, error);
    return entry->kind != ENTRY_FILE || !is_worth_keeping(entry, member->name, keeping) ||
           keep(catalog, entry, data, error);
}

static bool list_members(struct test_archive *archive, enum keeping keeping, struct error *error) {
    struct archive_pass pass = {0};
    struct member member;
    bool ok = true;
    while (ok && step(archive, &pass, &member, &archive->damage) && member.kind != MEMBER_END)
        ok = list_member(&archive->catalog, &member, pass_data(&pass), keeping, error);
    end_pass(&pass);
    if (ok && archive->damage.kind == ERROR_FAILURE)
        *error = archive->damage;
    return ok && archive->damage.kind != ERROR_FAILURE;
}

/* One more pass, if a link or a pairing leads to a member that the first did not keep. */
static bool keep_targets(struct test_archive *archive, bool keeps_answers, struct error *error) {
    struct catalog *catalog = &archive->catalog;
    size_t end = 0;
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        size_t wanted =
            entry->same_as == NOT_FOUND && keeps_answers ? entry->answers : entry->same_as;
        struct entry *target = wanted != NOT_FOUND ? catalog_at(catalog, wanted) : NULL;
        if (target && target->kind == ENTRY_FILE && !target->is_stored) {
            target->is_wanted = true;
            end = larger(end, wanted + 1);
        }
    }
    struct archive_pass pass = {0};
    struct member member;
    bool ok = true;
    for (size_t i = 0; ok && i < end; i++)
        ok = step(archive, &pass, &member, error) &&
             (member.kind != MEMBER_END || FAULT(error, "the archive changed while it was read")) &&
             (!catalog_at(catalog, i)->is_wanted ||
              keep(catalog, catalog_at(catalog, i), pass_data(&pass), error));
    end_pass(&pass);
    return ok;
}

bool archive_list(struct test_archive *archive, enum keeping keeping, struct error *error) {
    archive->is_listed = true;
    return list_members(archive, keeping, error) && resolve_links(&archive->catalog, error) &&
           catalog_settle_roles(&archive->catalog, error) &&
           pair_entries(&archive->catalog, error) &&
           keep_targets(archive, keeping != KEEP_NOTHING, error);
}

struct source *archive_open_kept(const struct test_archive *archive, const struct entry *entry,
                                 struct error *error) {
    const struct catalog *catalog = &archive->catalog;
    if (entry->kind == ENTRY_LINK)
        entry = catalog_at(catalog, entry->same_as);
    if (entry->kind == ENTRY_FILE && entry->is_stored)
        return spool_source_open(&catalog->spool, entry->stored, error);
    FAULT(error, "%s", entry->kind == ENTRY_BROKEN ? entry_detail(catalog, entry) : NOT_A_FILE);
    return NULL;
}

void archive_close(struct test_archive *archive) {
    if (!archive)
        return;
    end_pass(&archive->pass);
    catalog_free(&archive->catalog);
    spool_free(&archive->bytes);
    free(archive);
}
