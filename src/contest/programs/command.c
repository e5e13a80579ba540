/* A program that the user gives as a command line. */
#include <limits.h>
#include <unistd.h>

#include "contest/programs/program.h"
#include "files/layout.h"
#include "support/base/path.h"

/* Appends the absolute path as a word, and makes the file visible in `sandbox` unless that is NULL.
 * The last part is not resolved, since a program may tell by the name of a link what to do. */
static bool add_file_word(struct program *program, struct buffer *list, const char *path,
                          const struct sandbox *sandbox, struct error *error) {
    char real[PATH_MAX];
    struct span base = path_base(span_of(path));
    bool is_folder = base.size == 0 || strcmp(base.data, ".") == 0 || strcmp(base.data, "..") == 0;
    AUTO_FREE(buffer) folder = {0};
    buffer_add(&folder, is_folder ? span_of(path) : path_folder(span_of(path)));
    if (!realpath(folder.size > 0 ? buffer_text(&folder) : ".", real))
        return SYSTEM_FATAL(error, "cannot find %s", path);
    size_t start = list->size;
    buffer_printf(list, "%s%s%s%c", real, is_folder || !real[1] ? "" : "/",
                  is_folder ? "" : base.data, '\0');
    return !sandbox || sandbox_show(sandbox, &program->mounts, list->data + start, error);
}

static bool names_file(const char *word, struct named_files files) {
    return access(word, F_OK) == 0 && !span_equals(span_of(word), files.input) &&
           !span_equals(span_of(word), files.output);
}

static bool is_named_like_test(const char *path) {
    struct span base = path_base(span_of(path));
    enum role role = role_of(base, 0);
    return (role == ROLE_INPUT || role == ROLE_ANSWER) && !span_equals(base, span_of("a.out"));
}

bool program_of_command(struct program *program, const struct toolchain *toolchain,
                        const char *const *words, struct named_files files, struct error *error) {
    *program = (struct program){.toolchain = toolchain,
                                .needs_fresh_folder = toolchain->sandbox || files.input.size > 0 ||
                                                      files.output.size > 0};
    const struct sandbox *sandbox = toolchain->sandbox;
    AUTO_FREE(buffer) found = {0};
    if (!(sandbox && sandbox_find_executable(words[0], &found)) &&
        !find_executable(words[0], NULL, &found))
        return cannot_start(words[0], errno, error);
    if (!program->needs_fresh_folder)
        list_add(&program->path, buffer_span(&found));
    else if (!add_file_word(program, &program->path, buffer_text(&found), sandbox, error))
        return false;
    const char *path = buffer_text(&program->path);
    list_add(&program->words,
             span_of(program->needs_fresh_folder && strchr(words[0], '/') ? path : words[0]));

    /* A sandbox shows at most one of the arguments: the script, jar or folder that a program of the
     * system is to run. That is the first file, unless -c gives the script as text before it. */
    bool awaits_script = sandbox && sandbox_is_in_system(path);
    for (words++; *words; words++) {
        bool is_file = program->needs_fresh_folder && names_file(*words, files);
        bool is_script = is_file && awaits_script && !is_named_like_test(*words);
        awaits_script &= !is_file && strcmp(*words, "-c") != 0;
        const struct sandbox *shown_in = is_script ? sandbox : NULL;
        if (!is_file)
            list_add(&program->words, span_of(*words));
        else if (!add_file_word(program, &program->words, *words, shown_in, error))
            return false;
    }
    return true;
}
