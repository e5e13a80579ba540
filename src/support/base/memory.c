#include "support/base/memory.h"

static void (*ending)(void);

void on_out_of_memory(void (*end_run)(void)) {
    ending = end_run;
}

void out_of_memory(void) {
    if (ending)
        ending();
    __builtin_trap();
}

static void *checked(void *block) {
    if (!block)
        out_of_memory();
    return block;
}

void *allocate(size_t count, size_t size) {
    return checked(count > 0 && size > 0 ? calloc(count, size) : calloc(1, 1));
}

void *allocate_raw(size_t size) {
    return checked(malloc(size > 0 ? size : 1));
}

void *reallocate(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count > 0 ? count : 1, size));
}
