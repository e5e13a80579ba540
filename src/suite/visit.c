#include "suite/visit.h"

#include <unistd.h>

#include "suite/package_rules.h"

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
    if (is_left_out || (!may_be_archive && (inclusion == NOT_INCLUDED || !visit_is_ours(visit))))
        return true;

    if (!start_stream(visit, error) || !stream_peel(text, &visit->walk->opener, error))
        return visit_settle(
            visit, entry->kind == ENTRY_SPECIAL && !is_certain ? INPUT_SKIPPED : INPUT_FAULTY,
            error);
    if (packing_is_archive(text->packing))
        return enter(visit, !may_be_archive, error);
    if (inclusion == NOT_INCLUDED) /* unless it is an archive too damaged to be known for one */
        return reader_check(stream_reader(text), error) || visit_settle(visit, INPUT_FAULTY, error);
    return !visit_is_ours(visit) || visit_open_test(visit, is_certain, shelved, error);
}

static bool visit_cargo(const struct visit *visit, size_t start, struct error *error) {
    struct input *input = visit->input;
    if (!start_stream(visit, error))
        return visit_settle(visit, INPUT_FAULTY, error);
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
           visit_settle(visit, INPUT_FAULTY, error);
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
    if (is_lone_answer(visit) && visit_is_ours(visit))
        input->kind = INPUT_LONE_ANSWER;
    return true;
}
