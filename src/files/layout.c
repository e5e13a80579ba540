#include "files/layout.h"

#include "support/base/path.h"

/* --- Patterns for the last parts of a path, in any letter case. "*" is any run of characters
 * within one part, and "#" a run of digits. --- */

struct match {
    struct span folder; /* what stands before the parts that matched */
    struct span runs[2];
};

static bool is_wildcard(char c) {
    return c == '*' || c == '#';
}

/* A quick test of the first letter, since every name is tried against every pattern. */
static bool may_start_alike(const char *pattern, struct span text) {
    return is_wildcard(*pattern) ||
           to_lower(*pattern) == (text.size > 0 ? to_lower(text.data[0]) : '\0');
}

/* Wildcards are greedy. */
static bool match_whole(const char *pattern, struct span text, struct span *runs) {
    for (; !is_wildcard(*pattern); pattern++, text = span_after(text, 1)) {
        if (*pattern == '\0' || text.size == 0)
            return *pattern == '\0' && text.size == 0;
        if (to_lower(*pattern) != to_lower(text.data[0]))
            return false;
    }
    size_t ending = 1;
    while (*pattern == '*' && pattern[ending] && !is_wildcard(pattern[ending]))
        ending++;
    if (*pattern == '*' && !pattern[ending]) { /* the commonest kind needs no search */
        *runs = (struct span){text.data, text.size - smaller(ending - 1, text.size)};
        return span_equals_any_case(span_after(text, runs->size),
                                    (struct span){pattern + 1, ending - 1});
    }
    size_t longest = 0;
    while (longest < text.size &&
           (*pattern == '#' ? is_digit(text.data[longest]) : text.data[longest] != '/'))
        longest++;
    for (size_t left = longest + (*pattern == '*'); left > 0; left--) {
        *runs = (struct span){text.data, left - (*pattern == '*')};
        struct span rest = span_after(text, runs->size);
        if (may_start_alike(pattern + 1, rest) && match_whole(pattern + 1, rest, runs + 1))
            return true;
    }
    return false;
}

static bool part_matches_any(const char *const *patterns, size_t count, struct span part) {
    struct span runs[2];
    for (size_t i = 0; i < count; i++)
        if (may_start_alike(patterns[i], part) && match_whole(patterns[i], part, runs))
            return true;
    return false;
}

