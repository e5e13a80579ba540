/* The records and their offsets are those of PKWARE's APPNOTE, sections 4.3 and 4.5. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/io/read/archive_reader.h"
#include "support/io/write/deflate.h"

enum {
    LOCAL_SIZE = 30,
    CENTRAL_SIZE = 46,
    END_SIZE = 22,
    LOCATOR_SIZE = 20,
    END64_SIZE = 56,
    LONGEST_DESCRIPTOR = 24,

    FLAG_ENCRYPTED = 1 << 0,
    FLAG_HAS_DESCRIPTOR = 1 << 3,
    MADE_ON_UNIX = 3,
    DOS_FOLDER = 0x10,
    EXTRA_ZIP64 = 0x0001,
    EXTRA_UNICODE_PATH = 0x7075,

    SEARCH_SIZE = 16 << 10, /* read at a time in the search for the end record */
    PAGE_SIZE = 4 << 10,    /* holds the local headers of many tiny members */
};

#define MULTI_PART_ZIP                                                                             \
    "found one part of a multi-part zip, which dokubatch cannot read: join the parts with "        \
    "'zip -s 0 IN.zip --out OUT.zip'"

static bool has_magic(const char *record, const char *magic) {
    return memcmp(record, magic, 4) == 0;
}

/* Takes the record at `at` for the end only if its directory stops right there. The end record of
 * a zip that is stored inside this one, or joined to it, does not pass that test. */
static bool try_end(const struct spool *zip, uint64_t at, struct zip_end *end,
                    struct error *error) {
    char tail[END64_SIZE + LOCATOR_SIZE + END_SIZE] = "";
    size_t before = smaller(at, END64_SIZE + LOCATOR_SIZE);
    char *record = tail + END64_SIZE + LOCATOR_SIZE;
    if (!spool_read(zip, (struct extent){at - before, before + END_SIZE}, record - before, error))
        return false;
    bool is_zip64 = has_magic(record - LOCATOR_SIZE, "PK\x06\x07") && has_magic(tail, "PK\x06\x06");
    uint64_t part = is_zip64 ? little_endian(tail + 16, 4) : little_endian(record + 4, 2);
    uint64_t count = is_zip64 ? little_endian(tail + 32, 8) : little_endian(record + 10, 2);
    uint64_t size = is_zip64 ? little_endian(tail + 40, 8) : little_endian(record + 12, 4);
    uint64_t offset = is_zip64 ? little_endian(tail + 48, 8) : little_endian(record + 16, 4);
    uint64_t zip_size = at + END_SIZE + little_endian(record + 20, 2);
    if (part > 0 && zip_size == spool_whole(zip).size)
        return FAULT(error, MULTI_PART_ZIP);
    uint64_t directory_end = is_zip64 ? at - before : at;
    if (size <= directory_end && offset == directory_end - size &&
        zip_size <= spool_whole(zip).size)
        *end = (struct zip_end){true, {offset, size}, count, zip_size};
    return true;
}

bool zip_find_end(const struct spool *zip, struct zip_end *end, struct error *error) {
    char block[SEARCH_SIZE];
    *end = (struct zip_end){0};
    for (uint64_t stop = spool_whole(zip).size; stop >= END_SIZE;) {
        size_t size = smaller(stop, sizeof block);
        if (!spool_read(zip, (struct extent){stop - size, size}, block, error))
            return false;
        for (const char *at = block + size - END_SIZE + 1;
             (at = memrchr(block, 'P', (size_t)(at - block))) != NULL;) {
            if (has_magic(at, "PK\x05\x06") &&
                !try_end(zip, stop - size + (size_t)(at - block), end, error))
                return false;
            if (end->is_found)
                return true;
        }
        if (size == stop && has_magic(block, SPLIT_ZIP_MAGIC))
            return FAULT(error, MULTI_PART_ZIP);
        stop -= size - END_SIZE + 1; /* a record may lie across two blocks */
    }
    return true;
}

struct zip_listing {
    const struct spool *zip;
    uint64_t members_end;
    struct buffer page;
    uint64_t page_offset;
    struct buffer records; /* of struct extent: the bytes that each member takes */
};

