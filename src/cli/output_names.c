#include "cli/session.h"

#include <stdio.h>

#include "cli/console.h"

/* The endings that name a format. Others, such as .txt, .out or .log, promise nothing. */
#define PACKED ".zip .kpp .7z .rar .tar .tgz .gz .xz .zst .bz2 .lz4 .lzma .txz .tzst .tbz2"
#define FOREIGN                                                                                    \
    ".tsv .jsonl .ndjson .yaml .yml .toml .xlsx .xls .ods .parquet .feather .arrow .orc .avro "    \
    ".pkl .pickle .npy .npz .h5 .hdf5 .sqlite .db .pdf .docx .png .svg"

static const struct {
    const char *title;
    const char *endings;
} formats[] = {
    [AS_CSV] = {"CSV", ".csv"},
    [AS_TEXT] = {"plain text", ""},
    [AS_JSON] = {"JSON", ".json"},
    [AS_XML] = {"XML", ".xml"},
    [AS_HTML] = {"HTML", ".html .htm"},
    [AS_FOLDER] = {"a folder", ""},
    [AS_FOLDER_OF_TESTS] = {"a folder", ""},
};

static bool has_ending_among(struct span name, const char *endings) {
    for (struct span rest = span_of(endings); rest.size > 0;) {
        struct span ending = span_cut(&rest, ' ');
        if (name.size >= ending.size &&
            span_equals_any_case(span_after(name, name.size - ending.size), ending))
            return true;
    }
    return false;
}

void warn_if_misnamed(const char *path, enum output_format format) {
    struct span name = span_of(path);
    bool is_file = format < AS_FOLDER;
    bool is_gzip = is_file && has_ending_among(name, ".gz .tgz");
    if (is_file && has_ending_among(name, ".gz"))
        name.size -= strlen(".gz");
    bool is_packed = has_ending_among(name, PACKED);
    bool is_misnamed = is_packed || has_ending_among(name, FOREIGN);
    for (enum output_format other = 0; other < COUNT_OF(formats); other++)
        is_misnamed |= other != format && has_ending_among(name, formats[other].endings);
    if (!is_misnamed)
        return;
    char text[100];
    (void)snprintf(text, sizeof text, "written as %s%s, though the name says otherwise",
                   formats[format].title, is_gzip ? " compressed with gzip" : "");
    const char *warning = text;
    if (is_packed && is_file && !is_gzip)
        warning = "written as plain text: end the name in .gz to compress it";
    if (is_packed && format == AS_FOLDER_OF_TESTS)
        warning = "written as a folder: end the name in .zip, .tar or .tar.gz for an archive";
    console_notify(NOTICE_WARNING, path, NOWHERE, warning);
}
