#include "bulk/pipeline/job.h"
#include "files/container.h"
#include "support/text/tree.h"

/* What the files of one package have shown so far. */
struct clues {
    bool has_our_title;
    size_t our_inputs;
    size_t other_inputs;
    size_t answers_left; /* those that are still to be looked at */
    size_t our_answers;
    size_t other_answers;
};

/* For every question below, a file that cannot be read is a fault, which means "no". Whoever needs
 * that file will report it. */
static bool open_text(struct stream *text, struct container *container, size_t index,
                      struct error *error) {
    return stream_start_text(
        text, container_open(container, catalog_at(&container->catalog, index), NULL, error),
        container->depth, &container->opener, error);
}

static bool is_our_title(const char *title) {
    for (size_t i = 0; i < problem_count; i++)
        if (span_equals_any_case(span_of(title), span_of(problems[i]->title)))
            return true;
    return false;
}

/* A descriptor has one title, or one for each language. */
static bool look_at_title(struct container *container, const struct root *root, struct clues *clues,
                          struct error *error) {
    AUTO_CLOSE(stream) text = {0};
    AUTO_FREE(arena) arena = {0};
    const struct tree_node *top = NULL;
    const struct entry *entry = catalog_at(&container->catalog, root->descriptor);
    if (stream_start(&text, container_open(container, entry, NULL, error), container->depth, false))
        top = (root->is_polygon ? tree_from_xml : tree_from_yaml)(
            reader_peek(stream_reader(&text), LARGEST_TREE + 1), &arena, error);
    const struct tree_node *titles = tree_child(top, root->is_polygon ? "names" : "name");
    clues->has_our_title = titles && is_our_title(titles->text);
    for (const struct tree_node *one = titles ? titles->first : NULL; one; one = one->next)
        clues->has_our_title |=
            is_our_title(root->is_polygon ? tree_text(one, "value") : one->text);
    return top || error->kind == ERROR_FAULT;
}

static bool opens_with_our_case(struct container *container, size_t index, struct error *error) {
    AUTO_CLOSE(stream) text = {0};
    size_t count = 0;
    bool goes_on = open_text(&text, container, index, error);
    for (size_t i = 0; goes_on && count == 0 && i < problem_count; i++) {
        struct reader *reader = stream_reader(&text);
        struct parser parser = parser_over(reader, false);
        void *first = allocate(1, problems[i]->case_size);
        reader_pin(reader);
        goes_on =
            problems[i]->parse(&parser, first, 1, &count, error) || error->kind == ERROR_FAULT;
        reader_rewind(reader);
        free(first);
    }
    return goes_on && (count > 0 || FAULT(error, "no case of ours"));
}

/* An answer may be wrong, and yet have our form: tokens like ours, and no more than ours. */
static bool has_our_form(struct container *container, size_t input, struct error *error) {
    AUTO_CLOSE(case_file) cases = {.part.first_case = 1, .status = ROW_READ};
    cases.kernel = fastest_kernel();
    struct format_choice any_format = {0};
    AUTO_CLOSE(stream) answer = {0};
    struct outcome outcome = {0};
    AUTO_FREE(buffer) scratch = {0};
    bool ok = open_text(&answer, container, catalog_at(&container->catalog, input)->answers, error);
    if (ok && span_trim(reader_peek(stream_reader(&answer), TOKEN_LIMIT)).size > 0) {
        struct printed given =
            printed_over((struct verdict_log){.outcome = &outcome, .scratch = &scratch},
                         stream_reader(&answer), false);
        ok = open_text(&cases.text, container, input, error) &&
             case_reader_open(&cases.reader, stream_reader(&cases.text), &any_format, false,
                              error) &&
             judge_printed_for_file(&cases, &given, 1, error);
        outcome.is_malformed |= ok && !answer_reader_end(&given.answers, &given.fault);
    }
    return (ok || error->kind == ERROR_FAULT) &&
           (!outcome.is_malformed || FAULT(error, "another form"));
}

/* The clues of the package that an entry is an input of, or NULL. */
static struct clues *clues_for(struct clues *all, const struct container *container, size_t index) {
    const struct root *root = root_of(&container->roots, index);
    if (!root || root->is_passed_over || catalog_at(&container->catalog, index)->role != ROLE_INPUT)
        return NULL;
    struct clues *clues = &all[root - root_at(&container->roots, 0)];
    return clues->has_our_title ? NULL : clues;
}

/* All packages are looked at in one pass, which is all that a tar allows. It stops reading a
 * package's inputs once the rest cannot change the result. */
static bool look_at_inputs(struct container *container, struct clues *all, struct error *error) {
    container_rewind(container);
    for (size_t i = 0; i < catalog_size(&container->catalog); i++) {
        struct clues *clues = clues_for(all, container, i);
        struct root *root = root_of(&container->roots, i);
        if (!clues || root->is_built_in || 2 * clues->other_inputs >= root->input_count)
            continue;
        /* Only our judge text gets a preview. */
        bool is_ours = catalog_at(&container->catalog, i)->stored_as == STORED_PREVIEW ||
                       opens_with_our_case(container, i, error);
        if (!is_ours && error->kind != ERROR_FAULT)
            return false;
        ++*(is_ours ? &clues->our_inputs : &clues->other_inputs);
        root->is_built_in = 2 * clues->our_inputs > root->input_count;
    }
    return true;
}

/* Like clues_for(), but only for an input whose answer may yet speak against its package. */
static struct clues *doubtful_clues_for(struct clues *all, const struct container *container,
                                        size_t index) {
    const struct root *root = root_of(&container->roots, index);
    bool is_in_doubt = root && root->is_built_in && root->has_program &&
                       catalog_at(&container->catalog, index)->answers != NOT_FOUND;
    return is_in_doubt ? clues_for(all, container, index) : NULL;
}

static bool look_at_answers(struct container *container, struct clues *all, struct error *error) {
    struct catalog *catalog = &container->catalog;
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct clues *clues = doubtful_clues_for(all, container, i);
        if (clues) {
            clues->answers_left++;
            catalog_at(catalog, catalog_at(catalog, i)->answers)->must_be_stored = true;
        }
    }
    if (container->pass && !archive_store_needed(container, error))
        return false;
    container_rewind(container);
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct clues *clues = doubtful_clues_for(all, container, i);
        if (!clues || clues->our_answers >= clues->other_answers + clues->answers_left)
            continue;
        bool is_ours = has_our_form(container, i, error);
        if (!is_ours && error->kind != ERROR_FAULT)
            return false;
        ++*(is_ours ? &clues->our_answers : &clues->other_answers);
        clues->answers_left--;
        root_of(&container->roots, i)->is_built_in =
            clues->other_answers <= clues->our_answers + clues->answers_left;
    }
    return true;
}

bool recognise_packages(const struct job *job, struct container *container, struct error *error) {
    const struct roots *roots = &container->roots;
    for (size_t i = 0; i < root_count(roots); i++)
        root_at(roots, i)->is_built_in = job->format.problem != NULL;
    if (root_count(roots) == 0 || job->format.problem || job->is_external)
        return true;
    struct clues *all = allocate(root_count(roots), sizeof *all);
    bool ok = true;
    for (size_t i = 0; ok && i < root_count(roots); i++) {
        struct root *root = root_at(roots, i);
        ok = root->is_passed_over || look_at_title(container, root, &all[i], error);
        root->is_built_in = all[i].has_our_title;
    }
    ok = ok && look_at_inputs(container, all, error) && look_at_answers(container, all, error);
    free(all);
    return ok;
}
