#include <fnmatch.h>

#include "contest/package/formats.h"
#include "support/base/path.h"

struct package *package_create(void) {
    return allocate(1, sizeof(struct package));
}

void package_add_file(struct package *package, struct stored_file file) {
    const char *path = copy_text(&package->arena, file.content.path);
    /* On disk, the name is the end of the path, and needs no copy of its own. */
    size_t size = strlen(file.name);
    file.name = path && strlen(path) >= size && strcmp(path + strlen(path) - size, file.name) == 0
                    ? path + strlen(path) - size
                    : copy_text(&package->arena, file.name);
    file.fault = copy_text(&package->arena, file.fault);
    file.content.path = path;
    buffer_append(&package->file_list, &file, sizeof file);
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const struct stored_file *)a)->name, ((const struct stored_file *)b)->name);
}

/* It sorts the files. If two of the user's paths lead to the package, it has each of them twice. */
static struct reading begin_reading(struct package *package, const struct package_origin *origin) {
    struct stored_file *files = BUFFER_ITEMS(&package->file_list, struct stored_file);
    size_t count = BUFFER_COUNT(&package->file_list, struct stored_file);
    if (count > 0)
        qsort(files, count, sizeof *files, compare_files);
    package->files = files;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_files(&files[package->file_count - 1], &files[i]) != 0)
            files[package->file_count++] = files[i];
    return (struct reading){.package = package,
                            .arena = &package->arena,
                            .origin = origin,
                            .is_seen = allocate(count, sizeof(bool))};
}

static bool end_reading(struct reading *self, struct error *error) {
    free(self->is_seen);
    buffer_free(&self->titles);
    arena_free(&self->tree);
    buffer_free(&self->name);
    names_free(&self->noted);
    names_free(&self->group_names);
    if (self->failure.kind != ERROR_NONE)
        *error = self->failure;
    return self->failure.kind == ERROR_NONE;
}

static void take_origin(struct reading *self) {
    struct package *package = self->package;
    struct span name = span_of(self->origin->prefix);
    package->prefix = arena_copy(self->arena, name).data;
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    package->name = arena_copy(self->arena, name).data;
    package->folder = self->origin->is_on_disk ? package->name : NULL;
    package->is_named = self->origin->is_named;

    /* The problem is "sum" for contest/sum, for sum.tar.gz, and for "." in that folder. */
    struct span base = path_base(span_of(package->name));
    char *real =
        package->folder && is_one_of(base, ". ..") ? realpath(package->folder, NULL) : NULL;
    if (real)
        base = path_base(span_of(real));
    struct span plain = path_without_compression(base);
    struct span stem = path_without_extension(plain);
    bool is_archive = !package->folder && is_one_of(span_after(plain, stem.size),
                                                    ".zip .kpp .7z .tar .tgz .txz .tzst .tbz2");
    package->problem = arena_copy(self->arena, is_archive ? stem : base).data;
    free(real);
}

static int compare_solutions(const void *a, const void *b) {
    return natural_compare(((const struct package_solution *)a)->sources.name,
                           ((const struct package_solution *)b)->sources.name);
}

/* A folder that cannot be read stands among the files, and would pass for an empty one. */
static bool decides_verdicts(const char *folder) {
    return fnmatch("@(data|submissions|include?(/!(*.*))|graders|static_validator|"
                   "@(input?(_format)|answer)_validators|output_validator?(s))",
                   folder, FNM_EXTMATCH | FNM_PATHNAME) == 0;
}

bool package_read(struct package *package, const struct package_origin *origin,
                  struct error *error) {
    struct reading self = begin_reading(package, origin);
    take_origin(&self);
    bool is_icpc = package_file(package, span_of(ICPC_DESCRIPTOR)) != NULL;
    for (size_t i = 0; i < package->file_count; i++) {
        const struct stored_file *file = &package->files[i];
        if (file->fault &&
            (strcmp(file->fault, LEAVES_BOUNDS) == 0 || (is_icpc && decides_verdicts(file->name))))
            add_note(&self, NOTE_FAULT, file->name, NULL, NOWHERE, "%s", file->fault);
    }
    read_parts(&self, is_icpc ? icpc_parts : polygon_parts);
    qsort((void *)package->solutions, package->solution_count, sizeof *package->solutions,
          compare_solutions);
    const char *descriptor = is_icpc ? ICPC_DESCRIPTOR : POLYGON_DESCRIPTOR;
    if (package->is_graded && package->lacks_tests)
        add_note(&self, NOTE_UNSUPPORTED, descriptor, "scores", NOWHERE,
                 "its groups are not scored, since some tests are left out: it is judged test by "
                 "test");
    if (origin->archive_fault)
        add_note(&self, NOTE_FAULT, descriptor, "archive", NOWHERE,
                 "the package may not be whole, since its archive is damaged: %s",
                 origin->archive_fault);
    return end_reading(&self, error);
}

struct package *package_unread(const char *prefix, const char *why) {
    struct package_origin origin = {.prefix = prefix};
    struct reading self = begin_reading(package_create(), &origin);
    take_origin(&self);
    add_note(&self, NOTE_FAULT, "", NULL, NOWHERE, "%s", why);
    (void)end_reading(&self, &(struct error){0}); /* it has read no file */
    return self.package;
}

bool package_read_descriptor(struct package *package, struct error *error) {
    struct reading self = begin_reading(package, NULL);
    read_descriptor(&self, ICPC_DESCRIPTOR);
    return end_reading(&self, error);
}

void package_free(struct package *package) {
    if (!package)
        return;
    arena_free(&package->arena);
    buffer_free(&package->file_list);
    buffer_free(&package->notes);
    buffer_free(&package->groups);
    names_free(&package->constant_names);
    buffer_free(&package->constant_values);
    free(package);
}
