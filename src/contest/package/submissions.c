/* The solutions of an ICPC package. What is expected of one comes from its folder, from
 * submissions.yaml, and from a line in its source. */
#include "contest/package/formats.h"

#include "contest/package/package.h"
#include "support/base/path.h"
#include <math.h>

#define FOLDER "submissions/"
#define SETTINGS FOLDER "submissions.yaml"
#define RESULTS_TAG "@EXPECTED_RESULTS@:"
#define SCORE_TAG "@EXPECTED_SCORE@:"

enum {
    ANY = PASSED | REJECTED,
    UNBUILT = VERDICT_BIT(VERDICT_COMPILE_ERROR),
    MOST_GLOBS = 1000, /* since each is matched against each solution */
};

/* What submissions.yaml says under one glob of solutions. */
struct section {
    const char *glob;
    struct place place;
    const struct demand *demands; /* the first is for all tests */
    size_t count;
    bool has_matched;
};

/* --- Verdicts in words --- */

static const struct {
    unsigned set;
    const char *name;           /* in our messages */
    const char *yaml_name;      /* in submissions.yaml */
    const char *domjudge_names; /* after RESULTS_TAG */
} verdict_sets[] = {
    {PASSED, "ok", "AC", "correct accepted"},
    {WRONG, "wrong-answer", "WA", "wrong-answer wrong_answer no-output no_output"},
    {TOO_SLOW, "time-limit", "TLE", "timelimit time_limit_exceeded"},
    {CRASHED, "a crash", "RTE", "run-error run_time_error output-limit output_limit"},
    {UNBUILT, "compile-error", "", "compiler-error compiler_error"},
    {ANY | UNBUILT, NULL, "", "check-manually check_manually"},
};

static void add_verdicts(struct buffer *out, unsigned verdicts) {
    size_t start = out->size;
    for (size_t i = 0; i < COUNT_OF(verdict_sets); i++)
        if (verdicts & verdict_sets[i].set && verdict_sets[i].name)
            buffer_printf(out, "%s%s", out->size > start ? " or " : "", verdict_sets[i].name);
}

static const char *describe_rule(struct reading *self, struct rule rule) {
    struct buffer text = {0};
    if (rule.message) {
        buffer_printf(&text, "the checker's message %s", quote(span_of(rule.message)).text);
    } else if (rule.score) {
        buffer_printf(&text, "a score of " POINTS, rule.score[0]);
        if (rule.score[1] != rule.score[0])
            buffer_printf(&text, " to " POINTS, rule.score[1]);
    } else if (rule.required) {
        add_verdicts(&text, rule.required);
    } else {
        buffer_puts(&text, rule.permitted != PASSED || rule.tests ? "only " : "");
        add_verdicts(&text, rule.permitted);
    }
    if (rule.tests)
        buffer_printf(&text, " on %s", rule.tests);
    if (rule.required && (rule.permitted & ANY) != ANY &&
        (rule.permitted | PASSED) != (rule.required | PASSED)) {
        buffer_puts(&text, ", and otherwise only ");
        add_verdicts(&text, rule.permitted & ~rule.required);
    }
    return arena_take(self->arena, &text).data;
}

/* 0 for a word that is no verdict. */
static unsigned verdicts_named(struct span word, bool is_of_domjudge) {
    for (size_t i = 0; i < COUNT_OF(verdict_sets); i++)
        if (is_one_of(word,
                      is_of_domjudge ? verdict_sets[i].domjudge_names : verdict_sets[i].yaml_name))
            return verdict_sets[i].set;
    return 0;
}

/* --- submissions.yaml --- */

void read_verdicts(struct reading *self, const struct tree_node *node, void *field) {
    unsigned verdicts = 0;
    for (struct span words = as_words(self, node); words.size > 0;) {
        struct span word = span_cut(&words, '\0');
        unsigned named = verdicts_named(word, false);
        if (!named)
            NOTE_ON(self, NOTE_FAULT, node, "found %s for '%s', expected AC, WA, TLE or RTE",
                    quote(word).text, node->name);
        verdicts |= named;
    }
    *(unsigned *)field = verdicts;
}

static const double *score_between(struct reading *self, double least, double most) {
    const double score[] = {round_points(least), round_points(most)};
    return memcpy(arena_push(self->arena, sizeof score), score, sizeof score);
}

