#include "problems/kernel.h"

const char *kernel_name(enum kernel kernel) {
    static const char *const names[KERNEL_COUNT] = {"popcount", "portable", "avx2"};
    return names[kernel];
}

bool kernel_is_usable(enum kernel kernel) {
#ifdef HAVE_AVX2_KERNEL
    return kernel != KERNEL_AVX2 || __builtin_cpu_supports("avx2");
#else
    return kernel != KERNEL_AVX2;
#endif
}

enum kernel fastest_kernel(void) {
    return kernel_is_usable(KERNEL_AVX2) ? KERNEL_AVX2 : KERNEL_PORTABLE;
}
