#include "commands/batch.h"

#include "support/base/path.h"

static bool judge_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                        struct error *error) {
    (void)worker;
    const struct test *test = piece->test;
    struct verdict_log log = report_log(state, batch, piece);
    uint64_t next_case = piece->first_case + piece->count;
    if (test->has_answers) {
        struct solved_cases cases = {piece->problem, cases_of(batch, piece), piece->count,
                                     piece->first_case};
        struct found found = {part_of(&batch->found, piece->found),
                              .is_cells = test->has_answer_cells};
        if (found.is_cells)
            found.kinds = part_of(&batch->kinds, piece->kinds).data;
        if (piece->is_past_misplaced_answer) { /* the other cases are neither right nor wrong */
            cases.count = 0;
            for (struct span rest = found.text; rest.size > 0; span_cut(&rest, '\n'))
                cases.count++;
        }
        judge_answers(&log, cases, found);
    }
    note_piece_fault(&log, piece);
    if (piece->answers_fault.kind != ERROR_NONE)
        log_fault(&log, piece->has_surplus_answers ? VERDICT_WRONG_ANSWER : VERDICT_BAD_INPUT,
                  piece->problem, next_case, path_base(buffer_span(&test->answers_name)).data,
                  &piece->answers_fault);
    if (test->kind == INPUT_LONE_ANSWER)
        log_failure(&log, VERDICT_NO_INPUT, NULL, next_case,
                    span_of("found answers without an input"));
    else if (!test->has_answers && piece->is_last && !has_fault(piece))
        log_failure(&log, VERDICT_NO_ANSWER, piece->problem, next_case,
                    span_of("found no answers for this input"));
    return report_digest(state, batch, piece, error);
}

bool check_suite(struct report *report, struct error *error) {
    struct job_steps steps = {
        .feeding = {.goal = FIND_TESTS_AND_ANSWERS,
                    .of_right_test = report->has_digests ? RIGHT_TEST_DIGEST : RIGHT_TEST_COUNT},
        .work = judge_piece,
        .emit = report_emit};
    struct job *job = report->job;
    job->format.warns_of_model_column = !job->format.answer_column && !job->selection.answers_path;
    report_start(report, "");
    return job_run(job, &steps, report, error);
}
