#include <stdio.h>
#include <unistd.h>

#include "contest/jury/checking.h"
#include "contest/jury/jury.h"
#include "support/base/hash.h"
#include "support/base/path.h"
#include "support/base/utf8.h"

enum { WORDS_READ = 256 << 10 }; /* of each thing that a program of the jury writes for people */

/* One start of one of the jury's programs. */
struct call {
    const struct jury_program *callee;
    const char *product; /* what it should give, for messages: "verdict" */
    struct launcher *launcher;
    struct start start;
    struct usage usage;
    struct buffer arguments;
    struct buffer words; /* what it wrote for people: its message file, or else its streams */
    struct buffer message;
};

static struct call call_of(const struct jury *jury, const struct jury_program *callee,
                           struct launcher *launcher) {
    return (struct call){.callee = callee,
                         .product = "verdict",
                         .launcher = launcher,
                         .start = {.program = &callee->program,
                                   .limits = jury->own_limits,
                                   .folder = launcher_folder(launcher)}};
}

static void call_free(struct call *call) {
    buffer_free(&call->arguments);
    buffer_free(&call->words);
    buffer_free(&call->message);
}

static bool is_icpc_program(const struct jury_program *callee) {
    return callee->protocol == &protocols[PROTOCOL_ICPC];
}

static struct span name_of(const struct jury_program *callee) {
    return path_base(span_of(callee->program.sources->name));
}

struct title title_of(const struct jury_program *program) {
    AUTO_FREE(buffer) name = {0};
    struct title title;
    add_escaped(&name, name_of(program), ESCAPE_CONTROLS);
    (void)snprintf(title.text, sizeof title.text, "the %s %s", program->role, buffer_text(&name));
    title.text[utf8_whole_size(span_of(title.text))] = '\0';
    return title;
}

/* --- What a program has said --- */

/* This and the next do nothing if the call has words already. `wants_end` is for a program that
 * ends badly, which says why at the end of what may be a flood. */
static bool add_stream(struct call *call, int stream, bool wants_end, struct error *error) {
    struct content text = launcher_stream(call->launcher, stream);
    uint64_t skipped = wants_end ? text.extent.size - smaller(text.extent.size, WORDS_READ) : 0;
    text.extent = (struct extent){text.extent.offset + skipped, text.extent.size - skipped};
    return span_trim(buffer_span(&call->words)).size > 0 ||
           content_load(text, WORDS_READ, &call->words, error);
}

static bool add_message_file(struct call *call, const char *file, struct error *error) {
    AUTO_FREE(spool) text = {0};
    return span_trim(buffer_span(&call->words)).size > 0 || !call->start.folder ||
           (read_jury_file(call->start.folder, file, &text, &(bool){false}, error) &&
            content_load(content_of(&text), WORDS_READ, &call->words, error));
}

/* Adds a line to the message without our temporary paths, which would differ on each run. */
static void add_line(struct call *call, struct span line) {
    AUTO_FREE(buffer) renamed = {0};
    struct span folder = call->start.folder ? span_of(call->start.folder)
                                            : buffer_span(&call->launcher->fresh_folder);
    for (const char *path; folder.size > 0 && line.size > 0 &&
                           (path = memmem(line.data, line.size, folder.data, folder.size));) {
        program_add_renamed(&call->callee->program, span_between(line.data, path), &renamed);
        line = span_after(line, (size_t)(path - line.data) + folder.size);
        if (span_starts_with(line, "/" JURY_INPUT) || span_starts_with(line, "/" JURY_ANSWER) ||
            span_starts_with(line, "/" JURY_OUTPUT) || span_starts_with(line, "/" JURY_FEEDBACK))
            line = span_after(line, 1);
        else
            buffer_putc(&renamed, '.');
    }
    program_add_renamed(&call->callee->program, line, &renamed);
    add_escaped(&call->message, buffer_span(&renamed), ESCAPE_CONTROLS);
}

