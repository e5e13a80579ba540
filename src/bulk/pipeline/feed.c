#include "bulk/pipeline/feed.h"

#include "support/base/clock.h"

enum {
    /* A batch is bounded by the text that it may become, since N-doku grows thirtyfold. This much
     * stays in a core's own cache. */
    BATCH_WEIGHT = 1 << 20,
    ROW_OVERHEAD = 32,       /* a row's case number, problem and commas */
    MOST_ANSWER_LINES = 256, /* each may be 4 KiB long, and together they fit BATCH_WEIGHT */
};

static uint64_t read_ns_so_far(const struct input *input) {
    return stream_read_ns(&input->text) + stream_read_ns(&input->answers);
}

static void begin_answers(struct feed *feed) {
    const struct format_choice *format = feed->detector.chosen;
    struct input *input = &feed->input;
    struct test *test = feed->test;
    test->answers_encoding = odd_encoding(&input->answers);
    answer_reader_close(&feed->answers);
    feed->answers = answer_reader_over(stream_reader(&input->answers), test->has_answer_cells);
    feed->answers.puzzle_column = format->puzzle_column;
    if (feed->walk.suite->selection->answers_path || test->has_answer_cells)
        answer_reader_find_column(&feed->answers, format->answer_column, &input->answers_fault);
    test->has_answer_cells = feed->answers.is_by_lines;
    if (test->has_answer_cells) /* no judge is going to read a table */
        test->answers_encoding = NULL;
    struct span warning = answer_reader_warning(&feed->answers);
    if (warning.size == 0)
        return;
    buffer_printf(&test->warning, "%sin its answers, %.*s", test->warning.size > 0 ? "; " : "",
                  (int)warning.size, warning.data);
    buffer_text(&test->warning);
}

/* Returns a fault if the preview is of no use. */
static bool confirm(struct feed *feed, struct error *error) {
    struct input *input = &feed->input;
    memcpy(&feed->confirmed, input->preview, sizeof feed->confirmed);
    input->test->problem = feed->confirmed.problem;
    if (feed->feeding.reading == READ_EXACT)
        return true;
    if (!input->test->has_answers || input->answers_fault.kind != ERROR_NONE)
        return FAULT(error, "no answers");
    input->test->answers_encoding = odd_encoding(&input->answers);
    return confirm_answers(&feed->confirmed, stream_reader(&input->answers), error);
}

/* Sets `feed->test` to the next test, unless the walk has none to give. */
static bool begin_test(struct feed *feed, struct error *error) {
    struct input *input = &feed->input;
    struct case_detector *detector = &feed->detector;
    while (true) {
        if (!walk_next(&feed->walk, &detector->detector, input, error))
            return false;
        if (input->test->kind == INPUT_NONE)
            return true;
        if (!input->preview || confirm(feed, error))
            break;
        if (error->kind != ERROR_FAULT)
            return false;
        walk_drop_preview(&feed->walk);
    }
    struct test *test = feed->test = input->test;
    input->test = NULL;
    if (input->is_detected) {
        test->problem = detector->cases.problem;
        test->opens_like_input = detector->cases.opens_like_input;
        test->takes_bare_grids = detector->format.takes_bare_grids;
        test->has_answer_cells = test->kind == INPUT_TEST && detector->cases.is_table;
    }
    if (test->has_answer_cells) {
        buffer_add(&test->columns, buffer_span(&detector->cases.table.used));
        buffer_add(&test->warning, buffer_span(&detector->cases.table.warning));
        buffer_text(&test->warning);
    }
    if (input->is_detected && input->answers.layer_count > 0 &&
        input->answers_fault.kind == ERROR_NONE)
        begin_answers(feed);
    feed->next_case = 1;
    feed->text_ns = read_ns_so_far(input);
    return true;
}

static void take_answers(struct feed *feed, struct batch *batch, struct piece *piece) {
    struct error *fault = &feed->input.answers_fault;
    if (fault->kind == ERROR_NONE)
        answer_reader_take(&feed->answers, piece->problem, cases_of(batch, piece), piece->count,
                           &batch->found, fault);
    piece->found = added_since(&batch->found, piece->found.offset);
    piece->is_past_misplaced_answer = feed->answers.is_out_of_order;
    /* The answer to a bad row is passed over. */
    if (fault->kind == ERROR_NONE && has_fault(piece) && !piece->is_last)
        answer_reader_take(&feed->answers, piece->problem, NULL, 1, &batch->found, fault);
    if (!piece->is_last || has_fault(piece))
        return;
    piece->has_surplus_answers =
        fault->kind == ERROR_NONE && !answer_reader_end(&feed->answers, fault);
    if (fault->kind == ERROR_NONE)
        return;
    stream_blame_damage(&feed->input.answers, fault);
    piece->has_surplus_answers =
        piece->has_surplus_answers && stream_reader(&feed->input.answers)->error.kind == ERROR_NONE;
    piece->answers_fault = *fault;
    const char *first = feed->answers.first_words.text;
    if (piece->has_surplus_answers && *first && feed->answers.is_by_lines && !feed->answers.table)
        piece->has_surplus_answers = FAULT_AT(&piece->answers_fault, ((struct place){1, 1}),
                                              "found %s and one answer too many, expected an "
                                              "answer, or a header that --answer-column names",
                                              first);
}

