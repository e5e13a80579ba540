#include "commands/nightly/subjects.h"

#include "support/base/path.h"

/* A finding can be about a row in four ways: by its solution, by its file, by both, or by neither,
 * as one about all rows is. */
enum { BY_SOLUTION = 1, BY_FILE = 2, WAYS = 4 };

static struct subject *subject_at(const struct subjects *subjects, size_t number) {
    return &BUFFER_ITEMS(&subjects->items, struct subject)[number];
}

static size_t subject_number(const struct subjects *subjects, size_t finding) {
    return BUFFER_ITEMS(&subjects->by_finding, size_t)[finding];
}

static struct span make_key(struct subjects *subjects, struct span solution, struct span file) {
    subjects->scratch.size = 0;
    buffer_add(&subjects->scratch, solution);
    buffer_putc(&subjects->scratch, '\0');
    buffer_add(&subjects->scratch, file);
    return buffer_span(&subjects->scratch);
}

/* NULL if no finding is about the row in this way. */
static struct subject *find_subject(struct subjects *subjects, struct key_parts row, unsigned way) {
    size_t number = names_find(&subjects->keys,
                               make_key(subjects, way & BY_SOLUTION ? row.solution : span_of(""),
                                        way & BY_FILE ? row.file : span_of("")));
    return number != NOT_FOUND ? subject_at(subjects, number) : NULL;
}

static void add_subject(struct subjects *subjects, struct finding finding) {
    size_t number = NOT_FOUND;
    if (finding.solution.size > 0 || finding.file.size > 0 || finding.message.size == 0) {
        number = names_add(&subjects->keys, make_key(subjects, finding.solution, finding.file));
        if (number == BUFFER_COUNT(&subjects->items, struct subject))
            buffer_push(&subjects->items, sizeof(struct subject));
    }
    buffer_append(&subjects->by_finding, &number, sizeof number);
}

static void mark_file(struct subjects *subjects, const struct side *report, size_t file) {
    struct file_summary *summary = summary_of(report, file);
    for (unsigned way = 0; way < WAYS; way++) {
        struct subject *subject = find_subject(subjects, key_of(report, file), way);
        if (!subject)
            continue;
        if (!subject->has_rows ||
            (is_added(summary_of(report, subject->one_file)) && !is_added(summary)))
            subject->one_file = file;
        subject->has_rows = true;
        summary->is_failing = summary->verdict != VERDICT_OK;
        subject->has_failing_row |= summary->is_failing;
    }
}

/* For a solution that passes every test, and should not, one row counts as failing. */
static void mark_wrong_passes(struct subjects *subjects, const struct finding_list *findings,
                              const struct side *report) {
    for (size_t i = 0; i < names_count(&findings->items); i++) {
        struct finding finding = finding_at(findings, i);
        if (finding.solution.size == 0 || finding.file.size > 0)
            continue;
        struct subject *subject = subject_at(subjects, subject_number(subjects, i));
        if (subject->has_rows && !subject->has_failing_row)
            subject->has_failing_row = summary_of(report, subject->one_file)->is_failing = true;
    }
}

/* What a solution that fails as expected prints may differ on each run. Returns the end of the rows
 * of the solution at `first`. */
static size_t mark_if_expected(struct subjects *subjects, const struct side *report, size_t first) {
    struct key_parts key = key_of(report, first);
    bool has_expected_failure = false;
    size_t end = first;
    for (; end < names_count(&report->files) &&
           span_equals(key_of(report, end).solution, key.solution);
         end++) {
        const struct file_summary *summary = summary_of(report, end);
        has_expected_failure |= summary->verdict != VERDICT_OK && !summary->is_failing;
    }
    if (key.solution.size > 0 && has_expected_failure && !find_subject(subjects, key, BY_SOLUTION))
        for (size_t file = first; file < end; file++)
            summary_of(report, file)->compares_only_verdict = !summary_of(report, file)->is_failing;
    return end;
}

/* Adds the NAME of a message that starts with "NAME: " or "NAME, line ". */
static bool add_named_file(void *names, struct file_summary *summary, const struct stored_row *row,
                           struct error *error) {
    (void)error;
    struct span rest = row->message;
    struct span start = span_cut(&rest, ':');
    const char *place = start.size > 0 ? memmem(start.data, start.size, ", line ", 7) : NULL;
    return summary->verdict != VERDICT_BAD_INPUT ||
           DONE_(names_add(names, place ? span_between(start.data, place) : start));
}

/* A fault in a file of answers stands in the row of its input, whose message names that file. */
static bool match_faulty_answers(struct subjects *subjects, const struct finding_list *findings,
                                 struct side *report, struct error *error) {
    struct names named = {0};
    bool ok = count_rowless_subjects(subjects) == 0 ||
              side_visit_rows(report, add_named_file, &named, error);
    for (size_t i = 0; ok && i < names_count(&findings->items); i++) {
        struct finding finding = finding_at(findings, i);
        if (finding.solution.size == 0 && finding.file.size > 0 &&
            names_find(&named, path_base(finding.file)) != NOT_FOUND)
            subject_at(subjects, subject_number(subjects, i))->has_failing_row = true;
    }
    names_free(&named);
    return ok;
}

bool subjects_mark_failing(struct subjects *subjects, const struct finding_list *findings,
                           struct side *report, struct error *error) {
    for (size_t i = 0; i < names_count(&findings->items); i++)
        add_subject(subjects, finding_at(findings, i));
    for (size_t file = 0; subjects->items.size > 0 && file < names_count(&report->files); file++)
        mark_file(subjects, report, file);
    mark_wrong_passes(subjects, findings, report);
    for (size_t file = 0; file < names_count(&report->files);)
        file = mark_if_expected(subjects, report, file);
    return match_faulty_answers(subjects, findings, report, error);
}

void subjects_note_changes(struct subjects *subjects, const struct side *report) {
    for (size_t file = 0; file < names_count(&report->files); file++) {
        const struct file_summary *summary = summary_of(report, file);
        for (unsigned way = 0; summary->is_failing && summary->has_changed && way < WAYS; way++) {
            struct subject *subject = find_subject(subjects, key_of(report, file), way);
            if (subject)
                subject->has_changed_failing_row = true;
        }
    }
}

struct subject subject_of(const struct subjects *subjects, size_t finding) {
    size_t number = subject_number(subjects, finding);
    return number != NOT_FOUND ? *subject_at(subjects, number) : (struct subject){0};
}

bool has_failing_row(struct subjects *subjects, struct finding finding) {
    const struct subject *subject = find_subject(
        subjects, (struct key_parts){finding.solution, finding.file}, BY_SOLUTION | BY_FILE);
    return subject && subject->has_failing_row &&
           (finding.file.size > 0 || finding.message.size == 0);
}

size_t count_rowless_subjects(const struct subjects *subjects) {
    size_t count = 0;
    for (size_t i = 0; i < names_count(&subjects->keys); i++)
        count += !subject_at(subjects, i)->has_failing_row;
    for (size_t i = 0; i < BUFFER_COUNT(&subjects->by_finding, size_t); i++)
        count += subject_number(subjects, i) == NOT_FOUND;
    return count;
}

void subjects_free(struct subjects *subjects) {
    names_free(&subjects->keys);
    buffer_free(&subjects->items);
    buffer_free(&subjects->by_finding);
    buffer_free(&subjects->scratch);
}