/* Points at `size` bytes from `offset` on. Those past the end of the zip are zero. */
static const char *look_at(struct zip_listing *self, uint64_t offset, size_t size,
                           struct error *error) {
    if (offset < self->page_offset || offset + size > self->page_offset + self->page.size) {
        self->page.size = 0;
        self->page_offset = offset;
        buffer_push(&self->page, larger(size, PAGE_SIZE));
        struct extent page = {offset,
                              smaller(self->page.size, spool_whole(self->zip).size - offset)};
        if (!spool_read(self->zip, page, self->page.data, error))
            return NULL;
    }
    return self->page.data + (offset - self->page_offset);
}

/* The size of the record that repeats the CRC and the sizes after the data, or 0 if it is wrong. */
static size_t descriptor_size(const char *record, const struct zip_member *member) {
    size_t start = has_magic(record, "PK\x07\x08") ? 4 : 0; /* the magic is optional */
    for (size_t width = 4; width <= 8; width += 4)
        if (little_endian(record + start, 4) == member->crc &&
            little_endian(record + start + 4, width) == member->data.size &&
            little_endian(record + start + 4 + width, width) == member->plain_size)
            return start + 4 + 2 * width;
    return 0;
}

static bool is_same_name(struct span name, const char *local) {
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] != local[i] && name.data[i] != '\\' && local[i] != '\\')
            return false;
    return true;
}

static bool damaged_member(struct span name, struct error *error) {
    return FAULT(error, "found a damaged zip archive, expected its directory to agree with '%.*s'",
                 (int)name.size, name.data);
}

/* Moves `member->data.offset` from the local header to the data, and notes the whole record. */
static bool read_local_header(struct zip_listing *self, struct span name, struct zip_member *member,
                              struct error *error) {
    struct extent record = {member->data.offset, 0};
    if (record.offset > self->members_end || member->data.size > self->members_end)
        return damaged_member(name, error);
    const char *local = look_at(self, record.offset, LOCAL_SIZE + name.size, error);
    if (!local)
        return false;
    uint64_t header_size = LOCAL_SIZE + name.size + little_endian(local + 28, 2);
    member->data.offset += header_size;
    record.size = header_size + member->data.size;
    if (!has_magic(local, "PK\x03\x04") || little_endian(local + 26, 2) != name.size ||
        !is_same_name(name, local + LOCAL_SIZE) || record.offset + record.size > self->members_end)
        return damaged_member(name, error);
    if (little_endian(local + 6, 2) & FLAG_HAS_DESCRIPTOR) {
        const char *after = look_at(self, record.offset + record.size, LONGEST_DESCRIPTOR, error);
        if (!after)
            return false;
        record.size += descriptor_size(after, member);
    }
    buffer_append(&self->records, &record, sizeof record);
    return true;
}

static void read_extra_fields(struct span extra, struct span *name, struct zip_member *member) {
    while (extra.size >= 4) {
        uint64_t id = little_endian(extra.data, 2);
        struct span field = {extra.data + 4,
                             smaller(little_endian(extra.data + 2, 2), extra.size - 4)};
        extra = span_after(extra, 4 + field.size);
        uint64_t *wide[] = {&member->plain_size, &member->data.size, &member->data.offset};
        for (size_t i = 0; id == EXTRA_ZIP64 && i < COUNT_OF(wide) && field.size >= 8; i++)
            if (*wide[i] == UINT32_MAX) {
                *wide[i] = little_endian(field.data, 8);
                field = span_after(field, 8);
            }
        /* Its CRC shows that no program has renamed the member without knowing this field. */
        if (id == EXTRA_UNICODE_PATH && field.size > 5 &&
            little_endian(field.data + 1, 4) == crc_more(0, *name))
            *name = span_after(field, 5);
    }
}

/* Without a Unix file type, only the DOS attributes mark a folder whose name has no final slash. */
static enum member_kind kind_of(uint64_t mode, char dos_attributes, uint64_t size) {
    if (S_ISDIR(mode) || ((mode & S_IFMT) == 0 && (dos_attributes & DOS_FOLDER) && size == 0))
        return MEMBER_FOLDER;
    /* zip gives the mode of a pipe to the data that it has read from one. */
    return S_ISLNK(mode) ? MEMBER_SYMLINK : MEMBER_FILE;
}