static size_t case_weight(const struct piece *piece) {
    return piece->problem->text_bound + piece->test->name.size + ROW_OVERHEAD;
}

static void read_cases(struct feed *feed, struct batch *batch, struct piece *piece, size_t room) {
    struct case_reader *cases = &feed->detector.cases;
    bool wants_answers = feed->feeding.goal == FIND_TESTS_AND_ANSWERS;
    bool has_answer_file = feed->test->answers_name.size > 0;
    bool takes_cells = (wants_answers || feed->feeding.takes_answer_cells) && !has_answer_file;
    piece->problem = cases->problem;
    size_t capacity = room / case_weight(piece) + 1;
    if (feed->feeding.reading != READ_CASES)
        capacity = piece->problem->most_cases;
    else if (has_answer_file && feed->test->has_answer_cells)
        capacity = smaller(capacity, MOST_ANSWER_LINES);

    buffer_push(&batch->cases, -batch->cases.size % _Alignof(max_align_t));
    piece->cases_at = batch->cases.size;
    piece->found.offset = batch->found.size;
    piece->kinds.offset = batch->kinds.size;
    bool has_kinds = feed->test->has_answer_cells && wants_answers;
    cases->table.kinds = has_kinds ? &batch->kinds : NULL;
    enum row_status status = case_reader_read(cases, &batch->cases, capacity, &piece->count,
                                              takes_cells ? &batch->found : NULL, &piece->fault);
    if (status == ROW_READ || status == ROW_END)
        piece->fault.kind = ERROR_NONE;
    if (status == ROW_END && piece->first_case + piece->count == 1 &&
        feed->feeding.reading == READ_LEGAL_INPUTS)
        FAULT_AT(&piece->fault, ((struct place){1, 1}), NO_CASES);
    piece->is_last = status == ROW_END || status == ROW_BROKEN;
    piece->found = added_since(&batch->found, piece->found.offset);
    if (has_kinds && !cases->is_table) /* the answers to judge text are counts, even in a table */
        memset(buffer_push(&batch->kinds, piece->count), ANSWER_COUNT, piece->count);
    if (piece->is_last)
        piece->unread_array = case_reader_unread_array(cases);
    if (has_answer_file)
        take_answers(feed, batch, piece);
}

void read_exactly(struct stream *text, bool is_table, struct piece *piece) {
    struct scanner scanner = scanner_over(stream_reader(text));
    uint64_t count = 0;
    if (text->is_decoded)
        FAULT_AT(&piece->fault, scanner_place(&scanner), "found UTF-16, expected ASCII text");
    else if (is_table)
        FAULT_AT(&piece->fault, scanner_place(&scanner), "found a table, expected judge text");
    else
        piece->problem->validate(&scanner, &count, &piece->fault);
    piece->count = count;
}

static void read_piece(struct feed *feed, struct batch *batch, struct piece *piece, size_t room) {
    struct input *input = &feed->input;
    if (feed->test->kind != INPUT_TEST && feed->test->kind != INPUT_EXTRA_FILE) {
        piece->fault = input->fault;
        return;
    }
    struct reader *text = stream_reader(&input->text);
    if (feed->feeding.goal == FIND_PAIRS) {
        if (spool_append_file(&feed->test->bytes, text, &piece->fault) && feed->test->has_answers &&
            input->answers_fault.kind == ERROR_NONE)
            spool_append_file(&feed->test->answer_bytes, stream_reader(&input->answers),
                              &input->answers_fault);
        piece->answers_fault = input->answers_fault;
    } else if (feed->test->kind == INPUT_EXTRA_FILE || feed->feeding.reading == READ_BYTES) {
        spool_append_file(&feed->test->bytes, text, &piece->fault);
    } else if (feed->feeding.reading == READ_EXACT) {
        read_exactly(&input->text, feed->detector.cases.is_table, piece);
    } else {
        read_cases(feed, batch, piece, room);
    }
    if (piece->is_last) {
        piece->bytes_inflated = stream_inflated_size(&input->text);
        stream_blame_damage(&input->text, &piece->fault);
    }
}

