#include "files/suite.h"

#include "support/io/read/file_source.h"
#include "support/text/escape.h"

/* A file of the manifest that no longer exists is an error: it must not drop out of the report. */
static bool read_manifest(struct suite *suite, const struct io *io, struct error *error) {
    AUTO_FREE(buffer) paths = {0};
    suite->rules.has_manifest = true;
    if (!read_path_list(suite->selection->manifest_path, io, &paths, error))
        return false;
    for (struct span rest = buffer_span(&paths); rest.size > 0;) {
        struct span path = span_cut(&rest, '\0');
        struct stat status;
        names_add(&suite->rules.manifest, path);
        if (lstat(path.data, &status) != 0)
            return SYSTEM_FATAL(error, "%s, in the manifest", path.data);
    }
    return true;
}

/* This runs before anything is written, and covers the files of other shards too. A file that only
 * its content shows to be an input is refused when the walk opens it. */
static bool check_no_test_is_output(const struct suite *suite, struct error *error) {
    const struct catalog *catalog = &suite->disk.catalog;
    const struct selection *selection = suite->selection;
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        struct shown_name name = {catalog->text.data + entry->name, entry->given};
        if (!entry->is_output || is_excluded(selection, name))
            continue;
        if (entry->is_claimed && suite->goal != FIND_TESTS_IN_ONE_PASS)
            return FATAL(error, "%s holds the answers to a test, and is also an output", name.text);
        if (entry->role == ROLE_INPUT && entry->kind != ENTRY_CANDIDATE &&
            inclusion_of(selection, name) != NOT_INCLUDED)
            return output_is_input(name.text, error);
    }
    return true;
}

/* --answers names a file, which holds either the answers to one input or an archive. */
static bool open_answers_file(struct answers_apart *answers, const char *path,
                              struct error *error) {
    struct container *disk = &answers->disk;
    AUTO_CLOSE(stream) stream = {0};
    struct container *archive = &answers->archive;
    bool ok = disk_store_pipes(disk, error) &&
              stream_start(&stream,
                           container_open(disk, catalog_at(&disk->catalog, 0), &archive->id, error),
                           0, false) &&
              stream_peel(&stream, &disk->opener, error);
    answers->is_single = stream.type == TYPE_PLAIN;
    if (ok && !answers->is_single) {
        answers->container = archive;
        archive->opener = disk->opener;
        buffer_puts(&archive->name, path);
        ok = archive_open(archive, &stream,
                          (struct listing){.effort = LIST_AND_STORE_ALL_BUT_INPUTS}, error);
    }
    return ok || error_escalate(error, path);
}

static bool open_answers_apart(struct suite *suite, const char *path, struct error *error) {
    struct answers_apart *answers = &suite->answers;
    struct catalog *disk = &answers->disk.catalog;
    answers->container = &answers->disk;
    answers->disk.opener = suite->disk.opener;
    if (!disk_list(disk, path, &suite->rules, error))
        return false;
    catalog_index(disk);
    for (size_t i = 0; i < catalog_size(disk); i++) {
        const struct entry *entry = catalog_at(disk, i);
        if (entry->is_unlisted_folder) /* its answers would seem to be missing */
            return FATAL(error, "%s: %s", entry_name(disk, entry).data, entry_detail(disk, entry));
    }
    bool is_file = catalog_size(disk) == 1 && catalog_at(disk, 0)->kind == ENTRY_NAMED;
    if (is_file && !open_answers_file(answers, path, error))
        return false;
    matcher_open(&answers->matcher, &answers->container->catalog);
    if (answers->is_single)
        return true;

    AUTO_CLOSE(walk) walk = walk_over_all(suite);
    walk.only_claims = true;
    AUTO_CLOSE(input) input = {0};
    bool ok = disk_store_pipes(&suite->disk, error);
    while (ok && walk.depth > 0)
        ok = walk_next(&walk, NULL, &input, error);
    return ok;
}

