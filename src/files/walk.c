#include <unistd.h>

#include "files/package_rules.h"
#include "files/suite.h"
#include "support/base/path.h"

/* Reading an archive of this size takes less time than sharing it among threads. */
enum { SMALL_ARCHIVE_SIZE = 16 << 10 };

/* The file that a walk is at. The functions below return false only for an error, and leave the
 * test of the kind INPUT_NONE if there is nothing to report. */
struct visit {
    struct walk *walk;
    struct suite *suite;
    struct detector *detector; /* NULL if the goal goes by names alone */
    struct container *container;
    const struct entry *entry;
    struct input *input;
    struct test *test;
    uint64_t id; /* see container_open() */
};

void test_free(struct test *test) {
    if (!test)
        return;
    buffer_free(&test->name);
    buffer_free(&test->answers_name);
    buffer_free(&test->columns);
    buffer_free(&test->warning);
    spool_free(&test->bytes);
    spool_free(&test->answer_bytes);
    free(test);
}

static void close_streams(struct input *input) {
    stream_close(&input->text);
    stream_close(&input->answers);
    input->fault.kind = input->answers_fault.kind = ERROR_NONE;
    input->is_detected = false;
    input->preview = NULL;
}

void input_close(struct input *input) {
    close_streams(input);
    test_free(input->test);
    input->test = NULL;
}

static struct span path_of(const struct visit *visit) {
    return entry_name(&visit->container->catalog, visit->entry);
}

static size_t index_of(const struct visit *visit) {
    return (size_t)(visit->entry - catalog_at(&visit->container->catalog, 0));
}

static bool is_in_our_shard(const struct visit *visit) {
    return visit->walk->only_claims || visit->container->is_unsharded ||
           is_in_shard(visit->suite->selection->shard, visit->test->name.data);
}

/* Reports `fault` as `kind`, unless it is an error. */
static bool report_as(const struct visit *visit, enum input_kind kind, const struct error *fault) {
    if (fault->kind != ERROR_FATAL && is_in_our_shard(visit)) {
        visit->test->kind = kind;
        visit->input->fault = *fault;
    }
    return fault->kind != ERROR_FATAL;
}

/* Reports the file as one that is skipped, with this warning. */
static bool warn(const struct visit *visit, const char *text, struct error *error) {
    FAULT(error, "%s", text);
    return report_as(visit, INPUT_SKIPPED, error);
}

static bool check_is_no_output(const struct visit *visit, struct error *error) {
    return !visit->entry->is_output || output_is_input(visit->test->name.data, error);
}

static bool start_stream(struct visit *visit, struct error *error) {
    return stream_start(&visit->input->text,
                        container_open(visit->container, visit->entry, &visit->id, error),
                        visit->container->depth, visit->walk->opener.io->timed);
}

/* --- Archives --- */

static bool enter_archive(const struct visit *visit, struct error *error) {
    struct walk *walk = visit->walk;
    const struct suite *suite = visit->suite;
    const struct test *test = visit->test;
    if (!check_is_no_output(visit, error))
        return false;
    struct container *archive = allocate(1, sizeof *archive);
    walk->levels[walk->depth++] = (struct level){archive, 0, SIZE_MAX, false};
    archive->walks = 1;
    archive->opener = walk->opener;
    archive->disk_index =
        is_disk(visit->container) ? index_of(visit) : visit->container->disk_index;
    archive->is_named = visit->entry->kind == ENTRY_NAMED;
    archive->own_name = archive->is_named ? test->name.size + 1 : test->own_name;
    archive->is_unsharded = visit->container->is_unsharded || visit->entry->role == ROLE_INPUT;
    archive->id = visit->id != 0 ? visit->id : (uintptr_t)archive;
    buffer_add(&archive->name, buffer_span(&test->name));

    struct stream *stream = &visit->input->text;
    struct previewer previewer = {.selection = suite->selection, .detector = visit->detector};
    struct listing listing = {.effort = LIST_NAMES, .wants_pairs = wants_pairs(suite)};
    if (suite->goal == FIND_TESTS_IN_ONE_PASS || walk->only_claims) {
        listing.effort = LIST_LAZILY;
    } else if (wants_answers_within(suite) || suite->goal == FIND_TESTS) {
        bool is_compressed_tar = stream->type == TYPE_TAR && stream->peeled > 0;
        listing.effort = suite->goal == FIND_TESTS ? LIST_NAMES : LIST_AND_STORE_ANSWERS;
        if (is_compressed_tar && visit->detector && visit->detector->preview)
            listing.previewer = &previewer;
    }
    bool ok = archive_open(archive, stream, listing, error);
    buffer_free(&previewer.name);
    if (!ok || (archive->is_listed && !suite_examine(suite, archive, error)))
        return false;
    uint64_t size = spool_whole(&archive->packed.bytes).size + spool_whole(&archive->stored).size;
    walk->levels[walk->depth - 1].is_divided =
        walk->opener.pool && !archive->pass && size > SMALL_ARCHIVE_SIZE;
    return true;
}

