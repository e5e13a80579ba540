/* An entry of the list is a stamp in decimal, a space, an absolute path and a NUL. */
#include "contest/judging/saved_list.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "support/io/descriptor.h"
#include "support/io/read/whole_file.h"

bool saved_list_must_spare(const char *list, const char *folder, struct span stem) {
    static const char *const endings[] = {"in", "out", "err", "interaction"};
    char path[PATH_MAX];
    struct stat status;
    for (size_t i = 0; list && i < COUNT_OF(endings); i++)
        if (snprintf(path, sizeof path, "%s/%.*s.%s", folder, (int)stem.size, stem.data,
                     endings[i]) < PATH_MAX &&
            lstat(path, &status) == 0)
            return true;
    return false;
}

bool saved_list_add(const char *list, const char *path, struct error *error) {
    if (!list)
        return true;
    uint64_t stamp;
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return SYSTEM_FATAL(error, "cannot find %s again", path);
    if (!stamp_file(absolute, &stamp, error))
        return false;
    char entry[sizeof absolute + 32];
    int size = snprintf(entry, sizeof entry, "%" PRIu64 " %s", stamp, absolute) + 1;
    int fd = open(list, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool ok = fd >= 0 && write_all(fd, (struct span){entry, (size_t)size});
    if (!ok)
        discard_descriptor(&fd);
    return (ok && close(fd) == 0) || SYSTEM_FATAL(error, "cannot write %s", list);
}

/* Lists of format version 2 have the file's inode, size and time in place of a stamp. */
static bool is_as_written(const char *path, struct span noted) {
    struct stat status;
    struct error unread;
    uint64_t stamp;
    uint64_t noted_stamp;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (span_to_number(span_trim(noted), &noted_stamp))
        return stamp_file(path, &stamp, &unread) && stamp == noted_stamp;
    char text[96];
    (void)snprintf(text, sizeof text, "%ju %jd %jd.%09ld ", (uintmax_t)status.st_ino,
                   (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                   status.st_mtim.tv_nsec);
    return span_equals(noted, span_of(text));
}

bool saved_list_remove_files(struct span entries, const char *folder, struct error *error) {
    while (entries.size > 0 && memchr(entries.data, '\0', entries.size)) {
        struct span entry = span_cut(&entries, '\0');
        const char *noted = strchr(entry.data, '/');
        char path[PATH_MAX];
        if (noted && snprintf(path, sizeof path, "%s%s", folder, strrchr(noted, '/')) < PATH_MAX &&
            is_as_written(path, span_between(entry.data, noted)) && unlink(path) != 0)
            return SYSTEM_FATAL(error, "cannot remove %s", path);
    }
    return true;
}
