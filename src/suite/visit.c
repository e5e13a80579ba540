#include "suite/visit.h"

#include <unistd.h>

#include "suite/package_rules.h"

static const struct selection *selection_of(const struct visit *visit) {
    return visit->walk->suite->selection;
}

static bool is_ours(const struct visit *visit) {
    return (visit->level && visit->level->is_unsharded) ||
           is_in_shard(selection_of(visit), buffer_text(&visit->input->name));
}

/* Reports `trouble` as `kind`, unless it is a failure. */
static bool settle(const struct visit *visit, enum input_kind kind, const struct error *trouble) {
    if (trouble->kind == ERROR_FAILURE)
        return false;
    if (is_ours(visit)) {
        visit->input->kind = kind;
        visit->input->trouble = *trouble;
    }
    return true;
}

static bool start_stream(const struct visit *visit, struct error *error) {
    struct io *io = visit->walk->opener.io;
    struct test_archive *archive = visit->level ? visit->level->archive : NULL;
    struct source *source;
    if (!archive)
        source = disk_open(visit->catalog, visit->entry, io, error);
    else if (visit->entry->kind == ENTRY_FILE)
        source = pass_data(&archive->pass);
    else
        source = archive_open_kept(archive, visit->entry, error);
    if (source)
        stream_start(&visit->input->text, source, archive ? archive->depth : 0, io->timed);
    return source != NULL;
}

static bool enter(const struct visit *visit, bool is_unsharded, struct error *error) {
    struct walk *walk = visit->walk;
    struct input *input = visit->input;
    if (visit->entry->is_output)
        return output_is_input(buffer_text(&input->name), error);
    struct test_archive *archive = archive_open(&input->text, &walk->opener, error);
    if (!archive)
        return false;
    struct level *level = &walk->levels[walk->depth++];
    *level = (struct level){
        .archive = archive,
        .own_name = visit->entry->kind == ENTRY_NAMED ? input->name.size + 1 : input->own_name,
        .is_unsharded = is_unsharded || (visit->level && visit->level->is_unsharded)};
    buffer_add(&level->name, buffer_span(&input->name));
    return buffer_check(&level->name, error);
}

static bool open_answers(const struct visit *visit, size_t shelved, struct error *error) {
    struct input *input = visit->input;
    const struct shelf *shelf = &visit->walk->suite->shelf;
    const struct catalog *catalog = shelf->path ? shelf_catalog(shelf) : visit->catalog;
    const struct test_archive *archive = visit->level ? visit->level->archive : NULL;
    size_t index = shelf->path ? shelved : visit->entry->answers;
    if (index == NOT_FOUND ||
        (!shelf->path && input->cases.is_table && input->cases.table.has_answers))
        return true;
    if (shelf->is_single && atomic_exchange(&shelf->is_taken[0], true))
        return FAILURE(error, "--answers names one file, but there are several inputs");

    const struct entry *entry = catalog_at(catalog, index);
    if (shelf->path) {
        archive = shelf->archive;
        shelf_add_name(shelf, index, &input->answers_name);
    } else {
        if (archive)
            buffer_printf(&input->answers_name, "%s/", buffer_text(&visit->level->name));
        buffer_add(&input->answers_name, entry_name(catalog, entry));
    }
    if (entry->is_output)
        return output_is_input(buffer_text(&input->answers_name), error);
    const struct opener *opener = &visit->walk->opener;
    struct error *trouble = &input->answers_trouble;
    struct source *source = archive ? archive_open_kept(archive, entry, trouble)
                                    : disk_open(catalog, entry, opener->io, trouble);
    if (!stream_start_text(&input->answers, source, archive ? archive->depth : 0, opener, trouble))
        *error = *trouble;
    return trouble->kind != ERROR_FAILURE && buffer_check(&input->answers_name, error);
}

/* Detection always reads through UTF-16. Whoever wants the bytes then gets them back. */
static bool detect(const struct visit *visit, struct error *error) {
    const struct selection *selection = selection_of(visit);
    struct input *input = visit->input;
    struct stream *text = &input->text;
    struct reader *bytes = stream_reader(text);
    bool is_inflated_here = text->peeled > 0 || (visit->level && visit->level->archive->is_zip);
    if ((is_inflated_here && !stream_read_ahead(text, &visit->walk->opener, error)) ||
        !stream_decode(text, error))
        return false;
    bool goes_back = text->is_decoded && selection->wants_bytes;
    if (goes_back)
        reader_pin(bytes);
    bool ok = case_reader_open(&input->cases, stream_reader(text), &selection->format,
                               selection->wants_legal, error);
    input->problem = input->cases.problem;
    if (goes_back) {
        stream_drop_layer(text);
        reader_rewind(bytes);
    }
    return ok;
}

/* For a file whose name does not say that it is an input, and whose content does not either. */
static bool skip(const struct visit *visit, struct error *error) {
    struct stream *text = &visit->input->text;
    if (visit->input->cases.is_report || visit->entry->is_output)
        return true;
    FAULT(error, "skipped, since it does not open like a test");
    stream_blame_damage(text, error);
    return settle(visit, stream_reader(text)->error.kind ? INPUT_FAULTY : INPUT_SKIPPED, error);
}