/* A failure may be the doing of confinement, or of a stand-in. If so, its message says that. */
static bool note_other_causes(const struct call *call, struct outcome *outcome,
                              struct error *error) {
    const struct program *program = &call->callee->program;
    bool ok = program_note_refusal(program, call->launcher, outcome, error);
    if (outcome->verdict != VERDICT_WRONG_ANSWER)
        program_note_stand_in(program, true,
                              call->usage.excess == OVER_CPU || call->usage.excess == OVER_WALL,
                              outcome);
    return ok;
}

/* For a program that has given no verdict: says how it ended, and its last words. */
static bool note_jury_error(struct call *call, struct outcome *outcome, struct error *error) {
    enum verdict ending;
    AUTO_FREE(buffer) how = {0};
    call->words.size = call->message.size = 0;
    bool ok =
        program_judge_ending(&call->start, call->launcher, &call->usage, &ending, &how, error) &&
        add_stream(call, STDERR_FILENO, true, error) &&
        add_message_file(call, JURY_JUDGE_ERROR, error) &&
        add_message_file(call, JURY_MESSAGE, error) && add_stream(call, STDOUT_FILENO, true, error);
    struct span last = last_line(buffer_span(&call->words));
    buffer_printf(&call->message, "%s gave no %s: %s%s", title_of(call->callee).text, call->product,
                  how.size > 0 ? buffer_text(&how) : "exit status 0", last.size > 0 ? ": " : "");
    add_line(call, last);
    outcome_note(outcome, VERDICT_JURY_ERROR, 0, buffer_span(&call->message));
    return ok && note_other_causes(call, outcome, error);
}

/* It leaves the words that follow a testlib program's score, if it gives one. */
static bool read_ruling(const struct jury *jury, struct call *call, struct award *award,
                        enum ruling *ruling, struct error *error) {
    const struct protocol *protocol = call->callee->protocol;
    int status = call->usage.wait_status;
    *ruling = RULING_JURY_ERROR;
    if (call->usage.excess != WITHIN_LIMITS || !WIFEXITED(status))
        return true;
    for (*ruling = 0; *ruling < RULING_JURY_ERROR; ++*ruling)
        if (WEXITSTATUS(status) == protocol->statuses[*ruling])
            break;
    bool is_cms = protocol == &protocols[PROTOCOL_CMS];
    if (is_icpc_program(call->callee) || (is_cms && *ruling != RULING_ACCEPTED))
        return true;
    if (!add_stream(call, is_cms ? STDOUT_FILENO : STDERR_FILENO, !is_cms, error))
        return false;
    AUTO_FREE(buffer) all = call->words;
    struct span words = buffer_span(&all);
    *ruling = is_cms ? ruling_of_cms(jury, words, award)
                     : ruling_of_testlib(jury, *ruling, WEXITSTATUS(status), &words, award);
    call->words = (struct buffer){0};
    if (words.size < all.size)
        buffer_add(&call->words, words);
    else if (is_cms && *ruling == RULING_WRONG && award->value > 0)
        buffer_printf(&call->message, "only " POINTS " of the points: ", award->value);
    return true;
}

/* Only the last pass gives the score. */
static bool take_score_files(struct call *call, struct check *check, enum ruling ruling,
                             struct error *error) {
    const char *flaw = NULL;
    const struct package_test *test = check->test->settings;
    if (!is_icpc_program(call->callee) || check->has_next_pass ||
        (test && test->group && test->group->score_file == SCORE_IGNORED))
        return true;
    if (!read_score_files(call->start.folder, &check->award, &flaw, error))
        return false;
    if (*check->award.source && ruling != RULING_ACCEPTED && call->callee->program.package)
        flaw = "although it rejects the output";
    if (flaw)
        outcome_printf(check->outcome, VERDICT_JURY_ERROR, "%s writes %s %s",
                       title_of(call->callee).text, check->award.source, flaw);
    return true;
}

