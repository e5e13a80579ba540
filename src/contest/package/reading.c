#include "contest/package/reading.h"

#include "support/base/utf8.h"
#include "support/proc/launch.h"

enum {
    MOST_GROWTH = 16 << 20,
    LONGEST_ARGUMENTS = 4096, /* since each start of a program gets a copy */
    MOST_KEY_NOTES = 1000,
    LONGEST_NOTED_KEY = 1000,
};

/* --- Notes --- */

void add_note(struct reading *self, enum note_kind kind, const char *file, const char *key,
              struct place place, const char *format, ...) {
    struct buffer text = {0};
    buffer_printf(&text, "%s%c%.*s", file, '\0', LONGEST_NOTED_KEY, key ? key : "");
    if (key && names_find(&self->noted, buffer_span(&text)) == NOT_FOUND &&
        ++self->key_notes > MOST_KEY_NOTES) {
        buffer_free(&text);
        /* Only `verify` tells of the milder ones, so no other command is stopped by those. */
        if (kind == NOTE_FAULT || (self->origin && self->origin->inspects))
            add_note(
                self, NOTE_FAULT, "", NULL, NOWHERE,
                "found over 1,000 keys in the package that are unknown or faulty, expected fewer");
        return;
    }
    size_t number = names_add(&self->noted, buffer_span(&text));
    bool is_new = number == note_count(self->package);
    if (is_new)
        buffer_push(&self->package->notes, sizeof(struct package_note));
    struct package_note *note = note_at(self->package, number);
    if (!is_new && note->kind <= kind) {
        buffer_free(&text);
        return;
    }
    struct span identity = arena_take(self->arena, &text);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    *note = (struct package_note){kind, identity.data, key ? strchr(identity.data, '\0') + 1 : NULL,
                                  place, arena_take(self->arena, &text).data};
    self->package->has_fault |= kind == NOTE_FAULT;
    if (!key && (kind == NOTE_IGNORED || kind == NOTE_UNSUPPORTED)) { /* that says it all */
        const struct stored_file *own = package_file(self->package, span_of(note->file));
        struct files within = files_in(self, arena_printf(self->arena, "%s/", note->file));
        mark_seen(self, own ? own : within.items, own ? 1 : within.count);
    }
}

void note_value(struct reading *self, enum note_kind kind, const struct tree_node *node,
                const char *expected) {
    static const char *const kinds[] = {
        [NODE_NULL] = "nothing", [NODE_LIST] = "a list", [NODE_MAP] = "a map"};
    bool is_text = node->kind == NODE_TEXT || *node->text;
    NOTE_ON(self, kind, node, "found %s%s%s, expected %s",
            is_text ? quote(span_of(node->text)).text : kinds[node->kind],
            *node->name ? " for " : "", *node->name ? quote(span_of(node->name)).text : "",
            expected);
}

void note_error(struct reading *self, const char *file, const struct error *error) {
    if (error->kind == ERROR_FAULT)
        add_note(self, NOTE_FAULT, file, NULL, error->place, "%s", error->text);
    else
        self->failure = *error;
}

bool may_grow(struct reading *self, size_t size) {
    bool had_room = self->grown_size <= MOST_GROWTH;
    self->grown_size += size;
    if (had_room && self->grown_size > MOST_GROWTH)
        add_note(self, NOTE_FAULT, self->file, NULL, NOWHERE,
                 "found constants, aliases and arguments that stand for over 16 MiB in the "
                 "package, expected fewer");
    return self->grown_size <= MOST_GROWTH;
}

/* --- Descriptors --- */

/* Its data is NULL if the file is missing or faulty. */
static struct span load(struct reading *self, const char *name, bool decodes) {
    const struct stored_file *file = package_file(self->package, span_of(name));
    AUTO_CLOSE(stream) stream = {0};
    struct error error;
    if (!file)
        return (struct span){0};
    arena_free(&self->tree);
    self->file = file->name;
    mark_seen(self, file, 1);
    if ((!file->fault || FAULT(&error, "%s", file->fault)) &&
        stream_start(&stream, content_open(file->content, &error), 0, false) &&
        (!decodes || stream_decode(&stream, &error))) {
        if (stream.is_decoded)
            add_note(self, self->refusal, name, "encoding", NOWHERE,
                     "judges cannot read UTF-16: save it as UTF-8");
        struct span text = reader_peek(stream_reader(&stream), LARGEST_TREE + 1);
        if (tree_check_size(text, &error) && reader_check(stream_reader(&stream), &error))
            return without_bom(arena_copy(&self->tree, text));
    }
    note_error(self, name, &error);
    return (struct span){0};
}

struct span load_text(struct reading *self, const char *name) {
    self->refusal = NOTE_DOUBT;
    struct span text = load(self, name, true);
    return text.data ? text : span_of("");
}

const struct tree_node *load_yaml(struct reading *self, const char *name,
                                  enum package_format format) {
    self->file_format = format;
    self->refusal = format == self->package->format && !self->is_draft ? NOTE_REFUSED : NOTE_DOUBT;
    struct span text = load(self, name, true);
    struct error error;
    if (!text.data || !may_grow(self, 0))
        return NULL;
    struct buffer filled = {0};
    size_t weight = 0;
    package_add_with_constants(self->package, text, LARGEST_TREE, &filled);
    size_t size = filled.size;
    const struct tree_node *root =
        tree_weigh_yaml(arena_take(&self->tree, &filled), &self->tree, &weight, &error);
    if (!root)
        note_error(self, name, &error);
    else if (root->kind == NODE_NULL && format == FORMAT_2025 && format == self->package->format)
        add_note(self, NOTE_DOUBT, name, NULL, NOWHERE,
                 "BAPCtools refuses it while it is empty: write {} in it");
    size_t growth = larger(larger(size, weight), text.size) - text.size;
    return may_grow(self, growth) ? as_map(self, root) : NULL;
}