void read_expected_score(struct reading *self, const struct tree_node *node, void *field) {
    const struct tree_node *first = node->first ? node->first : node;
    const struct tree_node *last = node->first ? first->next : node;
    double least = points_in(span_of(first->text));
    double most = last && (last == node || !last->next) ? points_in(span_of(last->text)) : NAN;
    if (self->package->is_scoring && least <= most)
        *(const double **)field = score_between(self, least, most);
    else if (self->package->is_scoring)
        refuse_value(self, node, "a number, or a list of the least and the most");
}

/* The glob that is the key of `node`, or NULL. */
static const char *as_glob(struct reading *self, const struct tree_node *node) {
    struct span glob = span_of(node->name);
    struct error error;
    glob.size -= span_ends_with_any_case(glob, "/");
    if (glob_check(node->name, node->place, &error))
        return arena_copy(self->arena, glob).data;
    NOTE_ON(self, NOTE_FAULT, node, "%s", error.text);
    return NULL;
}

void read_use_for_time_limit(struct reading *self, const struct tree_node *node, void *field) {
    struct demand *demand = field;
    struct span word = span_of(node->text);
    if (is_one_of(word, "false False FALSE no off"))
        demand->use_for_time_limit = USE_NEVER;
    else if (is_one_of(word, "lower upper"))
        demand->use_for_time_limit = *word.data == 'l' ? USE_AS_LOWER : USE_AS_UPPER;
    else if (!is_one_of(word, "true True TRUE yes on"))
        refuse_value(self, node, "true, false, lower or upper");
}

static bool names_any_group(const struct package *package, const char *glob) {
    for (size_t i = 0; i < group_count(package); i++)
        if (names_group(glob, group_at(package, i)))
            return true;
    return false;
}

static void add_demand(struct reading *self, const struct tree_node *map, const char *tests,
                       struct buffer *demands) {
    struct demand demand = {.rule = {.tests = tests, .is_named = tests != NULL}};
    read_keys(self, map, tests ? rule_keys : solution_keys, &demand);
    if (demand.rule.permitted && demand.rule.required & ~demand.rule.permitted)
        NOTE_ON(self, NOTE_DOUBT, tree_child(map, "required"),
                "it has a verdict that is not permitted: remove that, or permit it");
    if (demand.rule.score && tests && !self->package->lacks_tests &&
        !names_any_group(self->package, tests))
        NOTE_ON(self, NOTE_FAULT, tree_child(map, "score"),
                "only a group has a score, and %s names none: correct it, or remove the key",
                quote(span_of(tests)).text);
    buffer_append(demands, &demand, sizeof demand);
}

static bool names_any_test(const struct package *package, const char *glob) {
    for (size_t i = 0; i < package->tests.count; i++)
        if (glob_matches(glob, package->tests.items[i].key))
            return true;
    return false;
}

static struct section read_section(struct reading *self, const struct tree_node *node) {
    const struct tree_node *map = as_map(self, node);
    struct section section = {as_glob(self, node), .place = node->place};
    struct buffer demands = {0};
    if (node->kind == NODE_NULL)
        note_value(self, NOTE_DOUBT, node, "keys with values");
    add_demand(self, map, NULL, &demands);
    for (const struct tree_node *key = map ? map->first : NULL; key; key = key->next) {
        struct span rest = span_of(key->name);
        if (is_key(solution_keys, key->name))
            continue;
        struct span top = span_cut(&rest, '/');
        if (!is_one_of(top, "sample secret") && !strpbrk(key->name, "*{")) {
            NOTE_ON(self, self->refusal, key,
                    "found %s, which is no known key and names no tests: correct its spelling",
                    quote(span_of(key->name)).text);
            continue;
        }
        const char *tests = as_glob(self, key);
        if (tests && self->origin->inspects && !names_any_test(self->package, tests))
            NOTE_ON(self, NOTE_DOUBT, key, "no test matches this: correct it, or remove it");
        enum note_kind refusal = self->refusal;
        self->refusal = NOTE_DOUBT; /* BAPCtools does not look for unknown keys here */
        if (tests)
            add_demand(self, as_map(self, key), tests, &demands);
        self->refusal = refusal;
    }
    section.demands = MOVE_ITEMS(self, &demands, struct demand, &section.count);
    return section;
}

