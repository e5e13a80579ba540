#include "engine/feed.h"

#include <stdlib.h>

#include "base/clock.h"

enum {
    /* A batch is bounded by the text that it may become, since N-doku grows thirtyfold. This much
     * stays in a core's own cache. */
    BATCH_WEIGHT = 1 << 20,
    ROW_OVERHEAD = 32,
    MOST_PIECES = 128,
    MOST_ANSWER_LINES = 256, /* each may be kilobytes long */
};

static uint64_t read_ns_so_far(const struct input *input) {
    return stream_read_ns(&input->text) + stream_read_ns(&input->answers);
}

/* Ends the copy with a NUL now, since threads may only read it later. */
static void copy_text(struct buffer *copy, const struct buffer *text) {
    buffer_add(copy, buffer_span(text));
    buffer_text(copy);
}

static bool begin_test(struct feed *feed, struct error *error) {
    struct input *input = &feed->input;
    struct test *test = feed->test = malloc(sizeof *test);
    if (!test)
        return OUT_OF_MEMORY(error);
    *test = (struct test){.kind = input->kind,
                          .problem = input->problem,
                          .own_name = input->own_name,
                          .is_executable = input->is_executable,
                          .has_answers = input->answers_name.size > 0};
    copy_text(&test->name, &input->name);
    copy_text(&test->answers_name, &input->answers_name);
    if (input->kind == INPUT_TEST && input->cases.is_table) {
        test->has_answers |= input->cases.table.has_answers && !feed->walk.suite->shelf.path;
        test->has_answer_cells = true;
        copy_text(&test->columns, &input->cases.table.used);
        copy_text(&test->warning, &input->cases.table.warning);
    }
    if (input->answers.layer_count > 0)
        feed->answers = answer_reader_over(stream_reader(&input->answers), test->has_answer_cells);
    feed->next_case = 1;
    feed->text_ns = read_ns_so_far(input);
    return buffer_check(&test->name, error) && buffer_check(&test->answers_name, error) &&
           buffer_check(&test->columns, error) && buffer_check(&test->warning, error);
}

static void take_answers(struct feed *feed, struct batch *batch, struct piece *piece) {
    struct error *trouble = &feed->input.answers_trouble;
    if (trouble->kind == ERROR_NONE)
        answer_reader_take(&feed->answers, piece->problem, cases_of(batch, piece), piece->count,
                           &batch->found, trouble);
    piece->found = added_since(&batch->found, piece->found.offset);
    if (trouble->kind == ERROR_NONE && has_fault(piece) && !piece->is_last) /* a bad row's line */
        answer_reader_take(&feed->answers, piece->problem, NULL, 1, &batch->found, trouble);
    if (!piece->is_last || has_fault(piece))
        return;
    piece->has_surplus_answers =
        trouble->kind == ERROR_NONE && !answer_reader_end(&feed->answers, trouble);
    if (trouble->kind == ERROR_NONE)
        return;
    stream_blame_damage(&feed->input.answers, trouble);
    piece->has_surplus_answers =
        piece->has_surplus_answers && stream_reader(&feed->input.answers)->error.kind == ERROR_NONE;
    piece->answers_fault = *trouble;
}

static size_t case_weight(const struct piece *piece) {
    return piece->problem->text_bound + piece->test->name.size + ROW_OVERHEAD;
}

static void read_cases(struct feed *feed, struct batch *batch, struct piece *piece, size_t room) {
    struct input *input = &feed->input;
    bool has_answer_file = input->answers_name.size > 0;
    bool takes_cells = feed->walk.suite->selection->wants_answer_cells && !has_answer_file;
    piece->problem = input->cases.problem;
    size_t capacity = room / case_weight(piece) + 1;
    if (feed->feeding.reading == READ_INPUTS)
        capacity = piece->problem->most_cases;
    else if (has_answer_file && feed->test->has_answer_cells)
        capacity = smaller(capacity, MOST_ANSWER_LINES);

    buffer_push(&batch->cases, -batch->cases.size % _Alignof(max_align_t));
    piece->cases_at = batch->cases.size;
    piece->found.offset = batch->found.size;
    enum row_status status = case_reader_read(&input->cases, &batch->cases, capacity, &piece->count,
                                              takes_cells ? &batch->found : NULL, &piece->fault);
    if (status == ROW_READ || status == ROW_END)
        piece->fault.kind = ERROR_NONE;
    if (status == ROW_END && piece->first_case + piece->count == 1 &&
        feed->walk.suite->selection->wants_legal)
        FAULT_AT(&piece->fault, ((struct place){1, 1}),
                 "found no cases, expected at least one in a legal input");
    piece->is_last = status == ROW_END || status == ROW_BROKEN;
    piece->found = added_since(&batch->found, piece->found.offset);
    if (has_answer_file)
        take_answers(feed, batch, piece);
}