static void leave_container(struct walk *walk) {
    struct container *container = walk->levels[--walk->depth].container;
    if (container->walks > 0 && --container->walks == 0) { /* the suite owns those with no walks */
        container_close(container);
        free(container);
    }
}

/* After the last member, the archive itself is reported if it is at fault. */
static bool visit_end(struct visit *visit, struct error *error) {
    const struct container *container = visit->container;
    bool has_all = visit->walk->levels[visit->walk->depth - 1].end == SIZE_MAX;
    struct error changed;
    const struct error *fault =
        has_all && !spool_check_unchanged(&container->packed.bytes, &changed) ? &changed
                                                                              : &container->fault;
    if (has_all && fault->kind != ERROR_NONE) {
        buffer_add(&visit->test->name, buffer_span(&container->name));
        buffer_text(&visit->test->name);
        *error = *fault;
        if (!report_as(visit, INPUT_FAULTY, error))
            return false;
    }
    leave_container(visit->walk);
    return true;
}

/* --- Tests --- */

static bool open_answers(const struct visit *visit, struct error *error) {
    struct test *test = visit->test;
    struct answers_apart *apart = &visit->suite->answers;
    if (apart->is_single && atomic_exchange(&apart->is_single_taken, true))
        return FATAL(error, "--answers names one file, but there are several inputs");
    size_t found = apart->is_single   ? 0
                   : apart->container ? matcher_find(&apart->matcher, buffer_span(&test->name))
                                      : visit->entry->answers;
    if (found == NOT_FOUND || test->has_answers)
        return true;

    struct container *container = apart->container ? apart->container : visit->container;
    const struct entry *entry = catalog_at(&container->catalog, found);
    struct error *fault = &visit->input->answers_fault;
    uint64_t id;
    struct source *source = container_open(container, entry, &id, fault);
    if (source && id != 0 && id == visit->id) { /* no file answers itself */
        source->close(source);
        return true;
    }
    test->has_answers = true;
    container_add_name(container, entry, &test->answers_name);
    struct stream *answers = &visit->input->answers;
    const struct opener *opener = &visit->walk->opener;
    if (!(visit->suite->goal == FIND_PAIRS
              ? stream_start(answers, source, container->depth, false) &&
                    stream_peel(answers, opener, fault)
              : stream_start_text(answers, source, container->depth, opener, fault)))
        *error = *fault;
    return fault->kind != ERROR_FATAL &&
           (!entry->is_output || output_is_input(test->answers_name.data, error));
}

