#include "commands/failures.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "judging/kept_list.h"
#include "suite/layout.h"

bool show_last_lines(const struct evidence *evidence, const struct job *job, const char *name) {
    char text[sizeof evidence->last_lines + 16];
    for (struct span rest = span_of(evidence->last_lines); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n');
        (void)snprintf(text, sizeof text, "stderr: %.*s", (int)line.size, line.data);
        job->notify(NOTICE_NOTE, name, NOWHERE, text);
    }
    return *evidence->last_lines;
}

bool keeper_open(struct keeper *keeper, const char *folder, const struct guard *guard,
                 const char *list, struct error *error) {
    struct stat status;
    *keeper = (struct keeper){folder, guard, list, .naming.layout = LAYOUT_OJ};
    return !folder || mkdir(folder, 0777) == 0 ||
           (errno == EEXIST && stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           SYSTEM_FAILURE(error, "cannot create the folder %s", folder);
}

void add_kept_stem(struct buffer *stem, struct span test, uint64_t first_case) {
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

bool keeper_save(struct keeper *keeper, struct span stem, const struct evidence *evidence,
                 const struct spool *streams, struct error *error) {
    static const char *const endings[] = {"in", "out", "err"};
    struct buffer path = {0};
    struct extent extent = {0};
    bool ok;
    struct span name;
    do {
        ok = name_test(&keeper->naming, stem, 0, (struct split_place){1, 1}, error);
        name = path_without_extension(buffer_span(&keeper->naming.input));
    } while (ok && kept_list_must_spare(keeper->list, keeper->folder, name));
    for (int stream = STDIN_FILENO; ok && stream <= STDERR_FILENO; stream++) {
        extent = (struct extent){extent.offset + extent.size, evidence->usage.sizes[stream]};
        path.size = 0;
        buffer_printf(&path, "%s/%.*s.%s", keeper->folder, (int)name.size, name.data,
                      endings[stream]);
        ok = buffer_check(&path, error) &&
             guard_check_output(keeper->guard, buffer_text(&path), error) &&
             save(streams, extent, buffer_text(&path), error) &&
             kept_list_add(keeper->list, buffer_text(&path), error);
    }
    buffer_free(&path);
    return ok;
}

void keeper_close(struct keeper *keeper) {
    naming_free(&keeper->naming);
}
