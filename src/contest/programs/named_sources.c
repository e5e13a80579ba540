#include <dirent.h>
#include <unistd.h>

#include "contest/programs/program.h"
#include "files/container.h"
#include "files/package_rules.h"
#include "support/base/path.h"

/* It is no error if the folder cannot be listed: the source may need no header. */
static void list_headers(struct catalog *catalog, const char *source) {
    struct span folder = path_folder(span_of(source));
    AUTO_FREE(buffer) path = {0};
    struct dirent **entries = NULL;
    buffer_add(&path, folder.size > 0 ? folder : span_of("."));
    int count = scandir(buffer_text(&path), &entries, NULL, alphasort);
    if (count < 0 && errno == ENOMEM)
        out_of_memory();
    for (int i = 0; i < count; i++) {
        struct stat status;
        path.size = folder.size;
        buffer_puts(&path, entries[i]->d_name);
        if (is_c_header(buffer_span(&path)) && stat(buffer_text(&path), &status) == 0 &&
            S_ISREG(status.st_mode))
            catalog_add(catalog, buffer_span(&path), folder.size, ENTRY_FILE);
        free(entries[i]);
    }
    free(entries);
}

bool named_sources_open(struct named_sources *named, const char *path, struct io *io,
                        struct error *error) {
    struct catalog *catalog = &named->catalog;
    static const struct guard no_outputs;
    if (!disk_list(catalog, path, &(struct disk_rules){.guard = &no_outputs}, error))
        return false;
    bool is_folder = catalog_size(catalog) != 1 || catalog_at(catalog, 0)->kind != ENTRY_NAMED;
    if (!is_folder)
        list_headers(catalog, path);
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        const char *name = entry_name(catalog, entry).data;
        struct stat status;
        if (entry->role == ROLE_LITTER && entry->kind != ENTRY_NAMED)
            continue;
        if (stat(name, &status) != 0 || access(name, R_OK) != 0)
            return SYSTEM_FATAL(error, "%s", name);
        if (!S_ISREG(status.st_mode))
            return FATAL(error, "%s: found a pipe or a device, expected a source file", name);
        struct stored_file file = {
            .name = name + entry->given,
            .content = {.path = name, .io = io, .extent.size = (uint64_t)status.st_size},
            .is_executable = status.st_mode & S_IXUSR};
        buffer_append(&named->files, &file, sizeof file);
    }
    buffer_puts(&named->name, path);
    while (named->name.size > 1 && named->name.data[named->name.size - 1] == '/')
        named->name.size--;
    named->sources =
        (struct sources){.name = buffer_text(&named->name),
                         .own_name = path_folder(buffer_span(&named->name)).size,
                         .is_folder = is_folder,
                         .files = BUFFER_ITEMS(&named->files, struct stored_file),
                         .file_count = BUFFER_COUNT(&named->files, struct stored_file)};
    return true;
}

void named_sources_close(struct named_sources *named) {
    catalog_free(&named->catalog);
    buffer_free(&named->files);
    buffer_free(&named->name);
}
