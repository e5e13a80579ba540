#include "support/io/read/sniff.h"

#define MAGIC(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const struct signature {
    struct span magic;
    enum file_type type;
    const char *unreadable; /* its name, if we cannot read it */
} signatures[] = {
    {MAGIC(GZIP_MAGIC), .type = TYPE_GZIP},
    {MAGIC("PK\x03\x04"), .type = TYPE_ZIP},
    {MAGIC("PK\x05\x06"), .type = TYPE_ZIP}, /* without members */
    {MAGIC(SPLIT_ZIP_MAGIC), .type = TYPE_ZIP},
    {MAGIC(UNSPLIT_ZIP_MAGIC "PK"), .type = TYPE_ZIP},
    {MAGIC("7z\xBC\xAF\x27\x1C"), .type = TYPE_7Z},
    {MAGIC("\xFD\x37zXZ"), .type = TYPE_XZ},
    {MAGIC("\x28\xB5\x2F\xFD"), .type = TYPE_ZSTD},
    {MAGIC("\x50\x2A\x4D\x18"), .type = TYPE_ZSTD}, /* a skippable frame, as pzstd writes */
    {MAGIC("BZh"), .type = TYPE_BZIP2},

    {MAGIC("Rar!\x1A\x07"), .unreadable = "a RAR archive"},
    {MAGIC("MSCF\0\0\0\0"), .unreadable = "a CAB archive"},
    {MAGIC("MSWIM\0\0\0"), .unreadable = "a WIM archive"},
    {MAGIC("xar!\0\x1C"), .unreadable = "an XAR archive"},
    {MAGIC("hsqs"), .unreadable = "a SquashFS image"},
    {MAGIC("070701"), .unreadable = "a cpio archive"},
    {MAGIC("070702"), .unreadable = "a cpio archive"},
    {MAGIC("070707"), .unreadable = "a cpio archive"},
    {MAGIC("\xC7\x71"), .unreadable = "a cpio archive"},
    {MAGIC("\x04\x22\x4D\x18"), .unreadable = "LZ4 compression"},
    {MAGIC("\x02\x21\x4C\x18"), .unreadable = "LZ4 compression"},
    {MAGIC("LZIP\x01"), .unreadable = "lzip compression"},
    {MAGIC("\x89LZO\0"), .unreadable = "lzop compression"},
    {MAGIC("\x5D\0\0"), .unreadable = "LZMA compression (.lzma)"},
    {MAGIC("\x1F\x9D"), .unreadable = "the compression of compress (.Z)"},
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

bool sniff(struct reader *reader, enum file_type *type, struct error *error) {
    struct span start = reader_peek(reader, TAR_BLOCK_SIZE);
    *type = is_tar_header(start) ? TYPE_TAR : TYPE_PLAIN;
    for (size_t i = 0; *type == TYPE_PLAIN && i < COUNT_OF(signatures); i++) {
        const struct signature *signature = &signatures[i];
        struct span magic = signature->magic;
        if (start.size < magic.size || start.data[0] != magic.data[0] ||
            memcmp(start.data, magic.data, magic.size) != 0)
            continue;
        if (signature->unreadable)
            return FAULT(error, "found %s, which dokubatch cannot read: unpack it first",
                         signature->unreadable);
        *type = signature->type;
    }
    return true;
}
