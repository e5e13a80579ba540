#include "proc/conversation.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "io/descriptor.h"

enum { SOLUTION, INTERACTOR, SIDES };
enum { READ_END, WRITE_END };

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
    int clocks;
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
    talk->clocks = memfd_create("dokubatch", MFD_CLOEXEC);
    if (talk->clocks < 0 || !open_pipes(talk, &talk->sides[SOLUTION]) ||
        !open_pipes(talk, &talk->sides[INTERACTOR]))
        return SYSTEM_FATAL(error, "cannot connect two programs");
    for (unsigned i = 0; i < SIDES; i++) {
        struct speaker *side = &talk->sides[i];
        const struct speaker *other = other_of(talk, side);
        struct wiring wiring = {.input = (talk->transcript ? other->relay : other->said)[READ_END],
                                .output = side->said[WRITE_END],
                                .clocks = talk->clocks,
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

/* Waits for a reply or for bytes, and deals with what has come. */
static bool attend(struct talk *talk, struct speakers speakers, struct error *error) {
    struct pollfd polled[2 * SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        struct speaker *side = &talk->sides[i];
        polled[i] = awaited(talk, side);
        polled[SIDES + i] =
            (struct pollfd){side->is_running ? side->launcher->socket : -1, POLLIN, 0};
    }
    if (poll(polled, COUNT_OF(polled), CANCEL_CHECK_MS) < 0)
        return errno == EINTR || SYSTEM_FATAL(error, "cannot wait for two programs");
    for (size_t i = 0; i < SIDES; i++)
        if (polled[i].revents && !move_bytes(talk, &talk->sides[i], error))
            return false;
    for (size_t i = 0; i < SIDES; i++)
        if (polled[SIDES + i].revents && !finish(&talk->sides[i], error))
            return false;
    if (polled[SIDES + INTERACTOR].revents && talk->sides[SOLUTION].is_running &&
        speakers.is_final(talk->sides[INTERACTOR].usage))
        launcher_kill(talk->sides[SOLUTION].launcher);
    return true;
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
                        .transcript = conversation->transcript};
    bool ok = begin(&talk, error);
    while (ok && (talk.sides[SOLUTION].is_running || talk.sides[INTERACTOR].is_running))
        ok = (!*cancel || INTERRUPTED(error)) && attend(&talk, speakers, error);
    ok = ok && (!talk.transcript || transcribe_rest(&talk, error));
    conversation->interactor_ended_first =
        ok && conversation->interactor.ended_ns < conversation->solution.ended_ns;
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
    discard_descriptor(&talk.clocks);
    return ok;
}
