#include "bulk/bundle/bundle.h"

#include <stdio.h>

#include "bulk/cases/case_file.h"
#include "support/base/hash.h"
#include "support/base/path.h"
#include "support/text/prose.h"

/* Enough to show the pattern, and few enough to leave the summary on the screen. */
enum { RENAMES_SHOWN = 10 };

bool bundle_open(struct bundle *bundle, const char *path, const struct guard *guard,
                 enum pack_layout layout, bool is_complete, struct error *error) {
    *bundle = (struct bundle){.naming.layout = layout, .icpc.is_complete = is_complete};
    if (is_complete && !is_icpc(layout))
        return FATAL(error, "--complete needs --layout icpc or --layout icpc-2025: the other "
                            "layouts hold only tests");
    bundle->writer = tree_writer_open(path, guard, error);
    return bundle->writer != NULL;
}

bool bundle_open_to_append(struct bundle *bundle, const char *path, struct span group,
                           const struct guard *guard, enum pack_layout layout, struct io *io,
                           struct error *error) {
    bool is_package = group.size > 0;
    *bundle = (struct bundle){.naming.layout = is_package ? LAYOUT_ICPC : layout, .group = group};
    if (names_archive(path))
        return FATAL(error, "--append adds to a folder, and %s is an archive", path);
    if (!read_present_tests(bundle, path, io, error))
        return false;
    buffer_puts(&bundle->group_path, path);
    if (is_package)
        buffer_printf(&bundle->group_path, "/%.*s", (int)group.size - 1, group.data);
    bundle->writer = folder_writer_open(buffer_text(&bundle->group_path), guard, true, error);
    return bundle->writer != NULL;
}

struct bundle *bundle_add_another(struct bundle *bundle) {
    while (bundle->next)
        bundle = bundle->next;
    return bundle->next = allocate(1, sizeof *bundle);
}

static bool stage_text(struct bundle *bundle, struct span text, struct error *error) {
    struct extent extent = {spool_whole(&bundle->staged).size, text.size};
    buffer_append(&bundle->extents, &extent, sizeof extent);
    return spool_append(&bundle->staged, text, error);
}

bool bundle_stage(struct bundle *bundle, const struct problem *problem, const void *cases,
                  size_t count, struct span input, struct span answers, struct error *error) {
    if (is_icpc(bundle->naming.layout) && problem)
        icpc_note_cases(&bundle->icpc, problem, cases, count);
    return stage_text(bundle, input, error) && stage_text(bundle, answers, error);
}

void bundle_drop_staged(struct bundle *bundle) {
    spool_free(&bundle->staged);
    bundle->extents.size = 0;
    bundle->icpc.staged = (struct test_summary){0};
}

static bool add_file(struct bundle *bundle, struct buffer *name, const struct spool *spool,
                     struct extent extent, bool is_executable, struct error *error) {
    size_t skipped =
        bundle->group.size > 0 ? path_folder(buffer_span(&bundle->naming.input)).size : 0;
    struct tree_file file = {buffer_text(name) + skipped, spool, extent, is_executable};
    return bundle->writer->add(bundle->writer, &file, error);
}

/* Remembers the name just given to `source`, if it had to be changed. */
static void note_rename(struct bundle *bundle, struct span source) {
    if (bundle->naming.is_changed && ++bundle->rename_count <= RENAMES_SHOWN) {
        buffer_add(&bundle->renames, source);
        buffer_printf(&bundle->renames,
                      "%cwritten as %s, since its own name is taken or not allowed%c", '\0',
                      buffer_text(&bundle->naming.input), '\0');
    }
}

bool bundle_add_staged(struct bundle *bundle, struct span source, size_t own_name,
                       struct error *error) {
    const struct extent *extents = BUFFER_ITEMS(&bundle->extents, struct extent);
    struct naming *naming = &bundle->naming;
    size_t count = BUFFER_COUNT(&bundle->extents, struct extent) / 2;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        name_test(naming, source, own_name, (struct split_place){i + 1, count});
        note_rename(bundle, source);
        ok = (!is_icpc(naming->layout) ||
              icpc_note_test(&bundle->icpc, buffer_span(&naming->input), error)) &&
             add_file(bundle, &naming->input, &bundle->staged, extents[2 * i], false, error) &&
             add_file(bundle, &naming->answers, &bundle->staged, extents[2 * i + 1], false, error);
    }
    bundle->test_count += count;
    bundle_drop_staged(bundle);
    return ok;
}

