#include "contest/judging/saved_failures.h"

#include <sys/stat.h>

#include "contest/judging/saved_list.h"
#include "support/base/path.h"
#include "support/io/write/output.h"

bool saved_failures_open(struct saved_failures *saved, const char *folder,
                         const struct guard *guard, const char *list, struct error *error) {
    struct stat status;
    *saved = (struct saved_failures){folder, guard, list, .naming.layout = LAYOUT_OJ};
    return !folder || mkdir(folder, 0777) == 0 ||
           (errno == EEXIST && stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           SYSTEM_FATAL(error, "cannot create the folder %s", folder);
}

static bool save(const struct spool *bytes, struct extent extent, const char *path,
                 struct error *error) {
    struct output output;
    bool ok = output_open(&output, path, DEFLATE_NONE, error) &&
              spool_pour(bytes, extent, output_write, &output, error) &&
              output_finish(&output, error) && atomic_file_commit(&output.file, error);
    output_close(&output);
    return ok;
}

bool save_failure(struct saved_failures *saved, struct span stem, const struct result *result,
                  struct error *error) {
    static const char *const endings[SAVED_STREAMS] = {"in", "out", "err", "interaction"};
    if (!result->has_streams)
        return true;
    struct buffer path = {0};
    struct extent extent = {0};
    bool ok;
    struct span name;
    do {
        name_test(&saved->naming, stem, 0, (struct split_place){1, 1});
        ok = true;
        name = path_without_extension(buffer_span(&saved->naming.input));
    } while (ok && saved_list_must_spare(saved->list, saved->folder, name));
    for (size_t stream = 0; ok && stream < SAVED_STREAMS; stream++) {
        extent = (struct extent){extent.offset + extent.size, result->stream_sizes[stream]};
        if (stream == SAVED_CONVERSATION && extent.size == 0)
            break;
        path.size = 0;
        buffer_printf(&path, "%s/%.*s.%s", saved->folder, (int)name.size, name.data,
                      endings[stream]);
        ok = guard_check_output(saved->guard, buffer_text(&path), error) &&
             save(&result->streams, extent, buffer_text(&path), error) &&
             saved_list_add(saved->list, buffer_text(&path), error);
    }
    buffer_free(&path);
    return ok;
}

void saved_failures_close(struct saved_failures *saved) {
    naming_free(&saved->naming);
}
