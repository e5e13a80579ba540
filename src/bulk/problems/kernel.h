/* The ways to solve in bulk. All give the same answers. */
#ifndef BULK_PROBLEMS_KERNEL_H
#define BULK_PROBLEMS_KERNEL_H

#include "support/text/byte_masks.h"

enum kernel {
    KERNEL_POPCOUNT, /* stands for widest_popcount() */
    KERNEL_PORTABLE,
    KERNEL_AVX2,
    KERNEL_POPCOUNT_SCALAR,
    KERNEL_POPCOUNT_AVX2,
    KERNEL_POPCOUNT_AVX512,
    KERNEL_COUNT
};

/* A build without AVX2 has no AVX-512 either. */
#if defined(__x86_64__) && !defined(WITHOUT_AVX2)
#define HAVE_AVX2_KERNEL
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512bw,avx512vl,avx512bitalg")))
#endif

const char *kernel_name(enum kernel kernel);

/* Whether this build has it and this processor can run it. */
static inline bool kernel_is_usable(enum kernel kernel) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel == KERNEL_AVX2 || kernel == KERNEL_POPCOUNT_AVX2)
        return __builtin_cpu_supports("avx2");
    if (kernel == KERNEL_POPCOUNT_AVX512)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512bitalg");
#endif
    return kernel == KERNEL_POPCOUNT || kernel == KERNEL_PORTABLE ||
           kernel == KERNEL_POPCOUNT_SCALAR;
}

/* Defines `name`, which calls the void function `body` as compiled for the widest vectors that this
 * processor has. The compiler's own target_clones needs ifunc, which musl and sanitizers lack. */
#ifdef HAVE_AVX2_KERNEL
#define WITH_WIDEST_VECTORS(name, body, parameters, arguments)                                     \
    AVX512 __attribute__((flatten)) static void body##_with_avx512 parameters {                    \
        body arguments;                                                                            \
    }                                                                                              \
    AVX2 __attribute__((flatten)) static void body##_with_avx2 parameters {                        \
        body arguments;                                                                            \
    }                                                                                              \
    static void name parameters {                                                                  \
        if (kernel_is_usable(KERNEL_POPCOUNT_AVX512))                                              \
            body##_with_avx512 arguments;                                                          \
        else if (kernel_is_usable(KERNEL_AVX2))                                                    \
            body##_with_avx2 arguments;                                                            \
        else                                                                                       \
            body arguments;                                                                        \
    }
#else
#define WITH_WIDEST_VECTORS(name, body, parameters, arguments)                                     \
    static void name parameters {                                                                  \
        body arguments;                                                                            \
    }
#endif

enum kernel widest_popcount(void);
enum kernel fastest_kernel(void);

#endif
