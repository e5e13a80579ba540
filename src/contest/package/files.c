/* The files of a package, as its judges see them. */
#include "contest/package/reading.h"
#include "support/base/path.h"

struct files files_in(const struct reading *self, const char *folder) {
    struct files files = {.folder_size = strlen(folder)};
    files.items = package_folder(self->package, folder, &files.count);
    return files;
}

const struct stored_file *find_file(struct reading *self, struct span start, const char *end) {
    return package_file(self->package, span_of(name_to_find(self, start, end)));
}

void mark_seen(struct reading *self, const struct stored_file *files, size_t count) {
    for (size_t i = 0; i < count; i++)
        self->is_seen[files - self->package->files + (ptrdiff_t)i] = true;
}

bool has_input(struct files files) {
    for (size_t i = 0; i < files.count; i++)
        if (span_ends_with_any_case(path_without_compression(span_of(files.items[i].name)), ".in"))
            return true;
    return false;
}

struct files take_child(struct files *folder, struct span *name) {
    const char *first = folder->items->name;
    size_t end = folder->folder_size + strcspn(first + folder->folder_size, "/");
    struct files child = {folder->items, 1, first[end] ? end + 1 : 0};
    while (child.folder_size > 0 && child.count < folder->count &&
           strncmp(folder->items[child.count].name, first, child.folder_size) == 0)
        child.count++;
    *name = span_between(first + folder->folder_size, first + end);
    folder->items += child.count;
    folder->count -= child.count;
    return child;
}

const char *path_of_child(struct reading *self, struct files child) {
    if (child.folder_size == 0)
        return child.items->name;
    return arena_copy(self->arena, (struct span){child.items->name, child.folder_size - 1}).data;
}

bool check_name(struct reading *self, struct files child, struct span name, const char *meant_as) {
    bool is_legal = is_legal_name(name);
    if (!is_legal && *name.data != '.' && !span_equals(name, span_of("__pycache__")))
        add_note(self, NOTE_IGNORED, path_of_child(self, child), NULL, NOWHERE,
                 "judges ignore this %s: rename it, with only letters, digits and _ . - and "
                 "no - at the start",
                 meant_as);
    /* An unreadable name without a dot may be a folder, and nobody can tell what that holds. */
    const char *fault = child.folder_size == 0 ? child.items->fault : NULL;
    if (is_legal && fault && !memchr(name.data, '.', name.size))
        add_note(self, NOTE_FAULT, child.items->name, NULL, NOWHERE, "%s", fault);
    return is_legal;
}

const struct stored_file *files_from(struct reading *self, struct files child, size_t *count) {
    struct stored_file *files = arena_push(self->arena, child.count * sizeof *files);
    *count = 0;
    for (size_t i = 0; i < child.count; i++) {
        struct stored_file file = child.items[i];
        file.name += child.folder_size ? child.folder_size : path_folder(span_of(file.name)).size;
        bool is_legal = true;
        for (struct span rest = span_of(file.name); child.folder_size > 0 && rest.size > 0;)
            is_legal &= is_legal_name(span_cut(&rest, '/'));
        if (is_legal)
            files[(*count)++] = file;
        mark_seen(self, &child.items[i], is_legal);
    }
    return files;
}

const struct stored_file *find_test_file(struct reading *self, const char *name) {
    size_t count;
    const struct stored_file *files = package_folder(self->package, name, &count);
    /* Names that go on with a dot sort before those that go on with a digit or a letter. */
    for (size_t i = 0; i < count && (uint8_t)files[i].name[strlen(name)] <= '.'; i++)
        if (span_equals(path_without_compression(span_of(files[i].name)), span_of(name)))
            return &files[i];
    return NULL;
}

const struct stored_file *load_test_file(struct reading *self, const char *name,
                                         const char *why_missing) {
    const struct stored_file *file = find_test_file(self, name);
    mark_seen(self, file, file != NULL);
    if (file ? file->fault || strcmp(file->name, name) == 0 : !why_missing)
        return file;
    struct stored_file *plain = arena_push(self->arena, sizeof *plain);
    *plain =
        file ? *file : (struct stored_file){copy_text(self->arena, name), .fault = why_missing};
    if (!file)
        return plain;

    struct spool *store = self->origin->store;
    uint64_t start = spool_whole(store).size;
    struct stream stream;
    struct error error;
    bool ok = stream_start(&stream, content_open(file->content, &error), 0, false) &&
              stream_peel(&stream, &self->origin->opener, &error) &&
              (stream.type == TYPE_PLAIN || FAULT(&error, "found an archive, expected a test")) &&
              spool_append_file(store, stream_reader(&stream), &error);
    stream_close(&stream);
    plain->content =
        (struct content){.spool = store, .extent = {start, spool_whole(store).size - start}};
    plain->fault = ok ? NULL : copy_text(self->arena, error.text);
    if (!ok && error.kind != ERROR_FAULT)
        self->failure = error;
    return plain;
}

const char *copy_text(struct arena *arena, const char *text) {
    return text ? arena_copy(arena, span_of(text)).data : NULL;
}

const char *joined(struct reading *self, struct span start, const char *end) {
    return arena_printf(self->arena, "%.*s%s", (int)start.size, start.data, end);
}

const char *name_to_find(struct reading *self, struct span start, const char *end) {
    self->name.size = 0;
    buffer_add(&self->name, start);
    buffer_puts(&self->name, end);
    return buffer_text(&self->name);
}

const char *shown_name_of(struct reading *self, const char *name) {
    return arena_printf(self->arena, "%s%s", self->package->prefix, name);
}

bool wants_test(const struct reading *self, const char *shown_name) {
    const struct package_origin *origin = self->origin;
    return !origin->selection ||
           is_selected(origin->selection, (struct shown_name){shown_name, origin->own_name});
}

const struct validator_arguments *add_validator_arguments(struct reading *self, const char *name,
                                                          struct span list,
                                                          const struct validator_arguments *next) {
    struct validator_arguments *some = arena_push(self->arena, sizeof *some);
    *some = (struct validator_arguments){copy_text(self->arena, name), list, next};
    return some;
}

struct sources sources_of(struct reading *self, struct files child) {
    struct sources sources = {shown_name_of(self, path_of_child(self, child)),
                              self->origin->own_name, .is_folder = child.folder_size > 0,
                              .is_of_package = true};
    sources.files = files_from(self, child, &sources.file_count);
    return sources;
}

void *move_items(struct reading *self, struct buffer *items, size_t item_size, size_t *count) {
    *count = items->size / item_size;
    return (void *)arena_take(self->arena, items).data;
}
