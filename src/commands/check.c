#include "commands/check.h"

#include "base/path.h"

static bool judge_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                        struct error *error) {
    (void)worker;
    const struct test *test = piece->test;
    struct referee referee = report_referee(state, batch, piece, "\n");
    uint64_t next_case = piece->first_case + piece->count;
    if (test->has_answers)
        referee_judge(&referee,
                      (struct solved_cases){piece->problem, cases_of(batch, piece), piece->count,
                                            piece->first_case},
                      (struct found){part_of(&batch->found, piece->found), test->has_answer_cells,
                                     .kinds = test->has_answer_cells
                                                  ? part_of(&batch->kinds, piece->kinds).data
                                                  : NULL});
    report_fault(&referee, piece);
    if (piece->answers_fault.kind != ERROR_NONE)
        referee_object_to(&referee,
                          piece->has_surplus_answers ? VERDICT_WRONG_ANSWER : VERDICT_BAD_INPUT,
                          piece->problem, next_case,
                          path_base(buffer_span(&test->answers_name)).data, &piece->answers_fault);
    if (test->kind == INPUT_LONE_ANSWER)
        referee_object(&referee, VERDICT_NO_INPUT, NULL, next_case,
                       span_of("found answers without an input"));
    else if (!test->has_answers && piece->is_last && !has_fault(piece))
        referee_object(&referee, VERDICT_NO_ANSWER, piece->problem, next_case,
                       span_of("found no answers for this input"));
    return report_digest(state, batch, piece, error);
}

static bool emit_row(void *report, struct batch *batch, struct piece *piece, struct error *error) {
    (void)batch;
    return report_emit(report, piece, NULL, error);
}

bool check_suite(struct report *report, struct error *error) {
    struct job_steps steps = {
        .feeding = {.goal = FIND_TESTS_AND_ANSWERS,
                    .of_right_test = report->has_digests ? RIGHT_TEST_DIGEST : RIGHT_TEST_COUNT},
        .work = judge_piece,
        .emit = emit_row};
    report_start(report, "");
    return job_run(report->job, &steps, report, error);
}