static bool take_next_pass(const struct jury *jury, struct call *call, struct check *check,
                           enum ruling ruling, struct error *error) {
    bool is_there = false;
    if (check->next_input && jury->most_passes > 1 && is_icpc_program(call->callee) &&
        !read_jury_file(call->start.folder, JURY_NEXT_PASS, check->next_input, &is_there, error))
        return false;
    check->has_next_pass =
        is_there && ruling == RULING_ACCEPTED && check->pass + 1 < jury->most_passes;
    if (!is_there || check->has_next_pass)
        return true;
    if (ruling == RULING_ACCEPTED)
        outcome_printf(check->outcome, VERDICT_JURY_ERROR,
                       "%s asks for more than the %u passes of validation_passes",
                       title_of(call->callee).text, jury->most_passes);
    else
        outcome_printf(check->outcome, VERDICT_JURY_ERROR,
                       "%s rejects the output, and yet writes nextpass.in",
                       title_of(call->callee).text);
    return true;
}

/* For a checker or an interactor that has ended. */
static bool take_verdict(const struct jury *jury, struct call *call, struct check *check,
                         struct error *error) {
    struct outcome *outcome = check->outcome;
    enum ruling ruling;
    if (!read_ruling(jury, call, &check->award, &ruling, error))
        return false;
    if (ruling == RULING_JURY_ERROR)
        return note_jury_error(call, outcome, error);
    if (!take_next_pass(jury, call, check, ruling, error) ||
        !take_score_files(call, check, ruling, error))
        return false;
    if (ruling == RULING_ACCEPTED && !check->feedback)
        return true;
    bool ok = add_message_file(call, JURY_MESSAGE, error);
    if (check->feedback)
        buffer_add(check->feedback, buffer_span(&call->words));
    ok = ok && add_stream(call, STDERR_FILENO, false, error) &&
         add_stream(call, STDOUT_FILENO, false, error);
    if (ruling != RULING_ACCEPTED) {
        add_line(call, first_line(buffer_span(&call->words)));
        if (call->message.size == 0)
            buffer_printf(&call->message, "the %s rejects the output", call->callee->role);
        outcome_note(outcome, VERDICT_WRONG_ANSWER, 1, buffer_span(&call->message));
        ok = ok && note_other_causes(call, outcome, error);
    }
    return ok;
}

/* --- Asking a program, unless its answer is kept --- */

/* Starts it, and gives the check its verdict. */
typedef bool call_runner(const struct jury *jury, struct call *call, struct check *check,
                         struct error *error);

struct kept_call {
    uint64_t cpu_ns;
    struct award award;
    struct outcome outcome;
};

static bool is_among(const struct jury_program *callee, const struct jury_programs *programs) {
    return programs->count > 0 && strcmp(callee->role, programs->items->role) == 0;
}

static void add_validator_arguments(const struct jury *jury, const struct jury_program *callee,
                                    const struct package_test *test, struct buffer *list) {
    const struct program *program = &callee->program;
    if (is_among(callee, &jury->answer_validators))
        add_arguments_for(test->answer_validator_arguments, program->sources, list);
    else if (is_among(callee, &jury->validators) && program->package)
        package_add_validator_arguments(program->package, test, program->sources, list);
}

static struct start_key key_of_call(const struct jury *jury, const struct jury_program *callee,
                                    const struct check *check) {
    struct start_key key = key_of_start(&callee->program, callee->role);
    AUTO_FREE(buffer) arguments = {0};
    add_validator_arguments(jury, callee, check->test->settings, &arguments);
    key_add_arguments(&key, buffer_span(&arguments));
    key_add(&key, span_of(callee->protocol->name));
    if (is_among(callee, &jury->validators)) {
        key_add_content(&key, check->test->input);
        key_add_given_files(&key, check->test->settings);
        key_add_limits(&key, &jury->preparing_limits);
        return key;
    }
    key_add_judging(&key, jury, check->test);
    key_add_content(&key, check->output);
    key_add_number(&key, check->next_input != NULL);
    if (is_among(callee, &jury->interactors))
        key_add_programs(&key, &jury->checkers);
    return key;
}

static bool make_promised_files(const struct check *check, struct error *error) {
    return make_promised_test(check->test, check->launcher, error) &&
           make_if_promised(check->output, check->launcher, error);
}

