/*
 * Changes inputs whose format nobody has told us.
 *
 * An outline is a guess at the structure of a text, and an edit is one change that respects it. A
 * wrong guess costs only a validator's start. The editor draws edits at random, to find a failure.
 * The shrinker goes through those that make a text smaller.
 */
#ifndef CONTEST_SEARCH_EDITS_EDITS_H
#define CONTEST_SEARCH_EDITS_EDITS_H

#include "support/base/key_set.h"
#include "support/base/names.h"
#include "support/base/random.h"

/* --- outline.c: lines, tokens, and the counts that announce how many of them follow --- */

/* Numbers go up to this, so that the difference of two cannot overflow. Longer ones are words. */
#define LARGEST_NUMBER INT64_C(4000000000000000000)

enum {
    FIELDS_PER_SECTION = 8, /* a section is a single line, or a block of lines with one count */
    FIELDS = 16 * FIELDS_PER_SECTION,
};

/* Several numbers may have the value that would announce a list. A reading is a set of these, and
 * says which of them does. With neither, it is the earliest that announces nothing else. */
enum { PREFERS_LATEST = 1, PREFERS_USED = 2, READINGS = 4 };

/* A field is the tokens with one meaning, such as the weights of all edges. It has the same number
 * in each input of a problem, as far as we can tell. */
struct outline_field {
    size_t first_token;
    size_t count;
    size_t number_count;
    int64_t least; /* of its numbers */
    int64_t most;
};

struct outline_token {
    struct span text;
    int64_t value; /* of a number, without its decimal point */
    uint8_t decimals;
    uint8_t field;
    bool is_number;
    bool is_count;
};

enum unit { UNIT_LINES, UNIT_TOKENS, UNIT_CHARACTERS, UNIT_CASES, UNITS };

struct outline_line {
    struct span text; /* with its line feed */
    size_t first_token;
    size_t token_count;

    /* The tokens that announce the block of lines that starts here, this line's tokens, and the
     * characters of its last token. Each may be NOT_FOUND. */
    size_t counts[UNIT_CASES];
    size_t block_size;
    size_t run_size; /* how many lines from here on have as many tokens as this */
};

/* Items that can be removed, repeated and swapped. One count may announce several lists, such as
 * the rows and the columns of a square. They are one list here, and change together. */
struct item_list {
    size_t count; /* the token that announces it, or NOT_FOUND */
    enum unit unit;
    size_t at;    /* with no count: the line of the tokens, or the token of the characters */
    size_t first; /* 0, or 1 if a count of n announces n - 1 things, as the edges of a tree */
    size_t end;
};

/* It points into the text. A zeroed one is ready, and one can be read into again. */
struct outline {
    struct span text;
    struct buffer tokens;
    struct buffer lines;
    struct buffer lists;       /* those with a count */
    struct buffer case_starts; /* of size_t: lines, if the first token is a number of cases */
    struct outline_field fields[FIELDS];
};

void outline_read(struct outline *outline, struct span text, unsigned reading);
void outline_free(struct outline *outline);

DEFINE_LIST(token, outline, tokens, outline_token)
DEFINE_LIST(line, outline, lines, outline_line)

/* --- edit.c: applies one edit --- */

enum edit_kind {
    /* These change the items of a list. Its count stays true. */
    EDIT_COPIES, /* the items stand `copies` times; 0 removes them */
    EDIT_SWAP,   /* the first and the last */

    /* These change numbers. */
    EDIT_ADD,         /* `low` */
    EDIT_MULTIPLY,    /* by `low` */
    EDIT_REDUCE,      /* by one part in `low`, towards zero */
    EDIT_DRAW,        /* from `low` to `high` */
    EDIT_DRAW_ENDS,   /* `low` or `high` */
    EDIT_DRAW_SCALED, /* from `low` to `high`, with each number of digits as likely as another */
    EDIT_SHUFFLE,
    EDIT_SORT, /* downwards if `low` is below 0 */

    /* These change any tokens. */
    EDIT_WORD,       /* each becomes `text` */
    EDIT_CHARACTERS, /* draws from `text` those from `low` up to `high`, counted across tokens */
};

enum { ANY_FIELD = FIELDS };

struct edit {
    enum edit_kind kind;
    size_t from; /* it changes the items of `list`, or else the tokens, from here up to `to` */
    size_t to;

    struct item_list list;
    size_t copies;
    bool renumbers; /* numbers that may name the items follow them, when some are removed */

    /* Which of the tokens change. A count never does, unless it is the only token. */
    unsigned field;
    struct span only; /* unless it is empty, only the tokens with this text change */

    int64_t low;
    int64_t high;
    uint8_t decimals; /* of a number that is drawn */
    bool keeps_order; /* drawn numbers rise, if those that they replace did */
    bool keeps_sum; /* only the first or the last changes so, and the other of them by as much back
                     */
    struct span text;
    uint64_t seed;
};

/* Replaces the contents of `out`. It is empty if the text would grow too large. */
void edit_apply(const struct outline *outline, const struct edit *edit, struct buffer *out);

/* --- moves.c: a move is one way to draw an edit of a field at random --- */

/* What the legal inputs have shown of one field. */
struct field_values {
    bool has_numbers;
    uint8_t decimals; /* the most; the extremes are of numbers with that many */
    int64_t least;
    int64_t most;
    struct names words; /* the first few that are no numbers */
    char alphabet[128];
    size_t alphabet_size;
};

