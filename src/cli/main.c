#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "dokubatch.h"
#include "support/io/descriptor.h"
#include "support/io/isal.h"
#include "support/proc/serve.h"

/* If one of them is closed, the next file that we open would take its number. /dev/null is opened
 * in the wrong direction, so that using the descriptor still fails. */
static void occupy_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Each file allocates and frees a few buffers of up to 1 MiB. By default, glibc would ask the
 * kernel for them every time. */
static void keep_freed_buffers(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

static int print(const struct buffer *text) {
    struct error error;
    if (write_all(STDOUT_FILENO, buffer_span(text)))
        return EXIT_CLEAN;
    SYSTEM_FATAL(&error, "cannot write standard output");
    return report_fatal(&error, NULL);
}

static int print_help(const struct command *command) {
    AUTO_FREE(buffer) text = {0};
    add_help(&text, command);
    return print(&text);
}

static void add_version(struct buffer *out) {
    buffer_printf(out, "dokubatch " DOKU_VERSION " (kernel %s, inflate %s)\n",
                  kernel_name(fastest_kernel()), inflater_name(ISAL_IS_BUILT_IN));
}

static int dispatch(const char **arguments, const atomic_bool *cancel) {
    static const struct {
        const char *option;
        void (*add)(struct buffer *out);
    } texts[] = {{"--version", add_version},
                 {"--man-page", add_man_page},
                 {"--bash-completion", add_completions}};
    AUTO_FREE(buffer) text = {0};
    if (!arguments[0]) {
        add_help(&text, NULL);
        console_show(buffer_span(&text));
        return EXIT_ERROR;
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (strcmp(arguments[0], texts[i].option) == 0) {
            texts[i].add(&text);
            return print(&text);
        }

    bool is_help = strcmp(arguments[0], "help") == 0 || strcmp(arguments[0], "--help") == 0 ||
                   strcmp(arguments[0], "-h") == 0;
    if (is_help && !arguments[1])
        return print_help(NULL);
    struct error error;
    const struct command *command = find_command(arguments[is_help], &error);
    if (!command)
        return report_fatal(&error, "");
    if (is_help)
        return print_help(command);
    if (wants_protocol(command, arguments + 1))
        return serve_protocol(command, arguments + 1, cancel);

    AUTO_FREE(settings) settings = {0};
    if (!parse_arguments(command, arguments + 1, &settings, &error))
        return report_fatal(&error, command->name);
    return settings.wants_help ? print_help(command) : carry_out(command, &settings, cancel);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], SANDBOX_ENTRY) == 0)
        serve_in_sandbox();

    occupy_standard_descriptors();
    keep_freed_buffers();
    set_last_resort(EXIT_ERROR);
    int status = dispatch((const char **)argv + (argc > 0), catch_signals());
    set_last_resort(0);
    die_if_signalled();
    return status;
}
