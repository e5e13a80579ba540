#include "files/selection.h"

#include <fnmatch.h>

#include "files/stream.h"
#include "support/base/hash.h"
#include "support/text/lines.h"

/* A glob may match the whole name, or its ending from any folder that the user did not type. */
static bool matches(const char *glob, struct shown_name name, int flags) {
    if (fnmatch(glob, name.text, 0) == 0)
        return true;
    for (const char *tail = name.text + name.given; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        if (fnmatch(glob, tail, flags) == 0)
            return true;
    }
    return false;
}

enum inclusion inclusion_of(const struct selection *selection, struct shown_name name) {
    enum inclusion best = selection->includes.count > 0 ? NOT_INCLUDED : INCLUDED_BY_DEFAULT;
    for (size_t i = 0; i < selection->includes.count; i++) {
        const char *glob = selection->includes.items[i];
        if (matches(glob, name, 0) && !span_ends_with_any_case(span_of(glob), "*"))
            return INCLUDED_EXACTLY;
        if (matches(glob, name, FNM_LEADING_DIR))
            best = INCLUDED_BROADLY;
    }
    return best;
}

bool is_excluded(const struct selection *selection, struct shown_name name) {
    for (size_t i = 0; i < selection->excludes.count; i++)
        if (matches(selection->excludes.items[i], name, FNM_LEADING_DIR))
            return true;
    return false;
}

bool is_selected(const struct selection *selection, struct shown_name name) {
    return inclusion_of(selection, name) != NOT_INCLUDED && !is_excluded(selection, name);
}

bool is_in_shard(struct shard shard, const char *name) {
    return shard.count == 0 || hash_name(span_of(name)) % shard.count + 1 == shard.index;
}

static bool read_lines(struct reader *reader, struct buffer *paths, struct error *error) {
    struct lines lines = lines_over(reader);
    for (struct line line; lines_peek_filled(&lines, &line, error); lines_take(&lines, line, 1)) {
        if (line.next == 0)
            return true;
        if (memchr(reader->next, '\0', line.end))
            return FAULT_AT(error, ((struct place){lines.number, 1}),
                            "found a NUL byte, expected one path on each line");
        buffer_append(paths, reader->next, line.end);
        buffer_putc(paths, '\0');
    }
    return false;
}

bool read_path_list(const char *path, const struct io *io, struct buffer *paths,
                    struct error *error) {
    struct io uncounted = {.use_isal = io->use_isal, .cancel = io->cancel};
    AUTO_CLOSE(stream) list = {0};
    bool ok = stream_open_text(&list, path, &(struct opener){&uncounted, NULL}, error) &&
              read_lines(stream_reader(&list), paths, error);
    return ok || error_escalate(error, path);
}
