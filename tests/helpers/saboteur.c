/*
 * Preloaded, it makes one call of the C library fail: SABOTAGE="KIND N" is the N-th call of that
 * kind. Two more kinds are of allocations: "exhaust" fails all from the N-th on, and "forked"
 * counts only those of forked processes.
 *
 * At exit it writes "FIRED LIVE CHILDREN" to the file $SABOTAGE_LOG: whether that call came, how
 * many blocks are still allocated, and whether any process is left. After _exit(), LIVE is 0.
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
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static char kind[16];
static char log_path[4096];
static pid_t first_process;
static atomic_long own_countdown;
static atomic_long *countdown = &own_countdown;
static atomic_long live;

__attribute__((constructor)) static void arm(void) {
    const char *plan = getenv("SABOTAGE");
    const char *path = getenv("SABOTAGE_LOG");
    if (!plan || !path || !strchr(plan, ' '))
        return;
    (void)snprintf(log_path, sizeof log_path, "%s", path);
    first_process = getpid();
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that an orphan counts as a child */
    if (strstr(plan, "forked"))
        countdown = mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *countdown = strtol(strchr(plan, ' '), NULL, 10);
    (void)snprintf(kind, sizeof kind, "%.*s", (int)strcspn(plan, " "), plan);
    unsetenv("LD_PRELOAD"); /* the programs that dokubatch starts are spared */
}

static void report(long blocks) {
    if (getpid() != first_process)
        return;
    char line[64];
    int size = snprintf(line, sizeof line, "%d %ld %d\n", *countdown <= 0, blocks,
                        waitpid(-1, NULL, WNOHANG | __WALL) >= 0);
    (void)syscall(SYS_write, creat(log_path, 0666), line, size);
}

__attribute__((destructor)) static void report_at_exit(void) {
    kind[0] = '\0';
    report(live);
}

void _exit(int status) {
    report(0);
    _Exit(status);
}

static bool fails(const char *name, int code) {
    if (strcmp(kind, name) != 0)
        return false;
    long left = --*countdown;
    if (left > 0 || (left < 0 && strcmp(kind, "exhaust") != 0))
        return false;
    errno = code;
    return true;
}

static bool lacks_memory(void) {
    return fails("allocate", ENOMEM) || fails("exhaust", ENOMEM) ||
           (getpid() != first_process && fails("forked", ENOMEM));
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
    return lacks_memory() ? NULL : counted(libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return lacks_memory() ? NULL : counted(libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    return lacks_memory() ? NULL : libc_realloc(block, size);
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
