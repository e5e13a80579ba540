/*
 * A third problem, as small as one can be: each line is "n" and a number, and the answer is the
 * square of that number. It has no T, no k and no grid, and its answers pass 32 bits.
 * tests/system/third_problem.sh adds it to a copy of the program.
 */
#include "bulk/problems/auditor.h"
#include "bulk/problems/generator.h"
#include "support/text/digits.h"

enum { LARGEST = 1000000, MOST_CASES = 50 };

struct item {
    uint64_t number;
    uint64_t square;
};

/* Reading. */

static bool read_item(struct span text, struct item *item) {
    *item = (struct item){0, 0};
    return span_starts_with(text, "n") && span_to_number(span_after(text, 1), &item->number) &&
           item->number <= LARGEST;
}

static bool is_puzzle_cell(struct span cell) {
    return read_item(cell, &(struct item){0, 0});
}

static bool opens_like(const struct opening *opening) {
    return is_puzzle_cell(opening->tokens[0].text);
}

static bool parse(struct parser *parser, void *cases, size_t capacity, size_t *count,
                  struct error *error) {
    for (struct token token; *count < capacity; ++*count) {
        if (!scanner_next(&parser->scanner, &token, error))
            return false;
        parser->has_ended = token.text.size == 0;
        if (parser->has_ended)
            break;
        if (!read_item(token.text, (struct item *)cases + *count))
            return FAULT_AT(error, token.place, "found %s, expected n and a number",
                            quote(token.text).text);
    }
    return true;
}

static bool validate(struct scanner *scanner, uint64_t *count, struct error *error) {
    do {
        char letter;
        unsigned number;
        if (!exact_character(scanner, "n", "n", &letter, error) ||
            !exact_number_line(scanner, "the number", 0, LARGEST, &number, error))
            return false;
    } while (++*count < MOST_CASES && !exact_input_end(scanner, &(struct error){0}));
    return exact_input_end(scanner, error);
}

static bool read_cells(struct case_cells cells, bool wants_legal, void *one, bool *is_in_k,
                       struct error *error) {
    (void)wants_legal;
    *is_in_k = false;
    return read_item(cells.puzzle, one) ||
           FAULT(error, "found %s, expected n and a number", quote(cells.puzzle).text);
}

static void solve(void *cases, size_t count, enum kernel kernel) {
    (void)kernel;
    for (struct item *item = cases; count > 0; count--, item++)
        item->square = item->number * item->number;
}

/* Writing. */

static char *write_header(size_t count, char *out) {
    (void)count;
    return out;
}

static char *write_cases(const void *cases, size_t count, char *out) {
    for (const struct item *item = cases; count > 0; count--, item++)
        out = stpcpy(put_number(stpcpy(out, "n"), item->number), "\n");
    return out;
}

static char *write_answers(const void *cases, size_t count, char *out) {
    for (const struct item *item = cases; count > 0; count--, item++)
        out = stpcpy(put_number(out, item->square), "\n");
    return out;
}

static char *write_cells(const void *one, char *out) {
    const struct item *item = one;
    return put_number(stpcpy(put_number(stpcpy(out, ",n"), item->number), ","), item->square);
}

static char *write_rows(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out) {
    (void)has_details;
    struct row_run run = {0};
    for (const struct item *item = cases; count > 0; count--, item++)
        out = row_end(1 + frame->empty.at_end, write_cells(item, row_start(frame, &run, out)));
    return out;
}

static uint64_t digest(const void *cases, size_t count, uint64_t first_case) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += digest_term(first_case + i, ((const struct item *)cases)[i].number);
    return sum;
}

/* Judging. */

static size_t answer_tokens(const void *cases, size_t count) {
    (void)cases;
    return count;
}

static size_t count_right(const void *cases, size_t count, struct found *found) {
    size_t right = 0;
    for (struct span rest = found->text; right < count; right++, found->text = rest) {
        uint64_t answer;
        if (!span_to_number(span_cut(&rest, '\n'), &answer) ||
            answer != ((const struct item *)cases)[right].square)
            break;
    }
    return right;
}

static struct mistake explain(const void *one, struct found found, struct buffer *message) {
    (void)one;
    buffer_printf(message, "%s is not the square", quote(span_cut(&found.text, '\n')).text);
    return (struct mistake){0};
}

/* The generator. */

static void make(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    *(struct item *)one =
        (struct item){position.index == 0 ? 0 : random_between(&random, 1, LARGEST), 0};
}

static char *write_table(const void *cases, size_t count, bool has_solutions, char *out) {
    (void)has_solutions;
    for (const struct item *item = cases; count > 0; count--, item++)
        out = write_answers(item, 1, stpcpy(put_number(stpcpy(out, "n"), item->number), ",,"));
    return out;
}

/* Each step clears one bit. */
static bool simplify(const void *one, size_t step, void *simpler) {
    enum { BITS = 20 };
    uint64_t kept = step == 0 ? 0 : ~(UINT64_C(1) << (step - 1));
    *(struct item *)simpler = (struct item){((const struct item *)one)->number & kept, 0};
    return step <= BITS;
}

static uint64_t key(const void *one, enum likeness likeness) {
    (void)likeness;
    return ((const struct item *)one)->number;
}

static const struct profile profile = {.name = "any", .make = make};
static const struct generator generator = {.profiles = &profile,
                                           .profile_count = 1,
                                           .key = key,
                                           .write_table = write_table,
                                           .simplify = simplify};

/* The auditor. */

static size_t mutant_count(void) {
    return 1;
}

static struct trait mutant(size_t index) {
    (void)index;
    return (struct trait){"overflow", "multiplies in 32 bits"};
}

static struct trait goal(size_t index) {
    (void)index;
    return (struct trait){"zero", "no case is 0"};
}

static void examine(const void *cases, size_t count, struct case_audit *findings) {
    for (const struct item *item = cases; count > 0; count--, item++, findings++) {
        *findings = (struct case_audit){.key = item->number,
                                        .class_key = item->number,
                                        .answer = item->square,
                                        .completions = NO_COUNT,
                                        .across = (uint8_t)(item->number % 50)};
        traits_add_if(&findings->coverage.kills, 0, item->square > UINT32_MAX);
        traits_add_if(&findings->coverage.goals, 0, item->number == 0);
    }
}

static const struct auditor auditor = {
    .mutant_count = mutant_count,
    .mutant = mutant,
    .goal_count = 1,
    .goal = goal,
    .examine = examine,
    .across = {"remainder", 50, NULL},
    .down = {"nothing else", 1, NULL},
    .answer_bins = (const uint64_t[]){UINT16_MAX, UINT32_MAX, (uint64_t)LARGEST *LARGEST},
    .answer_bin_count = 3,
};

const struct problem squares = {
    .name = "squares",
    .title = "Squares",
    .case_size = sizeof(struct item),
    .text_bound = sizeof ",n1000000,1000000000000,\n",
    .most_cases = MOST_CASES,
    .opens_like = opens_like,
    .is_puzzle_cell = is_puzzle_cell,
    .parse = parse,
    .validate = validate,
    .read_cells = read_cells,
    .solve = solve,
    .write_header = write_header,
    .write_cases = write_cases,
    .write_answers = write_answers,
    .write_cells = write_cells,
    .write_rows = write_rows,
    .digest = digest,
    .answer_tokens = answer_tokens,
    .count_right = count_right,
    .explain = explain,
    .generator = &generator,
    .auditor = &auditor,
};
