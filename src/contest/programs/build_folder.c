#include <sys/stat.h>

#include "contest/programs/build.h"
#include "files/package_rules.h"
#include "support/base/path.h"
#include "support/base/utf8.h"
#include "support/io/folders.h"
#include "support/proc/scratch.h"

enum {
    LARGEST_TEXT = 16 << 20, /* a larger file is data, which has no constants and no class */
    MOST_GROWTH = 1 << 20,   /* of a program, by constants. Contests allow it 128 KiB. */
};

/* A file of the program, or one that the package includes in it. */
struct copy {
    struct stored_file file;
    bool is_source; /* of the program's language, and so given to the compiler */
    bool is_included;
};

struct plan {
    struct program *program;
    struct buffer copies;
    struct copy *entry;       /* the source with which the program starts; NULL if it has scripts */
    struct buffer entry_name; /* of its copy */
    struct buffer text;       /* of the file that was last loaded */
    size_t grown_size;        /* by constants */
};

DEFINE_LIST(copy, plan, copies, copy)

static struct copy *copy_named(const struct plan *plan, const char *name) {
    for (size_t i = 0; i < copy_count(plan); i++)
        if (strcmp(copy_at(plan, i)->file.name, name) == 0)
            return copy_at(plan, i);
    return NULL;
}

static bool cannot_write(int code, struct error *error) {
    return ERROR(error, ERROR_FATAL, code, NOWHERE, "cannot write a file in %s",
                 temporary_folder());
}

static bool write_file(const char *folder, const char *name, struct content content,
                       struct error *error) {
    AUTO_FREE(buffer) inner = {0};
    AUTO_FREE(buffer) path = {0};
    bool is_inside = path_add_resolved(&inner, span_of(name)) && inner.size > 0;
    buffer_printf(&path, "%s/%s", folder, buffer_text(&inner));
    bool ok =
        (is_inside || FAULT(error, "found the name %s, which leads out of its folder", name)) &&
        (make_folders(path.data, strlen(folder), S_IRWXU, error) ||
         cannot_write(error->code, error)) &&
        (scratch_remove(path.data) || cannot_write(errno, error)) &&
        content_copy(content, path.data, S_IRWXU, error);
    if (!ok && (error->code == ENOTDIR || error->code == ENAMETOOLONG))
        ERROR(error, ERROR_FAULT, error->code, NOWHERE, "cannot make a file named %s", name);
    return ok;
}

static bool check_readable(const struct stored_file *file, struct error *error) {
    return !file->fault || FAULT(error, "%s", file->fault);
}

bool copy_files(const struct stored_file *files, size_t count, const char *folder,
                struct error *error) {
    for (size_t i = 0; i < count; i++)
        if (!check_readable(&files[i], error) ||
            !write_file(folder, files[i].name, files[i].content, error))
            return false;
    return true;
}

/* A Python 2 program is in files that the extension alone would give to Python 3. */
static bool has_own_extension(const struct program *program, const char *name) {
    const struct languages *languages = program->toolchain->languages;
    const struct language *base = language_base(languages, program->wanted);
    const struct language *seen = language_of(languages, span_of(name), scopes_of(program));
    return seen && (seen == base || (base->if_missing.size > 0 &&
                                     seen == language_named(languages, base->if_missing.data)));
}

/* Adds the package's include/CODE/, which replaces files of the same name. False if it has none. */
static bool add_included(struct plan *plan, const char *code) {
    const struct package *package = plan->program->package;
    bool has_any = false;
    for (size_t i = 0; i < package->file_count; i++) {
        struct copy copy = {.file = package->files[i], .is_included = true};
        struct span rest = span_of(copy.file.name);
        if (!span_equals(span_cut(&rest, '/'), span_of("include")) ||
            !span_equals(span_cut(&rest, '/'), span_of(code)) || rest.size == 0)
            continue;
        copy.file.name = rest.data;
        copy.is_source = has_own_extension(plan->program, rest.data);
        struct copy *same = copy_named(plan, rest.data);
        same = same ? same : buffer_push(&plan->copies, sizeof copy);
        *same = copy;
        has_any = true;
    }
    return has_any;
}

static bool load_text(struct plan *plan, const struct copy *copy, struct error *error) {
    plan->text.size = 0;
    return check_readable(&copy->file, error) &&
           content_load(copy->file.content, LARGEST_TEXT + 1, &plan->text, error);
}

static struct span stem_of(const char *name) {
    return path_base(path_without_extension(span_of(name)));
}

/* The reasons to think that a program starts with a source, from the weakest to the strongest. */
enum entry_rank { INCLUDED, SUBMITTED, NAMED_MAIN, NAMED_PYTHON_MAIN, INCLUDED_MAIN, STATED };

