#include "support/io/read/archive_reader.h"

#include <sys/stat.h>

enum { LARGEST_MEMBER = 32 << 10 }; /* beside more data, a header costs nothing */

/* As POSIX and GNU tar both write it. */
struct tar_header {
    char name[100];
    char mode[8];
    char owner[8];
    char group[8];
    char size[12];
    char time[12];
    char sum[8];
    char type;
    char link[100];
    char magic[8];
    char owner_names[64];
    char device_major[8];
    char device_minor[8];
    char extensions[167]; /* the start of a long name, or the holes of a sparse file */
};

_Static_assert(sizeof(struct tar_header) == TAR_BLOCK_SIZE, "a header is one block");

/* Octal digits, then only spaces and NULs. Anything else gives -1. */
static int64_t read_octal(const char *field, size_t size) {
    int64_t value = 0;
    size_t i = 0;
    for (; i < size && field[i] >= '0' && field[i] <= '7'; i++)
        value = value * 8 + (field[i] - '0');
    while (i < size && (field[i] == ' ' || field[i] == '\0'))
        i++;
    return i == size ? value : -1;
}

#define OCTAL(field) read_octal(field, sizeof(field))

static bool is_plain(const struct tar_header *header) {
    static const char zeros[sizeof header->extensions];
    unsigned sum = 0;
    unsigned name_bits = 0;
    for (size_t i = 0; i < sizeof *header; i++)
        sum += ((const uint8_t *)header)[i];
    for (size_t i = 0; i < sizeof header->sum; i++) /* these count as spaces */
        sum += (unsigned)(' ' - (uint8_t)header->sum[i]);
    size_t name_size = strnlen(header->name, sizeof header->name);
    for (size_t i = 0; i < name_size; i++)
        name_bits |= (uint8_t)header->name[i];
    return sum == OCTAL(header->sum) && name_size > 0 && name_bits <= INT8_MAX &&
           (memcmp(header->magic, "ustar\00000", sizeof header->magic) == 0 ||
            memcmp(header->magic, "ustar  ", sizeof header->magic) == 0) &&
           (OCTAL(header->mode) | OCTAL(header->owner) | OCTAL(header->group) |
            OCTAL(header->size) | OCTAL(header->time) | OCTAL(header->device_major) |
            OCTAL(header->device_minor)) >= 0 &&
           !header->link[0] && memcmp(header->extensions, zeros, sizeof zeros) == 0 &&
           (header->type == '5' ? OCTAL(header->size) == 0
                                : header->type == '0' && header->name[name_size - 1] != '/');
}

/* The plain header that stands `offset` bytes ahead, or NULL. */
static const struct tar_header *header_at(struct reader *tar, size_t offset) {
    if (reader_want(tar, offset + TAR_BLOCK_SIZE) < offset + TAR_BLOCK_SIZE)
        return NULL;
    const struct tar_header *header = (const struct tar_header *)(tar->next + offset);
    return is_plain(header) ? header : NULL;
}

bool plain_tar_take(struct reader *tar, struct member *member, struct span *data) {
    /* Any header but the first was checked before the member in front of it was taken. */
    const struct tar_header *header =
        reader_offset(tar) == 0 ? header_at(tar, 0) : (const struct tar_header *)tar->next;
    size_t size = header ? (size_t)OCTAL(header->size) : 0;
    size_t padded = (size + TAR_BLOCK_SIZE - 1) / TAR_BLOCK_SIZE * TAR_BLOCK_SIZE;
    /* libarchive must start at a sound header, or it would not know the rest for a tar. */
    if (!header || size > LARGEST_MEMBER || !header_at(tar, TAR_BLOCK_SIZE + padded)) {
        tar->end_offset -= reader_offset(tar);
        return false;
    }
    header = (const struct tar_header *)tar->next; /* the window may have moved */
    *member = (struct member){.kind = header->type == '5' ? MEMBER_FOLDER : MEMBER_FILE,
                              .name = {header->name, strnlen(header->name, sizeof header->name)},
                              .link = span_of(""),
                              .is_executable = (OCTAL(header->mode) & S_IXUSR) != 0};
    *data = (struct span){tar->next + TAR_BLOCK_SIZE, size};
    tar->next += TAR_BLOCK_SIZE + padded;
    return true;
}