/* --- The expectation of one solution --- */

/* The first rule is its folder's. It has no `permitted` while nothing says what to expect. */
struct draft {
    struct rule rules[MOST_RULES];
    size_t count; /* may pass MOST_RULES */
    bool bounds_below;
    bool bounds_above;
    bool opts_out;         /* by `use_for_time_limit: false` */
    uint64_t unused_rules; /* a bit for each rule about some tests that has that key */
};

static void add_rule(struct draft *draft, struct rule rule) {
    if (!rule.permitted)
        rule.permitted = ANY;
    if (rule.required == ANY)
        rule.required = 0;
    if (rule.permitted == ANY && !rule.required && !rule.message && !rule.score)
        return;
    if (draft->count < MOST_RULES)
        draft->rules[draft->count] = rule;
    draft->count++;
}

static void take_demand(struct draft *draft, struct demand demand, bool overrides_folder) {
    struct rule rule = demand.rule;
    struct rule *first = &draft->rules[0];
    rule.message = NULL;
    rule.score = NULL;
    if (!first->permitted && (rule.permitted || rule.required || demand.rule.message ||
                              demand.rule.score || demand.use_for_time_limit > USE_NEVER))
        first->permitted = ANY;
    if (overrides_folder && (rule.permitted || rule.required)) {
        first->permitted = rule.permitted ? rule.permitted : first->permitted;
        first->required = rule.required ? rule.required : first->required;
        first->wanted = NULL;
    } else {
        size_t index = draft->count;
        add_rule(draft, rule);
        if (demand.use_for_time_limit == USE_NEVER && index < smaller(draft->count, MOST_RULES))
            draft->unused_rules |= UINT64_C(1) << index;
    }
    add_rule(draft, (struct rule){rule.tests, .score = demand.rule.score});
    rule = (struct rule){rule.tests, .message = demand.rule.message, .is_named = rule.is_named};
    add_rule(draft, rule);
    rule.message = NULL;
    rule.permitted = demand.use_for_time_limit == USE_AS_LOWER ? ANY & ~TOO_SLOW : 0;
    rule.required = demand.use_for_time_limit == USE_AS_UPPER ? TOO_SLOW : 0;
    add_rule(draft, rule);
    draft->bounds_below |= demand.use_for_time_limit == USE_AS_LOWER;
    draft->bounds_above |= demand.use_for_time_limit == USE_AS_UPPER ||
                           (demand.use_for_time_limit == USE_AS_USUAL && rule.required == TOO_SLOW);
    draft->opts_out |= demand.use_for_time_limit == USE_NEVER && !rule.tests;
}

/* The verdicts after the tag in `text`, which is in lower case. */
static unsigned verdicts_of_tag(struct reading *self, const char *file, const char *text) {
    unsigned verdicts = 0;
    do {
        text += strspn(text, " \t");
        struct span word = {text, strspn(text, "abcdefghijklmnopqrstuvwxyz_-")};
        if (!verdicts_named(word, true)) {
            add_note(self, NOTE_IGNORED, file, "expected_results", NOWHERE,
                     "the line with " RESULTS_TAG " is ignored, since %s is no verdict",
                     quote(word).text);
            return 0;
        }
        verdicts |= verdicts_named(word, true);
        text += word.size + strspn(text + word.size, " \t");
    } while (*text++ == ',');
    return verdicts;
}

/* What follows the first of DOMjudge's tags in its sources, in lower case; or NULL. */
static const char *find_tag(struct reading *self, const struct sources *sources, const char *tag,
                            struct buffer *text) {
    const char *found = NULL;
    for (size_t i = 0; !found && i < sources->file_count; i++) {
        struct error error;
        text->size = 0;
        if (!sources->files[i].fault &&
            !content_load(sources->files[i].content, LARGEST_TREE, text, &error) &&
            error.kind != ERROR_FAULT) /* the build will meet a fault again */
            self->failure = error;
        for (size_t at = 0; at < text->size; at++)
            text->data[at] = to_lower(text->data[at]);
        found = memmem(buffer_text(text), text->size, tag, strlen(tag));
    }
    return found ? found + strlen(tag) : NULL;
}

