#include "contest/package/reading.h"
#include "support/base/path.h"

/* How many files sort before those whose names open with `start`. With `or_at`, those count too. */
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

const struct stored_file *package_folder(const struct package *package, const char *folder,
                                         size_t *count) {
    size_t first = files_before(package, span_of(folder), false);
    *count = files_before(package, span_of(folder), true) - first;
    return *count > 0 ? &package->files[first] : NULL;
}

const struct package_test *package_model_test(const struct package *package) {
    const struct package_test *last = NULL;
    for (size_t i = 0; package->format != FORMAT_POLYGON && i < package->tests.count; i++) {
        const struct package_test *test = &package->tests.items[i];
        if (!test->is_sample && (!last || strcmp(test->name, last->name) > 0))
            last = test;
    }
    return last ? last : &package->new_test;
}

bool names_program(const char *name, const struct sources *validator) {
    struct span own = path_base(span_of(validator->name));
    return span_equals(span_of(name), own) ||
           span_equals(span_of(name), path_without_extension(own));
}

void add_arguments_for(const struct validator_arguments *arguments, const struct sources *validator,
                       struct buffer *list) {
    for (; arguments; arguments = arguments->next)
        if (!arguments->name || names_program(arguments->name, validator))
            buffer_add(list, arguments->list);
}

void package_add_validator_arguments(const struct package *package, const struct package_test *test,
                                     const struct sources *validator, struct buffer *list) {
    if (!test)
        test = &package->new_test;
    add_arguments_for(test->validator_arguments, validator, list);
    buffer_add(list, test->arguments);
}