bool bundle_add_new_test(struct bundle *bundle, struct span name, const struct problem *problem,
                         struct span input, struct span answers, struct error *error) {
    uint64_t present = key_set_get(&bundle->present_inputs, hash_name(input));
    if (present > 0) {
        bundle->naming.input.size = 0;
        buffer_add(&bundle->naming.input, names_at(&bundle->present_names, present - 1));
        return true;
    }
    struct spool view = {.tail = {.data = (char *)input.data, .size = input.size}};
    AUTO_FREE(buffer) cases = {0};
    AUTO_FREE(buffer) source = {0};
    buffer_add(&source, bundle->group);
    buffer_add(&source, name);
    return (!problem || load_cases(problem, content_of(&view), &cases, error)) &&
           bundle_stage(bundle, problem, cases.data, problem ? cases.size / problem->case_size : 0,
                        input, answers, error) &&
           bundle_add_staged(bundle, buffer_span(&source), 0, error);
}

bool bundle_add_beside(struct bundle *bundle, struct span ending, const struct stored_file *file,
                       struct error *error) {
    AUTO_FREE(buffer) name = {0};
    AUTO_FREE(spool) bytes = {0};
    buffer_add(&name, path_without_extension(buffer_span(&bundle->naming.input)));
    buffer_add(&name, ending);
    return (content_pour(file->content, spool_take, &bytes, error) ||
            error_escalate(error, file->name)) &&
           add_file(bundle, &name, &bytes, spool_whole(&bytes), file->is_executable, error);
}

/* DOMjudge finds a solution that is a folder, submissions/VERDICT/NAME/, only by that folder's own
 * entry in the zip. This adds the entry before the first file in the folder. */
static bool add_solution_folder(struct bundle *bundle, struct span file, struct error *error) {
    struct span rest = file;
    for (int level = 0; level < 3; level++)
        span_cut(&rest, '/');
    if (!span_starts_with(file, "submissions/") || rest.size == 0)
        return true;
    struct names *folders = &bundle->solution_folders;
    size_t known = names_count(folders);
    size_t number = names_add(folders, span_between(file.data, rest.data));
    if (number != known)
        return true;
    struct tree_file folder = {names_at(folders, number).data, .spool = &(struct spool){0}};
    return bundle->writer->add(bundle->writer, &folder, error);
}

bool bundle_add_extra_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                           bool is_executable, struct error *error) {
    char text[ICPC_START_SIZE];
    struct span start = {text, smaller(spool_whole(bytes).size, sizeof text)};
    if (!spool_read(bytes, (struct extent){0, start.size}, text, error))
        return false;
    if (!icpc_takes_extra_file(&bundle->icpc, bundle->naming.layout, name, start))
        return true;
    name_extra_file(&bundle->naming, name);
    note_rename(bundle, name);
    return add_solution_folder(bundle, buffer_span(&bundle->naming.input), error) &&
           add_file(bundle, &bundle->naming.input, bytes, spool_whole(bytes), is_executable, error);
}

bool bundle_finish(struct bundle *bundle, warning_printer *print_warning, struct error *error) {
    if (is_icpc(bundle->naming.layout) && bundle->group.size == 0 &&
        !icpc_add_missing_files(bundle, print_warning, error))
        return false;
    for (struct span rest = buffer_span(&bundle->renames); rest.size > 0;) {
        const char *source = span_cut(&rest, '\0').data;
        print_warning(source, span_cut(&rest, '\0').data);
    }
    if (bundle->rename_count > RENAMES_SHOWN) {
        char text[64];
        uint64_t more = bundle->rename_count - RENAMES_SHOWN;
        (void)snprintf(text, sizeof text, "changed %s more name%s", grouped(more).text,
                       plural(more));
        print_warning(NULL, text);
    }
    return bundle->writer->finish(bundle->writer, error);
}

void bundle_close(struct bundle *bundle) {
    if (bundle->next)
        bundle_close(bundle->next);
    free(bundle->next);
    if (bundle->writer)
        bundle->writer->close(bundle->writer);
    names_free(&bundle->present_names);
    key_set_free(&bundle->present_inputs);
    buffer_free(&bundle->group_path);
    naming_free(&bundle->naming);
    spool_free(&bundle->staged);
    buffer_free(&bundle->extents);
    buffer_free(&bundle->renames);
    names_free(&bundle->solution_folders);
    names_free(&bundle->icpc.groups);
}
