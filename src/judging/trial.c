#include "judging/trial.h"

#include <unistd.h>

#include "base/utf8.h"
#include "cases/stream.h"

bool trial_start(struct trial *trial, struct error *error) {
    struct spool written = {0};
    if (!trial->text)
        add_input(&written.tail, trial->cases.problem, trial->cases.items, trial->cases.count);
    struct start start = trial->solution->start;
    start.input = content_of(trial->text ? trial->text : &written);
    bool ok = buffer_check(&written.tail, error) &&
              program_run(&start, trial->launcher, &trial->usage, error);
    spool_free(&written);
    return ok;
}

/* Goes through the cases, which for a raw input are in `text`. Unless `referee` is NULL, it judges
 * what was `printed` for them. */
static bool read_through(struct solved_cases *solved, const struct spool *text,
                         const struct format_choice *raw_format, const struct spool *printed,
                         const struct referee *referee, struct error *error) {
    struct stream input = {0};
    struct stream output = {0};
    struct case_reader reader = {0};
    struct test_cases cases = {raw_format ? &reader : NULL, *solved};
    struct contestant contestant;
    bool ok = (!raw_format ||
               (stream_open_spool(&input, text, error) &&
                case_reader_open(&reader, stream_reader(&input), raw_format, false, error))) &&
              (!referee || stream_open_spool(&output, printed, error));
    if (ok && referee)
        contestant = contestant_over(*referee, stream_reader(&output), &cases);
    ok = ok && judge_contestants(&cases, &contestant, referee != NULL, error);
    *solved = cases.solved;
    case_reader_close(&reader);
    stream_close(&input);
    stream_close(&output);
    return ok;
}

bool count_raw_cases(const struct spool *text, const struct format_choice *format, size_t *count,
                     struct error *error) {
    struct solved_cases cases = {0};
    bool ok = read_through(&cases, text, format, NULL, NULL, error);
    *count = cases.count;
    return ok;
}

/* In an output whose answers are right, any of these bytes opens a mark that was passed over. */
static bool find_mark(void *context, struct span bytes, struct error *error) {
    (void)error;
    const char **mark = context;
    if (!*mark && memchr(bytes.data, '\xFF', bytes.size))
        *mark = "the BOM of UTF-16";
    else if (!*mark && memchr(bytes.data, UTF8_BOM[0], bytes.size))
        *mark = "a BOM";
    else if (!*mark && memchr(bytes.data, CTRL_Z, bytes.size))
        *mark = "a Ctrl-Z";
    return true;
}

bool trial_judge(struct trial *trial, const struct referee *referee, struct error *error) {
    struct solved_cases *cases = &trial->cases;
    struct outcome *outcome = referee->outcome;
    struct buffer *message = referee->scratch;
    struct spool printed = *launcher_stream(trial->launcher, STDOUT_FILENO).spool;
    enum verdict verdict;
    trial->mark = NULL;
    message->size = 0;
    if (!program_judge_ending(&trial->solution->start, trial->launcher, &trial->usage, &verdict,
                              message, error))
        return false;
    if (verdict == VERDICT_OK) {
        if (!read_through(cases, trial->text, trial->raw_format, &printed, referee, error))
            return false;
        if (outcome->verdict == VERDICT_OK &&
            !spool_pour(&printed, spool_whole(&printed), find_mark, &trial->mark, error))
            return false;
        if (!trial->mark || !trial->solution->is_read_strictly)
            return true;
        verdict = VERDICT_WRONG_ANSWER;
        outcome->right -= cases->count;
        message->size = 0;
        buffer_printf(message, "found %s in the output, expected plain ASCII", trial->mark);
    }
    outcome->failed += cases->count;
    referee_object(referee, verdict, cases->problem, cases->first_case, buffer_span(message));
    return buffer_check(message, error);
}

bool trial_run(struct trial *trial, struct outcome *outcome, struct error *error) {
    struct buffer scratch = {0};
    bool ok = (!*trial->cancel || INTERRUPTED(error)) && trial_start(trial, error) &&
              trial_judge(trial, &(struct referee){.outcome = outcome, .scratch = &scratch}, error);
    buffer_free(&scratch);
    return ok;
}