/* A later pass depends on the files that the one before has left, so neither is kept. */
static bool ask(const struct jury *jury, const struct jury_program *callee, call_runner *run,
                unsigned kept_verdicts, struct check *check, struct error *error) {
    struct start_key key = {.is_void = true};
    struct kept_call kept;
    if (kept_verdicts && check->pass == 0)
        key = key_of_call(jury, callee, check);
    if (kept_recall(&key, &kept, sizeof kept) &&
        kept_verdicts & VERDICT_BIT(kept.outcome.verdict)) {
        kept_note_reuse(&key);
        check->cpu_ns = larger(check->cpu_ns, kept.cpu_ns);
        check->award = kept.award;
        *check->outcome = kept.outcome;
        return true;
    }
    AUTO_FREE(call) call = call_of(jury, callee, check->launcher);
    bool ok = (is_among(callee, &jury->validators)
                   ? make_if_promised(check->test->input, check->launcher, error)
                   : make_promised_files(check, error)) &&
              run(jury, &call, check, error);
    check->cpu_ns = larger(check->cpu_ns, call.usage.cpu_ns);
    kept = (struct kept_call){call.usage.cpu_ns, check->award, *check->outcome};
    bool keeps = ok && !check->has_next_pass && kept_verdicts & VERDICT_BIT(kept.outcome.verdict);
    kept_note_start(&key, keeps ? &kept : NULL, sizeof kept);
    return ok;
}

/* The first of them to reject settles it. Where one must, any but the last may still accept. */
static bool ask_each(const struct jury *jury, const struct jury_programs *programs,
                     call_runner *run, struct check *check, struct error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < programs->count && check->outcome->verdict == VERDICT_OK; i++) {
        unsigned verdicts = check->kept_verdicts;
        if (programs->items[i].program.outcome.verdict == VERDICT_OK)
            ok = ask(jury, &programs->items[i], run,
                     verdicts && i + 1 < programs->count ? verdicts | PASSED : verdicts, check,
                     error);
    }
    return ok;
}

/* --- Checkers and interactors --- */

/* A testlib interactor has the operands of a checker, but writes the output that one reads. */
static void set_arguments(const struct jury *jury, struct call *call,
                          const struct jury_test *test) {
    const struct protocol *protocol = call->callee->protocol;
    const char *operands[] = {JURY_INPUT, NULL, JURY_FEEDBACK "/"};
    operands[protocol->answer_at] = JURY_ANSWER;
    if (protocol->output_at != FROM_STDIN)
        operands[protocol->output_at] = JURY_OUTPUT;
    for (size_t i = 0; i < COUNT_OF(operands); i++) /* a script may change its folder */
        buffer_printf(&call->arguments, "%s/%s%c", call->start.folder, operands[i], '\0');
    buffer_add(&call->arguments, checker_arguments(jury, test));
    call->start.arguments = buffer_span(&call->arguments);
}

/* The feedback of one pass stays for the next. */
static bool lay_out_test(const struct check *check, struct error *error) {
    const char *folder = launcher_folder(check->launcher);
    const struct jury_test *test = check->test;
    return (check->pass > 0 || clear_jury_folder(folder, error)) &&
           write_jury_file(folder, JURY_INPUT, test->input, error) &&
           write_jury_file(folder, JURY_ANSWER,
                           test->has_answer ? test->answer : (struct content){0}, error);
}

static bool compare_with_answer(const struct jury *jury, struct check *check, struct error *error) {
    struct comparison comparison;
    if (!comparison_of(&comparison, checker_arguments(jury, check->test), error)) {
        outcome_note(check->outcome, VERDICT_JURY_ERROR, 0, span_of(error->text));
        return true;
    }
    AUTO_FREE(buffer) message = {0};
    AUTO_CLOSE(reader) answer = {0};
    AUTO_CLOSE(reader) output = {0};
    reader_open(&answer, content_open(check->test->answer, error), false);
    reader_open(&output, answer.source ? content_open(check->output, error) : NULL, false);
    bool ok = output.source && compare_tokens(&comparison, &answer, &output, &message, error);
    if (ok && message.size > 0)
        outcome_note(check->outcome, VERDICT_WRONG_ANSWER, 1, buffer_span(&message));
    if (check->feedback)
        buffer_add(check->feedback, buffer_span(&message));
    return ok;
}

