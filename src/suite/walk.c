/* The order of things. What to do with each file is decided in visit.c. */
#include "suite/walk.h"

#include "suite/package_rules.h"
#include "suite/visit.h"

static bool needs_listing(const struct entry *entry, struct span name) {
    size_t from = 0;
    return entry->role > ROLE_LITTER &&
           (entry->kind == ENTRY_LINK || next_telltale(name, &from) ||
            is_polygon_descriptor(name) || (entry->role == ROLE_UNKNOWN && may_be_answer(name)));
}

static void leave(struct walk *walk) {
    struct level *level = &walk->levels[--walk->depth];
    archive_close(level->archive);
    buffer_free(&level->name);
}

/* The archive itself is at fault. */
static bool leave_damaged(struct walk *walk, struct input *input, struct error *error) {
    struct level *level = &walk->levels[walk->depth - 1];
    if (error->kind != ERROR_FAULT)
        return false;
    if (level->is_unsharded || is_in_shard(walk->suite->selection, buffer_text(&level->name))) {
        input->kind = INPUT_FAULTY;
        input->trouble = *error;
        buffer_add(&input->name, buffer_span(&level->name));
    }
    leave(walk);
    return buffer_check(&input->name, error);
}

static bool list_if_needed(const struct walk *walk, struct test_archive *archive, bool is_needed,
                           struct error *error) {
    const struct selection *selection = walk->suite->selection;
    bool pairs = selection->wants_answers && !selection->answers_path;
    return archive->is_listed || !(is_needed || pairs || selection->wants_cargo) ||
           archive_list(archive, pairs ? KEEP_ANSWERS : KEEP_NOTHING, error);
}

static bool next_in_archive(struct walk *walk, struct input *input, struct error *error) {
    struct level *level = &walk->levels[walk->depth - 1];
    struct test_archive *archive = level->archive;
    const struct catalog *catalog = &archive->catalog;
    struct member member = {.kind = MEMBER_END};
    if (!list_if_needed(walk, archive, false, error) ||
        (!level->is_past_members && !archive_next(archive, &member, error)))
        return leave_damaged(walk, input, error);
    level->is_past_members = member.kind == MEMBER_END;

    struct entry unlisted = {.answers = NOT_FOUND};
    struct visit visit = {walk, level, NULL, &unlisted, member.name, input};
    if (!archive->is_listed && !level->is_past_members) {
        unlisted.kind = entry_kind_of(&member);
        unlisted.role = role_of(member.name, 0);
        if (!list_if_needed(walk, archive, needs_listing(&unlisted, member.name), error))
            return leave_damaged(walk, input, error);
    }
    size_t index = level->next++;
    if (index < catalog_size(catalog)) {
        visit.catalog = catalog;
        visit.entry = catalog_at(catalog, index);
        visit.path = entry_name(catalog, visit.entry);
    } else if (level->is_past_members) {
        leave(walk);
        return true;
    } else if (archive->is_listed) {
        FAULT(error, "the archive changed while it was read");
        return leave_damaged(walk, input, error);
    }
    input->own_name = level->own_name;
    buffer_add(&input->name, buffer_span(&level->name));
    buffer_putc(&input->name, '/');
    buffer_add(&input->name, visit.path);
    return visit_file(&visit, error);
}

static bool next_on_disk(struct walk *walk, struct input *input, struct error *error) {
    const struct catalog *disk = &walk->suite->disk;
    const struct entry *entry = catalog_at(disk, walk->next++);
    struct visit visit = {walk, NULL, disk, entry, entry_name(disk, entry), input};
    input->own_name = entry->given;
    buffer_puts(&input->name, strcmp(visit.path.data, STANDARD_INPUT) ? visit.path.data : "stdin");
    return visit_file(&visit, error);
}

bool walk_next(struct walk *walk, struct input *input, struct error *error) {
    do {
        input_reset(input);
        if (walk->depth == 0 && walk->next == walk->end)
            break;
        if (!(walk->depth > 0 ? next_in_archive : next_on_disk)(walk, input, error))
            return false;
    } while (input->kind == INPUT_NONE);
    return true;
}

void walk_close(struct walk *walk) {
    while (walk->depth > 0)
        leave(walk);
}
