#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "built_in/built_in.h"
#include "bulk/cases/answers.h"
#include "bulk/problems/judge_files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "contest/jury/jury.h"
#include "support/io/descriptor.h"
#include "support/io/guard.h"
#include "support/io/isal.h"
#include "support/io/read/file_source.h"

struct invocation {
    const struct protocol *protocol;
    struct settings settings;
    bool wants_xml;
    struct buffer message;
};

static const struct protocol *protocol_in(const char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        struct span value = span_of(*arguments);
        if (!span_equals(span_cut(&value, '='), span_of("--protocol")))
            continue;
        const char *name = strchr(*arguments, '=') ? value.data : arguments[1];
        for (size_t i = 0; name && i < PROTOCOLS; i++)
            if (strcmp(name, protocols[i].name) == 0)
                return &protocols[i];
    }
    return NULL;
}

/* How many arguments the option that opens `arguments` fills: 0 if the command has none such. */
static size_t option_size(const struct command *command, const char **arguments) {
    for (size_t size = 1; size <= 2 && arguments[size - 1]; size++) {
        const char *alone[] = {arguments[0], size == 2 ? arguments[1] : NULL, NULL};
        AUTO_FREE(settings) settings = {0};
        if (parse_arguments(command, alone, &settings, &(struct error){0}) &&
            settings.paths.count == 0)
            return size;
    }
    return 0;
}

static bool names_problem(const char *argument) {
    struct span text = span_of(argument);
    return span_starts_with(text, "-p") || span_equals(span_cut(&text, '='), span_of("--problem"));
}

/* Where an ICPC judge's flags start: after a checker's three operands, or at the first argument
 * that a validator does not know. A -p with a wrong value is ours, so that it is reported. */
static const char **first_flag(const struct command *command, const char **arguments,
                               bool *has_problem) {
    for (size_t operands = 0; *arguments && operands < 3;) {
        size_t size = option_size(command, arguments);
        if (names_problem(*arguments)) {
            if (*has_problem && command->id == VALIDATE)
                break;
            *has_problem = true;
            size = size > 0 ? size : 1U + (arguments[1] != NULL);
        }
        if (size == 0 && command->id == VALIDATE)
            break;
        operands += size == 0;
        arguments += larger(size, 1);
    }
    return arguments;
}

/* Takes the flags out, in place. Our own --protocol and -p may stand among them. */
static void drop_icpc_flags(const struct command *command, const char **arguments) {
    bool has_problem = false;
    const char **kept = first_flag(command, arguments, &has_problem);
    for (const char **flag = kept; *flag;) {
        bool may_be_ours = span_starts_with(span_of(*flag), "--protocol") ||
                           (!has_problem && names_problem(*flag));
        size_t size = may_be_ours ? option_size(command, flag) : 0;
        memmove(kept, flag, size * sizeof *flag);
        kept += size;
        flag += larger(size, 1);
    }
    *kept = NULL;
}

static bool holds(const char **arguments, const char *option) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, option) == 0)
            return true;
    return false;
}

/* Takes an ICPC judge's flags out of the arguments first, since even --help may be one. */
bool wants_protocol(const struct command *command, const char **arguments) {
    if (!(command->id & (CHECK | VALIDATE)))
        return false;
    const struct protocol *protocol = protocol_in(arguments);
    if (protocol == &protocols[PROTOCOL_ICPC])
        drop_icpc_flags(command, arguments);
    return (protocol || holds(arguments, "--source")) && !holds(arguments, "--help");
}

/* Takes out, in place, what testlib's callers add. */
static void drop_testlib_arguments(struct invocation *call, const char **arguments) {
    static const char *const with_value[] = {
        "--testset",  "--group",           "--testOverviewLogFileName", "--testMarkupFileName",
        "--testCase", "--testCaseFileName"};
    const char **kept = arguments;
    for (; *arguments; arguments++) {
        bool is_foreign = span_equals_any_case(span_of(*arguments), span_of("-appes"));
        call->wants_xml |= is_foreign;
        for (size_t i = 0; !is_foreign && i < COUNT_OF(with_value); i++) {
            is_foreign = arguments[1] && strcmp(*arguments, with_value[i]) == 0;
            arguments += is_foreign;
        }
        if (!is_foreign)
            *kept++ = *arguments;
    }
    *kept = NULL;
}