static enum entry_rank entry_rank(const struct plan *plan, const struct copy *copy) {
    const char *stated = plan->program->sources->entry_point;
    struct span stem = stem_of(copy->file.name);
    bool is_python_main = span_equals(stem, span_of("__main__"));
    if (stated && (strcmp(stated, copy->file.name) == 0 || span_equals(span_of(stated), stem)))
        return STATED;
    if (!is_python_main && !span_equals_any_case(stem, span_of("main")))
        return copy->is_included ? INCLUDED : SUBMITTED;
    return copy->is_included ? INCLUDED_MAIN : is_python_main ? NAMED_PYTHON_MAIN : NAMED_MAIN;
}

/* Of sources of one rank, it takes the first that mentions a main function, or else the first. */
static bool choose_entry(struct plan *plan, struct error *error) {
    unsigned best = 0;
    for (size_t i = 0; i < copy_count(plan); i++) {
        struct copy *copy = copy_at(plan, i);
        if (!copy->is_source)
            continue;
        if (!load_text(plan, copy, error))
            return false;
        unsigned score = 1 + 2 * entry_rank(plan, copy) + mentions_main(buffer_span(&plan->text));
        plan->entry = score > best ? copy : plan->entry;
        best = (unsigned)larger(best, score);
    }
    return plan->entry || FAULT(error, "found no source file of the language %s",
                                plan->program->language->name.data);
}

/* A program of one file gets a name that is safe for every compiler, and hides no library. */
static void add_safe_name(const struct program *program, const char *own, struct buffer *out) {
    const struct language *language = program->language;
    if (language->source.size > 0) {
        add_filled_in(out, span_of(language->source.data), program->values, &(struct limits){0});
        return;
    }
    struct span extension = path_extension(span_of(own));
    for (struct span rest = buffer_span(&language->extensions); rest.size > 0;)
        if (span_equals(span_cut(&rest, '\0'), extension)) {
            buffer_printf(out, "solution%s", extension.data);
            return;
        }
    buffer_puts(out, "solution");
    /* A file whose language is stated gets an extension of that. A.CPP becomes solution.cpp. */
    if (language_of(program->toolchain->languages, span_of(own), ~0U) !=
        language_base(program->toolchain->languages, language))
        buffer_printf(out, "%s%s", *language->extensions.data == '.' ? "" : ".",
                      language->extensions.data);
    else
        for (size_t i = 0; i < extension.size; i++)
            buffer_putc(out, to_lower(extension.data[i]));
}

/* Judges keep the name of a package's own source, so a public class in Java must match it. It is
 * changed only where the compiler would not take it. */
static bool keeps_name(const struct program *program, const char *own) {
    const struct buffer *wanted = &program->language->source;
    struct span extension = path_extension(span_of(own));
    return program->sources->is_of_package && extension.size > 0 &&
           has_word(buffer_span(&program->language->extensions), extension.data) &&
           (wanted->size == 0 || strchr(wanted->data, '{'));
}

static bool name_entry(struct plan *plan, struct error *error) {
    struct program *program = plan->program;
    struct buffer *values = program->values;
    const char *own = plan->entry->file.name;
    const char *stated = program->sources->entry_point;
    if (!load_text(plan, plan->entry, error))
        return false;
    struct span text = buffer_span(&plan->text);
    add_java_names(text, stem_of(own), &values[PLACEHOLDER_CLASS], &values[PLACEHOLDER_MAIN]);
    bool is_alone =
        copy_count(plan) == 1 || (lone_source(program) && !(scopes_of(program) & IN_ICPC));
    bool names_class = stated && !copy_named(plan, stated);
    if (is_alone && !names_class && !keeps_name(program, own)) {
        add_safe_name(program, own, &plan->entry_name);
        program->original_name = path_base(span_of(own)).data;
    } else {
        buffer_puts(&plan->entry_name, own);
    }
    add_kotlin_main(text, stem_of(buffer_text(&plan->entry_name)),
                    &values[PLACEHOLDER_KOTLIN_MAIN]);
    if (names_class) {
        values[PLACEHOLDER_MAIN].size = values[PLACEHOLDER_KOTLIN_MAIN].size = 0;
        buffer_puts(&values[PLACEHOLDER_MAIN], stated);
        buffer_puts(&values[PLACEHOLDER_KOTLIN_MAIN], stated);
    }
    return true;
}

/* A shell's own message would not name either cause. `run` may be a binary. */
static bool check_script(const char *name, struct span text, struct error *error) {
    if (span_starts_with(text, UTF8_BOM))
        return FAULT(error, "found a BOM in the script %s, expected none", name);
    return memchr(text.data, '\0', text.size) ||
           !span_ends_with_any_case(span_cut(&text, '\n'), "\r") ||
           FAULT(error, "found CRLF line ends in the script %s, expected LF alone", name);
}

