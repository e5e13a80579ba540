#include "contest/package/reading.h"

#include "files/layout.h"
#include "support/base/path.h"

struct package *package_create(void) {
    struct whole_package *whole = allocate(1, sizeof *whole);
    return &whole->package;
}

static const char *copy_text(struct arena *arena, const char *text) {
    return text ? arena_copy(arena, span_of(text)).data : NULL;
}

void package_add_file(struct package *package, struct stored_file file) {
    struct whole_package *whole = (struct whole_package *)package;
    const char *path = copy_text(&whole->arena, file.content.path);
    /* On disk, the name is the end of the path. */
    size_t size = strlen(file.name);
    file.name = path && strlen(path) >= size && strcmp(path + strlen(path) - size, file.name) == 0
                    ? path + strlen(path) - size
                    : copy_text(&whole->arena, file.name);
    file.fault = copy_text(&whole->arena, file.fault);
    file.content.path = path;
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

/* "sum" for contest/sum, for sum.tar.gz, and for "." in that folder. */
static const char *problem_name(struct reading *self) {
    const struct package *package = self->package;
    struct span name = path_base(span_of(package->name));
    char *real =
        package->folder && is_one_of(name, ". ..") ? realpath(package->folder, NULL) : NULL;
    if (real)
        name = path_base(span_of(real));
    struct span plain = path_without_compression(name);
    struct span stem = path_without_extension(plain);
    if (!package->folder &&
        is_one_of(span_after(plain, stem.size), ".zip .kpp .7z .tar .tgz .txz .tzst .tbz2"))
        name = stem;
    const char *copy = arena_copy(self->arena, name).data;
    free(real);
    return copy;
}

static void take_origin(struct reading *self) {
    struct package *package = self->package;
    struct span name = span_of(self->origin->prefix);
    package->prefix = arena_copy(self->arena, name).data;
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    package->name = arena_copy(self->arena, name).data;
    package->folder = self->origin->is_on_disk ? package->name : NULL;
    package->problem = problem_name(self);
    package->is_named = self->origin->is_named;
}

static void read_parts(struct reading *self) {
    struct package *package = self->package;
    bool is_polygon = !package_file(package, span_of(ICPC_DESCRIPTOR));
    take_origin(self);
    if (self->origin->why_unread) {
        add_note(self, NOTE_FAULT, "", NULL, NOWHERE, "%s", self->origin->why_unread);
        return;
    }
    for (size_t i = 0; i < package->file_count; i++)
        if (package->files[i].fault && strcmp(package->files[i].fault, LEAVES_BOUNDS) == 0)
            add_note(self, NOTE_FAULT, package->files[i].name, NULL, NOWHERE, LEAVES_BOUNDS);
    (is_polygon ? read_polygon : read_descriptor)(self);
    if (!is_polygon) {
        read_jury_programs(self);
        read_tests(self);
        read_submissions(self);
    }
    const char *descriptor = is_polygon ? POLYGON_DESCRIPTOR : ICPC_DESCRIPTOR;
    if (package->is_scoring)
        add_note(self, NOTE_INFO, descriptor, "scores", NOWHERE,
                 "scores are not computed: the problem is judged test by test");
    if (self->origin->archive_fault)
        add_note(self, NOTE_FAULT, descriptor, "archive", NOWHERE,
                 "the package may not be whole, since its archive is damaged: %s",
                 self->origin->archive_fault);
}

static bool read_with(void (*read)(struct reading *), struct package *package,
                      const struct package_origin *origin, struct error *error) {
    struct whole_package *whole = (struct whole_package *)package;
    struct reading self = {
        .whole = whole, .package = package, .arena = &whole->arena, .origin = origin};
    sort_files(whole);
    read(&self);

    struct span notes = arena_take(&whole->arena, &self.notes);
    package->notes = (const void *)notes.data;
    package->note_count = notes.size / sizeof *package->notes;
    arena_free(&self.tree);
    buffer_free(&self.wanted);
    names_free(&self.noted);
    if (self.failure.kind != ERROR_NONE)
        *error = self.failure;
    return self.failure.kind == ERROR_NONE;
}

bool package_read(struct package *package, const struct package_origin *origin,
                  struct error *error) {
    return read_with(read_parts, package, origin, error);
}

struct package *package_unread(const char *prefix, const char *why) {
    struct package *package = package_create();
    (void)package_read(package, &(struct package_origin){.prefix = prefix, .why_unread = why},
                       &(struct error){0}); /* it reads no file */
    return package;
}

bool package_read_descriptor(struct package *package, struct error *error) {
    return read_with(read_descriptor, package, NULL, error);
}

void package_free(struct package *package) {
    struct whole_package *whole = (struct whole_package *)package;
    if (!whole)
        return;
    arena_free(&whole->arena);
    buffer_free(&whole->files);
    names_free(&whole->constant_names);
    buffer_free(&whole->constant_values);
    free(whole);
}