static void take_results_tag(struct reading *self, struct draft *draft,
                             const struct sources *sources, const char *path) {
    AUTO_FREE(buffer) text = {0};
    const char *found = find_tag(self, sources, "@expected_results@:", &text);
    unsigned verdicts = found ? verdicts_of_tag(self, path, found) : 0;
    struct rule rule = {.permitted = verdicts | PASSED,
                        .required = verdicts & PASSED ? 0 : verdicts};
    if (verdicts && !draft->rules[0].permitted)
        draft->rules[0] = rule;
    else if (verdicts)
        add_rule(draft, rule);
}

static void take_score_tag(struct reading *self, struct draft *draft, const struct sources *sources,
                           const char *path) {
    AUTO_FREE(buffer) text = {0};
    const char *found = find_tag(self, sources, "@expected_score@:", &text);
    double score = found ? points_in((struct span){found, strspn(found, " \t0123456789.-")}) : NAN;
    if (!isnan(score))
        take_demand(draft, (struct demand){.rule.score = score_between(self, score, score)}, false);
    else if (found)
        add_note(self, NOTE_IGNORED, path, "expected_score", NOWHERE,
                 "the line with " SCORE_TAG " is ignored, since no number follows");
}

static struct expectation finish_expectation(struct reading *self, struct draft *draft,
                                             const char *path) {
    struct expectation expectation = {.is_stated = draft->rules[0].permitted != 0};
    if (!expectation.is_stated) { /* no judge expects anything of it */
        draft->rules[0] = (struct rule){.permitted = ANY | UNBUILT, .wanted = "any verdict"};
        add_note(self, NOTE_DOUBT, joined(self, path_folder(span_of(path)), ""), NULL, NOWHERE,
                 "no verdict is expected in a folder of this name: move its solutions to one such "
                 "as accepted/, or describe it in submissions.yaml");
    }
    if (draft->count > MOST_RULES)
        add_note(self, NOTE_FAULT, SETTINGS, path, NOWHERE,
                 "found over %d rules for %s, expected fewer", MOST_RULES, path);
    /* A first rule that says nothing gives way to one that does. */
    size_t first = draft->count > 1 && draft->rules[0].permitted == ANY &&
                   !draft->rules[0].required && !draft->rules[0].wanted;
    size_t count = smaller(draft->count, MOST_RULES) - first;
    struct rule *rules = draft->rules + first;
    for (size_t i = 0; i < count; i++) {
        expectation.is_accepted |= !rules[i].tests && rules[i].permitted == PASSED;
        draft->bounds_above |= i == 0 && !rules[i].tests && rules[i].required == TOO_SLOW;
        /* In the newer format, whatever may not time out bounds the limit from below. */
        bool may_bound = self->package->format == FORMAT_2025 || draft->bounds_below ||
                         (!rules[i].tests && rules[i].permitted == PASSED);
        if (may_bound && !(rules[i].permitted & TOO_SLOW) &&
            !(draft->unused_rules >> (i + first) & 1) &&
            (!draft->opts_out || (draft->bounds_below && i + first > 0)))
            expectation.fast_rules |= UINT64_C(1) << i;
        if (!rules[i].wanted)
            rules[i].wanted = describe_rule(self, rules[i]);
        if (self->ignores_samples && !rules[i].tests && !rules[i].score)
            rules[i].tests = "secret";
    }
    expectation.rules =
        memcpy(arena_push(self->arena, count * sizeof *rules), rules, count * sizeof *rules);
    expectation.count = count;
    expectation.must_be_slow = draft->bounds_above && !draft->opts_out;
    return expectation;
}

/* An entry point may be a class, so only one with the ending of a source must be a file. */
static void check_entry_point(struct reading *self, const char *path,
                              const struct sources *sources) {
    struct span entry = span_of(sources->entry_point);
    size_t count;
    bool is_file = false;
    for (size_t i = 0; i < sources->file_count; i++) {
        const char *ending = strrchr(sources->files[i].name, '.');
        is_file |= ending && path_has_ending(entry, &ending, 1);
        if (span_equals(entry, span_of(sources->files[i].name)))
            return;
    }
    const struct stored_file *included = package_folder(self->package, "include/", &count);
    for (size_t i = 0; i < count; i++)
        is_file &= !span_equals(path_base(entry), path_base(span_of(included[i].name)));
    if (is_file)
        add_note(self, NOTE_DOUBT, path, "entrypoint", NOWHERE,
                 "the solution has no file %s: correct its entrypoint in submissions.yaml",
                 entry.data);
}

