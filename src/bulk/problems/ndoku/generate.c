/* A test pins the bytes of each profile: users regenerate their tests from a seed. */
#include "bulk/problems/ndoku/ndoku.h"
#include "bulk/problems/square.h"

enum corner_order { IN_ORDER, BACKWARDS, SHUFFLED, ZERO_FIRST };

static const struct corner_box {
    uint8_t n;
    enum corner_order order;
    const char *alphabet; /* in order, its first symbols are taken; shuffled, any */
} corners[] = {
    {2, SHUFFLED, "Z13F"},          {3, ZERO_FIRST, DIGITS},        {6, SHUFFLED, LEGAL_SYMBOLS},
    {4, SHUFFLED, LETTERS},         {5, ZERO_FIRST, LEGAL_SYMBOLS}, {2, IN_ORDER, PLAINEST_FIRST},
    {3, IN_ORDER, PLAINEST_FIRST},  {2, ZERO_FIRST, DIGITS},        {5, SHUFFLED, LETTERS},
    {4, IN_ORDER, LEGAL_SYMBOLS},   {6, BACKWARDS, LEGAL_SYMBOLS},  {3, SHUFFLED, "123456789"},
    {2, BACKWARDS, LETTERS},        {3, SHUFFLED, LETTERS},         {6, IN_ORDER, LEGAL_SYMBOLS},
    {4, ZERO_FIRST, LEGAL_SYMBOLS}, {3, SHUFFLED, "0O1IL5SZX"},
};

static struct ndoku_case box_from(uint8_t n, const char *symbols) {
    struct ndoku_case box = {.n = n};
    memcpy(box.symbols, symbols, side_of(&box));
    return box;
}

static struct ndoku_case draw(struct corner_box corner, struct random *random) {
    char symbols[MOST_SYMBOLS] = "";
    size_t count = strlen(corner.alphabet);
    for (size_t i = 0; i < count; i++)
        symbols[i] = corner.alphabet[corner.order == BACKWARDS ? count - 1 - i : i];
    size_t kept = corner.order == ZERO_FIRST;
    if (corner.order >= SHUFFLED)
        random_shuffle(random, symbols + kept, count - kept);
    return box_from(corner.n, symbols);
}

static void make_random(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    uint8_t n = (uint8_t)random_between(&random, LEAST_N, LARGEST_N);
    *(struct ndoku_case *)one = draw((struct corner_box){n, SHUFFLED, LEGAL_SYMBOLS}, &random);
}

/* A legal input is one case, so here the corners are spread over the first files. */
static void make_mixed(const struct recipe *recipe, struct position position, void *one) {
    static const char *const alphabets[] = {LEGAL_SYMBOLS, LETTERS, DIGITS};
    struct random random = random_at(recipe, position);
    uint64_t rank = position.file + position.index;
    struct corner_box corner = {(uint8_t)(LEAST_N + rank % (LARGEST_N - LEAST_N + 1)), SHUFFLED,
                                ""};
    while (strlen(corner.alphabet) < (size_t)corner.n * corner.n)
        corner.alphabet = alphabets[random_below(&random, COUNT_OF(alphabets))];
    *(struct ndoku_case *)one = draw(rank < COUNT_OF(corners) ? corners[rank] : corner, &random);
}

static bool has_only_the_sample(uint64_t files, uint64_t cases) {
    return files == 1 && cases == 1;
}

static const struct profile profiles[] = {
    {.name = "mixed", .make = make_mixed, .hardly_varies = has_only_the_sample},
    {.name = "random", .make = make_random},
    {.name = "contest", .make = ndoku_make_varied, .make_test = ndoku_make_test},
    {.name = "varied", .make = ndoku_make_varied},
};

/* Relabelling turns any box into any other of its size, so N alone is the class. */
uint64_t ndoku_key(const void *one, enum likeness likeness) {
    const struct ndoku_case *box = one;
    return likeness == BY_CLASS ? box->n : hash_name((struct span){box->symbols, side_of(box)});
}

static char *write_table(const void *cases, size_t count, bool has_solutions, char *out) {
    (void)has_solutions;
    for (const struct ndoku_case *box = cases; count > 0; count--, box++) {
        out = put_completion(box, '|', stpcpy(square_write(box->symbols, box->n, '|', out), ",,"));
        *out++ = '\n';
    }
    return out;
}

/* Puts at `index` the plainest symbol that does not stand before it. */
static void make_plainer(struct ndoku_case *box, size_t index) {
    const char *plainest = PLAINEST_FIRST;
    while (memchr(box->symbols, *plainest, index))
        plainest++;
    char *later = memchr(box->symbols, *plainest, side_of(box));
    if (later)
        *later = box->symbols[index];
    box->symbols[index] = *plainest;
}

/* The first steps try a few boxes of each smaller N, and the plainest box of the same N. Each later
 * step makes one symbol plainer. */
static bool simplify(const void *one, size_t step, void *simpler) {
    enum { CHOICES = 5, SIZE_STEPS = CHOICES * (LARGEST_N - LEAST_N + 1) };
    struct ndoku_case box = *(const struct ndoku_case *)one;
    uint8_t n = (uint8_t)(LEAST_N + step / CHOICES);
    size_t side = side_of(&box);
    if (step < SIZE_STEPS && (n < box.n || (n == box.n && step % CHOICES == 0))) {
        const char *choices[CHOICES] = {PLAINEST_FIRST, LEGAL_SYMBOLS, LETTERS DIGITS, box.symbols,
                                        box.symbols + side - (size_t)n * n};
        box = box_from(n, choices[step % CHOICES]);
    } else if (step >= SIZE_STEPS && step - SIZE_STEPS < side) {
        make_plainer(&box, step - SIZE_STEPS);
    }
    *(struct ndoku_case *)simpler = box;
    return step < SIZE_STEPS + side;
}

const struct generator ndoku_generator = {profiles,    COUNT_OF(profiles), ndoku_key,
                                          write_table, simplify,           ndoku_make_large};
