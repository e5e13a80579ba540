#include <dirent.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "contest/programs/build.h"
#include "support/base/hash.h"
#include "support/io/cleanup.h"
#include "support/io/descriptor.h"
#include "support/io/folders.h"

enum {
    CACHE_SIZE = 1 << 30,
    LARGEST_KEY = 16 << 20,     /* it is held in memory; contests allow a source 128 KiB */
    LARGEST_RESULTS = 64 << 20, /* of one program: those of half a million starts */
    OLD_KEY_DIGITS = 16,
};

#define DRAFT_ENDING ".XXXXXX"
#define RESULTS_ENDING ".result" /* as long as that of a draft */

static bool is_named_by_key(const char *name, size_t digits) {
    return strspn(name, "0123456789abcdef") == digits &&
           (!name[digits] ||
            (name[digits] == '.' && strlen(name + digits) == strlen(DRAFT_ENDING)));
}

const char *cache_open(struct buffer *path) {
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    bool has_base = base && *base == '/';
    if (!has_base && !(home && *home == '/'))
        return NULL;
    buffer_printf(path, "%s%s/dokubatch/", has_base ? base : home, has_base ? "" : "/.cache");
    /* A home folder that is missing stays so. */
    (void)make_folders(path->data, has_base ? 0 : strlen(home), S_IRWXU, &(struct error){0});
    struct stat status;
    if (stat(path->data, &status) != 0 || status.st_uid != geteuid() || status.st_mode & S_IWOTH)
        return NULL;
    DIR *folder = opendir(path->data);
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;)
        if (is_named_by_key(entry->d_name, OLD_KEY_DIGITS))
            (void)unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder)
        (void)closedir(folder);
    return path->data;
}

struct cache_file {
    struct timespec used;
    uint64_t size;
    char name[KEY_DIGITS + sizeof DRAFT_ENDING];
};

static int compare_times(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static int compare_use(const void *a, const void *b) {
    return compare_times(((const struct cache_file *)a)->used,
                         ((const struct cache_file *)b)->used);
}

/* A draft that a killed run has left counts too, and is removed in its turn. */
void cache_trim(const char *cache) {
    DIR *folder = opendir(cache);
    if (!folder)
        return;
    AUTO_FREE(buffer) list = {0};
    uint64_t total = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat status;
        if (!is_named_by_key(entry->d_name, KEY_DIGITS) ||
            fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (strcmp(entry->d_name + KEY_DIGITS, RESULTS_ENDING) == 0 &&
            time(NULL) - status.st_mtime > KEPT_SECONDS &&
            unlinkat(dirfd(folder), entry->d_name, 0) == 0)
            continue;
        struct cache_file build = {.used = status.st_mtim, .size = (uint64_t)status.st_size};
        memcpy(build.name, entry->d_name, strlen(entry->d_name));
        buffer_append(&list, &build, sizeof build);
        total += build.size;
    }
    struct cache_file *builds = BUFFER_ITEMS(&list, struct cache_file);
    size_t count = BUFFER_COUNT(&list, struct cache_file);
    if (count > 0)
        qsort(builds, count, sizeof *builds, compare_use);
    for (size_t i = 0; i < count && total > CACHE_SIZE; total -= builds[i++].size)
        (void)unlinkat(dirfd(folder), builds[i].name, 0);
    (void)closedir(folder);
}

/* A view of a regular file, whose `fd` the caller closes. That is -1 if it cannot be read. */
static struct spool view_file(const char *path) {
    struct stat status;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0 && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)))
        discard_descriptor(&fd);
    return spool_view(fd, fd >= 0 ? (uint64_t)status.st_size : 0);
}

/* The hash depends on the byte order, but on another machine that only costs a build. */
static bool hash_file(const struct spool *file, uint64_t size, uint64_t *hash) {
    char bytes[32 << 10];
    *hash = size;
    for (struct extent part = {0}; part.offset < size; part.offset += part.size) {
        part.size = size - part.offset < sizeof bytes ? size - part.offset : sizeof bytes;
        if (!spool_read(file, part, bytes, &(struct error){0}))
            return false;
        *hash = hash_more(*hash, (struct span){bytes, part.size});
    }
    return file->fd >= 0;
}

bool add_file_digest(const char *path, struct buffer *out) {
    struct spool file = view_file(path);
    uint64_t hash;
    bool ok = hash_file(&file, file.file_size, &hash);
    buffer_append(out, &hash, sizeof hash);
    discard_descriptor(&file.fd);
    return ok;
}