static void add_solution(struct reading *self, struct files child, struct span folder,
                         struct buffer *sections, struct buffer *solutions) {
    struct package_solution solution = {.sources = sources_of(self, child)};
    const char *path = path_of_child(self, child);
    const char *own_path = path + strlen(FOLDER);
    struct expectation usual =
        expectation_of_path(span_of(own_path), self->package->format == FORMAT_2025);
    struct draft draft = {.count = usual.count};
    if (usual.is_stated)
        memcpy(draft.rules, usual.rules, usual.count * sizeof *usual.rules);

    for (size_t i = 0; i < BUFFER_COUNT(sections, struct section); i++) {
        struct section *section = &BUFFER_ITEMS(sections, struct section)[i];
        if (!glob_matches(section->glob, own_path))
            continue;
        section->has_matched = true;
        if (section->demands->language)
            solution.sources.language = section->demands->language;
        if (section->demands->entry_point)
            solution.sources.entry_point = section->demands->entry_point;
        for (size_t j = 0; j < section->count && draft.count <= MOST_RULES; j++)
            take_demand(&draft, section->demands[j],
                        j == 0 && span_equals(span_of(section->glob), folder));
    }
    if (!is_one_of(folder, "accepted wrong_answer time_limit_exceeded run_time_error"))
        take_results_tag(self, &draft, &solution.sources, path);
    if (self->package->is_scoring)
        take_score_tag(self, &draft, &solution.sources, path);
    solution.expectation = finish_expectation(self, &draft, path);
    uint64_t size = 0;
    for (size_t i = 0; i < solution.sources.file_count; i++)
        size += solution.sources.files[i].content.extent.size;
    check_ending(self, path, &solution.sources);
    if (solution.sources.entry_point)
        check_entry_point(self, path, &solution.sources);
    if (is_one_of(folder, "partially_accepted") && !self->package->is_scoring)
        add_note(self, NOTE_DOUBT, FOLDER "partially_accepted", NULL, NOWHERE,
                 "only a scoring problem may have this folder: move its solutions");
    if (size > self->package->limits.code_kib << 10)
        add_note(self, NOTE_REFUSED, path, "code", NOWHERE,
                 "it is over the limit of %u KiB of code: shorten it, or raise limits.code",
                 (unsigned)self->package->limits.code_kib);
    if (solution.sources.file_count > 0)
        buffer_append(solutions, &solution, sizeof solution);
}

void read_submissions(struct reading *self, const char *folder) {
    AUTO_FREE(buffer) sections = {0};
    const struct tree_node *root = load_yaml(self, SETTINGS, FORMAT_2025);
    note_repeated_keys(self, root);
    for (const struct tree_node *node = root ? root->first : NULL; node; node = node->next) {
        if (BUFFER_COUNT(&sections, struct section) == MOST_GLOBS) {
            NOTE_ON(self, NOTE_FAULT, node, "found over 1,000 globs, expected fewer");
            break;
        }
        struct section section = read_section(self, node);
        if (section.glob)
            buffer_append(&sections, &section, sizeof section);
    }

    struct buffer solutions = {0};
    struct span name;
    for (struct files rest = files_in(self, folder); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (!check_name(self, child, name, "solution") || strcmp(child.items->name, SETTINGS) == 0)
            continue;
        if (child.folder_size == 0)
            add_note(self, NOTE_IGNORED, child.items->name, NULL, NOWHERE,
                     "judges ignore a file directly in " FOLDER
                     ": move it to a folder such as accepted/");
        for (struct span own_name; child.folder_size > 0 && child.count > 0;) {
            struct files program = take_child(&child, &own_name);
            if (check_name(self, program, own_name, "solution"))
                add_solution(self, program, name, &sections, &solutions);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&sections, struct section); i++) {
        const struct section *section = &BUFFER_ITEMS(&sections, struct section)[i];
        if (!section->has_matched && strchr(section->glob, '/'))
            add_note(self, NOTE_DOUBT, SETTINGS, section->glob, section->place,
                     "no solution matches %s: correct it, or remove it",
                     quote(span_of(section->glob)).text);
    }
    self->package->solutions =
        MOVE_ITEMS(self, &solutions, struct package_solution, &self->package->solution_count);
}
