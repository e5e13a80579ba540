#include "commands/verify/checks.h"

#include "support/base/path.h"

const char *name_in(const struct package *package, const char *name) {
    return span_starts_with(span_of(name), package->prefix) ? name + strlen(package->prefix) : name;
}

void add_row(struct item *item, enum grade grade, const char *subject, const char *advice,
             const char *format, ...) {
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    struct verify_row row = {.subject = arena_copy(&item->texts, span_of(subject)).data,
                             .grade = grade,
                             .message = arena_take(&item->texts, &message).data,
                             .advice = advice,
                             .cpu_ns = item->cpu_ns,
                             .digest = item->digest};
    buffer_append(&item->rows, &row, sizeof row);
}

void add_ok_row(struct item *item, const char *subject) {
    add_row(item, GRADE_OK, subject, "", "%s", "");
}

void mark_unchecked(struct item *item) {
    ((struct verify_row *)(item->rows.data + item->rows.size))[-1].is_unchecked = true;
}

bool add_text_row(struct item *item, const struct stored_file *file, const char *subject,
                  struct error *error) {
    const char *flaw = NULL;
    if (item->package->format != FORMAT_POLYGON &&
        !find_flaw_in_text(file->content, &flaw, error)) {
        add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "%s", error->text);
        return error->kind == ERROR_FAULT;
    }
    add_row(item, flaw ? GRADE_WARNING : GRADE_OK, subject, flaw ? TEXT_ADVICE : "", "%s",
            flaw ? flaw : "");
    return true;
}

void add_skipped_row(struct item *item, const char *subject, const struct outcome *outcome) {
    add_row(item, GRADE_SKIPPED, subject, INSTALL_ADVICE, "%s", outcome->message);
}

bool are_built_else_skip(struct item *item, const struct jury_programs *programs,
                         const char *subject) {
    const struct jury_program *unbuilt = first_unbuilt(programs);
    if (unbuilt && unbuilt->program.outcome.lacks_tool)
        add_row(item, GRADE_SKIPPED, subject, INSTALL_ADVICE, "the %s %s cannot be run: %s",
                unbuilt->role, path_base(span_of(unbuilt->program.sources->name)).data,
                unbuilt->program.outcome.message);
    return !unbuilt;
}

void add_stand_in_row(struct item *item, const struct program *program) {
    struct outcome named = {0};
    program_note_stand_in(program, false, false, &named);
    add_row(item, GRADE_WARNING, name_in(item->package, program->sources->name),
            "Install the tool that the judges use.", "it ran %s", named.message);
}

bool ask_jury(struct item *item, jury_question *question, unsigned expected,
              const struct jury_test *test, struct content output, struct outcome *outcome,
              struct error *error) {
    struct check check = {test, output, .outcome = outcome, .launcher = item->launcher,
                          .kept_verdicts = expected};
    bool ok = question(item->jury, &check, error);
    item->cpu_ns = larger(item->cpu_ns, check.cpu_ns);
    if (!ok)
        outcome_note(outcome, VERDICT_BAD_INPUT, 0, span_of(error->text));
    return ok || error->kind == ERROR_FAULT;
}

void add_fault_row(struct item *item, const struct stored_file *file, bool is_made,
                   const char *subject) {
    if (file->lacks_tool)
        add_row(item, GRADE_SKIPPED, subject, INSTALL_ADVICE, "%s", file->fault);
    else
        add_row(item, GRADE_FAILED, subject,
                is_made ? "Correct that program, or the command." : RESTORE_ADVICE, "%s",
                file->fault);
}
