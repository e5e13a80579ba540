/* Draws new inputs as a few moves on a legal one, and learns which moves are worth drawing. */
#include "contest/search/edits/edits.h"

enum {
    SMALL_INPUT = 16 << 10, /* in bytes; no larger input is edited further, as it is slow to try */
    MOST_ORIGINALS = 4096,
    MOST_CONSTANTS = 256,
    WORDS_KEPT = 16,
    LONGEST_WORD = 100,
    MOST_DRAWS = 20,       /* to find an input that is new */
    MOST_MOVE_DRAWS = 200, /* to find a move that applies, and that its record favours */

    /* What one try adds to a record. The steps of a rejected input share it, so it divides well. */
    WHOLE_TRY = 12,
};

struct noted_input {
    uint64_t hash;
    bool is_lesson; /* otherwise it has only the hash */
    struct buffer text;
    struct edit_steps steps;
    bool is_legal;
    uint64_t answer_hash;
};

static void learn_fields(struct editor *editor, struct span text) {
    AUTO_FREE(outline) outline = {0};
    outline_read(&outline, text, 0);
    for (size_t i = 0; i < token_count(&outline); i++) {
        const struct outline_token *token = token_at(&outline, i);
        struct field_values *values = &editor->fields[token->field];
        if (token->is_number && (!values->has_numbers || token->decimals > values->decimals)) {
            values->has_numbers = true;
            values->decimals = token->decimals;
            values->least = values->most = token->value;
        } else if (token->is_number && token->decimals == values->decimals) {
            values->least = token->value < values->least ? token->value : values->least;
            values->most = token->value > values->most ? token->value : values->most;
        }
        for (size_t c = 0; c < token->text.size; c++)
            if ((uint8_t)token->text.data[c] < sizeof values->alphabet &&
                !memchr(values->alphabet, token->text.data[c], values->alphabet_size))
                values->alphabet[values->alphabet_size++] = token->text.data[c];
        if (!token->is_number && token->text.size <= LONGEST_WORD &&
            names_count(&values->words) < WORDS_KEPT)
            names_add(&values->words, token->text);
    }
}

void editor_add_test(struct editor *editor, struct span text) {
    names_add(&editor->originals, text);
    key_set_put(&editor->inputs, hash_more(0, text), 1);
    learn_fields(editor, text);
    editor->test_count = names_count(&editor->originals);
}

void editor_add_example(struct editor *editor, struct span text) {
    learn_fields(editor, text);
    if (text.size <= SMALL_INPUT)
        names_add(&editor->originals, text);
}

void editor_add_constants(struct editor *editor, struct span text) {
    struct buffer *numbers = &editor->constants.numbers;
    struct buffer *characters = &editor->constants.characters;
    AUTO_FREE(outline) outline = {0};
    outline_read(&outline, text, 0);
    for (size_t i = 0; i < token_count(&outline); i++) {
        const struct outline_token *token = token_at(&outline, i);
        struct buffer *list = token->is_number ? numbers : characters;
        struct span item = token->is_number
                               ? (struct span){(const char *)&token->value, sizeof token->value}
                               : span_after(token->text, 1);
        bool is_known = list->size >= MOST_CONSTANTS * item.size;
        for (size_t at = 0; !is_known && at < list->size; at += item.size)
            is_known = memcmp(list->data + at, item.data, item.size) == 0;
        if (!is_known)
            buffer_add(list, item);
    }
}

/* Half the time it is an earlier edit. Of two tests the smaller is taken, and a large one is mostly
 * passed over, since it takes as long to try as many small ones. */
static struct span draw_original(const struct editor *editor, struct random *random) {
    size_t tests = editor->test_count;
    size_t edited = names_count(&editor->originals) - tests;
    if (edited > 0 && random_below(random, 2))
        return names_at(&editor->originals, tests + random_below(random, edited));
    size_t test = random_below(random, tests);
    test = smaller(test, random_below(random, tests));
    while (test > 0 && random_below(random, names_at(&editor->originals, test).size) > SMALL_INPUT)
        test = random_below(random, test);
    return names_at(&editor->originals, test);
}

