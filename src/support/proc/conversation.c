#include "support/proc/launcher.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/io/descriptor.h"

enum { SOLUTION, INTERACTOR, SIDES };
enum { READ_END, WRITE_END };

/* Both count the interactor's own time, so a busy machine changes nothing. */
enum {
    /* It has this long to reject what a solution wrote before passing a limit. */
    LAST_WORD_MS = 1000,
    /* After this long asleep it counts as waiting for input, as it may be in an event loop. */
    PATIENCE_MS = 3000,
    STATE_CHECK_MS = 2,
};

/* One program, and the way of its output to the other. Without a transcript the other reads `said`
 * itself, and a message costs us nothing. With one, we pass the bytes on from `said` to `relay`. */
struct speaker {
    struct launcher *launcher;
    const struct launch *launch;
    struct usage *usage;
    bool is_running;
    int said[2];
    int relay[2];
    char bytes[16 << 10];
    struct span unsent; /* in `bytes` */
};

struct talk {
    struct speaker sides[SIDES];
    struct spool *transcript;
    struct conversation *conversation;
    int states;
    int held_input;        /* a write end of the interactor's input, which keeps that from ending */
    uint64_t silent_ns;    /* when the solution's last byte had gone into that; or 0 */
    bool is_solution_done; /* it has ended, or closed its output, */
    struct program_state before;      /* and this was the interactor's state then */
    const struct speaker *line_owner; /* whose line the transcript has left open; or NULL */
};

static struct speaker *other_of(struct talk *talk, const struct speaker *side) {
    return &talk->sides[side == &talk->sides[SOLUTION]];
}

static bool end_line(struct talk *talk, struct error *error) {
    bool is_open = talk->line_owner != NULL;
    talk->line_owner = NULL;
    return !is_open || spool_append(talk->transcript, span_of("\n"), error);
}

static bool transcribe(struct talk *talk, const struct speaker *side, struct span text,
                       struct error *error) {
    uint64_t most = talk->sides[SOLUTION].launch->limits.output_size;
    struct span mark = span_of(side == &talk->sides[SOLUTION] ? ">" : "<");
    while (text.size > 0 && spool_whole(talk->transcript).size < most) {
        size_t size = text.size;
        struct span line = span_cut(&text, '\n');
        if (talk->line_owner != side &&
            !(end_line(talk, error) && spool_append(talk->transcript, mark, error)))
            return false;
        talk->line_owner = side;
        if (!spool_append(talk->transcript, line, error) ||
            (line.size < size && !end_line(talk, error)))
            return false;
    }
    return true;
}

/* What to wait for before move_bytes() can go on. */
static struct pollfd awaited(struct talk *talk, struct speaker *side) {
    bool is_heard = other_of(talk, side)->is_running;
    if (is_heard && side->unsent.size > 0)
        return (struct pollfd){side->relay[WRITE_END], POLLOUT, 0};
    return (struct pollfd){talk->transcript || !is_heard ? side->said[READ_END] : -1, POLLIN, 0};
}

static bool move_bytes(struct talk *talk, struct speaker *side, struct error *error) {
    bool is_heard = other_of(talk, side)->is_running;
    if (!is_heard || side->unsent.size == 0) {
        ssize_t got = read(side->said[READ_END], side->bytes, sizeof side->bytes);
        if (got < 0)
            return errno == EINTR || errno == EAGAIN ||
                   SYSTEM_FATAL(error, "cannot read from a program");
        if (got == 0) {
            discard_descriptor(&side->said[READ_END]);
            discard_descriptor(&side->relay[WRITE_END]);
        }
        side->unsent = (struct span){side->bytes, (size_t)got};
        if (talk->transcript && !transcribe(talk, side, side->unsent, error))
            return false;
    }
    if (!is_heard || side->unsent.size == 0)
        return true;
    ssize_t sent = write(side->relay[WRITE_END], side->unsent.data, side->unsent.size);
    side->unsent = span_after(side->unsent, sent > 0 ? (size_t)sent : 0);
    return sent >= 0 || errno == EAGAIN || SYSTEM_FATAL(error, "cannot write to a program");
}

static bool open_pipes(const struct talk *talk, struct speaker *side) {
    return pipe2(side->said, O_CLOEXEC) == 0 &&
           (!talk->transcript || (pipe2(side->relay, O_CLOEXEC) == 0 &&
                                  fcntl(side->relay[WRITE_END], F_SETFL, O_NONBLOCK) == 0));
}

static bool begin(struct talk *talk, struct error *error) {
    talk->states = memfd_create("dokubatch", MFD_CLOEXEC);
    struct speaker *solution = &talk->sides[SOLUTION];
    if (talk->states < 0 || !open_pipes(talk, solution) ||
        !open_pipes(talk, &talk->sides[INTERACTOR]) ||
        (talk->held_input = fcntl((talk->transcript ? solution->relay : solution->said)[WRITE_END],
                                  F_DUPFD_CLOEXEC, 0)) < 0)
        return SYSTEM_FATAL(error, "cannot connect two programs");
    for (unsigned i = 0; i < SIDES; i++) {
        struct speaker *side = &talk->sides[i];
        const struct speaker *other = other_of(talk, side);
        struct wiring wiring = {.input = (talk->transcript ? other->relay : other->said)[READ_END],
                                .output = side->said[WRITE_END],
                                .states = talk->states,
                                .side = i};
        if (!launcher_begin(side->launcher, side->launch, (struct content){0}, &wiring, error))
            return false;
        side->is_running = true;
        discard_descriptor(&side->said[WRITE_END]); /* the launcher holds it until the end */
    }
    return true;
}

