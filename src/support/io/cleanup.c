#include "support/io/cleanup.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/io/descriptor.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned lock_depth;
static struct cleanup *newest;

void cleanup_lock(void) {
    if (lock_depth++ == 0)
        pthread_mutex_lock(&lock);
}

void cleanup_unlock(void) {
    if (--lock_depth == 0)
        pthread_mutex_unlock(&lock);
}

void cleanup_add(struct cleanup *cleanup, void (*run)(void *context), void *context) {
    cleanup_lock();
    *cleanup = (struct cleanup){run, context, getpid(), newest};
    newest = cleanup;
    cleanup_unlock();
}

void cleanup_run(struct cleanup *cleanup) {
    cleanup_lock();
    struct cleanup **link = &newest;
    while (*link && *link != cleanup)
        link = &(*link)->next;
    if (*link) {
        *link = cleanup->next;
        if (cleanup->owner == getpid())
            cleanup->run(cleanup->context);
    }
    cleanup_unlock();
}

void cleanup_run_all(void) {
    cleanup_lock();
    while (newest)
        cleanup_run(newest);
}

/* opendir() would allocate. The room for entries is small, since folders may nest deeply. */
bool visit_folder(int parent, const char *name, entry_visitor *visit, const char *context) {
    _Alignas(struct dirent) char entries[sizeof(struct dirent)];
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    bool ok = fd >= 0;
    for (long size; ok && (size = syscall(SYS_getdents64, fd, entries, sizeof entries)) != 0;) {
        ok = size > 0;
        for (long at = 0; ok && at < size;) {
            const struct dirent *entry = (const void *)(entries + at);
            at += entry->d_reclen;
            ok = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                 visit(fd, entry->d_name, context);
        }
    }
    discard_descriptor(&fd);
    return ok;
}

static bool remove_entry(int parent, const char *name, const char *context) {
    (void)context;
    struct stat status;
    bool ok = fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
              (!S_ISDIR(status.st_mode) || empty_folder(parent, name, status.st_mode)) &&
              unlinkat(parent, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0) == 0;
    return ok || errno == ENOENT;
}

/* A program may have taken away our right to enter its folder. */
bool empty_folder(int parent, const char *name, mode_t mode) {
    return ((mode & S_IRWXU) == S_IRWXU || fchmodat(parent, name, S_IRWXU, 0) == 0) &&
           visit_folder(parent, name, remove_entry, NULL);
}

/* In cleanup_run_all(), another thread may go on adding files until the tree is gone. */
bool remove_tree(int parent, const char *name) {
    enum { MOST_TRIES = 1000 };
    for (int tries = 1; !remove_entry(parent, name, NULL); tries++)
        if (errno != ENOTEMPTY || tries == MOST_TRIES)
            return false;
    return true;
}
