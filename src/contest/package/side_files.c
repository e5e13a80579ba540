/* Checks the files of an ICPC package that no solution is judged by, such as its statements. */
#include "contest/package/formats.h"

#include <fnmatch.h>
#include <inttypes.h>

#include "support/base/path.h"
#include "support/base/utf8.h"

/* The start of a file as it is stored, until the next descriptor. Empty if it cannot be read. */
static struct span load_start(struct reading *self, const struct stored_file *file) {
    struct buffer text = {0};
    struct error error;
    arena_free(&self->tree);
    if (!file->fault && !content_load(file->content, LARGEST_TREE, &text, &error))
        note_error(self, file->name, &error);
    return arena_take(&self->tree, &text);
}

static const char *first_flaw(struct reader *text) {
    char last = '\n';
    if (span_starts_with(reader_peek(text, UTF8_BOM_SIZE), UTF8_BOM))
        return "it opens with a BOM";
    for (struct span bytes; (bytes = reader_peek(text, UTF8_LONGEST)).size > 0;
         text->next += bytes.size) {
        bytes.size = utf8_valid_size(bytes);
        if (bytes.size == 0)
            return "it is not UTF-8";
        if (memchr(bytes.data, '\r', bytes.size))
            return "it has carriage returns";
        last = bytes.data[bytes.size - 1];
    }
    return last != '\n' ? "it does not end with a line feed" : NULL;
}

bool find_flaw_in_text(struct content content, const char **flaw, struct error *error) {
    AUTO_CLOSE(reader) text = {0};
    reader_open(&text, content_open(content, error), false);
    *flaw = text.source ? first_flaw(&text) : NULL;
    return text.source && reader_check(&text, error);
}

static void check_text(struct reading *self, const struct stored_file *file) {
    const char *flaw;
    struct error error;
    if (!find_flaw_in_text(file->content, &flaw, &error))
        note_error(self, file->name, &error);
    else if (flaw)
        add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE, "%s. " TEXT_ADVICE, flaw);
}

/* --- Statements, which are not rendered --- */

/* The name that problem.yaml gives the problem in this language, or NULL. */
static const char *title_in(const struct reading *self, struct span language) {
    for (struct span rest = buffer_span(&self->titles); rest.size > 0;) {
        bool is_wanted = span_equals(span_cut(&rest, '\0'), language);
        const char *title = span_cut(&rest, '\0').data;
        if (is_wanted)
            return title;
    }
    return NULL;
}

static void check_statement(struct reading *self, const struct stored_file *file,
                            struct span language) {
    static const char command[] = "\\problemname{";
    bool is_legacy = self->package->format == FORMAT_LEGACY;
    struct span text = load_start(self, file);
    const char *found = memmem(text.data, text.size, command, strlen(command));
    const char *title = title_in(self, language);
    struct span stated = span_of("");
    if (found)
        stated = (struct span){found + strlen(command), strcspn(found + strlen(command), "}")};
    bool needs_title =
        self->titles.size > 0 || stated.size > 0 || !span_equals(language, span_of("en"));
    if (!is_legacy && !title && needs_title) /* BAPCtools does without one only in English */
        add_note(self, self->is_draft ? NOTE_DOUBT : NOTE_REFUSED, ICPC_DESCRIPTOR, "name", NOWHERE,
                 "found no name for the statement in the language %s: add one",
                 quote(language).text);
    else if (span_ends_with_any_case(span_of(file->name), ".pdf"))
        return;
    else if (is_legacy && span_trim(stated).size == 0 && !span_contains(text, "plainproblemname:"))
        add_note(self, title ? NOTE_DOUBT : NOTE_REFUSED, file->name, NULL, NOWHERE,
                 "found no \\problemname{...} with the problem's name: add it");
    else if (span_trim(text).size == 0 || utf8_valid_size(text) + UTF8_LONGEST <= text.size)
        add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE, "found no text in UTF-8 in it");
    else if (!is_legacy && title && stated.size > 0 && !span_equals(stated, span_of(title)) &&
             strcspn(stated.data, "\\_^$") > stated.size)
        add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE,
                 "its \\problemname is not the name in problem.yaml: make them agree");
}

