#include "contest/judging/saved_failures.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/base/path.h"
#include "support/io/descriptor.h"
#include "support/io/read/file_source.h"
#include "support/io/write/output.h"

static const char *const endings[SAVED_STREAMS] = {"in", "out", "err", "interaction"};

bool saved_failures_open(struct saved_failures *saved, const char *folder,
                         const struct guard *guard, const char *list, struct error *error) {
    struct stat status;
    *saved = (struct saved_failures){folder, guard, list, .naming.layout = LAYOUT_OJ};
    return !folder || mkdir(folder, 0777) == 0 ||
           (errno == EEXIST && stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           SYSTEM_FATAL(error, "cannot create the folder %s", folder);
}

static bool save(const struct spool *bytes, struct extent extent, const char *path,
                 struct error *error) {
    AUTO_CLOSE(output) output;
    return output_open(&output, path, DEFLATE_NONE, error) &&
           spool_pour(bytes, extent, output_write, &output, error) &&
           output_finish(&output, error) && atomic_file_commit(&output.file, error);
}

/* Whether the folder holds a file that is named `stem` with an ending of ours. */
static bool is_taken(const char *folder, struct span stem) {
    char path[PATH_MAX];
    struct stat status;
    for (size_t i = 0; i < SAVED_STREAMS; i++)
        if (snprintf(path, sizeof path, "%s/%.*s.%s", folder, (int)stem.size, stem.data,
                     endings[i]) < PATH_MAX &&
            lstat(path, &status) == 0)
            return true;
    return false;
}

/* An entry of the list is a stamp in decimal, a space, an absolute path and a NUL. */
static bool add_to_list(const char *list, const char *path, struct error *error) {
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

bool save_failure(struct saved_failures *saved, struct span stem, const struct result *result,
                  struct error *error) {
    if (!result->has_streams)
        return true;
    AUTO_FREE(buffer) path = {0};
    struct extent extent = {0};
    bool ok = true;
    struct span name;
    do {
        name_test(&saved->naming, stem, 0, (struct split_place){1, 1});
        name = path_without_extension(buffer_span(&saved->naming.input));
    } while (saved->list && is_taken(saved->folder, name));
    for (size_t stream = 0; ok && stream < SAVED_STREAMS; stream++) {
        extent = (struct extent){extent.offset + extent.size, result->stream_sizes[stream]};
        if (stream == SAVED_CONVERSATION && extent.size == 0)
            break;
        path.size = 0;
        buffer_printf(&path, "%s/%.*s.%s", saved->folder, (int)name.size, name.data,
                      endings[stream]);
        ok = guard_check_output(saved->guard, buffer_text(&path), error) &&
             save(&result->streams, extent, buffer_text(&path), error) &&
             (!saved->list || add_to_list(saved->list, buffer_text(&path), error));
    }
    return ok;
}

void saved_failures_close(struct saved_failures *saved) {
    naming_free(&saved->naming);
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

bool remove_saved_failures(struct span entries, const char *folder, struct error *error) {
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