static bool open_test(const struct visit *visit, bool is_asked_for, struct error *error) {
    const struct entry *entry = visit->entry;
    struct stream *text = &visit->input->text;
    bool is_inflated_here = text->peeled > 0 || visit->container->packed.type == TYPE_ZIP;
    if (is_inflated_here)
        stream_read_ahead(text, &visit->walk->opener);
    struct detection found = {0};
    struct peeled_file file = {text, path_of(visit), is_asked_for};
    bool ok = !visit->detector || visit->detector->detect(visit->detector, file, &found, error);
    if (!ok && error->kind == ERROR_FATAL)
        return false;
    /* Some zips open with no magic number, such as the last part of a multi-part one. */
    if (!found.opens_like_test && span_ends_with_any_case(file.path, ".zip") && !entry->is_output &&
        text->depth < NESTING_LIMIT) {
        text->type = TYPE_ZIP;
        return enter_archive(visit, error);
    }
    visit->input->is_detected = true;
    if (!is_asked_for && entry->role != ROLE_INPUT && (!found.opens_like_test || found.is_report)) {
        if (found.is_report || entry->is_output)
            return true;
        FAULT(error, "skipped, since it does not open like a test");
        stream_blame_damage(text, error);
        return report_as(visit, stream_reader(text)->error.kind ? INPUT_FAULTY : INPUT_SKIPPED,
                         error);
    }
    if (!check_is_no_output(visit, error))
        return false;
    if (!ok) {
        stream_blame_damage(text, error);
        return report_as(visit, INPUT_FAULTY, error);
    }
    visit->test->kind = INPUT_TEST;
    visit->test->has_answers = found.holds_its_answers && !visit->suite->answers.container;
    return visit->suite->goal != FIND_TESTS_AND_ANSWERS || open_answers(visit, error);
}

/* For FIND_PAIRS. */
static bool open_by_name(const struct visit *visit, bool is_certain, struct error *error) {
    if (!is_certain && visit->entry->answers == NOT_FOUND)
        return visit->entry->is_output ||
               warn(visit, "skipped, since it has neither the name of an input nor answers", error);
    visit->test->kind = INPUT_TEST;
    return check_is_no_output(visit, error) && open_answers(visit, error);
}

/* For a file that may be a test or an archive. */
static bool visit_possible_test(struct visit *visit, enum inclusion inclusion, bool is_left_out,
                                struct error *error) {
    const struct entry *entry = visit->entry;
    struct walk *walk = visit->walk;
    struct stream *text = &visit->input->text;
    struct answers_apart *answers = &visit->suite->answers;
    bool is_asked_for = entry->kind == ENTRY_NAMED || inclusion >= INCLUDED_BROADLY;
    bool is_certain = is_asked_for || entry->role == ROLE_INPUT;
    /* An excluded input claims its answers too, or they would seem to be without an input. */
    if (walk->only_claims) {
        answers->has_inputs = true;
        matcher_claim(&answers->matcher, buffer_span(&visit->test->name), is_certain);
    }
    if (is_left_out ||
        (entry->role == ROLE_INPUT && (inclusion == NOT_INCLUDED || !is_in_our_shard(visit) ||
                                       visit->suite->goal == FIND_PACKAGES)))
        return true;
    if (entry->stored_as == STORED_PREVIEW) {
        visit->test->kind = INPUT_TEST;
        visit->input->preview = visit->container->previews.data + entry->stored.offset;
        return visit->suite->goal == FIND_TESTS || open_answers(visit, error);
    }

    bool may_be_skipped = entry->kind == ENTRY_SPECIAL && !is_certain;
    if (!start_stream(visit, error) || !stream_peel(text, &walk->opener, error))
        return report_as(visit, may_be_skipped ? INPUT_SKIPPED : INPUT_FAULTY, error);
    if (is_archive(text->type))
        return enter_archive(visit, error);
    if (inclusion == NOT_INCLUDED) /* only a broken file is reported: it may be an archive */
        return reader_check(stream_reader(text), error) || report_as(visit, INPUT_FAULTY, error);
    if (walk->only_claims || !is_in_our_shard(visit))
        return true;
    return visit->suite->goal == FIND_PAIRS ? open_by_name(visit, is_certain, error)
                                            : open_test(visit, is_asked_for, error);
}

/* --- Other files --- */