static bool write_copy(struct plan *plan, const struct copy *copy, const char *folder,
                       const char *name, struct error *error) {
    const struct package *package = plan->program->package;
    if (!load_text(plan, copy, error))
        return false;
    struct span text = buffer_span(&plan->text);
    if (scopes_of(plan->program) & WITH_SCRIPTS && is_script_name(span_of(name)) &&
        !check_script(name, text, error))
        return false;
    if (!package || text.size > LARGEST_TEXT || memchr(text.data, '\0', text.size))
        return write_file(folder, name, copy->file.content, error);
    AUTO_FREE(spool) replaced = {0};
    package_add_with_constants(package, text, text.size + MOST_GROWTH, &replaced.tail);
    plan->grown_size += replaced.tail.size - smaller(replaced.tail.size, text.size);
    return (plan->grown_size <= MOST_GROWTH ||
            FAULT(error,
                  "found constants in %s that make the program over 1 MiB longer, expected fewer",
                  copy->file.name)) &&
           write_file(folder, name, content_of(&replaced), error);
}

/* The ICPC format lets a program read the files that came with it from its working folder. */
static bool write_if_data(struct plan *plan, const struct copy *copy, struct error *error) {
    struct program *program = plan->program;
    struct buffer *folder = &program->data_folder;
    if (!(scopes_of(program) & IN_ICPC) || copy->is_source || is_c_header(span_of(copy->file.name)))
        return true;
    if (folder->size == 0) {
        buffer_printf(folder, "%s-data", program->values[PLACEHOLDER_FOLDER].data);
        if (!scratch_renew(folder->data))
            return cannot_write(errno, error);
    }
    program->data_size += copy->file.content.extent.size;
    return write_copy(plan, copy, folder->data, copy->file.name, error);
}

static bool write_copies(struct plan *plan, struct error *error) {
    struct buffer *values = plan->program->values;
    struct buffer *sources = &values[PLACEHOLDER_SOURCES];
    const char *folder = values[PLACEHOLDER_FOLDER].data;
    const char *entry_name = buffer_text(&plan->entry_name);
    buffer_printf(&values[PLACEHOLDER_SOURCE], "%s/%s", folder, entry_name);
    /* assert() builds the path into a program, and a mutant must be comparable with its original.
     */
    const char *seen = plan->program->original ? "." : folder;
    buffer_printf(sources, "%s/%s", seen, entry_name);
    for (size_t i = 0; i < copy_count(plan); i++) {
        const struct copy *copy = copy_at(plan, i);
        if (copy == plan->entry)
            continue;
        if (copy->is_source)
            buffer_printf(sources, "%c%s/%s", '\0', seen, copy->file.name);
        if (!write_copy(plan, copy, folder, copy->file.name, error) ||
            !write_if_data(plan, copy, error))
            return false;
    }
    if (plan->entry && !write_copy(plan, plan->entry, folder, entry_name, error))
        return false;
    struct span extra = buffer_span(&plan->program->language->extra_file);
    const char *name = span_cut(&extra, '\0').data;
    struct spool text = {.tail = {(char *)extra.data, .size = strnlen(extra.data, extra.size)}};
    return extra.size == 0 || copy_named(plan, name) ||
           write_file(folder, name, content_of(&text), error);
}

bool fill_build_folder(struct program *program, struct error *error) {
    struct launchers *launchers = program->toolchain->launchers;
    struct buffer *values = program->values;
    const char *scratch = launchers->scratch.data;
    buffer_printf(&values[PLACEHOLDER_FOLDER], "%s/%zu", scratch, launchers->folder_count++);
    const char *folder = buffer_text(&values[PLACEHOLDER_FOLDER]);
    buffer_printf(&values[PLACEHOLDER_PROGRAM], "%s/program", folder);
    /* Sandboxed builds share nothing, since one could leave something there to mislead the next. */
    if (program->toolchain->sandbox)
        buffer_puts(&values[PLACEHOLDER_SHARED], "/tmp");
    else
        buffer_printf(&values[PLACEHOLDER_SHARED], "%s/shared", scratch);
    const char *shared = buffer_text(&values[PLACEHOLDER_SHARED]);
    if (mkdir(folder, S_IRWXU) != 0 || (mkdir(shared, S_IRWXU) != 0 && errno != EEXIST))
        return cannot_write(errno, error);

    struct plan plan = {.program = program};
    const struct sources *sources = program->sources;
    const struct stored_file *lone = lone_source(program);
    for (size_t i = 0; i < sources->file_count; i++) {
        const struct stored_file *file = &sources->files[i];
        bool is_source = lone ? file == lone : has_own_extension(program, file->name);
        struct copy copy = {.file = *file, .is_source = is_source};
        buffer_append(&plan.copies, &copy, sizeof copy);
    }
    if (!program->is_of_jury && scopes_of(program) & IN_ICPC &&
        !add_included(&plan, program_language_code(program)))
        add_included(&plan, "default");

    bool ok = (scopes_of(program) & WITH_SCRIPTS ||
               (choose_entry(&plan, error) && name_entry(&plan, error))) &&
              write_copies(&plan, error);
    for (size_t i = 0; i < PLACEHOLDERS; i++)
        buffer_text(&values[i]); /* ends it with a NUL now, since other threads may only read it */
    buffer_free(&plan.copies);
    buffer_free(&plan.entry_name);
    buffer_free(&plan.text);
    return ok;
}
