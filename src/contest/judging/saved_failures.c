#include "contest/judging/saved_failures.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "contest/judging/saved_list.h"
#include "files/layout.h"
#include "support/base/path.h"
#include "support/io/write/output.h"

bool saved_failures_open(struct saved_failures *kept, const char *folder, const struct guard *guard,
                         const char *list, struct error *error) {
    struct stat status;
    *kept = (struct saved_failures){folder, guard, list, .naming.layout = LAYOUT_OJ};
    return !folder || mkdir(folder, 0777) == 0 ||
           (errno == EEXIST && stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           SYSTEM_FATAL(error, "cannot create the folder %s", folder);
}

void add_saved_stem(struct buffer *stem, struct span test, uint64_t first_case) {
    buffer_add(stem, input_stem(test));
    if (first_case > 1)
        buffer_printf(stem, "-from-case-%" PRIu64, first_case);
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

bool save_failure(struct saved_failures *kept, struct span stem, const struct result *result,
                  struct error *error) {
    static const char *const endings[KEPT_STREAMS] = {"in", "out", "err", "interaction"};
    if (!result->has_streams)
        return true;
    struct buffer path = {0};
    struct extent extent = {0};
    bool ok;
    struct span name;
    do {
        name_test(&kept->naming, stem, 0, (struct split_place){1, 1});
        ok = true;
        name = path_without_extension(buffer_span(&kept->naming.input));
    } while (ok && saved_list_must_spare(kept->list, kept->folder, name));
    for (size_t stream = 0; ok && stream < KEPT_STREAMS; stream++) {
        extent = (struct extent){extent.offset + extent.size, result->stream_sizes[stream]};
        if (stream == KEPT_CONVERSATION && extent.size == 0)
            break;
        path.size = 0;
        buffer_printf(&path, "%s/%.*s.%s", kept->folder, (int)name.size, name.data,
                      endings[stream]);
        ok = guard_check_output(kept->guard, buffer_text(&path), error) &&
             save(&result->streams, extent, buffer_text(&path), error) &&
             saved_list_add(kept->list, buffer_text(&path), error);
    }
    buffer_free(&path);
    return ok;
}

void saved_failures_close(struct saved_failures *kept) {
    naming_free(&kept->naming);
}