static bool finish(struct speaker *side, struct error *error) {
    side->is_running = false;
    return launcher_finish(side->launcher, side->launch, side->usage, error);
}

/* Once the solution has no more to say, decides when the interactor learns that, or is killed. */
static bool see_interactor_out(struct talk *talk, struct error *error) {
    const struct speaker *solution = &talk->sides[SOLUTION];
    struct program_state states[SIDES] = {0};
    const struct program_state *now = &states[INTERACTOR];
    if (read_at(talk->states, (char *)states, sizeof states, 0) < 0)
        return SYSTEM_FATAL(error, "cannot watch two programs");
    if (solution->is_running && !states[SOLUTION].has_closed_output)
        return true;
    if (!talk->is_solution_done)
        talk->before = *now;
    talk->is_solution_done = true;
    if (talk->silent_ns == 0 && (!talk->transcript || solution->said[READ_END] < 0))
        talk->silent_ns = wall_ns();

    uint64_t asleep_ms = whole_ms(now->asleep_ns - talk->before.asleep_ns);
    uint64_t spent_ms = asleep_ms + whole_ms(now->cpu_ns - talk->before.cpu_ns);
    bool is_waiting = talk->silent_ns > 0 && now->waiting_at_ns > talk->silent_ns;
    enum excess excess = solution->is_running ? WITHIN_LIMITS : solution->usage->excess;
    /* An interactor that hangs is left to pass its own limit, which makes it the jury's fault. */
    bool was_kept_waiting = excess == OVER_WALL && states[SOLUTION].waiting_at_ns > 0;
    if (excess != WITHIN_LIMITS &&
        (is_waiting || (spent_ms >= LAST_WORD_MS && !was_kept_waiting))) {
        talk->conversation->ending = CUT_SHORT;
        launcher_kill(talk->sides[INTERACTOR].launcher);
    } else if (is_waiting || asleep_ms >= PATIENCE_MS ||
               (!solution->is_running && has_ended_well(solution->usage))) {
        talk->conversation->ending = INPUT_ENDED;
        discard_descriptor(&talk->held_input);
    }
    return true;
}

/* Waits for a reply or for bytes, and deals with what has come. */
static bool attend(struct talk *talk, struct speakers speakers, struct error *error) {
    struct pollfd polled[2 * SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        struct speaker *side = &talk->sides[i];
        polled[i] = awaited(talk, side);
        polled[SIDES + i] =
            (struct pollfd){side->is_running ? side->launcher->socket : -1, POLLIN, 0};
    }
    bool is_held = talk->is_solution_done && talk->conversation->ending == INPUT_OPEN;
    if (poll(polled, COUNT_OF(polled), is_held ? STATE_CHECK_MS : CANCEL_CHECK_MS) < 0)
        return errno == EINTR || SYSTEM_FATAL(error, "cannot wait for two programs");
    for (size_t i = 0; i < SIDES; i++)
        if (polled[i].revents && !move_bytes(talk, &talk->sides[i], error))
            return false;
    for (size_t i = 0; i < SIDES; i++)
        if (polled[SIDES + i].revents && !finish(&talk->sides[i], error))
            return false;
    if (polled[SIDES + INTERACTOR].revents && talk->sides[SOLUTION].is_running &&
        talk->conversation->ending == INPUT_OPEN &&
        speakers.is_final(talk->sides[INTERACTOR].usage))
        launcher_kill(talk->sides[SOLUTION].launcher);
    return !talk->sides[INTERACTOR].is_running || talk->conversation->ending == CUT_SHORT ||
           see_interactor_out(talk, error);
}

/* The last words of a program may still be in its pipe. */
static bool transcribe_rest(struct talk *talk, struct error *error) {
    for (struct speaker *side = talk->sides; side < talk->sides + SIDES; side++)
        while (poll(&(struct pollfd){side->said[READ_END], POLLIN, 0}, 1, 0) > 0)
            if (!move_bytes(talk, side, error))
                return false;
    return end_line(talk, error);
}

bool launcher_converse(struct launcher *launcher, struct speakers speakers,
                       const atomic_bool *cancel, struct conversation *conversation,
                       struct error *error) {
    struct talk talk = {.sides = {{.launcher = launcher,
                                   .launch = speakers.solution,
                                   .usage = &conversation->solution,
                                   .said = {-1, -1},
                                   .relay = {-1, -1}},
                                  {.launcher = launcher->partner,
                                   .launch = speakers.interactor,
                                   .usage = &conversation->interactor,
                                   .said = {-1, -1},
                                   .relay = {-1, -1}}},
                        .transcript = conversation->transcript,
                        .conversation = conversation,
                        .held_input = -1};
    conversation->ending = INPUT_OPEN;
    bool ok = begin(&talk, error);
    while (ok && (talk.sides[SOLUTION].is_running || talk.sides[INTERACTOR].is_running))
        ok = (!*cancel || INTERRUPTED(error)) && check_deadline(launcher, error) &&
             attend(&talk, speakers, error);
    ok = ok && (!talk.transcript || transcribe_rest(&talk, error));
    for (struct speaker *side = talk.sides; side < talk.sides + SIDES; side++) {
        if (side->is_running) { /* its reply must not be taken for that of a later start */
            launcher_kill(side->launcher);
            finish(side, &(struct error){0});
        }
        for (int end = READ_END; end <= WRITE_END; end++) {
            discard_descriptor(&side->said[end]);
            discard_descriptor(&side->relay[end]);
        }
    }
    discard_descriptor(&talk.held_input);
    discard_descriptor(&talk.states);
    return ok;
}
