#include "bulk/problems/kernel.h"

const char *kernel_name(enum kernel kernel) {
    static const char *const names[KERNEL_COUNT] = {
        "popcount", "portable", "avx2", "popcount-scalar", "popcount-avx2", "popcount-avx512"};
    return names[kernel];
}

enum kernel widest_popcount(void) {
    if (kernel_is_usable(KERNEL_POPCOUNT_AVX512))
        return KERNEL_POPCOUNT_AVX512;
    return kernel_is_usable(KERNEL_POPCOUNT_AVX2) ? KERNEL_POPCOUNT_AVX2 : KERNEL_POPCOUNT_SCALAR;
}

/* Looking up bands is less work than any popcount, even one with twice as wide vectors. */
enum kernel fastest_kernel(void) {
    return kernel_is_usable(KERNEL_AVX2) ? KERNEL_AVX2 : KERNEL_PORTABLE;
}