/* A move that was never tried is taken half the time, and even the worst one time in 64. */
static bool is_favoured(struct move_record record, struct random *random) {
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

static void take_step(const struct editor *editor, const struct outline *outline,
                      struct random *random, struct buffer *out, struct edit_steps *steps) {
    for (int i = 0; i < MOST_MOVE_DRAWS && token_count(outline) > 0; i++) {
        unsigned field = draw_field(outline, random);
        unsigned move = random_below(random, MOVES);
        struct edit edit;
        if (!is_favoured(editor->records[field][move], random) ||
            !draw_edit(move, outline, field, &editor->fields[field], &editor->constants, random,
                       &edit))
            continue;
        steps->items[steps->count].move = (uint8_t)move;
        steps->items[steps->count++].field = (uint8_t)field;
        edit_apply(outline, &edit, out);
        return;
    }
    out->size = 0;
    buffer_add(out, outline->text);
}

void editor_draw(const struct editor *editor, struct random random, struct buffer *out,
                 struct edit_steps *steps) {
    AUTO_FREE(outline) outline = {0};
    AUTO_FREE(buffer) earlier = {0};
    for (int i = 0; i < MOST_DRAWS && out->size == 0; i++) {
        struct span text = draw_original(editor, &random);
        unsigned reading = random_below(&random, 2) ? random_below(&random, READINGS) : 0;
        /* Single steps show what the validators allow. Once they have, many steps lead further. */
        size_t cap =
            text.size > SMALL_INPUT ? 3 : 2 + (editor->test_count + editor->lesson_count) / 48;
        size_t most = 1 + random_below(&random, smaller(cap, MOST_STEPS));
        steps->count = 0;
        for (size_t left = 1 + random_below(&random, most); left > 0; left--) {
            struct buffer spare = earlier;
            earlier = *out;
            *out = spare;
            outline_read(&outline, text, reading);
            take_step(editor, &outline, &random, out, steps);
            text = buffer_span(out);
        }
        if (key_set_get(&editor->inputs, hash_more(0, text)) > 0)
            out->size = 0;
    }
}

void editor_note(struct editor *editor, struct span input, const struct edit_steps *steps,
                 bool is_legal, uint64_t answer_hash) {
    struct noted_input noted = {hash_more(0, input), steps != NULL, .is_legal = is_legal,
                                .answer_hash = answer_hash};
    if (steps) {
        noted.steps = *steps;
        buffer_add(&noted.text, input);
    }
    buffer_append(&editor->noted, &noted, sizeof noted);
}

/* A legal input gains each of its moves a whole try if its answer is new, and less otherwise. */
static void learn_input(struct editor *editor, const struct noted_input *noted) {
    const struct edit_steps *steps = &noted->steps;
    struct span input = buffer_span(&noted->text);
    bool is_legal = noted->is_legal;
    uint64_t uses = key_set_get(&editor->answers, noted->answer_hash) + 1;
    for (size_t i = 0; i < steps->count; i++) {
        struct move_record *record = &editor->records[steps->items[i].field][steps->items[i].move];
        record->tries += is_legal ? WHOLE_TRY : WHOLE_TRY / (uint32_t)steps->count;
        record->gain += !is_legal ? 0 : uses == 1 ? WHOLE_TRY : WHOLE_TRY * 2 / 3;
        if (record->tries > UINT16_MAX) /* old tries then count half */
            *record = (struct move_record){record->tries / 2, record->gain / 2};
    }
    editor->lesson_count++;
    if (!is_legal)
        return;
    /* It keeps the 1st, 2nd, 4th and so on of each answer, so that rare answers get their share. */
    bool is_kept = (uses & (uses - 1)) == 0 && input.size <= SMALL_INPUT &&
                   names_count(&editor->originals) < MOST_ORIGINALS;
    key_set_put(&editor->answers, noted->answer_hash, uses);
    learn_fields(editor, input);
    if (is_kept)
        names_add(&editor->originals, input);
}

bool editor_learn(struct editor *editor) {
    size_t count = BUFFER_COUNT(&editor->noted, struct noted_input);
    for (size_t i = 0; i < count; i++) {
        struct noted_input *noted = &BUFFER_ITEMS(&editor->noted, struct noted_input)[i];
        key_set_put(&editor->inputs, noted->hash, 1);
        if (noted->is_lesson)
            learn_input(editor, noted);
        buffer_free(&noted->text);
    }
    editor->noted.size = 0;
    return count > 0;
}

void editor_free(struct editor *editor) {
    for (size_t i = 0; i < BUFFER_COUNT(&editor->noted, struct noted_input); i++)
        buffer_free(&BUFFER_ITEMS(&editor->noted, struct noted_input)[i].text);
    buffer_free(&editor->noted);
    buffer_free(&editor->constants.numbers);
    buffer_free(&editor->constants.characters);
    names_free(&editor->originals);
    key_set_free(&editor->inputs);
    key_set_free(&editor->answers);
    for (size_t i = 0; i < FIELDS; i++)
        names_free(&editor->fields[i].words);
}