static bool run_checker(const struct jury *jury, struct call *call, struct check *check,
                        struct error *error) {
    bool reads_stdin = call->callee->protocol->output_at == FROM_STDIN;
    if (reads_stdin)
        call->start.input = check->output;
    set_arguments(jury, call, check->test);
    return lay_out_test(check, error) &&
           (reads_stdin ||
            write_jury_file(call->start.folder, JURY_OUTPUT, check->output, error)) &&
           program_run(&call->start, call->launcher, &call->usage, error) &&
           take_verdict(jury, call, check, error);
}

static bool ask_checkers(const struct jury *jury, struct check *check, struct error *error) {
    const struct jury_program *unbuilt = first_unbuilt(&jury->checkers);
    if (unbuilt)
        *check->outcome = outcome_without(unbuilt);
    else if (jury->checkers.count == 0 && !check->test->has_answer)
        outcome_note(check->outcome, VERDICT_NO_ANSWER, 0, span_of(NO_STORED_ANSWER));
    else if (jury->checkers.count == 0)
        return make_promised_files(check, error) && compare_with_answer(jury, check, error);
    return ask_each(jury, &jury->checkers, run_checker, check, error);
}

bool external_converse(const struct jury *jury, struct check *check, const struct start *solution,
                       struct launcher *launcher, struct conversation *conversation,
                       struct error *error) {
    AUTO_FREE(call) call = call_of(jury, jury->interactors.items, check->launcher);
    set_arguments(jury, &call, check->test);
    return lay_out_test(check, error) &&
           programs_converse(solution, &call.start, launcher, conversation, error);
}

/* A testlib interactor writes an output, and leaves the last word on it to the checker. */
static bool judge_interaction(const struct jury *jury, struct call *call, struct check *check,
                              bool has_solution_ended_well, struct error *error) {
    bool ok = take_verdict(jury, call, check, error);
    if (!ok || check->outcome->verdict != VERDICT_OK || !has_solution_ended_well ||
        is_icpc_program(call->callee) || (jury->checkers.count == 0 && !check->answer))
        return ok;
    AUTO_FREE(spool) result = {0};
    ok = read_jury_file(call->start.folder, JURY_OUTPUT, check->answer ? check->answer : &result,
                        &(bool){false}, error);
    check->output = content_of(&result);
    ok = ok && (check->answer || ask_checkers(jury, check, error));
    check->output = (struct content){0};
    return ok;
}

bool external_rule_on(const struct jury *jury, struct check *check,
                      const struct conversation *conversation, bool has_solution_ended_well,
                      struct error *error) {
    AUTO_FREE(call) call = call_of(jury, jury->interactors.items, check->launcher);
    call.start.limits.wall_ns += jury->limits.wall_ns; /* as programs_converse() has allowed */
    call.usage = conversation->interactor;
    check->cpu_ns = larger(check->cpu_ns, call.usage.cpu_ns);
    return judge_interaction(jury, &call, check, has_solution_ended_well, error);
}

static bool tell_interactor(const struct jury *jury, struct call *call, struct check *check,
                            struct error *error) {
    unsigned kept_verdicts = check->kept_verdicts;
    check->kept_verdicts = 0; /* the checker's word is kept with the interactor's */
    call->start.input = check->output;
    set_arguments(jury, call, check->test);
    bool ok = lay_out_test(check, error) &&
              program_run(&call->start, call->launcher, &call->usage, error) &&
              judge_interaction(jury, call, check, true, error);
    check->kept_verdicts = kept_verdicts;
    return ok;
}

bool external_tell_interactor(const struct jury *jury, struct check *check, struct error *error) {
    return ask_each(jury, &jury->interactors, tell_interactor, check, error);
}

/* --- Validators --- */

