#include "files/catalog.h"
#include "files/package_rules.h"
#include "files/suite.h"
#include "support/base/path.h"
#include "support/io/read/file_source.h"
#include "support/text/escape.h"

/* The matcher compares each input with all the names that are like that of its answers. */
enum { MOST_ALIKE = 64 };

/* Notes the archive's first fault. False if `error` is no fault. */
static bool note_fault(struct container *archive, const struct error *error) {
    if (error->kind == ERROR_FAULT && archive->fault.kind == ERROR_NONE)
        archive->fault = *error;
    return error->kind == ERROR_FAULT;
}

/* --- Members to entries --- */

/* A member's name as it is shown, and the path that it would be unpacked to. */
struct member_name {
    struct span shown;
    struct span path;
    char shown_text[PATH_MAX];
    char path_text[PATH_MAX];
};

static bool read_name(const struct container *archive, struct span stored, struct member_name *name,
                      struct error *error) {
    if (stored.size >= PATH_MAX)
        return FAULT(error, "found a name of over 4 KiB in the archive, expected a shorter one");
    name->shown = (struct span){name->shown_text, strnlen(stored.data, stored.size)};
    bool is_zip = archive->packed.type == TYPE_ZIP; /* PowerShell writes backslashes into one */
    for (size_t i = 0; i < name->shown.size; i++)
        name->shown_text[i] = (char)(is_zip && stored.data[i] == '\\' ? '/' : stored.data[i]);
    while (span_starts_with(name->shown, "./") || span_starts_with(name->shown, "/"))
        name->shown = span_after(name->shown, 1);
    char *end = name->path_text;
    for (struct span rest = name->shown; rest.size > 0;) {
        struct span part = span_cut(&rest, '/');
        if (part.size == 0 || span_equals(part, span_of(".")))
            continue;
        if (end > name->path_text)
            *end++ = '/';
        end = mempcpy(end, part.data, part.size);
    }
    name->path = span_between(name->path_text, end);
    return true;
}

/* A hard link means what its target held at that point of the archive. */
static bool add_hard_link(struct container *archive, struct entry *entry, struct span link,
                          struct error *error) {
    struct catalog *catalog = &archive->catalog;
    struct member_name name;
    if (!read_name(archive, link, &name, error))
        return false;
    size_t index = catalog_find_exactly(catalog, name.path);
    if (index == NOT_FOUND || catalog_at(catalog, index)->kind == ENTRY_FOLDER) {
        catalog_break(catalog, entry, LEADS_NOWHERE);
        return true;
    }
    const struct entry *target = catalog_at(catalog, index);
    entry->kind = target->kind;
    entry->detail = target->detail;
    if (entry->kind == ENTRY_FILE)
        entry->same_as = target->same_as != NOT_FOUND ? target->same_as : index;
    /* tar stores a file that it is given twice as a link to itself, which changes nothing. */
    entry->is_replaced = span_equals(name.path, entry_name(catalog, entry));
    return true;
}

/* Of members with one name, the last counts. If the first has been read already, it is too late
 * for that, and the name is a fault. */
static bool index_member(struct container *archive, struct entry *entry, struct error *error) {
    struct catalog *catalog = &archive->catalog;
    struct span name = entry_name(catalog, entry);
    if (entry->is_replaced)
        return true;
    catalog_index(catalog);
    size_t alike = 1;
    for (size_t *next = &entry->next_alike; *next != NOT_FOUND;) {
        struct entry *earlier = catalog_at(catalog, *next);
        if (!span_equals(entry_name(catalog, earlier), name)) {
            alike++;
            next = &earlier->next_alike;
            continue;
        }
        bool was_read = *next < catalog->read_count && earlier->kind != ENTRY_FOLDER;
        entry->repetition = was_read || earlier->repetition == LATE_REPEAT ? LATE_REPEAT : REPEAT;
        earlier->is_replaced = true;
        *next = earlier->next_alike; /* which takes it out of the index */
    }
    if (entry->repetition == LATE_REPEAT && entry->role >= ROLE_INPUT) {
        FAULT(error,
              "found the name %s twice, and the rows are those of its first member: unpack "
              "the archive to read the last",
              quote(name).text);
        note_fault(archive, error);
    }
    return alike <= MOST_ALIKE ||
           FAULT(error,
                 "found over %d names that differ from %s only in letter case, expected fewer",
                 MOST_ALIKE, quote(name).text);
}

