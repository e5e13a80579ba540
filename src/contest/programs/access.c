#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "contest/programs/build.h"
#include "support/base/path.h"
#include "support/base/utf8.h"
#include "support/io/descriptor.h"

#define SHARED_MEMORY "/dev/shm" /* Python's multiprocessing needs it */

bool find_tool(const char *name, const struct toolchain *toolchain, struct buffer *path) {
    char real[PATH_MAX];
    if (toolchain->sandbox)
        return sandbox_find_executable(name, path);
    if (!find_executable(name, NULL, path))
        return false;
    if (*buffer_text(path) == '/')
        return true;
    if (!realpath(path->data, real)) /* it will be started in another folder */
        return false;
    path->size = 0;
    buffer_puts(path, real);
    return true;
}

/* --- The installation of a tool --- */

static bool is_above(const char *folder, const char *path) {
    char real[PATH_MAX];
    return path && realpath(path, real) && path_is_within(real, folder);
}

/* Returns false, and adds nothing, for a place that has the user's own files too. */
static bool add_place(const struct toolchain *toolchain, struct span place, struct buffer *paths) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s", (int)place.size, place.data);
    if (*path != '/' || !realpath(path, real) || strcmp(real, "/usr") == 0 ||
        hiding_touches(toolchain->hiding, real) || is_above(real, ".") ||
        is_above(real, getenv("HOME")))
        return false;
    list_add(paths, span_of(real));
    return true;
}

/* A tool in PREFIX/bin has the rest of its files in PREFIX, unless it is a wrapper in a project. */
static void add_tool(const struct toolchain *toolchain, struct span path, struct buffer *paths) {
    static const char *const parts[] = {"lib", "lib64", "libexec", "include", "pkg"};
    struct span folder = path_folder(path);
    struct span prefix = path_parent(folder);
    bool is_prefix = false;
    for (size_t i = 0; !is_prefix && i < COUNT_OF(parts); i++)
        is_prefix = folder_has_entry(prefix, parts[i]);
    if (!(is_prefix && add_place(toolchain, prefix, paths)) && !add_place(toolchain, folder, paths))
        add_place(toolchain, path, paths);
}

/* A word with a placeholder names what the build makes, which is not there to be looked for. */
const char *find_installation(const struct language *language, const struct toolchain *toolchain,
                              struct buffer *paths) {
    const char *names[] = {language->build.data, language->run.data};
    const char *absent = NULL;
    AUTO_FREE(buffer) tool = {0};
    for (size_t i = 0; !absent && i < COUNT_OF(names); i++, tool.size = 0) {
        char real[PATH_MAX];
        if (!names[i] || strchr(names[i], '{'))
            continue;
        if (!find_tool(names[i], toolchain, &tool)) {
            absent = names[i];
        } else if (realpath(buffer_text(&tool), real)) {
            add_tool(toolchain, buffer_span(&tool), paths);
            add_tool(toolchain, span_of(real), paths);
        }
    }
    for (struct span variables = buffer_span(&language->tool_variables); variables.size > 0;) {
        const char *value = getenv(span_cut(&variables, '\0').data);
        for (struct span rest = span_of(value ? value : ""); rest.size > 0;)
            add_place(toolchain, span_cut(&rest, ':'), paths);
    }
    const char *home = getenv("HOME");
    if (home && language->tool_folder.size > 0) {
        buffer_printf(&tool, "%s/%s", home, language->tool_folder.data);
        add_place(toolchain, buffer_span(&tool), paths);
    }
    return absent;
}

/* /usr/local, /usr/src and /opt are left out, since people keep their own files there. */
bool list_compiler_files(const struct program *program, struct buffer *paths, struct error *error) {
    static const char *const system[] = {
        "/bin",        "/lib",         "/lib64",       "/usr/bin",   "/usr/include",
        "/usr/lib",    "/usr/lib64",   "/usr/libexec", "/usr/share", "/dev/null",
        "/dev/random", "/dev/urandom", "/proc",        "/sys",       "/etc/ssl/openssl.cnf"};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        add_place(program->toolchain, span_of(system[i]), paths);
    buffer_add(paths, buffer_span(&program->installation));
    return sandbox_list_settings(paths, error);
}

/* --- Confinement --- */

bool sets_variable(struct span environment, struct span name) {
    while (environment.size > 0) {
        struct span setting = span_cut(&environment, '\0');
        if (span_equals(span_cut(&setting, '='), name))
            return true;
    }
    return false;
}

