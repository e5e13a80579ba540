#include <ctype.h>
#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "contest/programs/build.h"
#include "support/base/hash.h"
#include "support/base/path.h"
#include "support/io/descriptor.h"

#define KEY_FORMAT "dokubatch build 2"
#define HEADER_LIST ".headers" /* in the build folder */

enum {
    LARGEST_DIGESTED = 256 << 10, /* a script that stands for a compiler is smaller */
    HEADER_LIST_SIZE = 1 << 20,   /* that of bits/stdc++.h has 20 KiB */
};

/* Some systems set LIBRARY_PATH for every process, to a folder of their own. The key covers it. */
static struct span library_folders(const struct toolchain *toolchain) {
    const char *value = toolchain->sandbox ? NULL : getenv("LIBRARY_PATH");
    return span_of(value ? value : "");
}

static bool are_system_libraries(struct span folders) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    while (folders.size > 0) {
        struct span folder = span_cut(&folders, ':');
        (void)snprintf(path, sizeof path, "%.*s", (int)folder.size, folder.data);
        if (folder.size > 0 && !path_is_within(realpath(path, real) ? real : path, "/usr"))
            return false;
    }
    return true;
}

bool may_cache(const struct language *language, const struct toolchain *toolchain) {
    if (!toolchain->cache || language->is_users)
        return false;
    if (toolchain->sandbox) /* it gets none of our variables, and sees none of the user's files */
        return true;
    for (struct span names = buffer_span(&language->variables); names.size > 0;) {
        const char *name = span_cut(&names, '\0').data;
        const char *value = getenv(name);
        if (value && *value &&
            (strcmp(name, "LIBRARY_PATH") != 0 || !are_system_libraries(span_of(value))))
            return false;
    }
    return toolchain->has_landlock;
}

void add_file_identity(struct buffer *key, const char *path) {
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    buffer_printf(key, "%s %jd %jd.%ld ", real, (intmax_t)status.st_size,
                  (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    if (status.st_size <= LARGEST_DIGESTED)
        add_file_digest(real, key);
}

void add_folder_identity(struct buffer *key, struct span folder) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s", (int)folder.size, folder.data);
    DIR *entries = opendir(path);
    if (!entries && errno == ENOMEM)
        out_of_memory();
    uint64_t sum = 0; /* which is the same in any order */
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        struct stat status;
        if (*entry->d_name == '.' || fstatat(dirfd(entries), entry->d_name, &status, 0) != 0)
            continue;
        const int64_t facts[] = {status.st_size, status.st_mode, status.st_mtim.tv_sec,
                                 status.st_mtim.tv_nsec};
        sum += hash_more(hash_name(span_of(entry->d_name)),
                         (struct span){(const char *)facts, sizeof facts});
    }
    if (entries)
        (void)closedir(entries);
    buffer_printf(key, "%s %" PRIx64 "\n", path, sum);
}

/* Appends a list, without the paths of the two folders that differ from run to run. */
static void add_words(struct buffer *key, struct span words, const struct program *program) {
    const char *folder = program->values[PLACEHOLDER_FOLDER].data;
    const char *scratch = program->toolchain->launchers->scratch.data;
    while (words.size > 0) {
        struct span word = span_cut(&words, '\0');
        const char *own = strstr(word.data, scratch);
        for (; own; own = strstr(word.data, scratch)) {
            bool is_folder = span_starts_with(span_of(own), folder);
            buffer_add(key, span_between(word.data, own));
            buffer_puts(key, is_folder ? "{folder}" : "{shared}");
            word = span_of(own + strlen(is_folder ? folder : scratch));
        }
        list_add(key, word);
    }
    buffer_putc(key, '\n');
}

/* Whether it asks if a file exists that is neither its own nor the compiler's. */
static bool looks_for_other_file(struct span text) {
    static const char question[] = "__has_include";
    for (const char *found; (found = memmem(text.data, text.size, question, strlen(question)));) {
        text = span_after(text, (size_t)(found - text.data) + strlen(question));
        struct span line = {text.data, smaller(text.size, PATH_MAX)};
        line = span_trim(span_cut(&line, ')'));
        struct span name = span_trim(span_after(line, line.size > 0));
        if (span_starts_with(line, "(") &&
            (name.size < 2 || (*name.data != '<' && *name.data != '"') || name.data[1] == '/' ||
             span_contains(name, "..")))
            return true;
    }
    return false;
}