static struct entry *add_member(struct container *archive, const struct member *member,
                                struct error *error) {
    static const enum entry_kind kinds[] = {[MEMBER_FILE] = ENTRY_FILE,
                                            [MEMBER_FOLDER] = ENTRY_FOLDER,
                                            [MEMBER_SYMLINK] = ENTRY_SYMLINK,
                                            [MEMBER_HARD_LINK] = ENTRY_FILE,
                                            [MEMBER_SPECIAL] = ENTRY_SPECIAL};
    struct catalog *catalog = &archive->catalog;
    struct member_name name;
    if (!read_name(archive, member->name, &name, error))
        return NULL;
    bool is_folder = name.path.size == 0 || name.shown.data[name.shown.size - 1] == '/';
    struct entry *entry =
        catalog_add(catalog, name.path, 0, is_folder ? ENTRY_FOLDER : kinds[member->kind]);
    entry->is_executable = member->is_executable;
    if (!is_folder && name.shown.size != name.path.size)
        entry->shown_name = catalog_add_text(catalog, name.shown);
    if (entry->kind == ENTRY_SYMLINK)
        entry->detail = catalog_add_text(catalog, member->link);
    if (member->kind == MEMBER_HARD_LINK && !is_folder &&
        !add_hard_link(archive, entry, member->link, error))
        return NULL;
    return index_member(archive, entry, error) ? entry : NULL;
}

static bool add_zip_member(void *context, const struct member *member,
                           const struct zip_member *stored, struct error *error) {
    struct container *archive = context;
    struct member whole = *member;
    AUTO_CLOSE(reader) target = {0};
    if (member->kind == MEMBER_SYMLINK) {
        reader_open(&target, zip_open_member(&archive->packed.bytes, stored, false, error), false);
        if (!target.source)
            return false;
        whole.link = reader_peek(&target, PATH_MAX);
    }
    struct entry *entry = reader_check(&target, error) ? add_member(archive, &whole, error) : NULL;
    if (entry)
        entry->zip = *stored;
    return entry != NULL;
}

static bool is_worth_storing(const struct catalog *catalog, const struct entry *entry,
                             struct listing listing) {
    if (listing.effort == LIST_AND_STORE_ALL ||
        (entry->role == ROLE_OTHER && is_descriptor(entry_name(catalog, entry))))
        return entry->role != ROLE_LITTER;
    if (listing.effort == LIST_AND_STORE_ANSWERS && entry->role == ROLE_UNKNOWN)
        return may_be_answer(entry_name(catalog, entry));
    return listing.effort >= LIST_AND_STORE_ANSWERS &&
           (entry->role == ROLE_ANSWER || entry->role == ROLE_UNKNOWN);
}

static bool list_member(struct container *archive, struct pass *pass, const struct member *member,
                        struct listing listing, struct error *error) {
    struct entry *entry = add_member(archive, member, error);
    if (!entry || entry->kind != ENTRY_FILE || entry->same_as != NOT_FOUND)
        return entry != NULL;
    struct source *bytes = pass_open_member(pass, catalog_size(&archive->catalog) - 1, error);
    if (is_worth_storing(&archive->catalog, entry, listing))
        return container_store(archive, entry, bytes, error);
    return !listing.previewer || preview_member(listing.previewer, archive, entry, bytes, error);
}

/* --- What follows from the whole list --- */

/* Faults for a member under a file or a link, since archivers disagree on how to unpack that. */
static bool check_folders(const struct catalog *catalog, struct error *error) {
    struct span checked = span_of("");
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct span folder = path_folder(catalog_name(catalog, i));
        if (catalog_at(catalog, i)->is_replaced || span_equals(folder, checked))
            continue;
        checked = folder;
        for (; folder.size > 0; folder = path_folder(folder)) {
            folder.size--;
            size_t index = catalog_find_exactly(catalog, folder);
            if (index != NOT_FOUND && catalog_at(catalog, index)->kind != ENTRY_FOLDER)
                return FAULT(error, "found the name %s for both a file and a folder, expected one",
                             quote(folder).text);
        }
    }
    return true;
}

bool archive_store_needed(struct container *archive, struct error *error) {
    struct catalog *catalog = &archive->catalog;
    struct pass *pass = pass_open(&archive->packed, archive->opener);
    bool ok = true;
    for (size_t i = 0; ok && i < catalog_size(catalog); i++) {
        struct entry *entry = catalog_at(catalog, i);
        if (entry->must_be_stored && entry->kind == ENTRY_FILE && entry->same_as == NOT_FOUND &&
            entry->stored_as != STORED_COPY)
            ok = container_store(archive, entry, pass_open_member(pass, i, error), error);
    }
    pass_close(pass);
    return ok;
}

