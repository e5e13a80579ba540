/*
 * The results of one program share a file in the cache, which is read at their first use and
 * replaced whole at the end. Each is sealed with its key. So damage is seen, and a solution cannot
 * read what the jury has said of a test that it does not have.
 */
#include "contest/programs/kept.h"

#include <nettle/chacha-poly1305.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "contest/programs/build.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"
#include "support/io/descriptor.h"

/* The sealed result follows it. */
struct record {
    uint64_t id; /* a hash of the key */
    uint8_t seal[CHACHA_POLY1305_DIGEST_SIZE];
    struct {
        uint32_t size; /* of the result; 0 forgets the last record of this key */
        uint32_t seconds, nanoseconds;
    } nonce;
    uint32_t padding;
};

struct shelf {
    struct buffer records;
    size_t old_size;       /* of those that earlier runs have written */
    struct key_set places; /* by id: one more than the offset of its last record */
};

struct known_file {
    struct digest digest;
    uint64_t state; /* 0 unless it is on disk */
};

struct kept_results {
    const char *cache;
    bool is_fresh;
    struct digest machine;
    atomic_bool is_spoiled;
    atomic_uint_least64_t reused, started;

    pthread_mutex_t lock;
    struct names programs; /* their keys, in the order of `shelves` */
    struct buffer shelves;
    struct names places; /* a path, or a part of a spool, for each of `files` */
    struct buffer files;
};

DEFINE_LIST(shelf, kept_results, shelves, shelf)
DEFINE_LIST(known_file, kept_results, files, known_file)

static struct span bytes_of(const struct digest *digest) {
    return (struct span){(const char *)digest->bytes, sizeof digest->bytes};
}

/* Our own file stands for the way in which we judge, and the loader's for all libraries. A script
 * may call any command. */
struct kept_results *kept_open(const char *cache, bool is_fresh) {
    char cpus[4096];
    struct rlimit stack = {0};
    AUTO_FREE(buffer) machine = {0};
    for (struct span rest = read_kernel_file("/proc/cpuinfo", cpus, sizeof cpus), line;
         (line = span_cut(&rest, '\n')).size > 0;)
        if (span_starts_with(line, "model") || span_starts_with(line, "CPU "))
            list_add(&machine, line);
    (void)getrlimit(RLIMIT_STACK, &stack);
    buffer_append(&machine, &stack.rlim_max, sizeof stack.rlim_max);
    add_file_identity(&machine, "/proc/self/exe");
    add_file_identity(&machine, "/etc/ld.so.cache");
    const char *commands = getenv("PATH");
    for (struct span rest = span_of(commands ? commands : ""), folder; rest.size > 0;)
        if (span_starts_with(folder = span_cut(&rest, ':'), "/"))
            add_folder_identity(&machine, folder);
    struct kept_results *kept = allocate(1, sizeof *kept);
    *kept = (struct kept_results){cache, is_fresh, digest_of(buffer_span(&machine)),
                                  .lock = PTHREAD_MUTEX_INITIALIZER};
    return kept;
}

struct reuse kept_reuse(const struct kept_results *kept) {
    return kept ? (struct reuse){kept->reused, kept->reused + kept->started} : (struct reuse){0};
}

void kept_spoil(struct kept_results *kept) {
    kept->is_spoiled = true;
}

/* --- Keys --- */

static bool hash_bytes(void *hasher, struct span bytes, struct error *error) {
    (void)error;
    sha256_update(hasher, bytes.size, (const uint8_t *)bytes.data);
    return true;
}

static uint64_t state_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const uint64_t facts[] = {status.st_dev, status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
    return hash_more(0, (struct span){(const char *)facts, sizeof facts}) | 1;
}

bool kept_digest(struct kept_results *kept, struct content content, struct digest *digest,
                 struct error *error) {
    if (content.promise && content.promise->is_open) {
        *digest = content.promise->digest;
        return true;
    }
    const uint64_t part[] = {0, (uintptr_t)content.spool, content.extent.offset,
                             content.extent.size}; /* no path starts with a zero */
    struct span place =
        content.path ? span_of(content.path) : (struct span){(const char *)part, sizeof part};
    bool lasts = kept && (content.path || (content.spool && content.spool->only_grows));
    if (lasts) {
        pthread_mutex_lock(&kept->lock);
        size_t number = names_find(&kept->places, place);
        if (number != NOT_FOUND)
            *digest = known_file_at(kept, number)->digest;
        pthread_mutex_unlock(&kept->lock);
        if (number != NOT_FOUND)
            return true;
    }
    uint64_t state = content.path ? state_of(content.path) : 0;
    struct sha256_ctx hasher;
    sha256_init(&hasher);
    if (!content_pour(content, hash_bytes, &hasher, error))
        return false;
    sha256_digest(&hasher, sizeof digest->bytes, digest->bytes);
    if (lasts) {
        pthread_mutex_lock(&kept->lock);
        if (names_add(&kept->places, place) == known_file_count(kept))
            buffer_append(&kept->files, &(struct known_file){*digest, state},
                          sizeof(struct known_file));
        pthread_mutex_unlock(&kept->lock);
    }
    return true;
}

