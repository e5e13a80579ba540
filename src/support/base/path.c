#include "support/base/path.h"

struct span path_folder(struct span path) {
    while (path.size > 0 && path.data[path.size - 1] != '/')
        path.size--;
    return path;
}

struct span path_parent(struct span folder) {
    return path_folder((struct span){folder.data, folder.size - 1});
}

struct span path_base(struct span path) {
    return span_after(path, path_folder(path).size);
}

struct span path_without_extension(struct span path) {
    size_t base = path_folder(path).size;
    for (size_t end = path.size; end > base + 1; end--)
        if (path.data[end - 1] == '.')
            return (struct span){path.data, end - 1};
    return path;
}

struct span path_extension(struct span path) {
    return span_after(path, path_without_extension(path).size);
}

struct span path_without_compression(struct span path) {
    static const char *const extensions[] = {".gz", ".xz", ".zst", ".bz2"};
    /* Every name comes here several times, and most can be told by their last letter. */
    int last = path.size > 0 ? (uint8_t)to_lower(path.data[path.size - 1]) : 0;
    for (size_t i = 0; (last == 'z' || last == 't' || last == '2') && i < COUNT_OF(extensions); i++)
        if (span_ends_with_any_case(path, extensions[i]))
            return path_without_extension(path);
    return path;
}

bool path_add_resolved(struct buffer *out, struct span path) {
    size_t start = out->size;
    bool stays_inside = true;
    while (path.size > 0) {
        struct span part = span_cut(&path, '/');
        if (span_equals(part, span_of(".."))) {
            stays_inside &= out->size > start;
            size_t folder = path_folder(span_after(buffer_span(out), start)).size;
            out->size = start + (folder > 0 ? folder - 1 : 0);
        } else if (part.size > 0 && !span_equals(part, span_of("."))) {
            if (out->size > start)
                buffer_putc(out, '/');
            buffer_add(out, part);
        }
    }
    return stays_inside;
}

struct span path_shared_folders(struct span shared, struct span path) {
    size_t size = shared.data ? 0 : path.size;
    while (size < smaller(shared.size, path.size) && shared.data[size] == path.data[size])
        size++;
    return path_folder((struct span){path.data, size});
}

bool path_has_ending(struct span path, const char *const *endings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (span_ends_with_any_case(path, endings[i]))
            return true;
    return false;
}

bool path_is_within(const char *path, const char *folder) {
    size_t size = strlen(folder) - (strcmp(folder, "/") == 0);
    return strncmp(path, folder, size) == 0 && (path[size] == '\0' || path[size] == '/');
}
