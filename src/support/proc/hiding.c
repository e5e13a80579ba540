#include "support/proc/confinement.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "support/base/path.h"

void hiding_add_real(struct hiding *hiding, struct span name) {
    if (name.size == 1 || names_cover_path(&hiding->hidden, name))
        return;
    names_add(&hiding->hidden, name);
    while (name.size > 1) {
        name.size = larger(path_folder(name).size - 1, 1);
        if (names_find(&hiding->above, name) != NOT_FOUND)
            break;
        names_add(&hiding->above, name);
    }
}

void hiding_add(struct hiding *hiding, const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real))
        hiding_add_real(hiding, span_of(real));
    else if (errno == ENOMEM)
        out_of_memory();
}

bool hiding_touches(const struct hiding *hiding, const char *path) {
    return names_find(&hiding->above, span_of(path)) != NOT_FOUND ||
           names_find(&hiding->hidden, span_of(path)) != NOT_FOUND;
}

/* A rule for a link would allow what it leads to. */
static bool is_link(DIR *folder, const struct dirent *entry) {
    struct stat status;
    return entry->d_type == DT_LNK ||
           (entry->d_type == DT_UNKNOWN &&
            (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
             S_ISLNK(status.st_mode)));
}

/* In a folder that we may not list, only the way to what is hidden is known. */
static bool allow_siblings(struct hiding *hiding, struct span path, struct error *error) {
    struct buffer *list = &hiding->readable;
    DIR *folder = opendir(path.data);
    if (!folder)
        return errno == EACCES || errno == ENOENT ||
               SYSTEM_FATAL(error, "cannot read %s", path.data);
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder)) != NULL;) {
        size_t start = list->size;
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
            is_link(folder, entry))
            continue;
        buffer_printf(list, "%s/%s%c", path.size > 1 ? path.data : "", entry->d_name, '\0');
        if (hiding_touches(hiding, list->data + start))
            list->size = start;
        hiding->readable_count += list->size > start;
    }
    bool ok = errno == 0 || SYSTEM_FATAL(error, "cannot read %s", path.data);
    (void)closedir(folder);
    return ok;
}

bool hiding_settle(struct hiding *hiding, struct error *error) {
    hiding->readable.size = hiding->readable_count = 0;
    for (size_t i = 0; i < names_count(&hiding->above); i++) {
        struct span folder = names_at(&hiding->above, i);
        if (!names_cover_path(&hiding->hidden, folder) && !allow_siblings(hiding, folder, error))
            return false;
    }
    return true;
}

void hiding_free(struct hiding *hiding) {
    names_free(&hiding->hidden);
    names_free(&hiding->above);
    buffer_free(&hiding->readable);
}
