#include "io/packing.h"

#include "io/gzip_source.h"

static const struct signature {
    const char *magic;
    enum packing packing;
} signatures[] = {
    {GZIP_MAGIC, PACKING_GZIP},
    {"PK\x03\x04", PACKING_ZIP},
    {"PK\x05\x06", PACKING_ZIP}, /* without members */
    {"\xFD\x37zXZ", PACKING_XZ},
    {"\x28\xB5\x2F\xFD", PACKING_ZSTD},
    {"\x50\x2A\x4D\x18", PACKING_ZSTD}, /* a skippable frame, as pzstd writes */
    {"BZh", PACKING_BZIP2},
};

/* The oldest tars have no magic, but every header holds the sum of its own bytes, in octal. */
static bool is_tar_header(struct span block) {
    enum { SUM_OFFSET = 148, SUM_SIZE = 8 };
    if (block.size < TAR_BLOCK_SIZE || !memchr(block.data, '\0', TAR_BLOCK_SIZE))
        return false;
    unsigned sum = 0;
    unsigned stored = 0;
    for (size_t i = 0; i < TAR_BLOCK_SIZE; i++) {
        bool is_in_sum = i >= SUM_OFFSET && i < SUM_OFFSET + SUM_SIZE;
        sum += is_in_sum ? ' ' : (uint8_t)block.data[i];
        if (is_in_sum && is_digit(block.data[i]))
            stored = stored * 8 + (unsigned)(block.data[i] - '0');
    }
    return sum == stored;
}

enum packing packing_of(struct reader *reader) {
    struct span start = reader_peek(reader, TAR_BLOCK_SIZE);
    if (is_tar_header(start))
        return PACKING_TAR;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (span_starts_with(start, signatures[i].magic))
            return signatures[i].packing;
    return PACKING_NONE;
}

static uint64_t little_endian(const char *bytes, size_t size) {
    uint64_t value = 0;
    while (size > 0)
        value = value << 8 | (uint8_t)bytes[--size];
    return value;
}

/* The offsets are those of the "end of central directory" records in PKWARE's APPNOTE. */
enum { END_SIZE = 22, LOCATOR_SIZE = 20, END64_SIZE = 56, TAIL_SEARCHED = 16 << 10 };

static bool is_own_end(const char *tail, size_t at, uint64_t offset_in_zip) {
    const char *end = tail + at;
    if (memcmp(end, "PK\x05\x06", 4) != 0)
        return false;
    if (at >= LOCATOR_SIZE && memcmp(end - LOCATOR_SIZE, "PK\x06\x07", 4) == 0)
        return little_endian(end - LOCATOR_SIZE + 8, 8) + END64_SIZE + LOCATOR_SIZE ==
               offset_in_zip;
    return little_endian(end + 12, 4) + little_endian(end + 16, 4) == offset_in_zip;
}

bool zip_find_directory(const struct spool *zip, bool *is_whole, struct error *error) {
    char tail[TAIL_SEARCHED];
    uint64_t zip_size = spool_whole(zip).size;
    size_t size = smaller(zip_size, sizeof tail);
    if (!spool_read(zip, (struct extent){zip_size - size, size}, tail, error))
        return false;
    *is_whole = false;
    for (size_t end = size; end >= END_SIZE && !*is_whole; end--)
        *is_whole = is_own_end(tail, end - END_SIZE, zip_size - size + end - END_SIZE);
    return true;
}
