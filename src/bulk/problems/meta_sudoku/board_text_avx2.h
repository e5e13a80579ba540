/* board_scan() and board_write() by byte shuffles, for the two hottest loops. */
#ifndef BULK_PROBLEMS_META_SUDOKU_BOARD_TEXT_AVX2_H
#define BULK_PROBLEMS_META_SUDOKU_BOARD_TEXT_AVX2_H

#include "bulk/problems/kernel.h"
#include "bulk/problems/meta_sudoku/board_text.h"

#ifdef HAVE_AVX2_KERNEL
#include <immintrin.h>

/* The low four bits of a character tell which cell it would be, and a comparison whether it is. Of
 * the ways to write a blank, it declines "X", which has the same low bits as "x". */
AVX2 static inline bool board_scan_avx2(__m128i cells, bool is_exact, struct board *board) {
    const __m128i exact = _mm_setr_epi8('.', '1', '2', '3', '4', 0, 0, 0, 0, 0, 0, 0, 0, 0, '.', 0);
    const __m128i any =
        _mm_setr_epi8('0', '1', '2', '3', '4', 0, 0, 0, 'x', 0, '*', 0, 0, '-', '.', '_');
    const __m128i nibbles = _mm_setr_epi8(0, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    enum { EVERY_ONE = 0xFFFF };
    __m128i pairs =
        _mm_maddubs_epi16(_mm_shuffle_epi8(nibbles, cells), _mm_set1_epi16(16 << 8 | 1));
    _mm_storel_epi64((__m128i *)board, _mm_packus_epi16(pairs, pairs));
    __m128i expected = _mm_shuffle_epi8(is_exact ? exact : any, cells);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(expected, cells)) == EVERY_ONE;
}

/* Reads four rows that each follow a line feed. */
AVX2 static inline bool board_scan_lines_avx2(const struct pair_tables *unused, const char *rows,
                                              bool is_exact, struct board *board) {
    (void)unused;
    const __m128i without_ends = _mm_setr_epi8(1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 0, 0, 0, 0);
    enum { EVERY_FIFTH = 0x8421 };
    int last_row;
    memcpy(&last_row, rows + (size_t)3 * (SIDE + 1), sizeof last_row);
    __m128i three_lines = _mm_loadu_si128((const __m128i *)(rows - 1));
    __m128i cells = _mm_insert_epi32(_mm_shuffle_epi8(three_lines, without_ends), last_row, 3);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(three_lines, _mm_set1_epi8('\n'))) == EVERY_FIFTH &&
           board_scan_avx2(cells, is_exact, board);
}

AVX2 static inline char *board_write_avx2(const struct pair_tables *unused,
                                          const struct board *board, char mark, char *out) {
    (void)unused;
    const __m128i characters =
        _mm_setr_epi8('.', '1', '2', 0, '3', 0, 0, 0, '4', 0, 0, 0, 0, 0, 0, 0);
    const __m128i with_gaps = _mm_setr_epi8(0, 1, 2, 3, -1, 4, 5, 6, 7, -1, 8, 9, 10, 11, -1, -1);
    const __m128i marks = _mm_setr_epi8(0, 0, 0, 0, mark, 0, 0, 0, 0, mark, 0, 0, 0, 0, mark, 0);

    __m128i pairs = _mm_loadl_epi64((const __m128i *)board);
    __m128i nibbles =
        _mm_and_si128(_mm_unpacklo_epi8(pairs, _mm_srli_epi16(pairs, 4)), _mm_set1_epi8(0xF));
    __m128i cells = _mm_shuffle_epi8(characters, nibbles);
    int last_row = _mm_extract_epi32(cells, 3);
    _mm_storeu_si128((__m128i *)out, _mm_or_si128(_mm_shuffle_epi8(cells, with_gaps), marks));
    memcpy(out + BOARD_TEXT_SIZE - SIDE, &last_row, sizeof last_row);
    return out + BOARD_TEXT_SIZE;
}

#endif
#endif
