#include "support/io/isal.h"

#ifdef HAVE_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct inflate_state *isal_inflater_new(void) {
    return allocate_raw(sizeof(struct inflate_state));
}

void isal_inflater_start(struct inflate_state *state, bool has_trailer) {
    isal_inflate_init(state);
    state->crc_flag = has_trailer ? ISAL_GZIP_NO_HDR_VER : ISAL_DEFLATE;
}

enum inflation isal_inflater_step(struct inflate_state *state, struct reader *in, char **out,
                                  size_t room) {
    state->next_in = (uint8_t *)in->next;
    state->avail_in = (uint32_t)(in->end - in->next);
    state->next_out = (uint8_t *)*out;
    state->avail_out = (uint32_t)room;
    int status = isal_inflate(state);
    in->next = in->end - state->avail_in;
    /* After a decoding error, the position in the output cannot be trusted. */
    if (status < 0 && status != ISAL_INCORRECT_CHECKSUM)
        return INFLATE_DAMAGED;
    *out = (char *)state->next_out;
    if (status == ISAL_INCORRECT_CHECKSUM)
        return INFLATE_MISMATCH;
    if (state->block_state != ISAL_BLOCK_FINISH)
        return INFLATE_GOING;
    /* Without a trailer, junk after the stream may be in the bits that ISA-L has read ahead. */
    bool has_junk = state->crc_flag == ISAL_DEFLATE && state->read_in_length >= 8 &&
                    state->read_in >> state->read_in_length % 8 != 0;
    return has_junk ? INFLATE_DAMAGED : INFLATE_ENDED;
}

void isal_deflate_blocks(struct span plain, struct buffer *out) {
    struct compressor {
        struct isal_zstream stream;
        uint8_t scratch[ISAL_DEF_LVL1_DEFAULT];
    } *compressor = allocate_raw(sizeof *compressor);
    size_t bound = plain.size + plain.size / 8 + ISAL_DEF_MAX_HDR_SIZE;
    struct isal_zstream *stream = &compressor->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = compressor->scratch;
    stream->level_buf_size = sizeof compressor->scratch;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)plain.data;
    stream->avail_in = (uint32_t)plain.size;
    stream->next_out = (uint8_t *)buffer_reserve(out, bound);
    stream->avail_out = (uint32_t)bound;
    if (isal_deflate_stateless(stream) != COMP_OK) /* it fails only for want of room */
        out_of_memory();
    buffer_commit(out, (char *)stream->next_out);
    free(compressor);
}

uint32_t isal_crc(uint32_t crc, struct span bytes) {
    return crc32_gzip_refl(crc, (const uint8_t *)bytes.data, bytes.size);
}

#endif
