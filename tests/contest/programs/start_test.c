#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "contest/programs/program.h"
#include "harness/test.h"
#include "support/base/clock.h"
#include "support/proc/scratch.h"

/* Two shell scripts on one launcher and its partner. */
struct pair {
    struct launchers launchers;
    atomic_bool cancel;
    struct toolchain toolchain;
    struct program programs[2];
    struct start solution, interactor;
    struct conversation conversation;
    struct buffer text;
    struct error error;
};

static void pair_open(struct pair *pair, const char *solution, const char *interactor) {
    const char *scripts[] = {solution, interactor};
    struct limits limits = {.cpu_ns = 20 * (uint64_t)NS_PER_SECOND,
                            .wall_ns = 20 * (uint64_t)NS_PER_SECOND,
                            .memory_kib = 4 << 20,
                            .output_size = 1 << 20};
    *pair = (struct pair){.toolchain = {.launchers = &pair->launchers, .cancel = &pair->cancel},
                          .solution = {.program = &pair->programs[0], .limits = limits},
                          .interactor = {.program = &pair->programs[1], .limits = limits}};
    EXPECT(launchers_start(&pair->launchers, 1, true, false, &pair->error));
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        EXPECT(program_of_command(&pair->programs[i], &pair->toolchain,
                                  (const char *[]){"sh", "-c", scripts[i], "sh", NULL},
                                  (struct named_files){0}, &pair->error));
}

static bool converse(struct pair *pair) {
    return programs_converse(&pair->solution, &pair->interactor, pair->launchers.items,
                             &pair->conversation, &pair->error);
}

static const char *text_of(struct pair *pair, struct content content) {
    pair->text.size = 0;
    EXPECT(content_load(content, SIZE_MAX, &pair->text, &pair->error));
    return buffer_text(&pair->text);
}

static void pair_close(struct pair *pair) {
    launchers_stop(&pair->launchers);
    program_free(&pair->programs[0]);
    program_free(&pair->programs[1]);
    buffer_free(&pair->text);
}

static bool exited_with(const struct usage *usage, int status) {
    return usage->excess == WITHIN_LIMITS && WIFEXITED(usage->wait_status) &&
           WEXITSTATUS(usage->wait_status) == status;
}

TEST(start, the_partner_leaves_the_output_of_the_solution_readable) {
    struct pair pair;
    struct usage usage;
    pair_open(&pair, "cat given/a; echo \"$1|$2\"", "tr a-z A-Z; echo kept >note");
    struct launcher *launcher = pair.launchers.items;
    struct launcher *partner = launcher_partner(launcher);
    struct spool given = {0};
    EXPECT(spool_append(&given, span_of("file "), &pair.error));
    pair.solution.given_files =
        &(struct stored_file){.name = "given/a", .content = content_of(&given)};
    pair.solution.given_count = 1;
    pair.solution.arguments = (struct span){"a b\0c", 6};
    EXPECT(program_run(&pair.solution, launcher, &usage, &pair.error));
    pair.interactor.input = launcher_stream(launcher, STDOUT_FILENO);
    pair.interactor.folder = launcher_folder(partner);
    EXPECT(scratch_renew(pair.interactor.folder));
    EXPECT(program_run(&pair.interactor, partner, &usage, &pair.error));
    EXPECT_TEXT(text_of(&pair, launcher_stream(launcher, STDOUT_FILENO)), "file a b|c\n");
    EXPECT_TEXT(text_of(&pair, launcher_stream(partner, STDOUT_FILENO)), "FILE A B|C\n");
    pair.text.size = 0;
    buffer_printf(&pair.text, "%s/note", launcher_folder(partner));
    EXPECT(access(buffer_text(&pair.text), F_OK) == 0);
    spool_free(&given);
    pair_close(&pair);
}

TEST(conversation, is_written_down_as_an_interaction_file) {
    struct pair pair;
    struct spool transcript = {0};
    pair_open(&pair, "read a; read b; echo $((a + b)); read c; printf bye; echo mine >&2",
              "echo 3; echo 4; read sum; echo ok; cat >&2; exit $((sum + 35))");
    pair.conversation.transcript = &transcript;
    EXPECT(converse(&pair));
    EXPECT(exited_with(&pair.conversation.solution, 0) &&
           exited_with(&pair.conversation.interactor, 42));
    EXPECT_TEXT(text_of(&pair, content_of(&transcript)), "<3\n<4\n>7\n<ok\n>bye\n");
    EXPECT_TEXT(text_of(&pair, launcher_stream(pair.launchers.items, STDERR_FILENO)), "mine\n");
    EXPECT_TEXT(
        text_of(&pair, launcher_stream(launcher_partner(pair.launchers.items), STDERR_FILENO)),
        "bye");
    spool_free(&transcript);
    pair_close(&pair);
}

