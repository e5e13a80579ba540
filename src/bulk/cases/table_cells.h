/* What the detection of a table and its reading both ask of a row. */
#ifndef BULK_CASES_TABLE_CELLS_H
#define BULK_CASES_TABLE_CELLS_H

#include "bulk/cases/table.h"

/* The number of cells, without the empty ones at the end. */
static inline size_t filled_width(const struct row *row) {
    size_t width = row->count;
    while (width > 0 && span_trim(row->cells[width - 1]).size == 0)
        width--;
    return width;
}

/* Whether it starts like a comment. It may still turn out to be a header or a case. */
static inline bool row_is_comment(const struct row *row) {
    bool opens_with_empty_cell = row->count > 1 && row->cells[0].size == 0;
    return !opens_with_empty_cell && is_comment(span_trim(row->text));
}

/* The trimmed cell, which is empty if the table or the row lacks that column. */
ALWAYS_INLINE struct span table_cell(const struct table *table, const struct row *row,
                                     enum column column) {
    size_t at = table->columns.at[column];
    if (at >= row->count)
        return (struct span){"", 0};
    struct span cell = row->cells[at];
    bool is_trimmed = cell.size == 0 || (cell.data[0] > ' ' && cell.data[cell.size - 1] > ' ');
    return is_trimmed ? cell : span_trim(cell);
}

#endif
