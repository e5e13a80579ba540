/* testlib's protocol: checker INPUT OUTPUT ANSWER [REPORT [-appes]]. The exit status is
 * the ruling. */
#include "../checker.h"

#include <errno.h>
#include <string.h>

static bool write_report(const char *path, const struct result *result, bool wants_xml) {
    static const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error",
                                           "fail"};
    FILE *report = fopen(path, "w");
    if (!report)
        return false;
    if (wants_xml)
        (void)fprintf(report, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"%s\">",
                      outcomes[result->ruling]);
    for (const char *c = result->message; *c; c++)
        (void)fprintf(report, wants_xml && strchr("<>&'\"", *c) ? "&#%d;" : "%c", *c);
    (void)fputs(wants_xml ? "</result>\n" : "\n", report);
    bool is_written = !ferror(report);
    return fclose(report) == 0 && is_written;
}

/* testlib's own checkers pass over one UTF-8 byte order mark at the start of the output. */
static void skip_byte_order_mark(FILE *output) {
    int first = getc(output);
    if (first == 0xEF) {
        int second = getc(output);
        if ((second == 0xBB && getc(output) == 0xBF) || fseek(output, 0, SEEK_SET) == 0)
            return;
    }
    (void)ungetc(first, output); /* a pipe cannot go back, but 0xEF alone is a mistake already */
}

static int fail(const char *why) {
    (void)fprintf(stderr, "FAIL %s\n", why);
    return JURY_FAILURE;
}

int main(int argc, char **argv) {
    static const char *const prefixes[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    int count = 0; /* the operands move to the front of argv */
    bool wants_xml = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--testset") == 0 || strcmp(argv[i], "--group") == 0)
            i++;
        else if (strcmp(argv[i], "-appes") == 0 || strcmp(argv[i], "-APPES") == 0)
            wants_xml = true;
        else
            argv[count++] = argv[i];
    }
    if (count < 3 || count > 4 || (count == 4 && strncmp(argv[3], "--", 2) == 0))
        return fail("the testlib protocol takes INPUT OUTPUT ANSWER [REPORT [-appes]]");
    for (int i = 0; count == 4 && i < 3; i++)
        if (strcmp(argv[i], argv[3]) == 0)
            return fail("REPORT is one of the files being checked");

    /* A program that wrote no file has failed to present its answer: judge an empty one. */
    FILE *output = fopen(argv[1], "rb");
    if (!output && errno == ENOENT)
        output = fopen("/dev/null", "rb");
    if (!output && errno == ENOENT)
        output = fopen("NUL", "rb"); /* the same on Windows */
    if (output)
        skip_byte_order_mark(output);
    struct result result = check_output(argv[0], argv[2], output);
    if (output)
        (void)fclose(output);
    if (count == 4 && !write_report(argv[3], &result, wants_xml))
        return fail("cannot write REPORT");
    (void)fprintf(stderr, "%s %s\n", prefixes[result.ruling], result.message);
    return (int)result.ruling;
}