static void read_exactly(struct input *input, struct piece *piece) {
    struct scanner scanner = scanner_over(stream_reader(&input->text));
    uint64_t count = 0;
    if (input->text.is_decoded)
        FAULT_AT(&piece->fault, scanner_place(&scanner), "found UTF-16, expected ASCII text");
    else if (input->cases.is_table)
        FAULT_AT(&piece->fault, scanner_place(&scanner), "found a table, expected judge text");
    else
        piece->problem->validate(&scanner, &count, &piece->fault);
    piece->count = count;
}

static void read_piece(struct feed *feed, struct batch *batch, struct piece *piece, size_t room) {
    struct input *input = &feed->input;
    if (input->kind != INPUT_TEST && input->kind != INPUT_CARGO) {
        piece->fault = input->trouble;
        return;
    }
    struct reader *text = stream_reader(&input->text);
    if (input->kind == INPUT_CARGO || feed->feeding.reading == READ_BYTES) {
        if (spool_append_rest(&feed->test->bytes, text, &piece->fault))
            reader_check(text, &piece->fault);
    } else if (feed->feeding.reading == READ_EXACT) {
        read_exactly(input, piece);
    } else {
        read_cases(feed, batch, piece, room);
    }
    if (piece->is_last) {
        piece->bytes_inflated = stream_inflated_size(&input->text);
        stream_blame_damage(&input->text, &piece->fault);
    }
}

/* Of the `elapsed` time, what was not spent waiting on a source went into parsing. */
static void split_time(struct feed *feed, struct piece *piece, uint64_t elapsed) {
    struct input *input = &feed->input;
    uint64_t text_ns = read_ns_so_far(input);
    uint64_t read_ns = smaller(text_ns - feed->text_ns, elapsed);
    feed->text_ns = text_ns;
    piece->stage_ns[STAGE_PARSE] = elapsed - read_ns;
    piece->stage_ns[STAGE_READ] += read_ns + atomic_exchange(&input->text.ahead_ns, 0) +
                                   atomic_exchange(&input->answers.ahead_ns, 0);
}

/* Adds no piece once the walk is over. */
static bool add_piece(struct feed *feed, struct batch *batch, size_t room, struct error *error) {
    bool timed = feed->walk.opener.io->timed;
    uint64_t start = thread_ns(timed);
    bool is_first = !feed->test;
    if (is_first) {
        if (!walk_next(&feed->walk, &feed->input, error))
            return false;
        if (feed->input.kind == INPUT_NONE)
            return true;
        if (!begin_test(feed, error))
            return false;
    }
    struct piece *piece = buffer_push(&batch->pieces, sizeof *piece);
    if (!piece)
        return OUT_OF_MEMORY(error);
    uint64_t opened = thread_ns(timed);
    piece->test = feed->test;
    piece->problem = feed->test->problem;
    piece->first_case = feed->next_case;
    piece->is_first = is_first;
    piece->is_last = true;
    piece->stage_ns[STAGE_READ] = opened - start;
    read_piece(feed, batch, piece, room);
    if (timed)
        split_time(feed, piece, thread_ns(timed) - opened);

    feed->next_case += piece->count + has_fault(piece);
    if (piece->is_last)
        feed->test = NULL;
    const struct error *worst =
        piece->fault.kind == ERROR_FAILURE ? &piece->fault : &feed->input.answers_trouble;
    if (worst->kind == ERROR_FAILURE)
        *error = *worst;
    return worst->kind != ERROR_FAILURE && buffer_check(&batch->found, error);
}

bool feed_fill(struct feed *feed, struct batch *batch, bool *is_last, struct error *error) {
    for (size_t weight = 0; weight < BATCH_WEIGHT && piece_count(batch) < MOST_PIECES;) {
        size_t index = piece_count(batch);
        if (!add_piece(feed, batch, BATCH_WEIGHT - weight, error))
            return false;
        if (index == piece_count(batch))
            break;
        const struct piece *piece = piece_at(batch, index);
        weight += piece->found.size + piece->test->bytes.tail.size +
                  (piece->test->bytes.owns_file ? BATCH_WEIGHT : 0) +
                  (piece->count > 0 ? piece->count * case_weight(piece) : 0);
        if (feed->feeding.is_one_by_one || (feed->feeding.stops_at_fault && has_fault(piece)))
            break;
    }
    *is_last = !feed->test && feed->walk.depth == 0 && feed->walk.next == feed->walk.end;
    return true;
}

void feed_close(struct feed *feed) {
    input_free(&feed->input);
    walk_close(&feed->walk);
}