bool suite_open(struct suite *suite, const struct selection *selection, enum goal goal,
                struct io *io, struct error *error) {
    *suite = (struct suite){selection, goal,
                            .rules = {.guard = selection->guard, .bounds = selection->bounds},
                            .disk.opener.io = io};
    struct catalog *catalog = &suite->disk.catalog;
    if (selection->manifest_path && !read_manifest(suite, io, error))
        return false;
    bool has_standard_input =
        selection->answers_path && strcmp(selection->answers_path, STANDARD_INPUT) == 0;
    for (size_t i = 0; i < selection->paths.count; i++) {
        const char *path = selection->paths.items[i];
        bool is_standard = strcmp(path, STANDARD_INPUT) == 0;
        if (is_standard && has_standard_input)
            return FATAL(error, "standard input can be read only once");
        has_standard_input |= is_standard;
        if (!disk_list(catalog, path, &suite->rules, error))
            return false;
    }
    suite->count = catalog_size(catalog);

    bool seeks_answers =
        selection->guard->has_kept_files || wants_answers_within(suite) || goal == FIND_PACKAGES;
    if (seeks_answers && !disk_list_candidates(catalog, &suite->rules, error))
        return false;
    match_within(catalog, wants_pairs(suite));
    if (!check_no_test_is_output(suite, error))
        return false;
    return !selection->answers_path || open_answers_apart(suite, selection->answers_path, error);
}

bool suite_examine(const struct suite *suite, struct container *container, struct error *error) {
    struct roots *roots = &container->roots;
    if (!suite->examiner.examine)
        return true;
    roots_find(roots, &container->catalog);
    if (!suite->examiner.examine(suite->examiner.context, container, error))
        return false;
    if (root_count(roots) == 0)
        return true;

    /* A package gets no warning if the user has left all its inputs out. */
    AUTO_FREE(buffer) name = {0};
    for (size_t i = 0; i < catalog_size(&container->catalog); i++) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        struct root *root = root_of(roots, i);
        if (!root || !root->why_skipped || entry->role != ROLE_INPUT)
            continue;
        name.size = 0;
        container_add_name(container, entry, &name);
        struct shown_name shown = {name.data, own_name_of(container, entry)};
        root->skipped_count += is_selected(suite->selection, shown);
    }
    for (size_t i = 0; i < root_count(roots); i++) {
        struct root *root = root_at(roots, i);
        if (root->input_count > 0 && root->skipped_count == 0)
            root->why_skipped = NULL;
    }
    container_rewind(container);
    return true;
}

static bool add_names(const struct catalog *catalog, struct buffer *out, struct error *error) {
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        struct span name = entry_name(catalog, entry);
        bool is_unused =
            entry->kind == ENTRY_CANDIDATE ? !entry->is_claimed : entry->role == ROLE_LITTER;
        if (entry->kind != ENTRY_NAMED && (is_unused || entry->is_output))
            continue;
        if (strpbrk(name.data, "\r\n") || (entry->kind == ENTRY_NAMED && !entry->is_regular))
            return FATAL(error, "%s cannot stand in a list of files", quote(name).text);
        buffer_printf(out, "%s\n", name.data);
    }
    return true;
}

bool suite_add_manifest(const struct suite *suite, struct buffer *out, struct error *error) {
    return add_names(&suite->disk.catalog, out, error) &&
           add_names(&suite->answers.disk.catalog, out, error);
}

uint64_t suite_size(const struct suite *suite) {
    uint64_t size = 0;
    for (size_t i = 0; i < catalog_size(&suite->disk.catalog); i++) {
        const struct entry *entry = catalog_at(&suite->disk.catalog, i);
        const char *path = entry_name(&suite->disk.catalog, entry).data;
        if (entry->kind == ENTRY_NAMED && !entry->is_regular)
            return 0;
        bool is_read = entry->is_claimed ? suite->goal == FIND_TESTS_AND_ANSWERS
                                         : entry->kind == ENTRY_NAMED || entry->role >= ROLE_INPUT;
        struct stat status;
        if (is_read && stat_input(path, &status))
            size += (uint64_t)status.st_size;
    }
    return size;
}

void suite_close(struct suite *suite) {
    names_free(&suite->rules.manifest);
    container_close(&suite->disk);
    free(suite->answers.matcher.claims);
    container_close(&suite->answers.archive);
    container_close(&suite->answers.disk);
}