static bool add_digests(struct span paths, struct buffer *out) {
    while (paths.size > 0)
        if (!add_file_digest(span_cut(&paths, '\0').data, out))
            return false;
    return true;
}

/* Writes fields to a key or to a file. Each field is its size, and then its bytes. */
struct field_writer {
    struct buffer *key; /* NULL if they go to `fd` */
    int fd;
    struct names *noted;         /* gets the hashes of each file's name and bytes; or NULL */
    const struct names *skipped; /* those of the files to leave out; or NULL */
};

/* It has the form of a spool_taker, but nobody asks why it has failed. */
static bool write_bytes(void *context, struct span bytes, struct error *error) {
    const struct field_writer *writer = context;
    (void)error;
    if (!writer->key)
        return write_all(writer->fd, bytes);
    buffer_add(writer->key, bytes);
    return writer->key->size <= LARGEST_KEY;
}

static bool write_size(struct field_writer *writer, uint64_t size) {
    return write_bytes(writer, (struct span){(const char *)&size, sizeof size}, NULL);
}

static bool write_field(struct field_writer *writer, struct span bytes) {
    return write_size(writer, bytes.size) && write_bytes(writer, bytes, NULL);
}

static bool write_file(struct field_writer *writer, const char *name, const char *path) {
    struct spool file = view_file(path);
    uint64_t hashes[2] = {hash_name(span_of(name))};
    struct span identity = {(const char *)hashes, sizeof hashes};
    bool ok = hash_file(&file, file.file_size, &hashes[1]);
    if (writer->noted)
        names_add(writer->noted, identity);
    if (ok && (!writer->skipped || names_find(writer->skipped, identity) == NOT_FOUND))
        ok = write_field(writer, span_of(name)) && write_size(writer, file.file_size) &&
             spool_pour(&file, spool_whole(&file), write_bytes, writer, &(struct error){0});
    discard_descriptor(&file.fd);
    return ok;
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A link makes it fail, since one that a sandboxed build has left could lead anywhere. */
static bool write_files(struct field_writer *writer, const char *folder) {
    FTS *walk =
        fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_names);
    bool ok = walk != NULL;
    for (const FTSENT *entry; ok && (errno = 0, entry = fts_read(walk)) != NULL;)
        if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            ok = entry->fts_info == FTS_F &&
                 write_file(writer, entry->fts_path + strlen(folder) + 1, entry->fts_path);
    ok = ok && errno == 0;
    return walk && fts_close(walk) == 0 && ok;
}

bool cached_build_add_sources(struct cached_build *build, struct buffer *key) {
    return write_files(&(struct field_writer){.key = key, .noted = &build->sources}, build->folder);
}

struct digest digest_of(struct span bytes) {
    struct sha256_ctx hasher;
    struct digest digest;
    sha256_init(&hasher);
    sha256_update(&hasher, bytes.size, (const uint8_t *)bytes.data);
    sha256_digest(&hasher, sizeof digest.bytes, digest.bytes);
    return digest;
}

void cached_build_set_key(struct cached_build *build, struct span key) {
    base16_encode_update(build->key, sizeof(struct digest), digest_of(key).bytes);
}

static bool name_file(const char *cache, const char *key, const char *ending, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s%s%s", cache, key, ending) < PATH_MAX;
}

/* If a header has changed since the build began, the compiler may have read another text. */
static bool are_older(struct span paths, struct timespec time) {
    struct stat status;
    while (paths.size > 0)
        if (stat(span_cut(&paths, '\0').data, &status) != 0 ||
            compare_times(status.st_ctim, time) >= 0)
            return false;
    return true;
}

static bool write_build(const void *context, int fd) {
    const struct cached_build *build = context;
    struct field_writer writer = {.fd = fd, .skipped = &build->sources};
    bool ok = write_field(&writer, span_of(build->key)) &&
              write_field(&writer, buffer_span(&build->headers)) &&
              write_field(&writer, buffer_span(&build->digests)) &&
              write_field(&writer, span_of(build->folder)) && write_files(&writer, build->folder);
    struct spool written = spool_view(fd, (uint64_t)lseek(fd, 0, SEEK_CUR));
    uint64_t checksum;
    return ok && hash_file(&written, written.file_size, &checksum) && write_size(&writer, checksum);
}

static void remove_draft(void *path) {
    (void)unlink(path);
}