/* What the programs' sources compare with, or may. */
struct constants {
    struct buffer numbers; /* of int64_t */
    struct buffer characters;
};

enum move {
    /* These change the list that a count of the field announces. */
    MOVE_REMOVE,
    MOVE_RENUMBER,
    MOVE_CUT_SHORT,
    MOVE_REPEAT,
    MOVE_GROW,
    MOVE_SWAP,

    /* These change a list that nothing is known to announce. */
    MOVE_LINE_LIST,
    MOVE_TOKEN_LIST,
    MOVE_CHARACTER_LIST,

    /* These change one number. */
    MOVE_NEIGHBOUR,
    MOVE_ZERO,
    MOVE_SCALE,
    MOVE_EXTREME,
    MOVE_NEAR_POWER,
    MOVE_LIKE_ANOTHER,
    MOVE_CONSTANT,
    MOVE_ONE_NEARBY,
    MOVE_ONE_ANYWHERE,
    MOVE_KEEPING_SUM, /* one of those, and a number nearby makes up for it */

    /* These change all the numbers of the field. */
    MOVE_ALL_NEARBY,
    MOVE_ALL_ANYWHERE,
    MOVE_ALL_LOW,
    MOVE_ALL_HIGH,
    MOVE_ALL_EXTREME,
    MOVE_ALL_SCALE,
    MOVE_ORDER,
    MOVE_SECTION_LOW, /* this and the next change the other fields of its lines too */
    MOVE_SECTION_SCALE,

    /* These change words, strings and grids. */
    MOVE_WORD,
    MOVE_CHARACTER,
    MOVE_SUBSTRING,
    MOVE_ALL_CHARACTERS,
    MOVES
};

/* The outline must have that field. Returns false if the move does not apply to it. */
bool draw_edit(enum move move, const struct outline *outline, unsigned field,
               const struct field_values *seen, const struct constants *constants,
               struct random *random, struct edit *edit);

/* --- editor.c: draws new inputs as edits of legal ones --- */

enum { MOST_STEPS = 12 };

/* The moves by which an input came about. */
struct edit_steps {
    size_t count;
    struct {
        uint8_t move;
        uint8_t field;
    } items[MOST_STEPS];
};

/* How often a move was tried on a field, and how much came of it. See WHOLE_TRY. */
struct move_record {
    uint32_t tries;
    uint32_t gain;
};

/* It learns which moves on which fields the validators accept, and what each field may hold. An
 * input that gave a new answer is edited further. A zeroed one is ready. */
struct editor {
    struct names originals; /* what it edits: the tests, and then some of the inputs that it drew */
    size_t test_count;
    struct key_set inputs;  /* the hashes of all that it has seen */
    struct key_set answers; /* how often each has come */
    struct field_values fields[FIELDS];
    struct constants constants;
    struct move_record records[FIELDS][MOVES];
    size_t lesson_count; /* of the inputs of which it knows whether they are legal */
    struct buffer noted; /* the inputs from which it has yet to learn */
};

/* The tests come first, from the smallest up. */
void editor_add_test(struct editor *editor, struct span text);

/* A legal input that shows what a field may hold. It is edited too if it is small. */
void editor_add_example(struct editor *editor, struct span text);

/* Each word of `text` is a number, or else a character after a quote. */
void editor_add_constants(struct editor *editor, struct span text);

/* Threads may draw together. It needs a test. `out` stays empty if nothing new came of it. */
void editor_draw(const struct editor *editor, struct random random, struct buffer *out,
                 struct edit_steps *steps);

/* What is noted changes no draw before editor_learn(), which returns whether there was any.
 * Without `steps`, the input is only not drawn again. */
void editor_note(struct editor *editor, struct span input, const struct edit_steps *steps,
                 bool is_legal, uint64_t answer_hash);
bool editor_learn(struct editor *editor);

void editor_free(struct editor *editor);

/* --- shrinker.c: proposes the edits that may make a failing text smaller, the boldest first --- */

/* A zeroed one is ready. */
struct shrinker {
    struct outline outline;
    struct buffer edits;
    size_t next;  /* the caller moves it past the edits that were of no use */
    size_t level; /* how finely the edits cut */
    unsigned reading;
    bool is_finest;       /* no level has edits that cut more finely */
    bool has_improved;    /* in this pass over the edits */
    struct key_set tried; /* the hashes of texts that it proposes no more */
    struct buffer noted;  /* the hashes that shrinker_prepare() will add to those */
};

/* `text` must last until the next call, which comes when the edit `shrinker->next` has made it. */
void shrinker_take(struct shrinker *shrinker, struct span text);

/* Returns how many edits it has from `next` on. If none is left, it lists others first. So 0 means
 * that no edit could make the text smaller. */
size_t shrinker_prepare(struct shrinker *shrinker);

/* Applies the edit that is `ahead` of the next. `out` stays empty unless that gives a new, smaller
 * text: a shorter one, or one that sorts earlier. Threads may call it together. */
void shrinker_propose(const struct shrinker *shrinker, size_t ahead, struct buffer *out);

void shrinker_note(struct shrinker *shrinker, struct span tried);
void shrinker_free(struct shrinker *shrinker);

#endif