/* `start` is where its name within the package starts. */
static bool visit_extra_file(struct visit *visit, size_t start, struct error *error) {
    struct test *test = visit->test;
    struct span path = path_of(visit);
    if (!check_is_no_output(visit, error) || !start_stream(visit, error))
        return report_as(visit, INPUT_FAULTY, error);
    test->kind = INPUT_EXTRA_FILE;
    test->name.size -= strlen(visit->container->catalog.text.data + visit->entry->shown_name);
    test->own_name = test->name.size + start;
    buffer_add(&test->name, path);
    buffer_text(&test->name);
    test->is_executable =
        is_disk(visit->container) ? access(path.data, X_OK) == 0 : visit->entry->is_executable;
    return true;
}

/* For FIND_EVERY_FILE. Only an archive that the user named is entered, since a jar is a zip too. */
static bool visit_any_file(struct visit *visit, struct error *error) {
    struct stream *text = &visit->input->text;
    bool is_named = visit->entry->kind == ENTRY_NAMED;
    if (!check_is_no_output(visit, error) || !start_stream(visit, error) ||
        (is_named && !stream_peel(text, &visit->walk->opener, error)))
        return report_as(visit, INPUT_FAULTY, error);
    if (is_archive(text->type))
        return enter_archive(visit, error);
    visit->test->kind = INPUT_EXTRA_FILE;
    return true;
}

/* A Polygon package must have as many tests as its descriptor says. */
static bool visit_descriptor(struct visit *visit, struct error *error) {
    return visit->walk->only_claims || visit->suite->goal == FIND_PACKAGES ||
           (check_is_no_output(visit, error) && start_stream(visit, error) &&
            polygon_check_count(&visit->container->catalog, path_of(visit),
                                stream_reader(&visit->input->text), error)) ||
           report_as(visit, INPUT_FAULTY, error);
}

/* The one warning about a package stands in the place of its descriptor. */
static bool pass_over(const struct visit *visit, const struct root *root, struct error *error) {
    struct buffer *name = &visit->test->name;
    if (!root->why_skipped || index_of(visit) != root->descriptor)
        return true;
    name->size = larger(path_folder(buffer_span(name)).size, 2) - 1;
    buffer_text(name);
    visit->test->skipped_count = root->skipped_count;
    return warn(visit, root->why_skipped, error);
}

/* Answers are opened with their input. Those that have none are reported here. */
static void visit_answers(const struct visit *visit) {
    if (visit->entry->role == ROLE_ANSWER && !visit->entry->is_claimed &&
        is_reported_when_alone(path_of(visit)) && is_in_our_shard(visit))
        visit->test->kind = INPUT_LONE_ANSWER;
}

/* For a file that was found in a folder or an archive of tests. */
static bool visit_found_file(struct visit *visit, struct shown_name name, bool is_left_out,
                             struct error *error) {
    const struct entry *entry = visit->entry;
    size_t start = visit->suite->goal == FIND_TESTS_AND_EXTRA_FILES
                       ? icpc_extra_file_start(&visit->container->catalog, entry)
                       : NOT_FOUND;
    if (start != NOT_FOUND)
        return is_left_out || visit_extra_file(visit, start, error);
    if (entry->role == ROLE_ASIDE)
        return true;
    enum inclusion inclusion = inclusion_of(visit->suite->selection, name);
    if ((entry->role >= ROLE_INPUT && !entry->is_claimed) || inclusion == INCLUDED_EXACTLY)
        return visit_possible_test(visit, inclusion, is_left_out, error);
    if (is_left_out || inclusion == NOT_INCLUDED)
        return true;
    if (is_polygon_descriptor(path_of(visit)))
        return visit_descriptor(visit, error);
    if (visit->suite->goal == FIND_TESTS_AND_ANSWERS && wants_answers_within(visit->suite) &&
        !entry->is_output)
        visit_answers(visit);
    return true;
}

