#include "suite/layout.h"

#include "base/path.h"
#include "suite/pattern.h"

/* Earlier rows win. A row that is not `is_telling` pairs files, but marks none by its name alone.
 */
static const struct layout {
    const char *input;
    const char *answer;
    bool is_telling;
} layouts[] = {
    {"*.in", "*.ans", true},                          /* ICPC */
    {"*.in", "*.out", true},                          /* online-judge-tools, DMOJ, Hydro */
    {"*.in", "*.sol", true},                          /* Bulgarian olympiad */
    {"tests/#", "tests/#.a", true},                   /* Polygon */
    {"input/input#.txt", "output/output#.txt", true}, /* CMS, HackerRank */
    {"input#.txt", "output#.txt", true},              /* school judges */
    {"input.txt", "output.txt", true},                /* school judges */
    {"in/*.txt", "out/*.txt", true},                  /* AtCoder */
    {"I.#", "O.#", true},                             /* USACO */
    {"*.in.*", "*.out.*", true},                      /* COCI */
    {"*.in.*", "*.ans.*", true},                      /* COCI's pattern, ICPC's word */
    {"in/*.in", "out/*.out", false},                  /* folders and endings together */
    {"input/*.in", "output/*.out", false},            /* folders and endings together */
    {"input/input*", "output/output*", false},        /* CMS with other names */
    {"input*", "output*", false},                     /* school judges with other names */
    {"in/*", "out/*", false},                         /* AtCoder with other endings */
    {"input/*", "output/*", false},                   /* the same, spelled out */
    {"*", "*.a", false},                              /* Polygon's tests on their own */
    {"*", "*.ans", false},                            /* any file: an ending is added */
    {"*", "*.out", false},                            /* any file: an ending is added */
    {"*.*", "*.ans", false},                          /* any file: its ending is replaced */
    {"*.*", "*.out", false},                          /* any file: its ending is replaced */
};

static const char *const litter[] = {"__MACOSX", "._*", ".DS_Store", ".git",        ".svn",
                                     ".hg",      "*~",  ".*.swp",    "desktop.ini", "Thumbs.db"};

static const char *const aside_in_data[] = {"invalid_*", "valid_output"};
static const char *const aside_files[] = {"Makefile.in", "*.h.in", "*.pc.in", "MANIFEST.in"};

static const char *const other_files[] = {"README*", "LICEN*E*",   "COPYING*",      "Makefile",
                                          ".git*",   ".timelimit", "CMakeLists.txt"};
static const char *const other_extensions[] = {
    "md",         "rst",  "pdf",  "tex",   "sty", "doc",  "docx", "odt",  "rtf",        "htm",
    "html",       "css",  "xml",  "yaml",  "yml", "ini",  "toml", "cfg",  "conf",       "log",
    "properties", "desc", "hint", "png",   "jpg", "jpeg", "gif",  "svg",  "c",          "h",
    "cc",         "cpp",  "cxx",  "hpp",   "cs",  "go",   "hs",   "js",   "kt",         "java",
    "pas",        "dpr",  "py",   "pyc",   "rb",  "rs",   "sh",   "bat",  "ctd",        "viva",
    "exe",        "dll",  "jar",  "class", "o",   "so",   "bak",  "orig", "interaction"};

static const struct telltale {
    const char *folder;
    const char *beside;
} telltales[] = {
    {"files", POLYGON_TESTS},
    {"stresses", POLYGON_TESTS},
    {"statements", POLYGON_TESTS},
    {"statement-sections", POLYGON_TESTS},
    {"attachments", ICPC_DESCRIPTOR},
    {"input_validators", ICPC_DESCRIPTOR},
    {"output_validators", ICPC_DESCRIPTOR},
    {"problem_statement", ICPC_DESCRIPTOR},
    {"submissions", ICPC_DESCRIPTOR},
};

#define MATCHES_ANY(patterns, path) part_matches_any(patterns, COUNT_OF(patterns), path)

bool is_litter(struct span name) {
    return MATCHES_ANY(litter, name);
}

static bool has_other_extension(struct span path) {
    struct span extension = span_after(path, path_without_extension(path).size);
    for (size_t i = 0; extension.size > 0 && i < COUNT_OF(other_extensions); i++)
        if (to_lower(extension.data[extension.size > 1]) == other_extensions[i][0] &&
            span_equals_any_case(span_after(extension, 1), span_of(other_extensions[i])))
            return true;
    return false;
}

static enum role role_by_layout(struct span path) {
    struct match match;
    for (size_t i = 0; i < COUNT_OF(layouts) && layouts[i].is_telling; i++) {
        if (pattern_match(layouts[i].input, path, &match))
            return ROLE_INPUT;
        if (pattern_match(layouts[i].answer, path, &match))
            return ROLE_ANSWER;
    }
    return ROLE_UNKNOWN;
}

enum role role_of(struct span path, size_t given) {
    struct match match;
    bool is_aside = false;
    for (struct span rest = span_after(path, given); rest.size > 0;) {
        struct span part = span_cut(&rest, '/');
        if (is_litter(part))
            return ROLE_LITTER;
        is_aside |=
            rest.size > 0 && MATCHES_ANY(aside_in_data, part) &&
            pattern_match(ICPC_TESTS "*", span_between(path.data, part.data + part.size), &match);
    }
    path = path_without_compression(path);
    struct span base = path_base(path);
    if (is_aside || MATCHES_ANY(aside_files, base))
        return ROLE_ASIDE;
    if (has_other_extension(base))
        return ROLE_OTHER;
    enum role role = role_by_layout(path);
    return role == ROLE_UNKNOWN && MATCHES_ANY(other_files, base) ? ROLE_OTHER : role;
}

bool may_be_answer(struct span path) {
    struct match match;
    path = path_without_compression(path);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (pattern_match(layouts[i].answer, path, &match))
            return true;
    return false;
}

bool is_missed_when_alone(struct span answer) {
    return !span_equals_any_case(path_base(answer), span_of("a.out"));
}

bool next_answer_name(struct span input, size_t *cursor, struct buffer *answer) {
    input = path_without_compression(input);
    while (*cursor < COUNT_OF(layouts)) {
        const struct layout *layout = &layouts[(*cursor)++];
        struct match match;
        if (pattern_match(layout->input, input, &match)) {
            answer->size = 0;
            pattern_fill(layout->answer, &match, answer);
            return true;
        }
    }
    return false;
}

struct span input_stem(struct span input) {
    static const char *const endings[] = {".in", ".txt", ".csv", ".tsv", ".jsonl", ".json", ".dat"};
    input = path_without_compression(input);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (span_ends_with_any_case(input, endings[i]))
            return path_without_extension(input);
    return input;
}

const char *next_telltale(struct span path, size_t *from) {
    for (struct span rest = span_after(path_folder(path), *from); rest.size > 0;) {
        struct span folder = span_cut(&rest, '/');
        for (size_t i = 0; i < COUNT_OF(telltales); i++)
            if (span_equals_any_case(folder, span_of(telltales[i].folder))) {
                *from = (size_t)(folder.data - path.data);
                return telltales[i].beside;
            }
    }
    return NULL;
}
