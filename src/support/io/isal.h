/* ISA-L, the optional accelerator for gzip. Its functions exist only where HAVE_ISAL is defined. */
#ifndef SUPPORT_IO_ISAL_H
#define SUPPORT_IO_ISAL_H

#include "support/base/buffer.h"
#include "support/io/read/reader.h"

enum inflation { INFLATE_GOING, INFLATE_ENDED, INFLATE_DAMAGED, INFLATE_MISMATCH };

struct inflate_state; /* ISA-L's own */

#ifdef HAVE_ISAL
enum { ISAL_IS_BUILT_IN = true };
#else
enum { ISAL_IS_BUILT_IN = false };
#endif

/* Release it with free(). */
struct inflate_state *isal_inflater_new(void);

/* Starts on the deflate stream of a gzip member, or on one that has no gzip trailer after it. */
void isal_inflater_start(struct inflate_state *state, bool has_trailer);

/* Inflates from the window of `in` to `*out`, advances both, and verifies the member's trailer. */
enum inflation isal_inflater_step(struct inflate_state *state, struct reader *in, char **out,
                                  size_t room);

/* Appends `plain` as deflate blocks that end on a byte boundary. */
void isal_deflate_blocks(struct span plain, struct buffer *out);

uint32_t isal_crc(uint32_t crc, struct span bytes);

#endif