/* Whichever of the two is the slower, and whether or not we pass their words on. */
TEST(conversation, ends_by_what_the_interactor_has_read_and_not_by_chance) {
    static const struct {
        const char *solution, *interactor;
        unsigned ending;
    } cases[] = {
        {"echo 1; exit 1", "sleep 0.1; read a; exit 43", INPUT_OPEN},
        {"echo 1; sleep 0.1; exit 1", "read a; exit 43", INPUT_OPEN},
        {"echo 1; exit 1", "x=$(sleep 0.1); cat | { read a; kill -9 0; }", INPUT_OPEN},
        {"echo 1; exec >&-; sleep 9", "sleep 0.2; read a; exit 43", INPUT_OPEN},
        {"echo 1; exit 1", "sleep 0.1; read a; read b; exit 43", INPUT_ENDED},
        {"echo 1; sleep 0.1; exit 1", "cat /dev/stdin | cat >&2; exit 43", INPUT_ENDED},
        {"exec >&-; read a; exit 1", "read a; exit 43", INPUT_ENDED},
    };
    for (size_t round = 0; round < 2 * COUNT_OF(cases); round++) {
        struct pair pair;
        struct spool transcript = {0};
        pair_open(&pair, cases[round / 2].solution, cases[round / 2].interactor);
        pair.conversation.transcript = round & 1 ? &transcript : NULL;
        EXPECT(converse(&pair));
        EXPECT(pair.conversation.ending == cases[round / 2].ending);
        EXPECT(pair.conversation.ending == INPUT_OPEN ||
               exited_with(&pair.conversation.solution, 1));
        spool_free(&transcript);
        pair_close(&pair);
    }
}

TEST(conversation, a_solution_past_its_limit_ends_it) {
    struct pair pair;
    pair_open(&pair, "yes", "while read a; do sleep 0.1; done; exit 43");
    pair.solution.limits.wall_ns = NS_PER_SECOND / 10;
    EXPECT(converse(&pair));
    EXPECT(pair.conversation.solution.excess == OVER_WALL && pair.conversation.ending == CUT_SHORT);
    EXPECT(pair.conversation.interactor.excess == WITHIN_LIMITS);
    pair_close(&pair);
}

TEST(conversation, writing_to_one_that_has_ended_neither_blocks_nor_kills) {
    static const char *const scripts[] = {"exit 0", "head -c 3000000 /dev/zero"};
    for (unsigned round = 0; round < 4; round++) {
        struct pair pair;
        struct spool transcript = {0};
        pair_open(&pair, scripts[round & 1], scripts[!(round & 1)]);
        pair.conversation.transcript = round & 2 ? &transcript : NULL;
        EXPECT(converse(&pair));
        EXPECT(exited_with(&pair.conversation.solution, 0) &&
               exited_with(&pair.conversation.interactor, 0));
        EXPECT(spool_whole(&transcript).size < 2 * pair.solution.limits.output_size);
        spool_free(&transcript);
        pair_close(&pair);
    }
}

TEST(conversation, two_that_wait_for_each_other_end_at_the_limit_of_the_solution) {
    struct pair pair;
    pair_open(&pair, "read a", "read a; exit 43");
    pair.solution.limits.wall_ns = pair.interactor.limits.wall_ns = NS_PER_SECOND / 4;
    EXPECT(converse(&pair));
    EXPECT(pair.conversation.solution.excess == OVER_WALL && pair.conversation.ending == CUT_SHORT);
    pair_close(&pair);
}

TEST(conversation, waiting_for_a_busy_interactor_costs_the_solution_nothing) {
    struct pair pair;
    pair_open(&pair, "read a", "while :; do :; done");
    pair.solution.limits.wall_ns = NS_PER_SECOND / 5;
    pair.interactor.limits.cpu_ns = NS_PER_SECOND / 2;
    EXPECT(converse(&pair));
    EXPECT(pair.conversation.interactor.excess == OVER_CPU &&
           pair.conversation.ending == INPUT_OPEN);
    EXPECT(pair.conversation.solution.excess == WITHIN_LIMITS);
    pair_close(&pair);
}

TEST(conversation, a_rejection_ends_the_solution_and_the_launcher_goes_on) {
    struct pair pair;
    pair_open(&pair, "sleep 100", "exit 43");
    for (int round = 0; round < 2; round++) {
        EXPECT(converse(&pair));
        const struct usage *solution = &pair.conversation.solution;
        EXPECT(pair.conversation.ending == INPUT_OPEN && solution->excess == WITHIN_LIMITS);
        EXPECT(WIFSIGNALED(solution->wait_status) && WTERMSIG(solution->wait_status) == SIGKILL);
    }
    pair_close(&pair);
}

TEST(conversation, an_interrupt_ends_both) {
    struct pair pair;
    pair_open(&pair, "sleep 100", "sleep 100");
    pair.cancel = true;
    EXPECT(!converse(&pair));
    EXPECT_TEXT(pair.error.text, "interrupted");
    EXPECT(WIFSIGNALED(pair.conversation.solution.wait_status) &&
           WIFSIGNALED(pair.conversation.interactor.wait_status));
    pair_close(&pair);
}
