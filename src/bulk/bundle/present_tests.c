#include <dirent.h>
#include <sys/stat.h>

#include "bulk/bundle/bundle.h"
#include "files/package_rules.h"
#include "files/stream.h"
#include "support/base/hash.h"
#include "support/base/path.h"

struct test_lister {
    struct bundle *bundle;
    struct io *io;
    const char *root;
    bool is_package;
    struct names folders; /* all that were found so far; each ends in a slash */
    struct key_set seen;  /* their inodes, since links may form a circle */
    struct buffer name;
    struct buffer path;
};

/* A file that cannot be read equals no new input. Whoever reads the tests will report it. */
static bool add_input_file(struct test_lister *self, struct error *error) {
    AUTO_CLOSE(stream) text = {0};
    if (!stream_open_text(&text, buffer_text(&self->path), &(struct opener){self->io, NULL}, error))
        return error->kind == ERROR_FAULT;
    uint64_t hash = HASH_FOLD_START;
    for (struct span bytes; (bytes = reader_take(stream_reader(&text))).size > 0;)
        hash = hash_fold(hash, bytes);
    if (!reader_check(stream_reader(&text), error))
        return error->kind == ERROR_FAULT;
    size_t number = names_add(&self->bundle->present_names, buffer_span(&self->name));
    key_set_put(&self->bundle->present_inputs, hash_mix(hash), number + 1);
    return true;
}

static void set_path(struct test_lister *self, struct span folder, const char *name) {
    self->name.size = self->path.size = 0;
    buffer_printf(&self->name, "%s%s", folder.data, name);
    buffer_printf(&self->path, "%s/%s%s", self->root, folder.data, name);
}

static bool add_entry(struct test_lister *self, struct error *error) {
    struct stat status;
    bool is_there = stat(buffer_text(&self->path), &status) == 0;
    struct naming *naming = &self->bundle->naming;
    struct span name = buffer_span(&self->name);
    /* In a package, a new X.in would take its settings from an X.yaml or X.files that is there. */
    if (self->is_package)
        naming_reserve(naming, path_without_extension(name), ".in");
    if (is_there && S_ISDIR(status.st_mode)) {
        naming_reserve(naming, name, "/");
        buffer_putc(&self->name, '/');
        if (key_set_add(&self->seen, hash_mix(status.st_ino), 1) == 0)
            names_add(&self->folders, buffer_span(&self->name));
        return true;
    }
    struct span plain = path_without_compression(name);
    bool is_input = role_of(name, 0) == ROLE_INPUT &&
                    (!self->is_package ||
                     (is_in_test_folders(name, false) && span_ends_with_any_case(plain, ".in")));
    naming_reserve(naming, plain, "");
    return !is_there || !S_ISREG(status.st_mode) || !is_input || add_input_file(self, error);
}

static bool list_folder(struct test_lister *self, size_t number, struct error *error) {
    set_path(self, names_at(&self->folders, number), "");
    DIR *folder = opendir(buffer_text(&self->path));
    if (!folder)
        return errno == ENOENT || SYSTEM_FATAL(error, "cannot read %s", buffer_text(&self->path));
    bool ok = true;
    for (const struct dirent *found; ok && (errno = 0, found = readdir(folder)) != NULL;) {
        set_path(self, names_at(&self->folders, number), found->d_name);
        ok = found->d_name[0] == '.' || add_entry(self, error);
    }
    ok = ok && (errno == 0 || SYSTEM_FATAL(error, "cannot read a folder in %s", self->root));
    (void)closedir(folder);
    return ok;
}

bool read_present_tests(struct bundle *bundle, const char *folder, struct io *io,
                        struct error *error) {
    bool is_package = bundle->group.size > 0;
    struct test_lister self = {bundle, io, .root = folder, .is_package = is_package};
    names_add(&self.folders, span_of(is_package ? SECRET_FOLDER : ""));
    if (is_package)
        names_add(&self.folders, span_of(SAMPLE_FOLDER));
    bool ok = true;
    for (size_t i = 0; ok && i < names_count(&self.folders); i++)
        ok = list_folder(&self, i, error);
    names_free(&self.folders);
    key_set_free(&self.seen);
    buffer_free(&self.name);
    buffer_free(&self.path);
    return ok;
}
