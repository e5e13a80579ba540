/* What only a package's own folder can show: its links, its empty folders, and editors' litter. */
#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <unistd.h>

#include "commands/verify/checks.h"
#include "files/layout.h"
#include "files/package_rules.h"
#include "support/base/path.h"

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A package may lean on files that will not go with it to the judge. BAPCtools lets that pass. */
static void check_link(struct item *item, const char *root, const FTSENT *entry, const char *name) {
    bool is_legacy = item->package->format == FORMAT_LEGACY;
    char real[PATH_MAX];
    if (realpath(entry->fts_path, real) && !path_is_within(real, root))
        add_row(item, is_legacy ? GRADE_FAILED : GRADE_WARNING, name,
                "Put a copy in its place before the package goes to a judge.",
                "the link leads out of the package");
    else if (is_legacy && readlink(entry->fts_path, real, 1) == 1 && *real == '/')
        add_row(item, GRADE_WARNING, name, "Make it relative.",
                "problemtools refuses a link with an absolute path");
}

/* Each would be a group with no test, or a program with no source. */
static bool must_have_files(const char *name) {
    static const char *const folders[] = {"input_validators/", "answer_validators/",
                                          "output_validator"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (span_starts_with(span_of(name), folders[i]))
            return true;
    return (span_starts_with(span_of(name), ICPC_TESTS) && strcmp(name, ICPC_TESTS "sample") != 0 &&
            strcmp(name, ICPC_TESTS "secret") != 0) ||
           (span_starts_with(span_of(name), "submissions/") &&
            strchr(name, '/') != strrchr(name, '/'));
}

bool check_on_disk(struct item *item, struct error *error) {
    const struct package *package = item->package;
    char root[PATH_MAX];
    if (!package->folder)
        return true;
    FTS *walk = realpath(package->folder, root)
                    ? fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries)
                    : NULL;
    for (FTSENT *entry; walk && (errno = 0, entry = fts_read(walk)) != NULL;) {
        const char *name = entry->fts_path + strlen(root) + (entry->fts_level > 0);
        bool is_litter_here = entry->fts_level > 0 && is_litter(span_of(entry->fts_name));
        entry->fts_parent->fts_number++; /* how many it has met in that folder */
        bool is_empty = entry->fts_info == FTS_DP && entry->fts_number == 0 && !is_litter_here;
        bool is_unlisted = is_empty || (is_litter_here && entry->fts_info != FTS_DP);
        if (is_unlisted && package->format == FORMAT_LEGACY && entry->fts_level > 0 &&
            !is_legal_name(span_of(entry->fts_name)) && strcmp(name, ".git") != 0)
            add_row(item, GRADE_WARNING, name, "Remove it.", "problemtools refuses this name");
        if (is_litter_here)
            (void)fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_SL || entry->fts_info == FTS_SLNONE)
            check_link(item, root, entry, name);
        else if (is_empty && package->format != FORMAT_POLYGON && must_have_files(name))
            add_row(item, GRADE_WARNING, name, "Fill it, or remove it.", "the folder is empty");
    }
    bool ok =
        (walk && errno == 0) || SYSTEM_FATAL(error, "cannot read the folder %s", package->folder);
    if (walk)
        (void)fts_close(walk);
    return ok;
}
