#include "support/base/utf8.h"

/* By encoded size: the least character that needs it, and the marks of its first byte. */
static const uint32_t least_character[] = {0, 0, 0x80, 0x800, 0x10000};
static const uint8_t lead_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static size_t announced_size(char lead) {
    uint8_t byte = (uint8_t)lead;
    if (byte < 0x80)
        return 1;
    if (byte < 0xC0 || byte >= 0xF8)
        return 0;
    return 2U + (byte >= 0xE0) + (byte >= 0xF0);
}

size_t utf8_decode(struct span text, uint32_t *character) {
    size_t size = text.size > 0 ? announced_size(text.data[0]) : 0;
    if (size == 0 || size > text.size)
        return 0;
    uint32_t value = (uint8_t)text.data[0] ^ lead_marks[size];
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text.data[i]))
            return 0;
        value = value << 6 | ((uint8_t)text.data[i] & 0x3FU);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < least_character[size] || value > 0x10FFFF || is_surrogate)
        return 0;
    *character = value;
    return size;
}

char *utf8_encode(uint32_t character, char *out) {
    size_t size = UTF8_LONGEST;
    while (character < least_character[size])
        size--;
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));
    out[0] = (char)(lead_marks[size] | character);
    return out + size;
}

size_t utf8_whole_size(struct span text) {
    for (size_t tail = 1; tail < UTF8_LONGEST && tail <= text.size; tail++) {
        char byte = text.data[text.size - tail];
        if (!is_continuation(byte))
            return announced_size(byte) > tail ? text.size - tail : text.size;
    }
    return text.size;
}

size_t utf8_valid_size(struct span text) {
    size_t size = 0;
    for (size_t step = 1; size < text.size && step > 0; size += step) {
        uint64_t word = UINT64_MAX;
        if (text.size - size >= sizeof word)
            memcpy(&word, text.data + size, sizeof word);
        bool is_ascii = !(word & UINT64_C(0x8080808080808080));
        step = is_ascii ? sizeof word : utf8_decode(span_after(text, size), &(uint32_t){0});
    }
    return size;
}
