/*
 * Preloaded, it makes one call of the C library fail: SABOTAGE="KIND N" is the N-th call of that
 * kind.
 *
 * At exit it writes "FIRED LIVE" to the file $SABOTAGE_LOG: whether that call came, and how many
 * blocks are still allocated.
 */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static char kind[16];
static char log_path[4096];
static atomic_long countdown;
static atomic_long live;

__attribute__((constructor)) static void arm(void) {
    const char *plan = getenv("SABOTAGE");
    const char *path = getenv("SABOTAGE_LOG");
    if (!plan || !path || !strchr(plan, ' '))
        return;
    (void)snprintf(log_path, sizeof log_path, "%s", path);
    countdown = strtol(strchr(plan, ' '), NULL, 10);
    (void)snprintf(kind, sizeof kind, "%.*s", (int)strcspn(plan, " "), plan);
    unsetenv("LD_PRELOAD"); /* the programs that dokubatch starts are spared */
}

__attribute__((destructor)) static void report(void) {
    long blocks = live;
    kind[0] = '\0';
    FILE *log = fopen(log_path, "we");
    if (log) {
        (void)fprintf(log, "%d %ld\n", countdown <= 0, blocks);
        (void)fclose(log);
    }
}

static bool fails(const char *name, int code) {
    if (strcmp(kind, name) != 0 || --countdown != 0)
        return false;
    errno = code;
    return true;
}

/* dlsym() allocates, so these go to glibc by its other names. */
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void libc_free(void *block) __asm__("__libc_free");

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return fails("allocate", ENOMEM) ? NULL : counted(libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return fails("allocate", ENOMEM) ? NULL : counted(libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    return fails("allocate", ENOMEM) ? NULL : libc_realloc(block, size);
}

void free(void *block) {
    live -= block != NULL;
    libc_free(block);
}

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

ssize_t read(int fd, void *out, size_t size) {
    return fails("read", EIO) ? -1 : REAL(read)(fd, out, size);
}

ssize_t pread64(int fd, void *out, size_t size, off64_t offset) {
    return fails("read", EIO) ? -1 : REAL(pread64)(fd, out, size, offset);
}

struct dirent64 *readdir64(DIR *folder) {
    return fails("read", EIO) ? NULL : REAL(readdir64)(folder);
}

ssize_t write(int fd, const void *bytes, size_t size) {
    return fd != STDERR_FILENO && fails("write", ENOSPC) ? -1 : REAL(write)(fd, bytes, size);
}

int fdatasync(int fd) {
    return fails("write", EIO) ? -1 : REAL(fdatasync)(fd);
}

int close(int fd) {
    bool is_written = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY;
    int result = REAL(close)(fd);
    return is_written && fails("write", EDQUOT) ? -1 : result;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    return fails("start", EAGAIN) ? EAGAIN
                                  : REAL(pthread_create)(thread, attributes, run, argument);
}

pid_t fork(void) {
    return fails("start", EAGAIN) ? -1 : REAL(fork)();
}

int memfd_create(const char *name, unsigned flags) {
    return fails("start", EMFILE) ? -1 : REAL(memfd_create)(name, flags);
}

int socketpair(int domain, int type, int protocol, int ends[2]) {
    return fails("start", EMFILE) ? -1 : REAL(socketpair)(domain, type, protocol, ends);
}
