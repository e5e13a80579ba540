#include "contest/search/breeder.h"

enum {
    LARGEST_OFFSPRING = 16 << 10, /* that is edited further: small inputs are quick to try */
    MOST_PARENTS = 4096,
    WORDS_KEPT = 16,
    LONGEST_WORD = 100,
    DRAWS = 20,        /* for an input that is new */
    MOVES_TRIED = 200, /* for one that applies, and that its record lets through */
    WHOLE_TRY = 12,    /* so that the steps of a rejected input can share the blame */
};

static void learn_token(struct field_lore *lore, const struct outline_token *token) {
    if (token->is_number && (!lore->has_numbers || token->decimals > lore->decimals)) {
        lore->has_numbers = true;
        lore->decimals = token->decimals;
        lore->least = lore->most = token->value;
    } else if (token->is_number && token->decimals == lore->decimals) {
        lore->least = token->value < lore->least ? token->value : lore->least;
        lore->most = token->value > lore->most ? token->value : lore->most;
    }
    for (size_t i = 0; i < token->text.size; i++)
        if ((uint8_t)token->text.data[i] < sizeof lore->alphabet &&
            !memchr(lore->alphabet, token->text.data[i], lore->alphabet_size))
            lore->alphabet[lore->alphabet_size++] = token->text.data[i];
}

static void learn_fields(struct breeder *breeder, struct span text) {
    struct outline outline = {0};
    outline_read(&outline, text, 0);
    bool ok = true;
    for (size_t i = 0; ok && i < token_count(&outline); i++) {
        const struct outline_token *token = token_at(&outline, i);
        struct field_lore *lore = &breeder->fields[token->field];
        learn_token(lore, token);
        if (!token->is_number && token->text.size <= LONGEST_WORD &&
            names_count(&lore->words) < WORDS_KEPT)
            ok = DONE_(names_add(&lore->words, token->text));
    }
    outline_free(&outline);
}

void breeder_add_test(struct breeder *breeder, struct span text) {
    names_add(&breeder->parents, text);
    key_set_put(&breeder->inputs, hash_more(0, text), 1);
    learn_fields(breeder, text);
    breeder->test_count = names_count(&breeder->parents);
}

bool breeder_has_seen(const struct breeder *breeder, struct span input) {
    return key_set_get(&breeder->inputs, hash_more(0, input)) > 0;
}

/* Half the time it is an offspring. Of two tests the smaller is taken, and a large one is mostly
 * passed over, since it takes as long to try as many small ones. */
static struct span draw_parent(const struct breeder *breeder, struct random *random) {
    size_t tests = breeder->test_count;
    size_t offspring = names_count(&breeder->parents) - tests;
    if (offspring > 0 && random_below(random, 2))
        return names_at(&breeder->parents, tests + random_below(random, offspring));
    size_t test = random_below(random, tests);
    test = smaller(test, random_below(random, tests));
    while (test > 0 &&
           random_below(random, names_at(&breeder->parents, test).size) > LARGEST_OFFSPRING)
        test = random_below(random, test);
    return names_at(&breeder->parents, test);
}

/* A move that was never tried passes half the time, and even the worst passes now and then. */
static bool passes(struct move_record record, struct random *random) {
    return random_below(random, (size_t)record.tries + WHOLE_TRY) <
           record.gain + record.tries / 64 + WHOLE_TRY / 2;
}

/* Each field that the input has is as likely as another, however few its tokens. */
static unsigned draw_field(const struct outline *outline, struct random *random) {
    unsigned chosen = 0;
    for (unsigned field = 0, seen = 0; field < FIELDS; field++)
        if (outline->fields[field].count > 0 && random_below(random, ++seen) == 0)
            chosen = field;
    return chosen;
}

static void take_step(const struct breeder *breeder, const struct outline *outline,
                      struct random *random, struct buffer *out, struct pedigree *pedigree) {
    for (int i = 0; i < MOVES_TRIED && token_count(outline) > 0; i++) {
        unsigned field = draw_field(outline, random);
        unsigned move = random_below(random, MOVES);
        struct edit edit;
        if (!passes(breeder->records[field][move], random) ||
            !draw_edit(move, outline, field, &breeder->fields[field], random, &edit))
            continue;
        pedigree->steps[pedigree->count].move = (uint8_t)move;
        pedigree->steps[pedigree->count++].field = (uint8_t)field;
        edit_apply(outline, &edit, out);
        return;
    }
    out->size = 0;
    buffer_add(out, outline->text);
}

/* Single steps show what the validators allow. Once they have, many steps lead further. */
static size_t draw_step_count(const struct breeder *breeder, struct span parent,
                              struct random *random) {
    size_t most = parent.size > LARGEST_OFFSPRING ? 3 : 2 + breeder->inputs.count / 48;
    return 1 + random_below(random, 1 + random_below(random, smaller(most, MOST_STEPS)));
}

void breeder_draw(const struct breeder *breeder, struct random random, struct buffer *out,
                  struct pedigree *pedigree) {
    struct outline outline = {0};
    struct buffer earlier = {0};
    bool ok = true;
    for (int i = 0; ok && i < DRAWS && out->size == 0; i++) {
        struct span text = draw_parent(breeder, &random);
        unsigned reading = random_below(&random, 2) ? random_below(&random, READINGS) : 0;
        pedigree->count = 0;
        for (size_t steps = draw_step_count(breeder, text, &random); ok && steps > 0; steps--) {
            struct buffer spare = earlier;
            earlier = *out;
            *out = spare;
            outline_read(&outline, text, reading);
            take_step(breeder, &outline, &random, out, pedigree);
            text = buffer_span(out);
        }
        if (breeder_has_seen(breeder, text))
            out->size = 0;
    }
    outline_free(&outline);
    buffer_free(&earlier);
}

void breeder_learn(struct breeder *breeder, struct span input, const struct pedigree *pedigree,
                   bool is_legal, uint64_t answer) {
    uint64_t uses = key_set_get(&breeder->answers, answer) + 1;
    for (size_t i = 0; i < pedigree->count; i++) {
        struct move_record *record =
            &breeder->records[pedigree->steps[i].field][pedigree->steps[i].move];
        record->tries += is_legal ? WHOLE_TRY : WHOLE_TRY / (uint32_t)pedigree->count;
        record->gain += !is_legal ? 0 : uses == 1 ? WHOLE_TRY : WHOLE_TRY * 2 / 3;
        if (record->tries > UINT16_MAX)
            *record = (struct move_record){record->tries / 2, record->gain / 2};
    }
    key_set_put(&breeder->inputs, hash_more(0, input), 1);
    if (!is_legal)
        return;
    /* The 1st, 2nd, 4th and so on of each answer, so that rare answers get their share. */
    bool is_kept = (uses & (uses - 1)) == 0 && input.size <= LARGEST_OFFSPRING &&
                   names_count(&breeder->parents) < MOST_PARENTS;
    key_set_put(&breeder->answers, answer, uses);
    learn_fields(breeder, input);
    if (is_kept)
        names_add(&breeder->parents, input);
}

void breeder_free(struct breeder *breeder) {
    names_free(&breeder->parents);
    key_set_free(&breeder->inputs);
    key_set_free(&breeder->answers);
    for (size_t i = 0; i < FIELDS; i++)
        names_free(&breeder->fields[i].words);
}
