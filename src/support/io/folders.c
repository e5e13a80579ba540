#include "support/io/folders.h"

#include <sys/stat.h>

#include "support/base/buffer.h"

bool make_folders(const char *path, size_t skipped, mode_t mode, struct error *error) {
    AUTO_FREE(buffer) folder = {0};
    for (size_t i = 0; path[i]; i++) {
        bool ends_folder = path[i] == '/' && i > skipped;
        if (ends_folder && mkdir(buffer_text(&folder), mode) != 0 && errno != EEXIST)
            return SYSTEM_FATAL(error, "cannot create the folder %s", folder.data);
        buffer_putc(&folder, path[i]);
    }
    return true;
}