const struct tree_node *load_xml(struct reading *self, const char *name) {
    self->file_format = FORMAT_POLYGON;
    self->refusal = NOTE_DOUBT;
    struct span text = load(self, name, false); /* XML declares its own encoding */
    struct error error;
    const struct tree_node *root = text.data ? tree_from_xml(text, &self->tree, &error) : NULL;
    if (text.data && !root)
        note_error(self, name, &error);
    return root;
}

/* --- Values --- */

static bool is_of_kind(struct reading *self, const struct tree_node *node, enum node_kind kind,
                       const char *expected) {
    if (node && node->kind != kind && node->kind != NODE_NULL)
        refuse_value(self, node, expected);
    return node && node->kind == kind;
}

const struct tree_node *as_map(struct reading *self, const struct tree_node *node) {
    return is_of_kind(self, node, NODE_MAP, "keys with values") ? node : NULL;
}

const char *as_text(struct reading *self, const struct tree_node *node) {
    return is_of_kind(self, node, NODE_TEXT, "text") ? node->text : NULL;
}

/* 0 unless it is a decimal number within our range. */
static double number_in(const char *text) {
    char *end;
    double number = strtod(text, &end);
    bool is_decimal = *end == '\0' && text[strspn(text, "0123456789.eE+-")] == '\0';
    return is_decimal && number >= 0.001 && number <= LARGEST_NUMBER ? number : 0;
}

/* No judge could use such a limit, but the format's tool does not refuse it: problemtools takes any
 * number, and both take true for 1. So `verify` only warns, and goes on with the default. */
static void refuse_number(struct reading *self, const struct tree_node *node, bool must_be_whole,
                          const char *expected) {
    char *end;
    double number = strtod(node->text, &end);
    bool is_number =
        end > node->text && !*end && !strpbrk(node->text, must_be_whole ? ".nN" : "nN");
    bool is_taken = !span_ends_with_any_case(span_of(self->file), ".yaml") ||
                    (node->is_plain && is_one_of(span_of(node->text), "true True TRUE")) ||
                    (is_number && (self->file_format == FORMAT_LEGACY || number > 0));
    bool is_lenient =
        is_taken && self->file_format != FORMAT_POLYGON && self->origin && self->origin->inspects;
    note_value(self, is_lenient ? NOTE_UNSUPPORTED : NOTE_FAULT, node, expected);
}

double as_number(struct reading *self, const struct tree_node *node, double otherwise) {
    double number = node ? number_in(node->text) : otherwise;
    if (node && number == 0)
        refuse_number(self, node, false, "a number from 0.001 to 1,000,000");
    return number > 0 ? number : otherwise;
}

uint64_t as_count(struct reading *self, const struct tree_node *node, uint64_t otherwise) {
    double number = node ? number_in(node->text) : 0;
    uint64_t count = (uint64_t)number;
    if (count > 0 && (double)count == number)
        return count;
    if (node)
        refuse_number(self, node, true, "a whole number from 1 to 1,000,000");
    return otherwise;
}

/* problemtools splits a text as Python does, and so at a no-break space too. */
static size_t space_at(const char *text) {
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0)
        return strlen(NO_BREAK_SPACE);
    return is_space(*text);
}

struct span as_words(struct reading *self, const struct tree_node *node) {
    struct buffer list = {0};
    for (const char *rest = node && node->kind == NODE_TEXT ? node->text : ""; *rest;
         rest += space_at(rest)) {
        const char *start = rest;
        while (*rest && !space_at(rest))
            rest++;
        if (rest > start)
            list_add(&list, span_between(start, rest));
    }
    bool is_sound = !node || node->kind != NODE_MAP;
    for (const struct tree_node *item = node ? node->first : NULL; item; item = item->next) {
        is_sound &= item->kind <= NODE_TEXT;
        list_add(&list, span_of(item->text));
    }
    if (!is_sound || list.size > LONGEST_ARGUMENTS) {
        refuse_value(self, node,
                     is_sound ? "at most 4,096 bytes of words" : "words, or a list of them");
        list.size = 0;
    }
    return arena_take(self->arena, &list);
}

bool has_part(struct span parts, char separator, struct span wanted) {
    while (parts.size > 0)
        if (span_equals(span_cut(&parts, separator), wanted))
            return true;
    return false;
}

bool is_one_of(struct span word, const char *words) {
    return has_part(span_of(words), ' ', word);
}

bool has_word(struct span list, const char *word) {
    return has_part(list, '\0', span_of(word));
}

/* BAPCtools refuses that, and problemtools does not. */
void note_repeated_keys(struct reading *self, const struct tree_node *map) {
    for (const struct tree_node *node = map ? map->first : NULL; node; node = node->next)
        if (node->is_repeated)
            NOTE_ON(self, self->file_format == FORMAT_2025 ? self->refusal : NOTE_DOUBT, node,
                    "found the key %s twice: only the last counts, so remove the other",
                    quote(span_of(node->name)).text);
}
