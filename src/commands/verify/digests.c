/* The digests of --digest. Users store them, so they must never change: see docs/formats.md. */
#include "commands/verify/checks.h"
#include "contest/jury/jury.h"
#include "files/layout.h"
#include "support/base/hash.h"

/* A file that cannot be read leaves no digest, and gets its row from the check. */
static bool take_sum(struct item *item, bool is_read, uint64_t sum, const struct error *error) {
    item->digest = is_read ? digest_of_sum(sum) : 0;
    return is_read || error->kind == ERROR_FAULT;
}

/* Adds the terms of the files to `sum`, numbered from `number`. */
static bool add_files(const struct stored_file *files, size_t count,
                      bool (*counts)(struct span name), bool has_names, size_t number,
                      uint64_t *sum, struct error *error) {
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = 0;
        if (counts && !counts(span_of(files[i].name)))
            continue;
        if (files[i].fault ? !FAULT(error, "%s", files[i].fault)
                           : !content_hash(files[i].content, &hash, error))
            return false;
        *sum += digest_term(number++, hash ^ (has_names ? hash_name(span_of(files[i].name)) : 0));
    }
    return true;
}

bool digest_test(struct item *item, const struct package_test *test, struct error *error) {
    if (!item->wants_digest || test->input->fault)
        return true;
    struct jury_test files = jury_test_of(test);
    uint64_t sum = 0;
    bool is_read = make_promised_test(&files, item->launcher, error) &&
                   external_digest(&files, &sum, error) &&
                   add_files(test->files, test->file_count, NULL, true, 3, &sum, error);
    return take_sum(item, is_read, sum, error);
}

static bool digest_files(struct item *item, const struct stored_file *files, size_t count,
                         bool (*counts)(struct span name), bool has_names, struct error *error) {
    uint64_t sum = 0;
    bool is_read = add_files(files, count, counts, has_names, 1, &sum, error);
    return take_sum(item, is_read, sum, error);
}

/* A lone source keeps its digest under another name. */
bool digest_sources(struct item *item, const struct sources *sources, struct error *error) {
    return !item->wants_digest || digest_files(item, sources->files, sources->file_count, NULL,
                                               sources->file_count > 1, error);
}

static bool is_any_descriptor(struct span name) {
    static const char *const names[] = {ICPC_DESCRIPTOR, POLYGON_DESCRIPTOR, DOMJUDGE_SETTINGS,
                                        DOMJUDGE_TIME_LIMIT, "submissions/submissions.yaml"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_equals(name, span_of(names[i])))
            return true;
    return span_starts_with(name, ICPC_TESTS) && span_ends_with_any_case(name, ".yaml");
}

bool digest_descriptors(struct item *item, struct error *error) {
    return !item->wants_digest ||
           digest_files(item, item->package->files, item->package->file_count, is_any_descriptor,
                        true, error);
}