void check_statements(struct reading *self, const char *folder) {
#define LANGUAGE "[a-z][a-z]?([a-z]|-[A-Z][A-Z])"
    bool is_legacy = self->package->format == FORMAT_LEGACY;
    const char *pattern = is_legacy || self->is_draft ? "problem?(." LANGUAGE ").@(tex|pdf|md)"
                                                      : "problem." LANGUAGE ".@(tex|pdf|md)";
    struct files files = files_in(self, folder);
    if (self->is_draft && files.count == 0)
        files = files_in(self, "problem_statement/");
    AUTO_FREE(names) languages = {0};
    for (const struct stored_file *file = files.items; files.count-- > 0; file++) {
        const char *name = file->name + files.folder_size;
        if (fnmatch(pattern, name, FNM_EXTMATCH) != 0 ||
            (is_legacy && span_ends_with_any_case(span_of(name), ".md")))
            continue;
        const char *dot = strchr(name, '.');
        struct span language =
            dot == strrchr(name, '.') ? span_of("en") : span_between(dot + 1, strrchr(name, '.'));
        check_statement(self, file, language);
        size_t known = names_count(&languages);
        if (names_add(&languages, language) < known)
            add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE,
                     "it is the second statement in its language: keep one");
    }
    if (names_count(&languages) == 0)
        add_note(self, NOTE_REFUSED,
                 name_to_find(self, (struct span){folder, strlen(folder) - 1}, ""), NULL, NOWHERE,
                 "found no statement: add one, such as problem.en.tex");
    for (struct span rest = buffer_span(&self->titles);
         !is_legacy && names_count(&languages) > 0 && rest.size > 0; span_cut(&rest, '\0')) {
        struct span language = span_cut(&rest, '\0');
        if (names_find(&languages, language) == NOT_FOUND)
            add_note(self, self->is_draft ? NOTE_DOUBT : NOTE_REFUSED, ICPC_DESCRIPTOR, "name",
                     NOWHERE, "found a name in the language %s, but no statement in it",
                     quote(language).text);
    }
}

/* --- What teams are shown of a test --- */

void check_interaction(struct reading *self, const struct stored_file *file) {
    const struct package *package = self->package;
    struct span rest = load_start(self, file);
    bool is_cut = rest.size < file->content.extent.size;
    if (!package->is_interactive && !package->is_multi_pass) {
        add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE,
                 "the problem is neither interactive nor multi-pass: remove this transcript");
        return;
    }
    check_text(self, file);
    if (rest.size == 0 || is_cut)
        add_note(self, is_cut ? NOTE_UNCHECKED : NOTE_DOUBT, file->name, NULL, NOWHERE,
                 is_cut ? "not checked beyond its first 1 MiB" : "the transcript is empty");
    bool is_sample = span_starts_with(span_of(file->name), ICPC_TESTS "sample/");
    for (uint64_t number = 1; rest.size > 0; number++) {
        struct span line = span_cut(&rest, '\n');
        if (span_starts_with(line, "<") || span_starts_with(line, ">") ||
            (package->is_multi_pass && span_equals(span_trim(line), span_of("---"))))
            continue;
        add_note(self, is_sample ? NOTE_REFUSED : NOTE_DOUBT, file->name, NULL,
                 (struct place){number, 1}, "found %s, expected a line that starts with < or >",
                 quote(line).text);
        return;
    }
}

/* X.in.statement and the like replace a file of X in the statement, or in the download. */
void check_shown_file(struct reading *self, const struct stored_file *file) {
    struct span shown = path_without_extension(span_of(file->name));
    struct span stem = path_without_extension(shown);
    bool is_download = span_ends_with_any_case(span_of(file->name), ".download");
    bool is_answer = span_ends_with_any_case(shown, ".ans");
    bool has_transcript = find_file(self, stem, ".interaction");
    const char *flaw = NULL;
    if (is_answer && find_file(self, stem, ".out"))
        flaw = "the test has an .out file in its place too: keep one of the two";
    else if (has_transcript && !is_download)
        flaw = "the test has a transcript in its place too: keep one of the two";
    else if (!has_transcript && !find_file(self, shown, is_download ? ".statement" : ".download"))
        flaw = "a file must be replaced in both the statement and the download: add the other";
    else if (!find_file(self, stem, is_answer ? ".in" : ".ans") &&
             !find_file(self, stem, is_answer ? ".in.download" : ".ans.download"))
        flaw = "found only one of an input and an answer for this test: add the other";
    if (flaw)
        add_note(self, NOTE_DOUBT, file->name, NULL, NOWHERE, "%s", flaw);
    check_text(self, file);
}