/* A validator may reject an input in any way, since many are written with assert(). */
static bool take_validator_verdict(struct call *call, struct outcome *outcome,
                                   struct error *error) {
    const struct jury_program *validator = call->callee;
    int status = call->usage.wait_status;
    int accepting =
        validator->program.accepts_with_zero ? 0 : validator->protocol->statuses[RULING_ACCEPTED];
    if (call->usage.excess != WITHIN_LIMITS)
        return note_jury_error(call, outcome, error);
    if (WIFEXITED(status) && WEXITSTATUS(status) == accepting)
        return true;
    if (!add_stream(call, STDERR_FILENO, false, error) ||
        !add_stream(call, STDOUT_FILENO, false, error))
        return false;
    /* Python names the cause at the end of its traceback. */
    struct span words = buffer_span(&call->words);
    struct span line = span_starts_with(words, "Traceback") ? last_line(words) : first_line(words);
    add_escaped(&call->message, name_of(validator), ESCAPE_CONTROLS);
    buffer_puts(&call->message, ": ");
    add_line(call, line);
    if (line.size == 0 && WIFEXITED(status))
        buffer_printf(&call->message, "exit status %d, expected %d", WEXITSTATUS(status),
                      accepting);
    else if (line.size == 0)
        buffer_printf(&call->message, "killed by signal %d", WTERMSIG(status));
    outcome_note(outcome, VERDICT_BAD_INPUT, 0, buffer_span(&call->message));
    return note_other_causes(call, outcome, error);
}

/* It works in a fresh folder, with its own files and those of the test. */
static bool run_validator(const struct jury *jury, struct call *call, struct check *check,
                          struct error *error) {
    const struct package_test *settings = check->test->settings;
    add_validator_arguments(jury, call->callee, settings, &call->arguments);
    call->start = (struct start){&call->callee->program,
                                 jury->preparing_limits,
                                 check->test->input,
                                 buffer_span(&call->arguments),
                                 .given_files = settings ? settings->files : NULL,
                                 .given_count = settings ? settings->file_count : 0};
    return program_run(&call->start, call->launcher, &call->usage, error) &&
           take_validator_verdict(call, check->outcome, error);
}

static bool ask_validators(const struct jury *jury, struct check *check, struct error *error) {
    return ask_each(jury, &jury->validators, run_validator, check, error);
}

static bool run_answer_validator(const struct jury *jury, struct call *call, struct check *check,
                                 struct error *error) {
    buffer_printf(&call->arguments, "%s/" JURY_INPUT "%c", call->start.folder, '\0');
    add_validator_arguments(jury, call->callee, check->test->settings, &call->arguments);
    call->start.arguments = buffer_span(&call->arguments);
    call->start.input = check->output;
    return lay_out_test(check, error) &&
           program_run(&call->start, call->launcher, &call->usage, error) &&
           take_validator_verdict(call, check->outcome, error);
}

bool external_validate_answer(const struct jury *jury, struct check *check, struct error *error) {
    return ask_each(jury, &jury->answer_validators, run_answer_validator, check, error);
}

const struct jury_methods external_jury = {
    .check = ask_checkers,
    .validate = ask_validators,
    .input_advice = "Correct the input, or the validator if the input is legal."};

/* --- Generators --- */

bool external_generate(const struct jury *jury, struct generation generation,
                       struct launcher *launcher, struct outcome *outcome, struct error *error) {
    AUTO_FREE(call) call = call_of(jury, generation.generator, launcher);
    call.product = generation.generator == jury->graders.items ? "score" : "input";
    call.start.input = generation.input;
    call.start.limits = generation.limits;
    call.start.arguments = generation.arguments;
    return clear_jury_folder(call.start.folder, error) &&
           program_run(&call.start, launcher, &call.usage, error) &&
           (has_ended_well(&call.usage) || note_jury_error(&call, outcome, error));
}

/* --- Digests --- */

bool external_digest(const struct jury_test *test, uint64_t *digest, struct error *error) {
    uint64_t hashes[2] = {0};
    const struct package_test *settings = test->settings;
    bool is_stored = settings && settings->input;
    struct content input = is_stored ? as_stored(settings->input, test->input) : test->input;
    struct content answer = is_stored ? as_stored(settings->answer, test->answer) : test->answer;
    bool ok = content_hash(input, &hashes[0], error) &&
              (!test->has_answer || content_hash(answer, &hashes[1], error));
    *digest = digest_term(1, hashes[0]) + (test->has_answer ? digest_term(2, hashes[1]) : 0);
    return ok;
}