/* Adds the next piece to the batch, unless the walk has none to give. */
static bool add_piece(struct feed *feed, struct batch *batch, size_t room, struct error *error) {
    bool timed = feed->walk.opener.io->timed;
    uint64_t start = thread_ns(timed);
    bool is_first = !feed->test;
    feed->detector.preview_ns = 0; /* each preview's time counts for its own file, later */
    if (is_first && !begin_test(feed, error))
        return false;
    if (!feed->test)
        return true;
    struct piece *piece = buffer_push(&batch->pieces, sizeof *piece);
    uint64_t opened = thread_ns(timed);
    piece->test = feed->test;
    piece->problem = feed->test->problem;
    piece->first_case = feed->next_case;
    piece->is_first = is_first;
    piece->is_last = true;
    piece->stage_ns[STAGE_READ] = opened - start - feed->detector.preview_ns;
    if (feed->input.preview) {
        piece->is_confirmed = true;
        piece->count = feed->confirmed.cases;
        piece->outcome.right = piece->test->has_answers ? piece->count : 0;
        piece->digest = feed->confirmed.digest;
        piece->bytes_inflated = feed->confirmed.bytes_inflated;
        piece->stage_ns[STAGE_PARSE] = feed->confirmed.parse_ns;
        piece->stage_ns[STAGE_SOLVE] = feed->confirmed.solve_ns;
    } else {
        read_piece(feed, batch, piece, room);
        if (timed) { /* the time that was not spent waiting on a source went into parsing */
            uint64_t elapsed = thread_ns(timed) - opened;
            uint64_t text_ns = read_ns_so_far(&feed->input);
            uint64_t read_ns = smaller(text_ns - feed->text_ns, elapsed);
            feed->text_ns = text_ns;
            piece->stage_ns[STAGE_PARSE] = elapsed - read_ns;
            piece->stage_ns[STAGE_READ] += read_ns +
                                           atomic_exchange(&feed->input.text.ahead_ns, 0) +
                                           atomic_exchange(&feed->input.answers.ahead_ns, 0);
        }
    }

    feed->next_case += piece->count + has_fault(piece);
    if (piece->is_last)
        feed->test = NULL;
    const struct error *worst =
        piece->fault.kind == ERROR_FATAL ? &piece->fault : &feed->input.answers_fault;
    if (worst->kind == ERROR_FATAL)
        *error = *worst;
    return worst->kind != ERROR_FATAL;
}

struct feed *feed_open(struct feeding feeding, struct walk walk, const struct format_choice *format,
                       enum kernel kernel) {
    struct feed *feed = allocate(1, sizeof *feed);
    feed->feeding = feeding;
    feed->walk = walk;
    feed->detector = (struct case_detector){
        .detector = {detect_cases, feeding.of_right_test != RIGHT_TEST_CASES ? solve_ahead : NULL},
        .selection = walk.suite->selection,
        .chosen = format,
        .io = walk.opener.io,
        .reading = feeding.reading,
        .kernel = kernel,
        .wants_digests = feeding.of_right_test == RIGHT_TEST_DIGEST};
    if (feeding.reading == READ_EXACT)
        feed->detector.detector.preview = validate_ahead;
    return feed;
}

bool feed_fill(struct feed *feed, struct batch *batch, bool *is_last, struct error *error) {
    for (size_t weight = 0; weight < BATCH_WEIGHT && piece_count(batch) < MOST_PIECES;) {
        size_t index = piece_count(batch);
        if (!add_piece(feed, batch, BATCH_WEIGHT - weight, error))
            return false;
        if (index == piece_count(batch))
            break;
        const struct piece *piece = piece_at(batch, index);
        const struct test *test = piece->test;
        weight += piece->found.size + test->bytes.tail.size + test->answer_bytes.tail.size;
        weight += test->bytes.owns_file || test->answer_bytes.owns_file ? BATCH_WEIGHT : 0;
        weight += piece->count > 0 ? piece->count * case_weight(piece) : 0;
        if (feed->feeding.is_one_by_one || (feed->feeding.stops_at_fault && has_fault(piece)))
            break;
    }
    *is_last = !feed->test && feed->walk.depth == 0;
    return true;
}

void feed_close(struct feed *feed) {
    answer_reader_close(&feed->answers);
    case_reader_close(&feed->detector.cases);
    input_close(&feed->input);
    walk_close(&feed->walk);
}

void batch_clear(struct batch *batch) {
    for (size_t i = 0; i < piece_count(batch); i++)
        if (piece_at(batch, i)->is_last)
            test_free(piece_at(batch, i)->test);
    batch->pieces.size = batch->cases.size = batch->found.size = batch->kinds.size = 0;
    batch->results.size = batch->rows.size = 0;
}

void batch_free(struct batch *batch) {
    batch_clear(batch);
    buffer_free(&batch->pieces);
    buffer_free(&batch->cases);
    buffer_free(&batch->found);
    buffer_free(&batch->kinds);
    buffer_free(&batch->results);
    buffer_free(&batch->rows);
    buffer_free(&batch->deflated_rows.bytes);
    buffer_free(&batch->scratch);
}
