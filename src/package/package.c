#include "package/reading.h"
#include "suite/layout.h"

/* How many files have a name whose start comes before `start`, or with `or_at`, not after it. */
static size_t files_before(const struct package *package, struct span start, bool or_at) {
    size_t low = 0;
    for (size_t high = package->file_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(package->files[middle].name, start.data, start.size);
        if (order < 0 || (or_at && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct stored_file *package_file(const struct package *package, struct span name) {
    size_t index = files_before(package, name, false);
    return index < package->file_count && span_equals(span_of(package->files[index].name), name)
               ? &package->files[index]
               : NULL;
}