static bool pattern_match(const char *pattern, struct span path, struct match *match) {
    match->folder = path_folder(path);
    for (const char *slash = strchr(pattern, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (match->folder.size == 0)
            return false;
        match->folder = path_parent(match->folder);
    }
    return match_whole(pattern, span_after(path, match->folder.size), match->runs);
}

/* --- The layouts --- */

/* How sure a layout makes us that a file is a test. */
enum proof {
    BY_NAME, /* each of the two names says so alone */
    BY_PAIR, /* the two together do */
    BY_CONTENT,
};

/* Earlier rows win, so a new row goes last: it must not change a pair that an older one finds. */
static const struct layout {
    const char *input;
    const char *answer;
    enum proof proof;
} layouts[] = {
    {"*.in", "*.ans", BY_NAME},                          /* ICPC */
    {"*.in", "*.out", BY_NAME},                          /* online-judge-tools, DMOJ, Hydro */
    {"*.in", "*.sol", BY_NAME},                          /* Bulgarian olympiad */
    {"tests/#", "tests/#.a", BY_NAME},                   /* Polygon */
    {"input/input#.txt", "output/output#.txt", BY_NAME}, /* CMS, HackerRank */
    {"input#.txt", "output#.txt", BY_NAME},              /* school judges */
    {"input.txt", "output.txt", BY_NAME},                /* school judges */
    {"in/*.txt", "out/*.txt", BY_NAME},                  /* AtCoder */
    {"I.#", "O.#", BY_NAME},                             /* USACO */
    {"*.in.*", "*.out.*", BY_NAME},                      /* COCI */
    {"*.in.*", "*.ans.*", BY_NAME},                      /* COCI's pattern, ICPC's word */
    {"in/*.in", "out/*.out", BY_CONTENT},                /* SIO2, Library Checker */
    {"input/*.in", "output/*.out", BY_CONTENT},          /* the same, spelled out */
    {"input/input*", "output/output*", BY_CONTENT},      /* CMS with other names */
    {"input*", "output*", BY_CONTENT},                   /* school judges with other names */
    {"in/*", "out/*", BY_CONTENT},                       /* AtCoder with other endings */
    {"input/*", "output/*", BY_CONTENT},                 /* the same, spelled out */
    {"*", "*.a", BY_CONTENT},                            /* Polygon's tests on their own */
    {"*", "*.ans", BY_CONTENT},                          /* any file: an ending is added */
    {"*", "*.out", BY_CONTENT},                          /* any file: an ending is added */
    {"*.*", "*.ans", BY_CONTENT},                        /* any file: its ending is replaced */
    {"*.*", "*.out", BY_CONTENT},                        /* any file: its ending is replaced */
    {"*.in", "*.ok", BY_PAIR},                           /* Kilonova, Romanian olympiads */
    {"*.in", "*.diff", BY_PAIR},                         /* Rime */
    {"*.inp", "*.cor", BY_PAIR},                         /* Jutge.org */
    {"*.inp", "*.out", BY_PAIR},                         /* Themis */
    {"*.dat", "*.ans", BY_PAIR},                         /* ejudge */
    {"*.dat", "*.res", BY_PAIR},                         /* the same with another ending */
    {"*.in#", "*.out#", BY_PAIR},                        /* Hydro, NOI */
    {"*.in#", "*.ou#", BY_PAIR},                         /* NOI in the days of 8.3 names */
    {"in#.txt", "ans#.txt", BY_PAIR},         /* cf-tool, whose out1.txt is a program's */
    {"in#.txt", "out#.txt", BY_PAIR},         /* the same without it */
    {"in_#.txt", "out_#.txt", BY_PAIR},       /* atcoder-tools */
    {"in/*.in", "out/*.ans", BY_PAIR},        /* folders and endings together */
    {"input/*.in", "output/*.ans", BY_PAIR},  /* the same, spelled out */
    {"in/input*", "out/output*", BY_PAIR},    /* folders and words together */
    {"test_in/*", "test_out/*", BY_PAIR},     /* yukicoder */
    {"*input#.txt", "*output#.txt", BY_PAIR}, /* Hydro */
    {"*input*", "*output*", BY_CONTENT},      /* the same with other names */
    {"in*", "ans*", BY_CONTENT},              /* oirun */
    {"in*", "out*", BY_CONTENT},              /* DMOJ */
    {"*.txt", "*.out.txt", BY_CONTENT},       /* Hydro */
    {"*.txt", "*.ans.txt", BY_CONTENT},       /* Hydro */
};

static const char *const litter[] = {"__MACOSX", "._*", ".DS_Store", ".git",        ".svn",
                                     ".hg",      "*~",  ".*.swp",    "desktop.ini", "Thumbs.db"};

static const char *const aside_in_data[] = {"invalid_*", "valid_output", "*.files"};
static const char *const aside_files[] = {"Makefile.in",   "*.h.in",         "*.pc.in",
                                          "MANIFEST.in",   "*.in.statement", "*.ans.statement",
                                          "*.in.download", "*.ans.download"};

static const char *const other_files[] = {"README*", "LICEN*E*",   "COPYING*",      "Makefile",
                                          ".git*",   ".timelimit", "CMakeLists.txt"};
static const char other_extensions[][16] = {
    "md",         "rst",  "pdf",  "tex",   "sty", "doc",  "docx", "odt",  "rtf",        "htm",
    "html",       "css",  "xml",  "yaml",  "yml", "ini",  "toml", "cfg",  "conf",       "log",
    "properties", "desc", "hint", "png",   "jpg", "jpeg", "gif",  "svg",  "c",          "h",
    "cc",         "cpp",  "cxx",  "hpp",   "cs",  "go",   "hs",   "js",   "kt",         "java",
    "pas",        "dpr",  "py",   "pyc",   "rb",  "rs",   "sh",   "bat",  "ctd",        "viva",
    "exe",        "dll",  "jar",  "class", "o",   "so",   "bak",  "orig", "interaction"};

#define MATCHES_ANY(patterns, path) part_matches_any(patterns, COUNT_OF(patterns), path)

bool is_litter(struct span name) {
    return MATCHES_ANY(litter, name);
}

static bool has_other_extension(struct span path) {
    struct span extension = path_extension(path);
    char lower[sizeof *other_extensions] = "";
    if (extension.size > sizeof lower)
        return false;
    for (size_t i = 1; i < extension.size; i++)
        lower[i - 1] = to_lower(extension.data[i]);
    for (size_t i = 0; i < COUNT_OF(other_extensions); i++)
        if (memcmp(lower, other_extensions[i], sizeof lower) == 0)
            return true;
    return false;
}

/* A folder named *.files counts at any depth under data/. The others must stand right in it. */
static bool is_aside_in_data(struct span above, struct span folder) {
    struct match match;
    bool may_go_up = span_ends_with_any_case(folder, ".files");
    for (; above.size > 0; above = path_parent(above))
        if (pattern_match(ICPC_TESTS, above, &match) || !may_go_up)
            return pattern_match(ICPC_TESTS, above, &match);
    return false;
}

enum role role_of(struct span path, size_t given) {
    bool is_aside = false;
    for (struct span rest = span_after(path, given); rest.size > 0;) {
        struct span part = span_cut(&rest, '/');
        if (is_litter(part))
            return ROLE_LITTER;
        if (rest.size > 0 && MATCHES_ANY(aside_in_data, part))
            is_aside |= is_aside_in_data(span_between(path.data, part.data), part);
    }
    path = path_without_compression(path);
    struct span base = path_base(path);
    if (is_aside || MATCHES_ANY(aside_files, base))
        return ROLE_ASIDE;
    if (has_other_extension(base))
        return ROLE_OTHER;
    struct match match;
    for (size_t i = 0; i < COUNT_OF(layouts) && layouts[i].proof == BY_NAME; i++) {
        if (pattern_match(layouts[i].input, path, &match))
            return ROLE_INPUT;
        if (pattern_match(layouts[i].answer, path, &match))
            return ROLE_ANSWER;
    }
    return MATCHES_ANY(other_files, base) ? ROLE_OTHER : ROLE_UNKNOWN;
}

/* No pattern above tells one digit from another. The ending .bz2 does, so the last byte counts. */
bool differ_only_in_number(struct span a, struct span b) {
    if (a.size != b.size || a.size == 0 || a.data[a.size - 1] != b.data[a.size - 1])
        return false;
    for (size_t i = 0; i < a.size; i++)
        if ((is_digit(a.data[i]) ? '0' : a.data[i]) != (is_digit(b.data[i]) ? '0' : b.data[i]))
            return false;
    return true;
}

bool may_be_answer(struct span path) {
    struct match match;
    path = path_without_compression(path);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (pattern_match(layouts[i].answer, path, &match))
            return true;
    return false;
}

bool may_be_proved_by_pair(struct span path) {
    struct match match;
    path = path_without_compression(path);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (layouts[i].proof == BY_PAIR && pattern_match(layouts[i].input, path, &match))
            return true;
    return false;
}

bool is_reported_when_alone(struct span answer) {
    return !span_equals_any_case(path_base(answer), span_of("a.out"));
}

bool next_answer_name(struct span input, struct layout_cursor *cursor, struct buffer *answer) {
    input = path_without_compression(input);
    while (cursor->next < COUNT_OF(layouts)) {
        const struct layout *layout = &layouts[cursor->next++];
        struct match match;
        if (!pattern_match(layout->input, input, &match))
            continue;
        cursor->is_proof = layout->proof == BY_PAIR;
        answer->size = 0;
        buffer_add(answer, match.folder);
        const struct span *run = match.runs; /* these take the place of the wildcards */
        for (const char *pattern = layout->answer; *pattern; pattern++)
            if (is_wildcard(*pattern))
                buffer_add(answer, *run++);
            else
                buffer_putc(answer, *pattern);
        return true;
    }
    return false;
}

/* The most usual first. */
static const char *const input_endings[] = {".in",  ".txt",   ".dat", ".csv",
                                            ".tsv", ".jsonl", ".json"};

size_t ending_rank(struct span input) {
    size_t rank = 0;
    input = path_without_compression(input);
    while (rank < COUNT_OF(input_endings) && !span_ends_with_any_case(input, input_endings[rank]))
        rank++;
    return rank;
}

struct span input_stem(struct span input) {
    struct span plain = path_without_compression(input);
    return ending_rank(input) < COUNT_OF(input_endings) ? path_without_extension(plain) : plain;
}