static bool visit_entry(struct visit *visit, struct error *error) {
    const struct entry *entry = visit->entry;
    bool takes_every_file = visit->suite->goal == FIND_EVERY_FILE;
    struct test *test = visit->test;
    if (entry->kind == ENTRY_FOLDER || entry->repetition == LATE_REPEAT ||
        (entry->role == ROLE_LITTER && entry->kind != ENTRY_NAMED))
        return true;
    container_add_name(visit->container, entry, &test->name);
    test->own_name = own_name_of(visit->container, entry);
    const struct root *root = root_of(&visit->container->roots, index_of(visit));
    test->is_loose = !root;
    test->skipped_count = 1;
    if (root && root->is_passed_over)
        return pass_over(visit, root, error);
    bool is_among_answers = visit->container == visit->suite->answers.container;
    if (entry->kind == ENTRY_NAMED && takes_every_file)
        return visit_any_file(visit, error);
    if (entry->kind == ENTRY_NAMED)
        return is_among_answers || entry->is_claimed ||
               visit_possible_test(visit, INCLUDED_BY_DEFAULT, false, error);

    struct shown_name name = {test->name.data, test->own_name};
    bool is_left_out = is_excluded(visit->suite->selection, name);
    if (entry->is_replaced) /* the first member of that name gets the warning */
        return entry->repetition != FIRST_OF_NAME || is_left_out ||
               warn(visit,
                    "the archive has this name more than once, and only the last member counts",
                    error);
    if (takes_every_file)
        return is_left_out || visit_any_file(visit, error);
    if (!is_among_answers)
        return visit_found_file(visit, name, is_left_out, error);
    if (!is_left_out)
        visit_answers(visit);
    return true;
}

/* --- The order of the files --- */

struct walk walk_over(struct suite *suite, struct opener opener, struct level stretch) {
    return (struct walk){suite, opener, .depth = 1, .levels = {stretch}};
}

struct walk walk_over_all(struct suite *suite) {
    return walk_over(suite, suite->disk.opener,
                     (struct level){&suite->disk, 0, suite->count, false});
}

bool walk_can_divide(const struct walk *walk) {
    const struct level *level = &walk->levels[walk->depth - (walk->depth > 0)];
    return walk->depth > 0 && level->is_divided &&
           level->next < catalog_size(&level->container->catalog);
}

struct walk walk_divide(struct walk *walk, size_t count, uint64_t size) {
    struct level *level = &walk->levels[walk->depth - 1];
    const struct catalog *catalog = &level->container->catalog;
    size_t first = level->next;
    for (uint64_t sum = 0;
         level->next < smaller(first + count, catalog_size(catalog)) && sum < size;) {
        const struct entry *entry = catalog_at(catalog, level->next++);
        if (entry->same_as != NOT_FOUND)
            entry = catalog_at(catalog, entry->same_as);
        if (entry->role >= ROLE_INPUT)
            sum += smaller(
                entry->stored_as == STORED_COPY ? entry->stored.size : entry->zip.plain_size, size);
    }
    level->container->walks++;
    return walk_over(walk->suite, walk->opener,
                     (struct level){level->container, first, level->next, false});
}

bool walk_next(struct walk *walk, struct detector *detector, struct input *input,
               struct error *error) {
    input_close(input);
    struct test *test = input->test = allocate(1, sizeof *test);
    while (test->kind == INPUT_NONE && walk->depth > 0 && !walk_can_divide(walk)) {
        close_streams(input);
        test->name.size = 0;
        struct level *level = &walk->levels[walk->depth - 1];
        struct container *container = level->container;
        const struct catalog *catalog = &container->catalog;
        if (level->next == catalog_size(catalog) && container->pass && !container->is_listed &&
            !archive_list_more(container, error))
            return false;
        struct visit visit = {walk, walk->suite, detector, container, .input = input, .test = test};
        if (level->next != smaller(level->end, catalog_size(catalog)))
            visit.entry = catalog_at(catalog, level->next++);
        if (!(visit.entry ? visit_entry(&visit, error) : visit_end(&visit, error)))
            return false;
    }
    return true;
}

void walk_drop_preview(struct walk *walk) {
    struct level *level = &walk->levels[walk->depth - 1];
    catalog_at(&level->container->catalog, --level->next)->stored_as = STORED_NOTHING;
}

void walk_close(struct walk *walk) {
    while (walk->depth > 0)
        leave_container(walk);
}
