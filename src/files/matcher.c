#include "files/catalog.h"
#include "files/package_rules.h"
#include "support/base/hash.h"
#include "support/base/path.h"

/* The strongest claim to a file so far. */
struct claim {
    uint64_t strength;   /* 0 if there is none */
    uint64_t input_hash; /* of its name: a path that the user gave twice is one input */
    size_t input;        /* its entry, or NOT_FOUND if it is in another catalog */
};

/* One input's search for its answers. */
struct answer_search {
    const struct matcher *matcher;
    struct span name;
    struct entry *entry; /* NULL if the input is in another catalog */
    bool is_certain;
    bool is_claiming; /* otherwise the search changes nothing */
    struct layout_cursor layout;
    size_t best;
    struct claim claim; /* to `best` */
};

static bool is_compressed(struct span name) {
    return path_without_compression(name).size < name.size;
}

/* A strength is three numbers in one, from the highest bits down. What is surely an input beats
 * what may be one. Then comes the fit of the names, and last the ending that is more usual. */
static uint64_t strength_of(const struct answer_search *search, uint64_t fit) {
    uint64_t certainty =
        search->is_certain ? 2 : search->entry && search->entry->role == ROLE_UNKNOWN;
    return certainty << 48 | fit << 8 | (UINT8_MAX - ending_rank(search->name));
}

/* Among its inputs, a file fits better by an earlier layout, and then by being closer in letter
 * case and compression. The result is 0 if another input has a stronger claim. */
static uint64_t strength_within(const struct answer_search *search, struct span wanted,
                                struct span found, const struct claim *rival) {
    uint64_t same = 0;
    for (size_t i = 0; i < smaller(wanted.size, found.size); i++)
        same += wanted.data[i] == found.data[i];
    uint64_t strength =
        strength_of(search, (uint64_t)(UINT8_MAX - search->layout.next) << 32 | 2 * same |
                                (is_compressed(search->name) == is_compressed(found)));
    bool is_own_claim = rival->input_hash == search->claim.input_hash;
    return is_own_claim || strength > rival->strength ? strength : 0;
}

/* Apart from its inputs, a file fits better the more of the path they share. */
static uint64_t strength_apart(const struct answer_search *search, struct span wanted,
                               struct span found) {
    found = path_without_compression(found);
    bool is_exact =
        span_equals(span_after(found, found.size - smaller(wanted.size, found.size)), wanted);
    uint64_t fit = 2 * wanted.size + is_exact;
    return is_exact || search->best == NOT_FOUND ? strength_of(search, fit) : 0;
}

static bool may_answer_from_apart(const struct entry *entry) {
    return (entry->role == ROLE_ANSWER || entry->role == ROLE_UNKNOWN) &&
           entry->kind != ENTRY_FOLDER && !entry->is_replaced;
}

/* Goes through the files that are named like `folder` followed by `wanted`, and chooses the best
 * unless an earlier layout has given one. Returns whether there are any. */
static bool search_alike(struct answer_search *search, struct span folder, struct span wanted) {
    const struct catalog *catalog = search->matcher->catalog;
    struct entry *input = search->entry;
    bool may_choose = search->best == NOT_FOUND;
    bool has_found = false;
    for (size_t i = catalog_find(catalog, folder, wanted); i != NOT_FOUND;
         i = catalog_at(catalog, i)->next_alike) {
        struct entry *file = catalog_at(catalog, i);
        if (input ? file->role == ROLE_INPUT || file->kind == ENTRY_FOLDER || file == input
                  : !may_answer_from_apart(file))
            continue;
        has_found = true;
        /* Notes such as 01.md must not hide that 01.ans has lost its input. */
        if (search->is_claiming && (!input || search->is_certain || input->role != ROLE_OTHER))
            file->is_claimed = true;
        if (input && search->layout.is_proof && input->role == ROLE_UNKNOWN) {
            input->role = ROLE_INPUT;
            search->is_certain = true;
        }
        struct span name = entry_name(catalog, file);
        uint64_t strength = input
                                ? strength_within(search, wanted, name, &search->matcher->claims[i])
                                : strength_apart(search, wanted, name);
        if (may_choose && strength > 0 && strength >= search->claim.strength) {
            search->best = i;
            search->claim.strength = strength;
        }
    }
    if (may_choose && search->best != NOT_FOUND && input && input->role == ROLE_INPUT)
        catalog_at(catalog, search->best)->is_chosen = true;
    return has_found;
}

/* The trees of inputs and of answers may start at different heights. So the longest ending of
 * `wanted` is sought under each of the folders that all the answers share. */
