#include "bulk/problems/meta_sudoku/symmetry.h"

#include <pthread.h>

#include "bulk/problems/kernel.h"

enum { MOVES = 128, TRANSPOSE = 64 };

/* Three bits: swap within the first half, within the second, and swap the halves. */
static unsigned move_line(unsigned line, unsigned swaps) {
    return line ^ (swaps >> (line / 2) & 1) ^ (swaps >> 1 & 2);
}

static unsigned move_cell(unsigned cell, unsigned move) {
    unsigned row = move_line(cell / SIDE, move & 7);
    unsigned column = move_line(cell % SIDE, move >> 3 & 7);
    return move & TRANSPOSE ? column * SIDE + row : row * SIDE + column;
}

static struct board image(struct board board, unsigned move, const uint8_t *labels) {
    struct board result = board_of(0);
    for (unsigned cell = 0; cell < CELLS; cell++)
        result = board_with(result, move_cell(cell, move), labels[board_digit(board, cell)]);
    return result;
}

struct board transposed(struct board board) {
    /* Transposes each box, and then swaps the two boxes off the diagonal. */
    uint64_t bits = board_bits(board);
    uint64_t swap = (bits ^ bits >> 12) & UINT64_C(0x0000F0F00000F0F0);
    bits ^= swap | swap << 12;
    swap = (bits ^ bits >> 24) & UINT64_C(0x00000000FF00FF00);
    return board_of(bits ^ (swap | swap << 24));
}

struct board random_image(struct board board, struct random *random) {
    uint8_t labels[] = {0, 1, 2, 3, 4};
    random_shuffle(random, labels + 1, SIDE);
    return image(board, random_below(random, MOVES), labels);
}

/* A board is also four masks: the cells of each digit. */
static void split_digits(struct board board, uint16_t *masks) {
#pragma GCC unroll 4
    for (unsigned bit = 0; bit < SIDE; bit++) {
        uint64_t bits = board_bits(board) >> bit & ALL_ONES;
        bits = (bits | bits >> 3) & UINT64_C(0x0303030303030303);
        bits = (bits | bits >> 6) & UINT64_C(0x000F000F000F000F);
        bits = (bits | bits >> 12) & UINT64_C(0x000000FF000000FF);
        masks[bit] = (uint16_t)(bits | bits >> 24);
    }
}

/* The masks are disjoint, so the three bits of each cell's digit hold them all. */
static uint64_t join_digits(const uint16_t *masks) {
    return (uint64_t)masks[3] << 32 | (uint64_t)(masks[1] | masks[2]) << 16 | masks[0] | masks[2];
}

uint64_t board_key(struct board board) {
    uint16_t masks[SIDE];
    split_digits(board, masks);
    return join_digits(masks);
}

/* What each move makes of each value of a mask's low and high byte. */
_Alignas(64) static uint16_t moved[2][256][MOVES];

static void build_moved(void) {
    for (unsigned cell = 0; cell < CELLS; cell++)
        for (unsigned move = 0; move < MOVES; move++)
            for (unsigned bit = 1U << cell % 8, lower = 0; lower < bit; lower++)
                moved[cell / 8][bit | lower][move] =
                    (uint16_t)(moved[cell / 8][lower][move] | 1U << move_cell(cell, move));
}

static inline uint16_t lesser(uint16_t a, uint16_t b) {
    return a < b ? a : b;
}

static inline void order(uint16_t *low, uint16_t *high) {
    uint16_t a = *low;
    uint16_t b = *high;
    *low = lesser(a, b);
    *high = a < b ? b : a;
}

static inline uint16_t moved_mask(uint16_t mask, size_t move) {
    return moved[0][mask & 0xFF][move] | moved[1][mask >> 8][move];
}

/* Sorting an image's masks undoes any relabelling, so only the moves are tried: all of them side by
 * side, in loops that the compiler turns into vectors. */
ALWAYS_INLINE void find_least_image(struct board board, uint64_t *key) {
    uint16_t masks[SIDE];
    _Alignas(64) uint32_t fronts[MOVES];
    _Alignas(64) uint32_t backs[MOVES];
    uint32_t front = UINT32_MAX;
    uint32_t back = UINT32_MAX;
    split_digits(board, masks);
    for (size_t move = 0; move < MOVES; move++) {
        uint16_t a = moved_mask(masks[0], move);
        uint16_t b = moved_mask(masks[1], move);
        uint16_t c = moved_mask(masks[2], move);
        uint16_t d = moved_mask(masks[3], move);
        order(&a, &b);
        order(&c, &d);
        order(&a, &c);
        order(&b, &d);
        order(&b, &c);
        fronts[move] = (uint32_t)a << 16 | b;
        backs[move] = (uint32_t)c << 16 | d;
        front = fronts[move] < front ? fronts[move] : front;
    }
    /* An image drops out unless its first two masks are the least: its others become all ones. */
    for (size_t move = 0; move < MOVES; move++) {
        uint32_t rest = backs[move] | (fronts[move] == front ? 0 : UINT32_MAX);
        back = rest < back ? rest : back;
    }
    uint16_t least[SIDE] = {(uint16_t)(front >> 16), (uint16_t)front, (uint16_t)(back >> 16),
                            (uint16_t)back};
    *key = join_digits(least);
}

WITH_WIDEST_VECTORS(find_least_image_quickly, find_least_image, (struct board board, uint64_t *key),
                    (board, key))

uint64_t class_key(struct board board) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_moved);
    uint64_t key;
    find_least_image_quickly(board, &key);
    return key;
}