struct start_key key_of_start(const struct program *program, const char *question) {
    struct start_key key = {program->toolchain ? program->toolchain->kept : NULL,
                            .program = program};
    key.is_void = !key.kept;
    sha256_init(&key.hasher);
    if (key.kept)
        key_add(&key, bytes_of(&key.kept->machine));
    key_add_program(&key, program);
    key_add(&key, span_of(question));
    return key;
}

void key_add_number(struct start_key *key, uint64_t number) {
    hash_bytes(&key->hasher, (struct span){(const char *)&number, sizeof number}, NULL);
}

void key_add(struct start_key *key, struct span bytes) {
    key_add_number(key, bytes.size);
    hash_bytes(&key->hasher, bytes, NULL);
}

void key_add_arguments(struct start_key *key, struct span arguments) {
    key->is_void = key->is_void || names_users_file(arguments);
    key_add(key, arguments);
}

void key_add_program(struct start_key *key, const struct program *program) {
    key->is_void |= !*program->key;
    key_add(key, span_of(program->key));
}

void key_add_limits(struct start_key *key, const struct limits *limits) {
    const uint64_t numbers[] = {limits->cpu_ns,          limits->wall_ns,
                                limits->memory_kib,      limits->output_size,
                                limits->tolerates_flood, limits->spares_errors};
    key_add(key, (struct span){(const char *)numbers, sizeof numbers});
}

/* Whoever reads the file next will meet its fault again. */
void key_add_content(struct start_key *key, struct content content) {
    struct digest digest = {0};
    key->is_void = key->is_void || !kept_digest(key->kept, content, &digest, &(struct error){0});
    key_add(key, bytes_of(&digest));
}

void key_add_given_files(struct start_key *key, const struct package_test *test) {
    key_add_number(key, test ? test->file_count : 0);
    for (size_t i = 0; test && i < test->file_count; i++) {
        key->is_void |= test->files[i].fault != NULL;
        key_add(key, span_of(test->files[i].name));
        key_add_content(key, test->files[i].content);
    }
}

/* --- Records --- */

static bool read_record(const struct shelf *shelf, size_t offset, struct record *record) {
    size_t left = shelf->records.size - offset;
    if (left >= sizeof *record)
        memcpy(record, shelf->records.data + offset, sizeof *record);
    return left >= sizeof *record && record->nonce.size <= left - sizeof *record;
}

static bool is_alive(const struct record *record) {
    return record->nonce.size > 0 && (uint32_t)time(NULL) - record->nonce.seconds < KEPT_SECONDS;
}

/* The caller holds the lock. Mutants share the file of their original. */
static struct shelf *shelf_of(const struct start_key *key) {
    struct kept_results *kept = key->kept;
    const struct program *owner = key->program->original ? key->program->original : key->program;
    size_t number = names_add(&kept->programs, span_of(owner->key));
    if (number < shelf_count(kept))
        return shelf_at(kept, number);
    struct shelf *shelf = buffer_push(&kept->shelves, sizeof *shelf);
    cache_load_results(kept->cache, owner->key, &shelf->records);
    for (struct record record; read_record(shelf, shelf->old_size, &record);
         shelf->old_size += sizeof record + record.nonce.size)
        key_set_put(&shelf->places, record.id, shelf->old_size + 1);
    shelf->records.size = shelf->old_size;
    return shelf;
}

/* Returns the id of its records. */
static uint64_t set_up_seal(const struct start_key *key, struct chacha_poly1305_ctx *cipher) {
    struct sha256_ctx hasher = key->hasher;
    struct digest secret;
    uint64_t id;
    sha256_digest(&hasher, sizeof secret.bytes, secret.bytes);
    chacha_poly1305_set_key(cipher, secret.bytes);
    memcpy(&id, digest_of(bytes_of(&secret)).bytes, sizeof id);
    return id;
}