static void search_by_ending(struct answer_search *search, struct span wanted) {
    for (; wanted.size > 0; span_cut(&wanted, '/'))
        for (struct span folder = search->matcher->common_folder;; folder = path_parent(folder)) {
            if (search_alike(search, folder, wanted))
                return;
            if (folder.size == 0)
                break;
        }
}

static void search_layouts(struct answer_search *search) {
    AUTO_FREE(buffer) wanted = {0};
    search->best = NOT_FOUND;
    search->claim.input_hash = hash_name(search->name);
    while ((search->is_claiming || search->best == NOT_FOUND) &&
           next_answer_name(search->name, &search->layout, &wanted))
        if (search->entry)
            search_alike(search, span_of(""), buffer_span(&wanted));
        else
            search_by_ending(search, buffer_span(&wanted));
    if (!search->entry && search->best == NOT_FOUND) /* answers may have their input's own name */
        search_by_ending(search, path_without_compression(search->name));
}

/* Returns the entry of the input that has lost its answers to this claim, or NOT_FOUND. */
static size_t make_claim(const struct answer_search *search) {
    if (search->best == NOT_FOUND)
        return NOT_FOUND;
    struct claim *standing = &search->matcher->claims[search->best];
    struct claim earlier = *standing;
    bool is_same_input = earlier.input_hash == search->claim.input_hash;
    if (is_same_input || search->claim.strength > earlier.strength)
        *standing = search->claim;
    standing->strength = larger(standing->strength, earlier.strength);
    return earlier.strength > 0 && !is_same_input ? earlier.input : NOT_FOUND;
}

/* --- Answers among their inputs --- */

bool depends_on_other_names(const struct entry *entry, struct span name) {
    return entry->role > ROLE_LITTER &&
           (may_belong_to_package(entry, name) ||
            (entry->role == ROLE_UNKNOWN && (may_be_answer(name) || may_be_proved_by_pair(name))));
}

/* An input that loses its answers to this one searches again, and may displace a third. */
static void match_input(const struct matcher *matcher, size_t index) {
    while (index != NOT_FOUND) {
        struct entry *input = catalog_at(matcher->catalog, index);
        bool is_certain = input->kind == ENTRY_NAMED || input->role == ROLE_INPUT;
        struct span name = entry_name(matcher->catalog, input);
        struct answer_search search = {.matcher = matcher,
                                       .name = name,
                                       .entry = input,
                                       .is_certain = is_certain,
                                       .is_claiming = true,
                                       .claim.input = index};
        search_layouts(&search);
        input->answers = search.best;
        index = make_claim(&search);
    }
}

void match_within(struct catalog *catalog, bool wants_pairs) {
    for (size_t i = 0; !wants_pairs && i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        wants_pairs = entry->is_output ||
                      (entry->kind == ENTRY_NAMED && entry->role != ROLE_INPUT) ||
                      (entry->kind != ENTRY_FOLDER &&
                       depends_on_other_names(entry, entry_name(catalog, entry)));
    }
    if (!wants_pairs)
        return;
    struct matcher matcher = {catalog,
                              .claims = allocate(catalog_size(catalog), sizeof(struct claim))};
    catalog_index(catalog);
    set_side_folders_aside(catalog);
    for (size_t i = 0; i < catalog_size(catalog); i++)
        if (may_be_input(catalog_at(catalog, i)))
            match_input(&matcher, i);
    free(matcher.claims);
}

/* --- Answers in a catalog of their own --- */

void matcher_open(struct matcher *matcher, struct catalog *answers) {
    struct span common = {0};
    for (size_t i = 0; i < catalog_size(answers); i++) {
        struct entry *entry = catalog_at(answers, i);
        entry->is_claimed = false; /* inputs among the answers do not count */
        if (may_answer_from_apart(entry))
            common = path_shared_folders(common, entry_name(answers, entry));
    }
    *matcher = (struct matcher){answers, common.data ? common : span_of(""),
                                allocate(catalog_size(answers), sizeof(struct claim))};
}

void matcher_claim(struct matcher *matcher, struct span input, bool is_certain) {
    struct answer_search search = {matcher, input, .is_certain = is_certain, .is_claiming = true,
                                   .claim.input = NOT_FOUND};
    search_layouts(&search);
    make_claim(&search);
}

size_t matcher_find(const struct matcher *matcher, struct span input) {
    struct answer_search search = {.matcher = matcher, .name = input};
    search_layouts(&search);
    bool has_won = search.best != NOT_FOUND &&
                   matcher->claims[search.best].input_hash == search.claim.input_hash;
    return has_won ? search.best : NOT_FOUND;
}
