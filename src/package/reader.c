#include "package/reading.h"

#include "suite/layout.h"

struct package *package_create(struct error *error) {
    struct whole_package *whole = allocate(1, sizeof *whole, error);
    return whole ? &whole->package : NULL;
}

static const char *copy_text(struct arena *arena, const char *text) {
    return text ? arena_copy(arena, span_of(text)).data : NULL;
}

void package_add_file(struct package *package, struct stored_file file) {
    struct whole_package *whole = (struct whole_package *)package;
    file.name = copy_text(&whole->arena, file.name);
    file.fault = copy_text(&whole->arena, file.fault);
    file.content.path = copy_text(&whole->arena, file.content.path);
    buffer_append(&whole->files, &file, sizeof file);
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const struct stored_file *)a)->name, ((const struct stored_file *)b)->name);
}

/* A package that two of the user's paths lead to has been given each file twice. */
static void sort_files(struct whole_package *whole) {
    struct stored_file *files = BUFFER_ITEMS(&whole->files, struct stored_file);
    size_t count = BUFFER_COUNT(&whole->files, struct stored_file);
    size_t kept = 0;
    if (count > 0)
        qsort(files, count, sizeof *files, compare_files);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare_files(&files[kept - 1], &files[i]) != 0)
            files[kept++] = files[i];
    whole->package.files = files;
    whole->package.file_count = kept;
}

bool package_read(struct package *package, const struct package_origin *origin,
                  struct error *error) {
    struct whole_package *whole = (struct whole_package *)package;
    struct reading self = {whole, package, &whole->arena, origin, .refusal = NOTE_FAULT};
    if (!buffer_check(&whole->files, error) || !arena_check(&whole->arena, error))
        return false;
    sort_files(whole);
    read_descriptor(&self);

    struct span notes = arena_take(&whole->arena, &self.notes);
    package->notes = (const void *)notes.data;
    package->note_count = notes.size / sizeof *package->notes;
    bool ok = arena_check(&self.tree, error) && arena_check(&whole->arena, error);
    arena_free(&self.tree);
    names_free(&self.noted);
    if (self.failure.kind != ERROR_NONE)
        *error = self.failure;
    return ok && self.failure.kind == ERROR_NONE;
}

void package_free(struct package *package) {
    struct whole_package *whole = (struct whole_package *)package;
    if (!whole)
        return;
    arena_free(&whole->arena);
    buffer_free(&whole->files);
    free(whole);
}
