/* Builds many programs that differ from one by a slip. None of them enters the cache. */
#include <dirent.h>

#include "contest/programs/build.h"
#include "contest/programs/kept.h"
#include "support/base/hash.h"
#include "support/proc/scratch.h"

struct mutant_builder {
    struct compiler compiler; /* has no version, without which nothing is cached */
    struct precompiled header;
    uint64_t product; /* of the original */
};

struct program program_of_mutant(const struct program *original, const struct sources *sources,
                                 struct span text) {
    struct program mutant = {sources,
                             original->package,
                             .toolchain = original->toolchain,
                             .wanted = original->wanted,
                             .language = original->language,
                             .missing_tool = original->missing_tool,
                             .original = original};
    AUTO_FREE(cached_build) key = {0};
    AUTO_FREE(buffer) parts = {0};
    buffer_puts(&parts, original->key);
    for (size_t i = 0; i < sources->file_count; i++) /* which of them has the slip */
        buffer_putc(&parts, (char)(sources->files[i].content.spool ==
                                   original->sources->files[i].content.spool));
    buffer_add(&parts, text);
    cached_build_set_key(&key, buffer_span(&parts));
    if (*original->key)
        memcpy(mutant.key, key.key, sizeof key.key);
    return mutant;
}

/* A hash of what the compiler has left beside the sources; 0 if that is nothing. */
static uint64_t product_of(const struct program *program) {
    const char *folder = program->values[PLACEHOLDER_FOLDER].data;
    AUTO_FREE(buffer) path = {0};
    AUTO_FREE(buffer) digest = {0};
    uint64_t sum = 0;
    DIR *entries = opendir(folder);
    if (!entries && errno == ENOMEM)
        out_of_memory();
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        struct span name = span_of(entry->d_name);
        path.size = digest.size = 0;
        buffer_printf(&path, "%s/%s", folder, entry->d_name);
        if ((span_equals(name, span_of("program")) || span_ends_with_any_case(name, ".class")) &&
            add_file_digest(path.data, &digest))
            sum += hash_more(0, buffer_span(&digest));
    }
    if (entries)
        (void)closedir(entries);
    return sum;
}

static bool build(const struct mutant_builder *self, struct program *program,
                  struct launcher *launcher, struct error *error) {
    char key[sizeof program->key];
    memcpy(key, program->key, sizeof key);
    bool ok = begin_build(program, &self->compiler, error);
    program->opens_with_header = self->compiler.precompiled != NULL;
    ok = ok && (program->is_built || finish_build(program, &self->compiler, launcher, error));
    memcpy(program->key, key, sizeof key);
    return ok;
}

static void precompile(struct mutant_builder *self, const struct program *original,
                       struct span headers, struct launcher *launcher) {
    if (precompiled_begin(&self->header, &self->compiler, original, headers, SIZE_MAX))
        precompiled_build(&self->header, &self->compiler, launcher);
}

bool mutant_builder_open(struct mutant_builder **builder, const struct program *original,
                         struct launcher *launcher, struct error *error) {
    struct mutant_builder *self = *builder = allocate(1, sizeof *self);
    buffer_add(&self->compiler.installation, buffer_span(&original->installation));
    if (!wants_precompiled(original))
        return true;
    if (!ask_version(&self->compiler, original->language, original->toolchain, launcher, error))
        return false;
    precompile(self, original, buffer_span(&original->language->precompiled), launcher);
    self->compiler.version.size = 0;
    return true;
}

bool mutant_builder_prepare(struct mutant_builder *self, const struct program *original,
                            struct launcher *launcher, struct error *error) {
    AUTO_FREE(buffer) headers = {0};
    add_opening_headers(original, &headers);
    if (headers.size > 0 && !wants_precompiled(original))
        precompile(self, original, buffer_span(&headers), launcher);
    struct program unchanged = program_of_mutant(original, original->sources, span_of(""));
    bool ok = build(self, &unchanged, launcher, error);
    self->product = ok ? product_of(&unchanged) : 0;
    mutant_program_free(&unchanged);
    return ok;
}

bool build_mutant(const struct mutant_builder *builder, struct program *mutant,
                  struct launcher *launcher, bool *is_new, struct error *error) {
    struct start_key key = key_of_start(mutant, "is dropped");
    bool is_dropped = true;
    *is_new = false;
    if (kept_recall(&key, &is_dropped, sizeof is_dropped)) {
        kept_note_reuse(&key);
        return true;
    }
    if (!build(builder, mutant, launcher, error))
        return false;
    *is_new = mutant->outcome.verdict == VERDICT_OK &&
              (builder->product == 0 || product_of(mutant) != builder->product);
    /* A build that has failed may do so by chance, and is never kept. */
    kept_note_start(&key, *is_new || mutant->outcome.verdict != VERDICT_OK ? NULL : &is_dropped,
                    sizeof is_dropped);
    return true;
}

void mutant_builder_close(struct mutant_builder *builder) {
    buffer_free(&builder->compiler.installation);
    buffer_free(&builder->compiler.version);
    precompiled_free(&builder->header);
    free(builder);
}

void mutant_program_free(struct program *mutant) {
    if (mutant->values[PLACEHOLDER_FOLDER].size > 0)
        (void)scratch_remove(mutant->values[PLACEHOLDER_FOLDER].data);
    program_free(mutant);
}
