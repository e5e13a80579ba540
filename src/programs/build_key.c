#include "programs/build_key.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "io/descriptor.h"

#define KEY_FORMAT "dokubatch build 1"
#define HEADER_LIST ".headers" /* in the build folder */

enum {
    LARGEST_DIGESTED = 256 << 10, /* a script that stands for a compiler is smaller */
    HEADER_LIST_SIZE = 1 << 20,   /* that of bits/stdc++.h has 20 KiB */
};

struct span version_command(const struct languages *languages, const struct language *language) {
    if (language->version.size > 0 || language->build.size == 0 || !language->is_users)
        return buffer_span(&language->version);
    /* A user's language may only have other flags for a compiler that we know. */
    for (const struct language *known = BUFFER_ITEMS(&languages->items, struct language);
         !known->is_users; known++)
        if (known->build.size > 0 && strcmp(known->build.data, language->build.data) == 0)
            return buffer_span(&known->version);
    return span_of("");
}

static void add_file_identity(struct buffer *key, const char *path) {
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    buffer_printf(key, "%s %jd %jd.%ld ", real, (intmax_t)status.st_size,
                  (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    if (status.st_size <= LARGEST_DIGESTED)
        add_file_digest(real, key);
}

/* Appends a list, without the paths of the two folders that differ from run to run. */
static void add_words(struct buffer *key, struct span words, const struct program *program) {
    const char *folder = program->values[PLACEHOLDER_FOLDER].data;
    const char *scratch = program->toolchain->launchers->scratch.data;
    while (words.size > 0) {
        struct span word = span_cut(&words, '\0');
        const char *own = strstr(word.data, scratch);
        if (!own && *word.data == '/') /* such as a library */
            add_file_identity(key, word.data);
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

static void add_our_environment(struct buffer *key) {
    /* Compilers read the variables whose names start with these. */
    static const char *const starts[] = {"CPATH=",
                                         "C_INCLUDE_PATH=",
                                         "CPLUS_INCLUDE_PATH=",
                                         "LIBRARY_PATH=",
                                         "LD_RUN_PATH=",
                                         "COMPILER_PATH=",
                                         "GCC_",
                                         "GO",
                                         "CGO_",
                                         "RUST",
                                         "JAVA_",
                                         "_JAVA_",
                                         "JDK_",
                                         "KOTLIN_",
                                         "MONO_",
                                         "GHC",
                                         "PPC_",
                                         "NODE_OPTIONS="};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (char **variable = environ; *variable; variable++)
            if (span_starts_with(span_of(*variable), starts[i]))
                list_add(key, span_of(*variable));
}

bool make_build_key(struct kept_build *build, const struct program *program,
                    const struct launch *compiler, struct span version) {
    const struct toolchain *toolchain = program->toolchain;
    struct buffer *key = &build->key;
    build->store = toolchain->kept_builds;
    build->folder = compiler->folder;
    if (!build->store || version.size == 0)
        return false;
    buffer_printf(key, KEY_FORMAT "\n%s sandbox\n%" PRIu64 " ns, %" PRIu64 " KiB\n",
                  toolchain->sandbox ? "in" : "no", compiler->limits.cpu_ns,
                  compiler->limits.memory_kib);
    list_add(key, version);
    add_file_identity(key, compiler->path.data);
    add_words(key, buffer_span(&compiler->arguments), program);
    add_words(key, buffer_span(&compiler->environment), program);
    if (!toolchain->sandbox)
        add_our_environment(key);
    return kept_build_add_sources(build);
}

static bool has_headers(const struct program *program) {
    static const char *const extensions[] = {".c", ".cpp", ".cc", ".cxx", ".c++", ".hpp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (span_ends_with_any_case(buffer_span(&program->values[PLACEHOLDER_SOURCE]),
                                    extensions[i]))
            return true;
    return false;
}

/* Unlike -MD, these variables need no change to a user's command, and cover several sources. */
void ask_for_headers(const struct program *program, struct launch *compiler) {
    if (!has_headers(program))
        return;
    list_add(&compiler->environment, span_of("SUNPRO_DEPENDENCIES=" HEADER_LIST));
    list_add(&compiler->environment, span_of("CC_PRINT_HEADERS=1"));
    list_add(&compiler->environment, span_of("CC_PRINT_HEADERS_FILE=" HEADER_LIST));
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

/* The files in the build folder are in the key already, and those of a precompiled header in
 * `headers`. */
static bool add_listed_headers(struct span list, const struct program *program,
                               struct buffer *headers) {
    struct buffer word = {0};
    bool ok = true;
    while (ok && list.size > 0) {
        cut_word(&list, &word);
        const char *path = buffer_text(&word);
        if (word.size == 0 || path[word.size - 1] == ':')
            continue;
        if (*path == '/' &&
            !span_starts_with(span_of(path), program->toolchain->launchers->scratch.data))
            list_add(headers, span_of(path));
        else
            ok = !strstr(path, "../"); /* that may lead out of the folder */
    }
    ok = ok && !word.failed && !headers->failed;
    buffer_free(&word);
    return ok;
}

/* Appends the start of a file that the build has made. A link or a pipe reads as empty. */
static void load_made_file(const char *path, size_t most, struct buffer *out) {
    struct stat status;
    char *room =
        lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? buffer_reserve(out, most + 1) : NULL;
    if (room)
        buffer_commit(out, room + read_kernel_file(path, room, most + 1).size);
}

bool complete_kept_build(struct kept_build *build, const struct program *program) {
    char path[PATH_MAX];
    struct buffer text = {0};
    bool ok = true;
    if (has_headers(program)) {
        (void)snprintf(path, sizeof path, "%s/" HEADER_LIST, build->folder);
        load_made_file(path, HEADER_LIST_SIZE, &text);
        ok = text.size > 0 && text.size < HEADER_LIST_SIZE &&
             add_listed_headers(buffer_span(&text), program, &build->headers) && unlink(path) == 0;
    } else { /* a script that a user's command has written may name the folder, which will be
                another */
        load_made_file(program->values[PLACEHOLDER_PROGRAM].data, strlen("#!"), &text);
        ok = !text.failed && !span_starts_with(buffer_span(&text), "#!");
    }
    buffer_free(&text);
    return ok;
}
