#include "bulk/cases/case_file.h"

static void start(struct case_file *file) {
    *file =
        (struct case_file){.kernel = fastest_kernel(), .part.first_case = 1, .status = ROW_READ};
}

bool case_file_open(struct case_file *file, const char *path, struct io *io,
                    const struct format_choice *format, bool wants_legal, struct error *error) {
    start(file);
    return stream_open_text(&file->text, path, &(struct opener){io, NULL}, error) &&
           case_reader_open(&file->reader, stream_reader(&file->text), format, wants_legal, error);
}

bool case_file_open_bytes(struct case_file *file, struct content bytes,
                          const struct format_choice *format, bool wants_legal,
                          struct error *error) {
    start(file);
    return stream_start(&file->text, content_open(bytes, error), 0, false) &&
           stream_decode(&file->text, error) &&
           case_reader_open(&file->reader, stream_reader(&file->text), format, wants_legal, error);
}

bool case_file_next(struct case_file *file, size_t most) {
    struct solved_cases *part = &file->part;
    part->first_case += part->count;
    part->count = file->items.size = 0;
    while (part->count == 0) {
        if (file->status == ROW_BAD && file->passes_bad_rows)
            part->first_case++;
        else if (file->status != ROW_READ)
            return false;
        part->problem = file->reader.problem;
        file->status =
            case_reader_read(&file->reader, &file->items, most, &part->count, NULL, &file->error);
    }
    part->problem->solve(file->items.data, part->count, file->kernel);
    part->items = file->items.data;
    return true;
}

bool case_file_check(const struct case_file *file, struct error *error) {
    if (file->status == ROW_READ || file->status == ROW_END)
        return true;
    *error = file->error;
    return false;
}

bool load_cases(const struct problem *problem, struct content input, struct buffer *cases,
                struct error *error) {
    struct format_choice format = {.problem = problem};
    AUTO_CLOSE(case_file) file;
    bool ok = case_file_open_bytes(&file, input, &format, false, error);
    while (ok && case_file_next(&file, problem->most_cases))
        buffer_append(cases, file.part.items, file.part.count * problem->case_size);
    return ok && case_file_check(&file, error);
}

void case_file_close(struct case_file *file) {
    case_reader_close(&file->reader);
    stream_close(&file->text);
    buffer_free(&file->items);
}