static void pass_variables(struct span names, struct buffer *environment) {
    while (names.size > 0) {
        const char *name = span_cut(&names, '\0').data;
        const char *value = getenv(name);
        if (value && !sets_variable(buffer_span(environment), span_of(name)))
            buffer_printf(environment, "%s=%s%c", name, value, '\0');
    }
}

void confine_launch(const struct program *program, struct launch *launch) {
    static const char common[] = "PATH\0HOME\0LANG\0LANGUAGE\0LC_ALL\0LC_COLLATE\0LC_CTYPE\0"
                                 "LC_MESSAGES\0LC_MONETARY\0LC_NUMERIC\0LC_TIME";
    static const char devices[] = "/dev/null\0/dev/zero\0/dev/full";
    const struct hiding *hiding = program->toolchain->hiding;
    if (!program->toolchain->confines)
        return;
    launch->is_confined = true;
    pass_variables((struct span){common, sizeof common}, &launch->environment);
    pass_variables(buffer_span(&program->language->variables), &launch->environment);
    pass_variables(buffer_span(&program->language->tool_variables), &launch->environment);

    buffer_append(&launch->writable, devices, sizeof devices);
    list_add(&launch->writable, buffer_span(&program->values[PLACEHOLDER_FOLDER]));
    if (!hiding_touches(hiding, SHARED_MEMORY)) /* $TMPDIR or the tests may lie there */
        list_add(&launch->writable, span_of(SHARED_MEMORY));
    if (program->is_of_jury)
        return;
    list_add(&launch->readable, span_of("/dev/null")); /* an empty list would allow everything */
    buffer_add(&launch->readable, buffer_span(&hiding->readable));
    buffer_add(&launch->readable, buffer_span(&program->installation));
}

/* --- Refusals --- */

bool was_refused(struct launcher *launcher, bool *is_so, struct error *error) {
    enum { SEARCHED = 64 << 10 }; /* at the end of what may be a flood */
    /* These are the words of C, Java, C#, Pascal and a sandbox. */
    static const char *const phrases[] = {
        "ermission denied",  "AccessDenied",         "is denied", "Access denied", "not permitted",
        "cross-device link", "Read-only file system"};
    struct content errors = launcher_stream(launcher, STDERR_FILENO);
    AUTO_FREE(buffer) text = {0};
    errors.extent.offset = errors.extent.size - smaller(errors.extent.size, SEARCHED);
    errors.extent.size -= errors.extent.offset;
    bool ok = errors.extent.size == 0 || content_load(errors, SEARCHED, &text, error);
    *is_so = span_contains_any(buffer_span(&text), phrases, COUNT_OF(phrases));
    return ok;
}

/* A program in C seldom says why it fails. It crashes on what it did not get, or goes on without.
 * Many solutions name their author's files, so a wrong answer goes only by the first signs. */
static bool reaches_outside(const struct sources *sources, enum verdict verdict) {
    enum { LARGEST_SOURCE = 256 << 10, SURE_SIGNS = 3 };
    static const char *const signs[] = {"\"/tmp",  "tmpfile(",   "socket(", "\"/var",
                                        "\"/home", "\"/root",    "\"../",   ".ans\"",
                                        "getenv(", "os.environ", "env::var"};
    bool has_crashed = verdict == VERDICT_RUNTIME_ERROR || verdict == VERDICT_JURY_ERROR;
    if (!sources || (!has_crashed && verdict != VERDICT_WRONG_ANSWER))
        return false;
    size_t count = has_crashed ? COUNT_OF(signs) : SURE_SIGNS;
    AUTO_FREE(buffer) text = {0};
    for (size_t i = 0; i < sources->file_count; i++, text.size = 0)
        if (content_load(sources->files[i].content, LARGEST_SOURCE, &text, &(struct error){0}) &&
            span_contains_any(buffer_span(&text), signs, count))
            return true;
    return false;
}

bool program_note_refusal(const struct program *program, struct launcher *launcher,
                          struct outcome *outcome, struct error *error) {
    static const char hint[] = " (confinement may be the cause: see --no-sandbox)";
    bool is_so;
    if (!program->toolchain->confines && !program->toolchain->is_sandbox_stand_in)
        return true;
    if (!was_refused(launcher, &is_so, error))
        return false;
    is_so = is_so || reaches_outside(program->sources, outcome->verdict);
    struct span message = {outcome->message,
                           strnlen(outcome->message, sizeof outcome->message - sizeof hint)};
    if (is_so)
        memcpy(outcome->message + utf8_whole_size(message), hint, sizeof hint);
    return true;
}