/* A sandbox may give us the file but not its folder, or mount it, so an existing one is written in
 * place. Standard output and the like are not opened again, which would cut them short. */
static bool write_report(const char *path, const struct buffer *text, struct error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0 || span_starts_with(span_of(path), "/dev/fd/") ||
        span_starts_with(span_of(path), "/dev/std") || stat(path, &status) != 0)
        return write_whole_file(path, buffer_span(text), error);
    int fd = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (fd >= 0 && write_all(fd, buffer_span(text)))
        return close(fd) == 0 || SYSTEM_FATAL(error, "cannot write %s", path);
    SYSTEM_FATAL(error, "cannot write %s", path);
    discard_descriptor(&fd);
    return false;
}

/* A caller that has its arguments in the wrong order must not lose a file by it. */
static bool check_not_read(const struct invocation *call, const char *report, struct error *error) {
    const struct protocol *protocol = call->protocol;
    const int places[] = {0, protocol->answer_at, protocol->output_at};
    AUTO_FREE(guard) guard = {0};
    bool ok = true;
    for (size_t i = 0; ok && strcmp(report, "-") != 0 && i < COUNT_OF(places); i++)
        ok = guard_add_input(
            &guard, places[i] == FROM_STDIN ? "-" : call->settings.paths.items[places[i]], error);
    return ok && guard_check_output(&guard, report, error);
}

/* Writes the ruling where the system looks for it: to standard output, or to a report file. */
static bool deliver(struct invocation *call, enum ruling ruling, struct error *error) {
    static const char *const xml_outcomes[RULINGS] = {"accepted", "wrong-answer",
                                                      "presentation-error", "fail"};
    const struct words *operands = &call->settings.paths;
    AUTO_FREE(buffer) path = {0};
    AUTO_FREE(buffer) text = {0};
    if (call->protocol == &protocols[PROTOCOL_CMS] && ruling != RULING_JURY_ERROR) {
        buffer_putc(&path, '-');
        buffer_puts(&text, ruling == RULING_ACCEPTED ? "1.0" : "0.0");
    } else if (call->protocol == &protocols[PROTOCOL_ICPC] && operands->count >= 3) {
        buffer_printf(&path, "%s/judgemessage.txt", operands->items[2]);
        add_escaped(&text, buffer_span(&call->message), ESCAPE_CONTROLS);
    } else if (call->protocol == &protocols[PROTOCOL_TESTLIB] && operands->count == 4) {
        buffer_puts(&path, operands->items[3]);
        if (call->wants_xml)
            buffer_printf(&text,
                          "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"%s\">",
                          xml_outcomes[ruling]);
        add_escaped(&text, buffer_span(&call->message),
                    call->wants_xml ? ESCAPE_MARKUP : ESCAPE_CONTROLS);
        buffer_puts(&text, call->wants_xml ? "</result>" : "");
    }
    buffer_putc(&text, '\n');
    return path.size == 0 || (check_not_read(call, buffer_text(&path), error) &&
                              write_report(buffer_text(&path), &text, error));
}

static const struct problem *chosen_problem(const struct invocation *call) {
    return call->settings.problem ? problem_named(span_of(call->settings.problem)) : NULL;
}

static enum ruling rule(struct invocation *call, struct io *io, struct error *error) {
    const struct protocol *protocol = call->protocol;
    const struct words *operands = &call->settings.paths;
    /* The fourth is testlib's REPORT, or a word that CMS adds for the task type BatchAndOutput. */
    if (operands->count < 3 || operands->count > 4) {
        FATAL(error, "the %s protocol takes %s", protocol->name, protocol->usage);
        return RULING_JURY_ERROR;
    }
    struct checked_files files = {
        operands->items[0], operands->items[protocol->answer_at],
        protocol->output_at == FROM_STDIN ? "-" : operands->items[protocol->output_at]};
    /* To testlib's callers, a program that wrote no file has failed to present its answer. */
    if (protocol == &protocols[PROTOCOL_TESTLIB] && access(files.output, F_OK) != 0 &&
        errno == ENOENT)
        files.output = "/dev/null";
    struct outcome outcome = {0};
    if (!check_files(&files, chosen_problem(call), io, &outcome, error))
        return RULING_JURY_ERROR;
    if (outcome.verdict == VERDICT_OK) {
        buffer_printf(&call->message, "%" PRIu64 " case%s right", outcome.right,
                      plural(outcome.right));
        return RULING_ACCEPTED;
    }
    buffer_puts(&call->message, outcome.message);
    return outcome.is_malformed ? RULING_MALFORMED : RULING_WRONG;
}