/* --- Tests and groups --- */

void refuse_compressed_test(struct reading *self, const struct stored_file *file) {
    struct span folder = path_folder(span_of(file->name));
    folder.size--;
    add_note(self, NOTE_REFUSED, name_to_find(self, folder, ""), NULL, NOWHERE,
             "judges do not read the compressed tests in it: decompress them");
}

/* In the 2025-09 format, a group is a folder right in data/secret that has a test_group.yaml. */
void check_groups(struct reading *self, const char *folder) {
    bool has_group = false;
    bool has_other_test = false;
    struct span name;
    for (struct files rest = files_in(self, folder); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        struct span own_folder = {child.items->name, child.folder_size};
        bool is_group = child.folder_size > 0 && find_file(self, own_folder, GROUP_SETTINGS);
        has_group |= is_group;
        has_other_test |= !is_group && !span_ends_with_any_case(name, ".files") && has_input(child);
        for (size_t i = 0; is_group && i < child.count; i++)
            if (strstr(child.items[i].name + child.folder_size, "/" GROUP_SETTINGS))
                add_note(self, NOTE_DOUBT, child.items[i].name, NULL, NOWHERE,
                         "the format allows no group inside another: remove this file");
    }
    if (has_group && has_other_test)
        add_note(self, NOTE_DOUBT, ICPC_TESTS "secret", "groups", NOWHERE,
                 "found tests beside groups, which the format forbids: put each test in a group");
}

void check_included_file(struct reading *self, const struct stored_file *file) {
    struct span rest = span_after(span_of(file->name), strlen("include/"));
    struct span code = span_cut(&rest, '/');
    if (!is_choice(code, language_codes))
        add_note(self, NOTE_DOUBT, name_to_find(self, span_between(file->name, rest.data - 1), ""),
                 NULL, NOWHERE, "no solution gets these files, since no language has this code");
}

/* --- BAPCtools' generators.yaml, which is never run --- */

/* How many tests an entry makes at least. Those that it includes by links are not counted. */
static uint64_t tests_made_by(const struct tree_node *entry) {
    const struct tree_node *data = tree_child(entry, "data");
    const struct tree_node *count = tree_child(entry, "count");
    uint64_t sum = 0;
    if (entry->kind == NODE_TEXT)
        return 1;
    if (!data && !tree_child(entry, "generate") && !tree_child(entry, "copy") &&
        !tree_child(entry, "in"))
        return 0;
    for (const struct tree_node *node = data ? data->first : NULL; node; node = node->next)
        for (const struct tree_node *one = data->kind == NODE_LIST ? node->first : node; one;
             one = data->kind == NODE_LIST ? one->next : NULL)
            sum += tests_made_by(one);
    if (data || !count)
        return data ? sum : 1;
    for (const struct tree_node *item = count->first; item; item = item->next)
        sum++;
    char *end;
    double first = strtod(count->text, &end);
    const char *range = strstr(count->text, "..=");
    double stated = range ? strtod(range + strlen("..="), &end) - first + 1 : first;
    return sum + (stated > 0 && stated < LARGEST_NUMBER ? (uint64_t)stated : 0);
}

void check_generators(struct reading *self, const struct stored_file *file) {
    struct error error;
    const struct tree_node *root = tree_from_yaml(load_text(self, file->name), &self->tree, &error);
    const struct tree_node *data = tree_child(root, "data");
    if (!root)
        add_note(self, NOTE_UNCHECKED, file->name, NULL, error.place,
                 "not held against the tests, since it %s", error.text);
    for (const struct tree_node *node = data ? data->first : NULL; node; node = node->next) {
        struct files files = files_in(self, arena_printf(&self->tree, "data/%s/", node->name));
        uint64_t listed = tests_made_by(node);
        uint64_t stored = 0;
        for (size_t i = 0; i < files.count; i++)
            stored += span_ends_with_any_case(span_of(files.items[i].name), ".in");
        if (stored < listed)
            NOTE_ON(self, NOTE_REFUSED, node,
                    "it lists %" PRIu64 " test%s in data/%.100s, and found %" PRIu64
                    ": run 'bt generate' first",
                    listed, plural(listed), node->name, stored);
    }
}
