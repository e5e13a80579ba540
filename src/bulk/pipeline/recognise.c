#include "bulk/pipeline/recognise.h"

#include "bulk/problems/problem.h"
#include "contest/package/reader.h"
#include "support/text/tree.h"

struct votes {
    size_t ours;
    size_t others;
};

/* Each of the two tests below returns a fault for "no". */
typedef bool text_test(struct stream *text, const struct root *root, struct error *error);

static bool has_our_title(struct stream *text, const struct root *root, struct error *error) {
    struct span descriptor = reader_peek(stream_reader(text), LARGEST_TREE + 1);
    struct buffer names = {0};
    bool ok = descriptor_add_names(descriptor, root->is_polygon, &names, error);
    bool is_ours = false;
    for (struct span rest = buffer_span(&names); rest.size > 0;) {
        struct span name = span_cut(&rest, '\0');
        for (size_t i = 0; i < problem_count; i++)
            is_ours |= span_equals_any_case(name, span_of(problems[i]->title));
    }
    buffer_free(&names);
    return ok && (is_ours || FAULT(error, "another title"));
}

static bool opens_with_our_case(struct stream *text, const struct root *root, struct error *error) {
    (void)root;
    if (!stream_decode(text, error))
        return false;
    struct reader *reader = stream_reader(text);
    size_t count = 0;
    for (size_t i = 0; count == 0 && i < problem_count; i++) {
        struct parser parser = parser_over(reader, false);
        void *first = allocate(1, problems[i]->case_size);
        reader_pin(reader);
        bool ok = first && problems[i]->parse(&parser, first, 1, &count, error);
        reader_rewind(reader);
        free(first);
        if (!ok && error->kind != ERROR_FAULT)
            return false;
    }
    return count > 0 || FAULT(error, "no case of ours");
}

/* A file that cannot be read does not pass. Whoever needs it will report that. */
static bool apply(text_test *test, struct container *container, size_t index, bool *passes,
                  struct error *error) {
    struct stream text;
    uint64_t id;
    *passes =
        stream_start(&text,
                     container_open(container, catalog_at(&container->catalog, index), &id, error),
                     container->depth, false) &&
        stream_peel(&text, &container->opener, error) &&
        test(&text, root_of(&container->roots, index), error);
    stream_close(&text);
    return *passes || error->kind == ERROR_FAULT;
}

/* All packages vote in one pass, which is all that a tar allows. It stops reading a package's
 * inputs once the rest cannot change the result. */
static bool count_votes(struct container *container, bool *is_external, struct votes *all,
                        struct error *error) {
    const struct roots *roots = &container->roots;
    for (size_t i = 0; i < catalog_size(&container->catalog); i++) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        const struct root *root = root_of(roots, i);
        size_t number = root ? (size_t)(root - root_at(roots, 0)) : 0;
        struct votes *votes = &all[number];
        if (!root || entry->role != ROLE_INPUT || !is_external[number] ||
            2 * votes->others >= root->input_count)
            continue;
        bool is_ours = entry->has_preview; /* only our judge text gets one */
        if (!is_ours && !apply(opens_with_our_case, container, i, &is_ours, error))
            return false;
        ++*(is_ours ? &votes->ours : &votes->others);
        is_external[number] = 2 * votes->ours <= root->input_count;
    }
    return true;
}

bool decide_which_are_external(struct container *container, bool *is_external,
                               struct error *error) {
    const struct roots *roots = &container->roots;
    for (size_t i = 0; i < root_count(roots); i++) {
        bool is_ours = !is_external[i] || !root_at(roots, i)->has_program;
        if (!is_ours &&
            !apply(has_our_title, container, root_at(roots, i)->descriptor, &is_ours, error))
            return false;
        is_external[i] = !is_ours;
    }
    struct votes *votes = allocate(root_count(roots) + 1, sizeof *votes);
    container_rewind(container);
    bool ok =
        count_votes(container, is_external, votes, error) && DONE_(container_rewind(container));
    free(votes);
    return ok;
}