/* CMS shows the first line to the contestant, so the reason, which may hold the answer, comes
 * second. It fails the evaluation on some characters beyond ASCII. */
static void tell_cms(struct invocation *call, enum ruling ruling) {
    for (char *c = call->message.data; c < call->message.data + call->message.size; c++)
        if ((uint8_t)*c > '~')
            *c = '?';
    console_say("translate:%s", ruling == RULING_ACCEPTED ? "success" : "wrong");
    console_say("ADMIN_MESSAGE: %s", buffer_text(&call->message));
}

static int serve_checker(struct invocation *call, struct io *io, struct error *error) {
    enum ruling ruling = rule(call, io, error);
    if (ruling == RULING_JURY_ERROR)
        buffer_puts(&call->message, error->text);
    struct error undelivered;
    if (!deliver(call, ruling, &undelivered) && ruling != RULING_JURY_ERROR) {
        *error = undelivered;
        ruling = RULING_JURY_ERROR;
    }
    if (call->protocol == &protocols[PROTOCOL_CMS] && ruling != RULING_JURY_ERROR)
        tell_cms(call, ruling);
    else
        console_say("%s%s", call->protocol->prefixes[ruling],
                    ruling == RULING_JURY_ERROR ? error->text : buffer_text(&call->message));
    return call->protocol->statuses[ruling];
}

static bool validate_stdin(const struct invocation *call, struct io *io, struct error *error) {
    AUTO_CLOSE(reader) text;
    reader_open(&text, file_source_open(STANDARD_INPUT, false, io, error), false);
    bool ok = text.source && built_in_validate(chosen_problem(call), &text, error);
    if (!ok && text.error.kind != ERROR_NONE)
        error_escalate(error, "standard input");
    return ok;
}

static int serve_validator(struct invocation *call, struct io *io, struct error *error) {
    const struct protocol *protocol = call->protocol;
    if ((call->settings.paths.count == 0 ||
         FATAL(error, "a validator reads standard input, and takes no path")) &&
        validate_stdin(call, io, error))
        return protocol->statuses[RULING_ACCEPTED];
    bool is_rejected = error->kind == ERROR_FAULT;
    error_escalate(error, "stdin");
    console_say("%s%s",
                is_rejected && protocol == &protocols[PROTOCOL_ICPC]
                    ? ""
                    : protocol->prefixes[RULING_JURY_ERROR],
                error->text);
    return is_rejected ? protocol->rejected_input : protocol->statuses[RULING_JURY_ERROR];
}

static bool print_source(const struct invocation *call, const struct command *command,
                         struct error *error) {
    const struct problem *problem = chosen_problem(call);
    if (!call->protocol || !problem)
        return FATAL(error, "--source needs %s", call->protocol ? "-p PROBLEM" : "--protocol NAME");
    if (call->settings.paths.count > 0)
        return FATAL(error, "--source reads no paths; -o names where it writes");
    AUTO_FREE(buffer) source = {0};
    return add_judge_program(&source, problem, command->id == CHECK ? "checker" : "validator",
                             call->protocol->name, error) &&
           write_whole_file(call->settings.output, buffer_span(&source), error);
}

int serve_protocol(const struct command *command, const char **arguments,
                   const atomic_bool *cancel) {
    struct invocation call = {.protocol = protocol_in(arguments)};
    drop_testlib_arguments(&call, arguments);

    /* It is a person who asks for the source, so that fails like any command. */
    bool wants_source = !call.protocol || holds(arguments, "--source");
    int status = wants_source ? EXIT_ERROR : call.protocol->statuses[RULING_JURY_ERROR];
    set_last_resort(status);
    struct io io = {.use_isal = ISAL_IS_BUILT_IN, .cancel = cancel};
    struct error error;
    if (!parse_arguments(command, arguments, &call.settings, &error) ||
        (wants_source && !print_source(&call, command, &error)))
        console_say("%s%s",
                    wants_source ? "dokubatch: " : call.protocol->prefixes[RULING_JURY_ERROR],
                    error.text);
    else if (wants_source)
        status = EXIT_CLEAN;
    else
        status = (command->id == CHECK ? serve_checker : serve_validator)(&call, &io, &error);
    settings_free(&call.settings);
    buffer_free(&call.message);
    return status;
}