/* With these words, a source has its compiler run code, or asks it for the time, a variable, the
 * machine's state, or its build folder, which is another in each run. */
static bool depends_on_more(const struct program *program, struct span sources) {
    static const char *const words[] = {
        "TemplateHaskell", "QuasiQuotes",    "-pgm",  "import \"C\"",  "__DATE__",
        "__TIME",          "env!",           "$I %",  "$i %",          "$INCLUDE %",
        "$include %",      "/proc/",         "/sys/", "__FILE__",      "__BASE_FILE__",
        "__builtin_FILE",  "runtime.Caller", "file!", "CallerFilePath"};
    const struct toolchain *toolchain = program->toolchain;
    bool sees_all_variables = !toolchain->sandbox && !toolchain->confines;
    /* Many validators use source_location in messages. It matters only to find a data file. */
    return span_contains_any(sources, words, COUNT_OF(words)) || looks_for_other_file(sources) ||
           (program->data_size > 0 && span_contains(sources, "source_location")) ||
           (sees_all_variables && program->language->may_copy_variables);
}

/* `text` starts with a slash. A division by a variable named `tmp` is no path. */
static bool starts_with_users_path(struct span text) {
    static const char *const systems[] = {"/usr/bin/", "/usr/lib", "/usr/include/", "/usr/share/",
                                          "/bin/",     "/lib",     "/dev/"};
    char top[NAME_MAX];
    struct stat status;
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (span_starts_with(text, systems[i]))
            return false;
    (void)snprintf(top, sizeof top, "%.*s", (int)smaller(text.size, sizeof top), text.data);
    size_t size = 1 + strcspn(top + 1, "/\"' \t\r\n;)");
    bool goes_on = strchr("/\"'", top[size]);
    top[size] = '\0';
    return size > 1 && top[1] != '.' && stat(top, &status) == 0 &&
           (goes_on || !S_ISDIR(status.st_mode));
}

bool names_users_file(struct span text) {
    static const char *const homes[] = {"~/",     "$HOME",      "${HOME",  "\"HOME\"",
                                        "'HOME'", "expanduser", ".home()", "user.home"};
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '/' && (i == 0 || !isalnum((unsigned char)text.data[i - 1])) &&
            starts_with_users_path(span_after(text, i)))
            return true;
    return span_contains_any(text, homes, COUNT_OF(homes));
}

static void add_launch(struct buffer *key, const struct launch *launch,
                       const struct program *program) {
    /* Any variable may steer a program. These only say where the user's shell has been. */
    static const char ignored[] = "_=\0OLDPWD=\0PWD=\0SHLVL=\0TMPDIR=";
    const struct toolchain *toolchain = program->toolchain;
    const char *mode = toolchain->sandbox ? "sandboxed" : toolchain->confines ? "confined" : "free";
    buffer_printf(key, "\n" KEY_FORMAT " after %zu bytes\n%s\n%" PRIu64 " ns, %" PRIu64 " KiB\n",
                  key->size, mode, launch->limits.cpu_ns, launch->limits.memory_kib);
    add_words(key, buffer_span(&launch->arguments), program);
    add_words(key, buffer_span(&launch->environment), program);
    if (!toolchain->sandbox && !toolchain->confines)
        for (char **variable = environ; *variable; variable++) {
            struct span name = {*variable, strcspn(*variable, "=")};
            if (!sets_variable((struct span){ignored, sizeof ignored}, name))
                list_add(key, span_of(*variable));
        }
}

bool make_build_key(struct cached_build *build, const struct program *program,
                    const struct launch *compiler, struct span version) {
    const struct toolchain *toolchain = program->toolchain;
    AUTO_FREE(buffer) key = {0};
    build->cache = toolchain->cache;
    build->folder = compiler->folder;
    if (version.size == 0 || !cached_build_add_sources(build, &key) ||
        depends_on_more(program, buffer_span(&key)))
        return false;
    build->names_users_file = toolchain->kept && names_users_file(buffer_span(&key));
    add_launch(&key, compiler, program);
    list_add(&key, version);
    add_file_identity(&key, compiler->path.data);
    /* A new file in a folder that the compiler searches may hide the one that it found before. */
    add_folder_identity(&key, span_of("/usr/local/include"));
    for (struct span rest = library_folders(toolchain); rest.size > 0;)
        add_folder_identity(&key, span_cut(&rest, ':'));
    cached_build_set_key(build, buffer_span(&key));
    return true;
}