/* What this run has found is not recalled, so that the count of reused starts means what it says.
 */
bool kept_recall(const struct start_key *key, void *result, size_t size) {
    if (key->is_void || key->kept->is_fresh)
        return false;
    struct chacha_poly1305_ctx cipher;
    struct record record;
    uint8_t seal[sizeof record.seal];
    uint64_t id = set_up_seal(key, &cipher);
    pthread_mutex_lock(&key->kept->lock);
    const struct shelf *shelf = shelf_of(key);
    uint64_t offset = key_set_get(&shelf->places, id) - 1;
    bool is_there = offset < shelf->old_size && read_record(shelf, offset, &record) &&
                    is_alive(&record) && record.nonce.size <= size;
    if (is_there) {
        memset(result, 0, size);
        chacha_poly1305_set_nonce(&cipher, (const uint8_t *)&record.nonce);
        chacha_poly1305_decrypt(&cipher, record.nonce.size, result,
                                (const uint8_t *)shelf->records.data + offset + sizeof record);
        chacha_poly1305_digest(&cipher, sizeof seal, seal);
    }
    pthread_mutex_unlock(&key->kept->lock);
    return is_there && memcmp(seal, record.seal, sizeof seal) == 0;
}

void kept_note_reuse(const struct start_key *key) {
    key->kept->reused++;
}

void kept_note_start(const struct start_key *key, const void *result, size_t size) {
    if (!key->kept)
        return;
    key->kept->started += key->program->outcome.verdict == VERDICT_OK; /* else it was not built */
    if (key->is_void)
        return;
    while (result && size > 1 && ((const char *)result)[size - 1] == 0)
        size--;
    struct chacha_poly1305_ctx cipher;
    struct timespec now;
    uint8_t sealed[LARGEST_RESULT];
    (void)clock_gettime(CLOCK_REALTIME, &now);
    struct record record = {
        set_up_seal(key, &cipher),
        .nonce = {result ? (uint32_t)size : 0, (uint32_t)now.tv_sec, (uint32_t)now.tv_nsec}};
    chacha_poly1305_set_nonce(&cipher, (const uint8_t *)&record.nonce);
    chacha_poly1305_encrypt(&cipher, record.nonce.size, sealed, result);
    chacha_poly1305_digest(&cipher, sizeof record.seal, record.seal);
    pthread_mutex_lock(&key->kept->lock);
    struct shelf *shelf = shelf_of(key);
    if (result || key_set_get(&shelf->places, record.id) > 0) {
        key_set_put(&shelf->places, record.id, shelf->records.size + 1);
        buffer_append(&shelf->records, &record, sizeof record);
        buffer_append(&shelf->records, sealed, record.nonce.size);
    }
    pthread_mutex_unlock(&key->kept->lock);
}

static void save_shelf(const struct kept_results *kept, size_t number) {
    const struct shelf *shelf = shelf_at(kept, number);
    size_t end = kept->is_spoiled ? shelf->old_size : shelf->records.size;
    AUTO_FREE(buffer) alive = {0};
    struct record record;
    for (size_t offset = 0; offset < end && read_record(shelf, offset, &record);
         offset += sizeof record + record.nonce.size)
        if (is_alive(&record) && key_set_get(&shelf->places, record.id) == offset + 1)
            buffer_append(&alive, shelf->records.data + offset, sizeof record + record.nonce.size);
    cache_save_results(kept->cache, names_at(&kept->programs, number).data, buffer_span(&alive));
}

void kept_close(struct kept_results *kept) {
    if (!kept)
        return;
    for (size_t i = 0; i < known_file_count(kept); i++)
        if (known_file_at(kept, i)->state != state_of(names_at(&kept->places, i).data))
            kept_spoil(kept);
    bool has_saved = false;
    for (size_t i = 0; i < shelf_count(kept); i++) {
        struct shelf *shelf = shelf_at(kept, i);
        has_saved |= shelf->records.size > shelf->old_size;
        if (shelf->records.size > shelf->old_size)
            save_shelf(kept, i);
        buffer_free(&shelf->records);
        key_set_free(&shelf->places);
    }
    if (has_saved)
        cache_trim(kept->cache);
    names_free(&kept->programs);
    names_free(&kept->places);
    buffer_free(&kept->shelves);
    buffer_free(&kept->files);
    free(kept);
}