static bool read_record(struct zip_listing *self, struct reader *directory, struct member *member,
                        struct zip_member *stored, struct error *error) {
    size_t size = CENTRAL_SIZE;
    if (reader_want(directory, size) >= size)
        for (size_t at = 28; at <= 32; at += 2) /* the name, the extra fields and the comment */
            size += little_endian(directory->next + at, 2);
    if (reader_want(directory, size) < size || !has_magic(directory->next, "PK\x01\x02"))
        return reader_check(directory, error) &&
               FAULT(error, "found a damaged zip archive, expected a member in its directory");
    const char *record = directory->next;
    directory->next += size;

    struct span name = {record + CENTRAL_SIZE, little_endian(record + 28, 2)};
    uint64_t mode = record[5] == MADE_ON_UNIX ? little_endian(record + 40, 2) : 0;
    *member = (struct member){kind_of(mode, record[38], little_endian(record + 24, 4)), name,
                              span_of(""), (mode & S_IXUSR) != 0};
    *stored =
        (struct zip_member){.data = {little_endian(record + 42, 4), little_endian(record + 20, 4)},
                            .plain_size = little_endian(record + 24, 4),
                            .crc = (uint32_t)little_endian(record + 16, 4),
                            .method = (uint16_t)little_endian(record + 10, 2),
                            .is_encrypted = little_endian(record + 8, 2) & FLAG_ENCRYPTED};
    read_extra_fields((struct span){name.data + name.size, little_endian(record + 30, 2)},
                      &member->name, stored);
    return read_local_header(self, name, stored, error);
}

static int compare_offsets(const void *a, const void *b) {
    uint64_t left = ((const struct extent *)a)->offset;
    uint64_t right = ((const struct extent *)b)->offset;
    return (left > right) - (left < right);
}

static bool check_all_is_used(struct zip_listing *self, const struct zip_end *end,
                              struct error *error) {
    struct extent from_directory = {self->members_end, end->size - self->members_end};
    buffer_append(&self->records, &from_directory, sizeof from_directory);
    const char *start = look_at(self, 0, 4, error);
    if (!start)
        return false;
    uint64_t used =
        has_magic(start, SPLIT_ZIP_MAGIC) || has_magic(start, UNSPLIT_ZIP_MAGIC) ? 4 : 0;

    struct extent *records = BUFFER_ITEMS(&self->records, struct extent);
    size_t count = BUFFER_COUNT(&self->records, struct extent);
    if ((uint16_t)(count - 1) != (uint16_t)end->member_count) /* some writers let it wrap around */
        return FAULT(error, "found %zu members in the zip archive, expected %" PRIu64, count - 1,
                     end->member_count);
    for (size_t i = 1; i < count; i++)
        if (records[i].offset < records[i - 1].offset)
            qsort(records, count, sizeof *records, compare_offsets);
    for (size_t i = 0; i < count; used = records[i].offset + records[i].size, i++) {
        if (records[i].offset < used)
            return FAULT(error,
                         "found members of the zip archive that overlap, expected them apart");
        if (!spool_check_padding(self->zip, (struct extent){used, records[i].offset - used},
                                 "in the zip archive, expected only the members in its directory",
                                 error))
            return false;
    }
    return spool_check_padding(self->zip, (struct extent){used, spool_whole(self->zip).size - used},
                               "after the zip archive, expected the end", error);
}

bool zip_list(const struct spool *zip, const struct zip_end *end, zip_taker *take, void *context,
              struct error *error) {
    struct zip_listing self = {.zip = zip, .members_end = end->directory.offset};
    AUTO_CLOSE(reader) directory;
    reader_open(&directory, spool_source_open(zip, end->directory), false);
    bool ok = true;
    while (ok && reader_want(&directory, 1) > 0) {
        struct member member;
        struct zip_member stored;
        ok = read_record(&self, &directory, &member, &stored, error) &&
             take(context, &member, &stored, error);
    }
    ok = ok && reader_check(&directory, error) && check_all_is_used(&self, end, error);
    buffer_free(&self.page);
    buffer_free(&self.records);
    return ok;
}
