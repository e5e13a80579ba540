#include "dokubatch.h"

#include "base/span.h"

const char *doku_version(void) {
    return DOKU_VERSION;
}

const char *doku_status_text(doku_status status) {
    static const char *const texts[] = {
        [-DOKU_OK] = "success",
        [-DOKU_BAD_ARGUMENT] = "a pointer is NULL, or N is not from 2 to 6",
        [-DOKU_BAD_PUZZLE] = "the puzzle is malformed",
        [-DOKU_WRONG_SIZE] = "the grid has the wrong size",
        [-DOKU_WRONG_SYMBOL] = "the grid has a symbol that the given box has not",
        [-DOKU_WRONG_GIVEN] = "the grid does not keep the given box",
        [-DOKU_WRONG_ROW] = "a row has a symbol twice",
        [-DOKU_WRONG_COLUMN] = "a column has a symbol twice",
        [-DOKU_WRONG_BOX] = "a box has a symbol twice",
    };
    return status <= 0 && status > -(int)COUNT_OF(texts) ? texts[-status] : "unknown status";
}
