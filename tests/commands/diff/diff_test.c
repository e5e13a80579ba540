#include "commands/diff/diff.h"

#include <stdio.h>
#include <sys/mman.h>

#include "harness/test.h"
#include "support/base/random.h"
#include "support/io/descriptor.h"

enum { FILES = 6, CASES = 40, ABSENT = 0 };

/* A report of solve, as the answer to each case of each file. */
struct model {
    unsigned answers[FILES][CASES];
};

enum order { BY_FILE, BY_CASE, SHUFFLED, ORDERS };

static void add_report(struct buffer *out, const struct model *model, struct random *random) {
    uint8_t rows[FILES * CASES];
    enum order order = random_below(random, ORDERS);
    bool is_resaved = random_below(random, 2);
    for (unsigned i = 0; i < sizeof rows; i++)
        rows[i] = (uint8_t)(order == BY_CASE ? i % FILES * CASES + i / FILES : i);
    if (order == SHUFFLED)
        random_shuffle(random, rows, sizeof rows);
    buffer_puts(out, is_resaved ? "Answer;File;Case;Error;K;Problem;Puzzle\r\n"
                                : "file,case,problem,k,puzzle,answer,error\n");
    for (unsigned i = 0; i < sizeof rows; i++) {
        unsigned file = rows[i] / CASES;
        unsigned number = rows[i] % CASES;
        unsigned answer = model->answers[file][number];
        if (answer != ABSENT && is_resaved)
            buffer_printf(out, "%u,00;\"f%u\";%u;;0;p;x\r\n", answer, file, number + 1);
        else if (answer != ABSENT)
            buffer_printf(out, "f%u,%u,p,0,x,%u,\n", file, number + 1, answer);
    }
}

static void add_expected(struct buffer *out, const struct model *models, unsigned file) {
    for (unsigned i = 0; i < CASES; i++) {
        unsigned old = models[OLD].answers[file][i];
        unsigned new = models[NEW].answers[file][i];
        if (old != new && (old == ABSENT || new == ABSENT))
            buffer_printf(out, "%s,f%u,%u,,,\n", old == ABSENT ? "added" : "removed", file, i + 1);
        else if (old != new)
            buffer_printf(out, "changed,f%u,%u,answer,%u,%u\n", file, i + 1, old, new);
    }
}

/* Each file is the same in both, missing from one, or different in a few cases. */
static void make_models(struct model *models, struct random *random) {
    for (unsigned file = 0; file < FILES; file++) {
        unsigned fate = random_below(random, 6);
        for (unsigned i = 0; i < CASES; i++) {
            models[OLD].answers[file][i] = models[NEW].answers[file][i] = random_below(random, 9);
            if (fate < SIDES)
                models[fate].answers[file][i] = ABSENT;
            else if (fate < 4 && random_below(random, 10) == 0)
                models[NEW].answers[file][i] = random_below(random, 9);
        }
    }
}

TEST(diff, finds_exactly_the_changes_in_any_order_and_form) {
    static const atomic_bool never;
    for (uint64_t seed = 0; seed < 150; seed++) {
        struct random random = {seed};
        struct model models[SIDES];
        struct buffer text = {0};
        int fds[SIDES];
        char paths[SIDES][32];
        make_models(models, &random);
        for (size_t side = OLD; side < SIDES; side++, text.size = 0) {
            add_report(&text, &models[side], &random);
            fds[side] = memfd_create("report", 0);
            EXPECT(write_all(fds[side], buffer_span(&text)));
            (void)snprintf(paths[side], sizeof paths[side], "/proc/self/fd/%d", fds[side]);
        }

        struct output output = {0}; /* the rows are too few to be written out */
        struct job job = {.io.cancel = &never, .threads = 1 + random_below(&random, 3)};
        struct diff diff;
        struct error error;
        EXPECT(diff_open(&diff, &job, (struct diff_options){.paths = {paths[OLD], paths[NEW]}},
                         &error) &&
               diff_write(&diff, &output, &error));
        size_t size = strlen("change,file,case,column,old,new\n");
        for (unsigned file = 0; file < FILES; file++, size += text.size, text.size = 0) {
            add_expected(&text, models, file);
            EXPECT_PART(buffer_text(&output.pending), buffer_text(&text));
        }
        EXPECT_EQUAL(output.pending.size, size);

        diff_close(&diff);
        buffer_free(&output.pending);
        buffer_free(&text);
        for (size_t side = OLD; side < SIDES; side++)
            discard_descriptor(&fds[side]);
    }
}
