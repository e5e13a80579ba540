#include "commands/nightly/nightly.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/io/descriptor.h"
#include "support/io/read/file_source.h"
#include "support/io/write/atomic_file.h"

void folder_open(struct night_folder *folder, const char *path, struct io *io) {
    static const char *const names[NIGHT_FILES] = {
        [NIGHT_LATEST] = "latest.csv.gz",
        [NIGHT_STATS] = "latest.json",
        [NIGHT_LOG] = "latest.log",
        [NIGHT_CHANGES] = "changes.csv",
        [NIGHT_PAGE] = "index.html",
        [NIGHT_BASELINE] = "baseline.csv.gz",
        [NIGHT_HISTORY] = "history.csv",
        [NIGHT_LATEST_FINDINGS] = ".latest-findings",
        [NIGHT_BASELINE_FINDINGS] = ".baseline-findings",
        [NIGHT_SAVED_LIST] = ".kept",
        [NIGHT_STAMPS] = ".stamps",
        [NIGHT_RUNNING] = ".running",
        [NIGHT_LOCK] = "lock",
        [NIGHT_HISTORY_LOCK] = ".history-lock",
    };
    *folder = (struct night_folder){.path = path, .io = io};
    const char *slash = span_ends_with_any_case(span_of(path), "/") ? "" : "/";
    for (enum night_file file = 0; file < NIGHT_FILES; file++)
        buffer_printf(&folder->path_text, "%s%s%s%c", path, slash, names[file], '\0');
    struct span rest = buffer_span(&folder->path_text);
    for (enum night_file file = 0; file < NIGHT_FILES; file++)
        folder->paths[file] = span_cut(&rest, '\0').data;
}

void folder_close(struct night_folder *folder) {
    buffer_free(&folder->path_text);
}

bool folder_has(const struct night_folder *folder, enum night_file file) {
    return access(folder->paths[file], F_OK) == 0 || errno != ENOENT;
}

/* The lock is the kernel's, so it cannot outlive a run that was killed. */
bool folder_lock(const struct night_folder *folder, enum night_file lock, int *fd,
                 struct error *error) {
    *fd = open(folder->paths[lock], O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (*fd >= 0 && flock(*fd, LOCK_EX | (lock == NIGHT_LOCK ? LOCK_NB : 0)) == 0)
        return true;
    return errno == EWOULDBLOCK ? FATAL(error, "another run is still using %s", folder->path)
                                : SYSTEM_FATAL(error, "cannot lock %s", folder->paths[lock]);
}

/* If close() failed, the lock would stay, and this process would wait for itself. */
void folder_unlock(int *fd) {
    (void)flock(*fd, LOCK_UN);
    discard_descriptor(fd);
}

void folder_remove_drafts(const struct night_folder *folder) {
    DIR *listing = opendir(folder->path);
    if (!listing)
        return;
    for (const struct dirent *file; (file = readdir(listing));)
        if (fnmatch(DRAFT_PREFIX "[0-9]*-*[0-9a-f]~", file->d_name, 0) == 0)
            (void)unlinkat(dirfd(listing), file->d_name, 0);
    (void)closedir(listing);
}

bool folder_remove(const struct night_folder *folder, enum night_file file, struct error *error) {
    return unlink(folder->paths[file]) == 0 || errno == ENOENT ||
           SYSTEM_FATAL(error, "cannot remove %s", folder->paths[file]);
}

static bool write_to(void *file, struct span bytes, struct error *error) {
    return atomic_file_write(file, bytes, error);
}

bool folder_copy(const struct night_folder *folder, enum night_file from, enum night_file to,
                 struct error *error) {
    AUTO_CLOSE(atomic_file) file;
    return atomic_file_open(&file, folder->paths[to], error) &&
           pour_file(folder->paths[from], SIZE_MAX, write_to, &file, error) &&
           atomic_file_finish(&file, error) && atomic_file_commit(&file, error);
}
