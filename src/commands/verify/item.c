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
    struct verify_row row = {.subject = subject,
                             .grade = grade,
                             .message = arena_take(&item->texts, &message).data,
                             .advice = advice,
                             .cpu_ns = item->cpu_ns,
                             .digest = item->digest};
    buffer_append(&item->rows, &row, sizeof row);
}

bool add_ok_row(struct item *item, const char *subject) {
    add_row(item, GRADE_OK, subject, "", "%s", "");
    return true;
}

bool can_run(struct item *item, const struct jury_programs *programs, const char *subject) {
    const struct jury_program *unbuilt = jury_unbuilt(programs);
    if (unbuilt && unbuilt->program.lacks_tool)
        add_row(item, GRADE_SKIPPED, subject, INSTALL_ADVICE, "the %s %s cannot be run: %s",
                unbuilt->role, path_base(span_of(unbuilt->program.sources->name)).data,
                unbuilt->program.outcome.message);
    return !unbuilt;
}

struct jury_test jury_test_of(const struct package_test *test) {
    return (struct jury_test){
        .input = test->input->content,
        .answer = test->answer && !test->answer->fault ? &test->answer->content : NULL,
        .settings = test};
}
