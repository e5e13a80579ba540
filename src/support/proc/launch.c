#include "support/proc/launch.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/io/descriptor.h"

enum { USUAL_STACK_SIZE = 8 << 20 }; /* what Linux gives a program by default */

uint64_t stack_size_for(const struct limits *limits) {
    /* Each thread reserves a stack of this size too, and the kernel refuses to reserve more
     * memory than the machine has. */
    uint64_t most = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    return smaller(larger(limits->memory_kib << 10, USUAL_STACK_SIZE), most);
}

void check_time_limits(const struct limits *limits, struct usage *usage) {
    if (usage->excess == WITHIN_LIMITS && usage->cpu_ns > limits->cpu_ns)
        usage->excess = OVER_CPU;
    if (usage->excess == WITHIN_LIMITS && usage->own_wall_ns > limits->wall_ns)
        usage->excess = OVER_WALL;
}

static bool is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool find_executable(const char *name, const char *search, struct buffer *path) {
    if (strchr(name, '/')) {
        buffer_puts(path, name);
        return access(name, X_OK) == 0;
    }
    search = search ? search : getenv("PATH");
    size_t start = path->size;
    int code = ENOENT;
    struct span rest = span_of(search ? search : "/bin:/usr/bin");
    for (const char *end = rest.data + rest.size; end;) {
        struct span folder = span_cut(&rest, ':');
        end = folder.data + folder.size == end ? NULL : end;
        buffer_add(path, folder.size > 0 ? folder : span_of("."));
        buffer_printf(path, "/%s", name);
        const char *candidate = buffer_text(path) + start;
        if (is_regular(candidate)) {
            if (access(candidate, X_OK) == 0)
                return true;
            code = EACCES;
        }
        path->size = start;
    }
    errno = code;
    return false;
}

/* What the start of the file says about why it cannot be executed, or NULL. */
static const char *advice_for(const char *name, int code) {
    char bytes[256]; /* as much as the kernel reads of a #! line */
    if (!is_regular(name))
        return NULL;
    struct span start = read_kernel_file(name, bytes, sizeof bytes);
    bool is_script = span_starts_with(start, "#!");
    if (start.size > 0 && !is_script && !memchr(start.data, '\0', start.size))
        return "For a source file, name its interpreter first, or let 'dokubatch judge TESTS "
               "--solutions FILE' build and run it";
    struct span line = span_cut(&start, '\n');
    if (is_script && memchr(line.data, '\r', line.size))
        return "Its #! line ends in a carriage return: save it with LF line ends, not CRLF";
    if (!strchr(name, '/'))
        return "Write ./ before the name of a program in this folder";
    if (code == EACCES && access(name, X_OK) != 0)
        return "Make it executable with chmod +x";
    return is_script && code == ENOENT ? "The interpreter on its #! line is missing" : NULL;
}

bool cannot_start(const char *name, int code, struct error *error) {
    bool is_about_file = code == ENOENT || code == EACCES || code == ENOEXEC;
    const char *advice = is_about_file ? advice_for(name, code) : NULL;
    errno = code;
    SYSTEM_FATAL(error, "cannot start %s", name);
    return advice && FATAL(error, "%s. %s", error->text, advice);
}

void launch_free(struct launch *launch) {
    buffer_free(&launch->path);
    buffer_free(&launch->arguments);
    buffer_free(&launch->environment);
    buffer_free(&launch->sandbox);
    buffer_free(&launch->copied);
    buffer_free(&launch->writable);
    buffer_free(&launch->readable);
}