static bool open_test(const struct visit *visit, bool is_certain, size_t shelved,
                      struct error *error) {
    struct input *input = visit->input;
    input->cases.opens_like_input = input->cases.is_report = false;
    bool ok = detect(visit, error);
    if (!ok && error->kind == ERROR_FAILURE)
        return false;
    if (!is_certain && (!input->cases.opens_like_input || input->cases.is_report))
        return skip(visit, error);
    if (visit->entry->is_output)
        return output_is_input(buffer_text(&input->name), error);
    if (!ok) {
        stream_blame_damage(&input->text, error);
        return settle(visit, INPUT_FAULTY, error);
    }
    input->kind = INPUT_TEST;
    return !selection_of(visit)->wants_answers || open_answers(visit, shelved, error);
}

/* It runs for every name that may be an input, taken or not, so that no answers seem left over. */
static bool find_on_shelf(const struct visit *visit, size_t *shelved, struct error *error) {
    const struct shelf *shelf = &visit->walk->suite->shelf;
    struct input *input = visit->input;
    *shelved = 0;
    if (shelf->path && !shelf->is_single)
        *shelved = shelf_find(shelf, buffer_span(&input->name), &input->answers_name);
    input->answers_name.size = 0;
    return buffer_check(&input->answers_name, error);
}

static bool visit_candidate(const struct visit *visit, enum inclusion inclusion, bool is_left_out,
                            struct error *error) {
    const struct entry *entry = visit->entry;
    struct stream *text = &visit->input->text;
    bool is_certain =
        entry->kind == ENTRY_NAMED || entry->role == ROLE_INPUT || inclusion >= INCLUDED_BROADLY;
    bool may_be_archive = entry->role != ROLE_INPUT;
    size_t shelved;
    if (!find_on_shelf(visit, &shelved, error))
        return false;
    if (is_left_out || (!may_be_archive && (inclusion == NOT_INCLUDED || !is_ours(visit))))
        return true;

    if (!start_stream(visit, error) || !stream_peel(text, &visit->walk->opener, error))
        return settle(visit,
                      entry->kind == ENTRY_SPECIAL && !is_certain ? INPUT_SKIPPED : INPUT_FAULTY,
                      error);
    if (packing_is_archive(text->packing))
        return enter(visit, !may_be_archive, error);
    if (inclusion == NOT_INCLUDED) /* unless it is an archive too damaged to be known for one */
        return reader_check(stream_reader(text), error) || settle(visit, INPUT_FAULTY, error);
    return !is_ours(visit) || open_test(visit, is_certain, shelved, error);
}

static bool visit_cargo(const struct visit *visit, size_t start, struct error *error) {
    struct input *input = visit->input;
    if (!start_stream(visit, error))
        return settle(visit, INPUT_FAULTY, error);
    input->kind = INPUT_CARGO;
    input->own_name = input->name.size - visit->path.size + start;
    input->is_executable =
        visit->level ? visit->entry->is_executable : access(visit->path.data, X_OK) == 0;
    return true;
}

static bool visit_descriptor(const struct visit *visit, struct error *error) {
    return (start_stream(visit, error) &&
            polygon_check_count(visit->catalog, visit->path, stream_reader(&visit->input->text),
                                error)) ||
           settle(visit, INPUT_FAULTY, error);
}

static bool is_lone_answer(const struct visit *visit) {
    const struct selection *selection = selection_of(visit);
    return selection->wants_answers && !selection->answers_path && !visit->entry->is_claimed &&
           visit->entry->role == ROLE_ANSWER && !visit->entry->is_output &&
           is_missed_when_alone(visit->path);
}

bool visit_file(const struct visit *visit, struct error *error) {
    const struct selection *selection = selection_of(visit);
    const struct entry *entry = visit->entry;
    struct input *input = visit->input;
    if (!buffer_check(&input->name, error))
        return false;
    if (entry->kind == ENTRY_NAMED)
        return entry->is_claimed || visit_candidate(visit, INCLUDED_BY_DEFAULT, false, error);
    if (entry->kind == ENTRY_IGNORED || entry->role == ROLE_LITTER)
        return true;

    struct shown_name name = {buffer_text(&input->name), input->own_name};
    bool is_left_out = is_excluded(selection, name);
    size_t cargo = selection->wants_cargo ? icpc_cargo_start(visit->catalog, entry) : NOT_FOUND;
    if (cargo != NOT_FOUND)
        return is_left_out || visit_cargo(visit, cargo, error);
    if (entry->role == ROLE_ASIDE)
        return true;
    enum inclusion inclusion = inclusion_of(selection, name);
    if ((entry->role >= ROLE_INPUT && !entry->is_claimed) || inclusion == INCLUDED_EXACTLY)
        return visit_candidate(visit, inclusion, is_left_out, error);
    if (is_left_out || inclusion == NOT_INCLUDED)
        return true;
    if (is_polygon_descriptor(visit->path) && visit->catalog)
        return visit_descriptor(visit, error);
    if (is_lone_answer(visit) && is_ours(visit))
        input->kind = INPUT_LONE_ANSWER;
    return true;
}
