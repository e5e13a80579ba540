#include "support/io/folders.h"

#include <sys/stat.h>

#include "support/base/buffer.h"

bool make_folders(const char *path, size_t skipped, mode_t mode, struct error *error) {
    AUTO_FREE(buffer) folder = {0};
    bool ok = true;
    for (size_t i = 0; ok && path[i]; i++) {
        if (path[i] == '/' && i > skipped)
            ok = mkdir(buffer_text(&folder), mode) == 0 || errno == EEXIST ||
                 SYSTEM_FATAL(error, "cannot create the folder %s", folder.data);
        buffer_putc(&folder, path[i]);
    }
    return ok;
}