static bool finish_list(struct container *archive, struct listing listing, struct error *error) {
    struct catalog *catalog = &archive->catalog;
    archive->is_listed = true;
    if (!(check_folders(catalog, error) || note_fault(archive, error)) ||
        !(follow_links(catalog, error) || note_fault(archive, error)))
        return false;
    match_within(catalog, listing.wants_pairs);
    if (!archive->pass)
        return true;
    /* It takes one more pass if the listing did not store a link's target, or some answers. */
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        if (entry->same_as != NOT_FOUND && entry->role != ROLE_LITTER && !entry->is_replaced)
            catalog_at(catalog, entry->same_as)->must_be_stored = true;
        if (entry->answers != NOT_FOUND && listing.effort >= LIST_AND_STORE_ANSWERS)
            catalog_at(catalog, entry->answers)->must_be_stored = true;
    }
    return archive_store_needed(archive, error);
}

/* For an archive that is read in order. It passes over the members that are listed already. */
static bool list_all(struct container *archive, struct listing listing, struct error *error) {
    struct pass *pass = pass_open(&archive->packed, archive->opener);
    struct member member = {.kind = MEMBER_FILE};
    bool ok = true;
    for (size_t i = 0; ok && (ok = pass_next(pass, &member, error)) && member.kind != MEMBER_END;
         i++)
        ok = i < catalog_size(&archive->catalog) ||
             list_member(archive, pass, &member, listing, error);
    pass_close(pass);
    return (ok || note_fault(archive, error)) && finish_list(archive, listing, error);
}

/* Whether the last entry can be read without the rest of the list, as all before it could. */
static bool stands_alone(const struct catalog *catalog, const struct entry *entry) {
    struct span name = entry_name(catalog, entry);
    if (entry->kind == ENTRY_SYMLINK || entry->same_as != NOT_FOUND)
        return false;
    return entry->kind == ENTRY_FOLDER ||
           (catalog_size(catalog) > 1 && entry[-1].kind != ENTRY_FOLDER &&
            differ_only_in_number(entry_name(catalog, entry - 1), name)) ||
           !depends_on_other_names(entry, name);
}

bool archive_list_more(struct container *archive, struct error *error) {
    struct member member;
    archive->catalog.read_count = catalog_size(&archive->catalog);
    bool ok = pass_next(archive->pass, &member, error);
    const struct entry *entry =
        ok && member.kind != MEMBER_END ? add_member(archive, &member, error) : NULL;
    if (!entry) {
        archive->is_listed = true;
        return (ok && member.kind == MEMBER_END && check_folders(&archive->catalog, error)) ||
               note_fault(archive, error);
    }
    catalog_prefetch(&archive->catalog, pass_peek_name(archive->pass));
    return stands_alone(&archive->catalog, entry) ||
           list_all(archive, (struct listing){.effort = LIST_NAMES}, error);
}

/* An archive on disk is read where it lies. Any other is copied, and a tar stays compressed. */
static bool take_bytes(struct container *archive, struct stream *stream, struct error *error) {
    struct reader *bottom = &stream->layers[0];
    struct reader *reader = archive->packed.type == TYPE_TAR ? bottom : stream_reader(stream);
    archive->packed.depth = stream->depth - (reader == bottom ? (unsigned)stream->peeled : 0);
    if (!file_source_view(reader, &archive->packed.bytes, error))
        return false;
    if (archive->packed.bytes.owns_file)
        return true;
    (archive->packed.type == TYPE_TAR ? reader_rewind : reader_unpin)(bottom);
    if (!spool_append_rest(&archive->packed.bytes, reader, error))
        return false;
    reader_check(reader, &archive->fault);
    return true;
}

bool archive_open(struct container *archive, struct stream *stream, struct listing listing,
                  struct error *error) {
    archive->packed.type = stream->type;
    archive->depth = stream->depth + 1;
    if (!take_bytes(archive, stream, error))
        return false;
    struct zip_end end = {0};
    if (archive->packed.type == TYPE_ZIP && !zip_find_end(&archive->packed.bytes, &end, error)) {
        archive->is_listed = true;
        return note_fault(archive, error);
    }
    if (end.is_found)
        return (zip_list(&archive->packed.bytes, &end, add_zip_member, archive, error) ||
                note_fault(archive, error)) &&
               finish_list(archive, listing, error);

    archive->pass = pass_open(&archive->packed, archive->opener);
    if (archive->packed.type != TYPE_7Z)
        return listing.effort == LIST_LAZILY || list_all(archive, listing, error);
    /* The members of a 7z are compressed as one stream, so it is unpacked once, here. */
    listing.effort = LIST_AND_STORE_ALL;
    bool ok = list_all(archive, listing, error);
    pass_close(archive->pass);
    archive->pass = NULL;
    return ok;
}