/* Its name, its stand-in and its confinement are there since messages tell of them. */
void make_program_key(struct program *program, const struct cached_build *build) {
    const struct toolchain *toolchain = program->toolchain;
    const struct language *language = program->language;
    AUTO_FREE(cached_build) own = {.folder = program->values[PLACEHOLDER_FOLDER].data};
    AUTO_FREE(buffer) key = {0};
    AUTO_FREE(launch) launch = {0};
    if (!toolchain->kept || program->outcome.verdict != VERDICT_OK || program->is_header ||
        program->original ||
        !(build ? build->is_kept && !build->names_users_file
                : may_cache(language, toolchain) && cached_build_add_sources(&own, &key) &&
                      !names_users_file(buffer_span(&key))))
        return;
    if (build) {
        list_add(&key, span_of(build->key));
        buffer_add(&key, buffer_span(&build->digests));
    }
    describe_run(program, &launch);
    add_launch(&key, &launch, program);
    if (!path_is_within(program->path.data, own.folder))
        add_file_identity(&key, program->path.data);
    buffer_printf(&key, "\n%s/%s/%s/%s/%d%d%d %" PRIu64,
                  path_base(span_of(program->sources->name)).data, program->wanted->name.data,
                  language->name.data, program->missing_tool ? program->missing_tool : "",
                  program->is_of_jury, program->is_users, toolchain->is_sandbox_stand_in,
                  program->data_size);
    cached_build_set_key(&own, buffer_span(&key));
    memcpy(program->key, own.key, sizeof own.key);
}

bool limit_reading(const struct program *program, struct launch *compiler, struct error *error) {
    /* Unlike -MD, these variables need no change to the command, and cover several sources. */
    static const char variables[] = "SUNPRO_DEPENDENCIES=" HEADER_LIST
                                    "\0CC_PRINT_HEADERS=1\0CC_PRINT_HEADERS_FILE=" HEADER_LIST;
    if (program->language->lists_headers)
        buffer_append(&compiler->environment, variables, sizeof variables);
    if (!program->toolchain->has_landlock)
        return true;
    struct span folders = library_folders(program->toolchain);
    compiler->readable.size = 0;
    if (are_system_libraries(folders))
        while (folders.size > 0)
            list_add(&compiler->readable, span_cut(&folders, ':'));
    return list_compiler_files(program, &compiler->readable, error);
}

/* Cuts a word off a rule for make, in which a backslash protects a space and continues a line. */
static void cut_word(struct span *rest, struct buffer *word) {
    word->size = 0;
    for (*rest = span_trim(*rest); rest->size > 0 && !is_space(*rest->data);
         *rest = span_after(*rest, 1)) {
        if (*rest->data == '\\' && rest->size > 1)
            *rest = span_after(*rest, 1);
        if (*rest->data == '\n')
            return;
        buffer_putc(word, *rest->data);
    }
}

/* Our own folders are left out. The files in the build folder are in the key already, and those of
 * a precompiled header are in `headers`. */
bool complete_cached_build(struct cached_build *build, const struct program *program) {
    char path[PATH_MAX];
    struct stat status;
    if (!program->language->lists_headers)
        return true;
    (void)snprintf(path, sizeof path, "%s/" HEADER_LIST, build->folder);
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) /* a build may leave a link there */
        return false;
    AUTO_FREE(buffer) text = {0};
    char *room = buffer_reserve(&text, HEADER_LIST_SIZE + 1);
    struct span list = read_kernel_file(path, room, HEADER_LIST_SIZE + 1);
    if (list.size == 0 || list.size >= HEADER_LIST_SIZE)
        return false;
    const char *scratch = program->toolchain->launchers->scratch.data;
    AUTO_FREE(buffer) word = {0};
    while (list.size > 0) {
        cut_word(&list, &word);
        const char *header = buffer_text(&word);
        if (word.size == 0 || header[word.size - 1] == ':')
            continue;
        if (*header == '/' && !span_starts_with(span_of(header), scratch))
            list_add(&build->headers, span_of(header));
        else if (strstr(header, "../")) /* that may lead out of the folder */
            return false;
    }
    return unlink(path) == 0;
}