static void save_file(const char *cache, const char *key, const char *ending,
                      bool (*write)(const void *context, int fd), const void *context) {
    char path[PATH_MAX];
    char draft[PATH_MAX];
    struct cleanup cleanup;
    cleanup_lock();
    int fd = name_file(cache, key, ending, path) && name_file(cache, key, DRAFT_ENDING, draft)
                 ? mkostemp(draft, O_CLOEXEC)
                 : -1;
    if (fd >= 0)
        cleanup_add(&cleanup, remove_draft, draft);
    cleanup_unlock();
    if (fd < 0)
        return;
    bool is_whole = write(context, fd);
    if (close(fd) == 0 && is_whole)
        (void)rename(draft, path);
    cleanup_run(&cleanup);
}

void cached_build_save(struct cached_build *build) {
    struct span headers = buffer_span(&build->headers);
    build->is_kept = add_digests(headers, &build->digests) && are_older(headers, build->began);
    if (build->is_kept)
        save_file(build->cache, build->key, "", write_build, build);
}

static bool write_span(const void *bytes, int fd) {
    return write_all(fd, *(const struct span *)bytes);
}

void cache_save_results(const char *cache, const char *key, struct span results) {
    save_file(cache, key, RESULTS_ENDING, write_span, &results);
}

void cache_load_results(const char *cache, const char *key, struct buffer *out) {
    char path[PATH_MAX];
    struct spool file = view_file(name_file(cache, key, RESULTS_ENDING, path) ? path : "");
    if (file.file_size > 0)
        (void)content_load(content_of(&file), LARGEST_RESULTS, out, &(struct error){0});
    discard_descriptor(&file.fd);
}

struct field_reader {
    struct spool file;
    struct extent rest;
    struct error error;
};

static bool read_size(struct field_reader *reader, uint64_t offset, uint64_t *size) {
    return spool_read(&reader->file, (struct extent){offset, sizeof *size}, (char *)size,
                      &reader->error);
}

static bool next_field(struct field_reader *reader, struct content *field) {
    struct extent *rest = &reader->rest;
    uint64_t size;
    if (rest->size < sizeof size || !read_size(reader, rest->offset, &size) ||
        size > rest->size - sizeof size)
        return false;
    *field = (struct content){.spool = &reader->file, .extent = {rest->offset + sizeof size, size}};
    *rest = (struct extent){field->extent.offset + size, rest->size - sizeof size - size};
    return true;
}

static bool load_field(struct field_reader *reader, struct buffer *out) {
    struct content field;
    out->size = 0;
    bool ok = next_field(reader, &field) && content_load(field, SIZE_MAX, out, &reader->error);
    buffer_text(out);
    return ok;
}

static bool has_right_checksum(struct field_reader *reader) {
    uint64_t stored;
    uint64_t found;
    reader->rest = (struct extent){0, reader->file.file_size - sizeof stored};
    return reader->file.file_size > sizeof stored &&
           read_size(reader, reader->rest.size, &stored) &&
           hash_file(&reader->file, reader->rest.size, &found) && stored == found;
}

bool cached_build_restore(struct cached_build *build, struct buffer *origin, bool *is_restored,
                          struct error *error) {
    char path[PATH_MAX];
    struct field_reader reader = {
        .file = view_file(name_file(build->cache, build->key, "", path) ? path : "")};
    AUTO_FREE(buffer) field = {0};
    struct buffer *digests = &build->digests;
    *is_restored =
        has_right_checksum(&reader) && load_field(&reader, &field) &&
        span_equals(buffer_span(&field), span_of(build->key)) &&
        load_field(&reader, &build->headers) &&
        add_digests(buffer_span(&build->headers), digests) && load_field(&reader, &field) &&
        span_equals(buffer_span(&field), buffer_span(digests)) && load_field(&reader, origin);
    bool ok = true;
    while (ok && *is_restored && reader.rest.size > 0) {
        struct stored_file file = {0};
        *is_restored = load_field(&reader, &field) && next_field(&reader, &file.content);
        file.name = buffer_text(&field);
        ok = !*is_restored || copy_files(&file, 1, build->folder, error);
    }
    build->is_kept = ok && *is_restored;
    if (*is_restored)
        (void)futimens(reader.file.fd, NULL); /* its time of change is that of its last use */
    else
        build->headers.size = digests->size = origin->size = 0;
    discard_descriptor(&reader.file.fd);
    return ok;
}

void cached_build_free(struct cached_build *build) {
    names_free(&build->sources);
    buffer_free(&build->headers);
    buffer_free(&build->digests);
}
