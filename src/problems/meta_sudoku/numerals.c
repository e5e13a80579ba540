#include "problems/meta_sudoku/numerals.h"

#include <pthread.h>

#include "problems/meta_sudoku/count.h"
#include "text/digits.h"

static struct numeral numerals[LARGEST_K + 1];

static void build(void) {
    for (size_t number = 0; number <= LARGEST_K; number++) {
        char digits[DIGITS_LONGEST] = "";
        numerals[number].size = (uint8_t)(put_number(digits, number) - digits);
        memcpy(numerals[number].digits, digits, sizeof numerals[number].digits);
    }
}

const struct numeral *all_numerals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
    return numerals;
}
