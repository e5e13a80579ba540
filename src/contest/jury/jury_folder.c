#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

#include "contest/jury/checking.h"
#include "support/io/descriptor.h"
#include "support/proc/scratch.h"

struct path {
    char text[PATH_MAX + 32]; /* a longer folder could not have been made */
};

static struct path path_in(const char *folder, const char *name) {
    struct path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static bool cannot_prepare(struct error *error) {
    return SYSTEM_FATAL(error, "cannot prepare a folder for the jury in %s", temporary_folder());
}

bool clear_jury_folder(const char *folder, struct error *error) {
    return (scratch_renew(folder) && mkdir(path_in(folder, JURY_FEEDBACK).text, S_IRWXU) == 0) ||
           cannot_prepare(error);
}

static bool has_feedback_folder(const char *folder) {
    struct stat status;
    return lstat(path_in(folder, JURY_FEEDBACK).text, &status) == 0 && S_ISDIR(status.st_mode);
}

bool write_jury_file(const char *folder, const char *name, struct content content,
                     struct error *error) {
    struct path path = path_in(folder, name);
    bool is_free = scratch_remove(path.text) &&
                   (strcmp(name, JURY_INPUT) != 0 || !has_feedback_folder(folder) ||
                    scratch_remove(path_in(folder, JURY_NEXT_PASS).text));
    return (is_free || cannot_prepare(error)) &&
           content_copy(content, path.text, S_IRUSR | S_IWUSR, error);
}

bool read_jury_file(const char *folder, const char *name, struct spool *out, bool *is_there,
                    struct error *error) {
    struct path path = path_in(folder, name);
    struct stat status;
    *is_there = (!strchr(name, '/') || has_feedback_folder(folder)) &&
                lstat(path.text, &status) == 0 && S_ISREG(status.st_mode) &&
                chmod(path.text, S_IRUSR | S_IWUSR) == 0;
    if (!*is_there)
        return true;
    int fd = open(path.text, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return SYSTEM_FATAL(error, "cannot read a file of the jury in %s", temporary_folder());
    struct spool view = spool_view(fd, (uint64_t)status.st_size);
    bool ok = spool_pour(&view, spool_whole(&view), spool_take, out, error);
    discard_descriptor(&fd);
    return ok;
}
