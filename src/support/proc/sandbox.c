#include "support/proc/confinement.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/base/path.h"

/* The room in a writable folder beyond the output limit, for small files. */
enum { SPARE_SIZE = 16 << 20 };

static const char *const system_folders[] = {"/usr", "/opt",   "/bin",   "/sbin",
                                             "/lib", "/lib32", "/lib64", "/libx32"};

/* Compilers and runtimes read the entries of /etc whose names start with these. The rest of /etc
 * is hidden, since it has passwords and keys. */
static const char *const system_settings[] = {"alternatives", "ld.so.", "java", "fpc", "python",
                                              "pypy",         "perl",   "mono", "php"};

#define HASKELL_PACKAGES "/var/lib/ghc" /* where Debian lists the libraries of ghc */

/* Appends each of the words, which spaces separate. */
static void add_words(struct buffer *list, const char *words) {
    for (struct span rest = span_of(words); rest.size > 0;)
        list_add(list, span_cut(&rest, ' '));
}

static void add_mount(struct buffer *list, const char *option, const char *from, const char *to) {
    list_add(list, span_of(option));
    list_add(list, span_of(from));
    list_add(list, span_of(to));
}

static void add_empty_folder(struct buffer *list, const char *path, uint64_t size) {
    buffer_printf(list, "--size%c%" PRIu64 "%c--tmpfs%c%s%c", '\0', size, '\0', '\0', path, '\0');
}

bool sandbox_is_in_system(const char *path) {
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        if (path_is_within(path, system_folders[i]))
            return true;
    return false;
}

bool sandbox_list_settings(struct buffer *paths, struct error *error) {
    list_add(paths, span_of(HASKELL_PACKAGES));
    DIR *etc = opendir("/etc");
    if (!etc)
        return SYSTEM_FATAL(error, "cannot read /etc");
    for (const struct dirent *entry; (errno = 0, entry = readdir(etc)) != NULL;)
        for (size_t i = 0; i < COUNT_OF(system_settings); i++)
            if (span_starts_with(span_of(entry->d_name), system_settings[i]))
                buffer_printf(paths, "/etc/%s%c", entry->d_name, '\0');
    bool ok = errno == 0 || SYSTEM_FATAL(error, "cannot read /etc");
    (void)closedir(etc);
    return ok;
}

bool sandbox_open(struct sandbox *sandbox, struct error *error) {
    struct buffer *command = &sandbox->command;
    if (!find_executable("bwrap", NULL, command))
        return FATAL(error, "--sandbox needs bwrap: install the package bubblewrap");
    buffer_putc(command, '\0');
    add_words(command, "--unshare-all --unshare-user --disable-userns --cap-drop ALL --as-pid-1 "
                       "--die-with-parent --new-session --proc /proc --dev /dev --chdir / "
                       "--clearenv --setenv HOME /tmp --setenv LANG C.UTF-8 --setenv PATH");
    list_add(command, span_of(SANDBOX_PATH));
    for (size_t i = 0; i < COUNT_OF(system_folders); i++) {
        char target[PATH_MAX] = "";
        bool is_link = readlink(system_folders[i], target, sizeof target - 1) > 0;
        add_mount(command, is_link ? "--symlink" : "--ro-bind-try",
                  is_link ? target : system_folders[i], system_folders[i]);
    }
    AUTO_FREE(buffer) settings = {0};
    if (!sandbox_list_settings(&settings, error))
        return false;
    for (struct span rest = buffer_span(&settings); rest.size > 0;) {
        const char *path = span_cut(&rest, '\0').data;
        add_mount(command, "--ro-bind-try", path, path);
    }
    const char *home = getenv("HOME");
    if (home)
        sandbox_hide(sandbox, home);
    return true;
}

static bool is_hidden(const struct sandbox *sandbox, const char *path) {
    for (struct span rest = buffer_span(&sandbox->secrets); rest.size > 0;)
        if (path_is_within(path, span_cut(&rest, '\0').data))
            return true;
    return false;
}

void sandbox_hide(struct sandbox *sandbox, const char *path) {
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0) {
        if (errno == ENOMEM)
            out_of_memory();
        return; /* a program cannot reach it either */
    }
    if (!S_ISDIR(status.st_mode))
        real[larger(path_folder(span_of(real)).size - 1, 1)] = '\0';
    if (strcmp(real, "/") == 0 || is_hidden(sandbox, real))
        return;
    list_add(&sandbox->secrets, span_of(real));
    if (sandbox_is_in_system(real))
        add_empty_folder(&sandbox->command, real, 1);
}

bool sandbox_find_executable(const char *name, struct buffer *path) {
    char real[PATH_MAX];
    size_t start = path->size;
    bool is_found = find_executable(name, SANDBOX_PATH, path) &&
                    realpath(buffer_text(path) + start, real) && sandbox_is_in_system(real);
    path->size = is_found ? path->size : start;
    return is_found;
}

void sandbox_enclose(const struct sandbox *sandbox, struct span mounts, uint64_t given_size,
                     struct launch *launch) {
    static const char *const writable[] = {SANDBOX_FOLDER, "/tmp", "/dev/shm"};
    launch->limits.tasks = SANDBOX_TASKS;
    buffer_add(&launch->sandbox, buffer_span(&sandbox->command));
    for (size_t i = 0; i < COUNT_OF(writable); i++)
        add_empty_folder(&launch->sandbox, writable[i],
                         launch->limits.output_size + given_size + SPARE_SIZE);
    if (launch->folder)
        add_mount(&launch->sandbox, "--bind", launch->folder, launch->folder);
    buffer_add(&launch->sandbox, mounts);
    add_words(&launch->sandbox, "--remount-ro /dev --remount-ro / --");
}

bool sandbox_show(const struct sandbox *sandbox, struct buffer *mounts, const char *path,
                  struct error *error) {
    char real[PATH_MAX];
    if (!realpath(path, real))
        return SYSTEM_FATAL(error, "cannot find %s", path);
    for (struct span rest = buffer_span(&sandbox->secrets); rest.size > 0;) {
        const char *secret = span_cut(&rest, '\0').data;
        if (path_is_within(secret, real))
            return FATAL(error,
                         "the sandbox cannot show the folder %s, since it must hide %s: put the "
                         "program in a folder of its own",
                         path, secret);
    }
    bool is_device = path_is_within(path, "/dev") || path_is_within(path, "/proc");
    if (path_is_within(path, "/dev/shm") ||
        (!is_device && (!sandbox_is_in_system(path) || is_hidden(sandbox, real))))
        add_mount(mounts, "--ro-bind", path, path);
    return true;
}

const char *sandbox_advice(const char *message) {
    if (strstr(message, "Unknown option"))
        return ". Install bubblewrap 0.8 or later";
    if (strstr(message, "namespace") || strstr(message, "id map") || strstr(message, "loopback"))
        return ". It needs unprivileged user namespaces, which a container or AppArmor may forbid: "
               "see the sysctl kernel.apparmor_restrict_unprivileged_userns";
    return "";
}

void sandbox_close(struct sandbox *sandbox) {
    buffer_free(&sandbox->command);
    buffer_free(&sandbox->secrets);
}
