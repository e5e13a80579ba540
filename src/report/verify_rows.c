#include "report/verify_rows.h"

#include <inttypes.h>

#include "bulk/cases/report_headers.h"
#include "support/base/clock.h"
#include "support/text/escape.h"

const char *grade_name(enum grade grade) {
    static const char *const names[GRADES] = {"ok", "warning", "skipped", "failed"};
    return names[grade];
}

bool write_verify_csv(struct output *output, const struct verification *verification,
                      struct error *error) {
    struct buffer *out = &output->pending;
    buffer_printf(out, VERIFY_HEADER "%s\n", verification->has_digests ? DIGEST_COLUMN : "");
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        for (size_t i = 0; i < verify_row_count(package); i++) {
            const struct verify_row *row = verify_row_at(package, i);
            add_name_cell(out, span_of(package->problem->package->name));
            buffer_printf(out, ",%s,", row->check);
            add_name_cell(out, span_of(row->subject));
            buffer_printf(out, ",%s,", grade_name(row->grade));
            add_text_cell(out, span_of(row->message));
            buffer_putc(out, ',');
            if (row->cpu_ns > 0)
                buffer_printf(out, "%" PRIu64, whole_ms(row->cpu_ns));
            buffer_puts(out, verification->has_digests ? "," : "");
            if (row->digest != 0)
                buffer_printf(out, "%016" PRIx64, row->digest);
            buffer_putc(out, '\n');
            if (!output_spill(output, error))
                return false;
        }
    }
    return true;
}

/* A test case fails exactly if its row is a finding. */
bool verification_fill_junit(const struct verification *verification, struct junit *junit,
                             struct error *error) {
    AUTO_FREE(buffer) name = {0};
    bool ok = true;
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        for (size_t i = 0; ok && i < verify_row_count(package); i++) {
            const struct verify_row *row = verify_row_at(package, i);
            const char *failure = row->grade == GRADE_SKIPPED ? JUNIT_SKIPPED : NULL;
            if (row->is_finding)
                failure = row->grade == GRADE_SKIPPED ? JUNIT_MISSING_TOOL : grade_name(row->grade);
            name.size = 0;
            buffer_printf(&name, "%s: %s%s%s", package->problem->package->name, row->check,
                          *row->subject ? " " : "", row->subject);
            ok = junit_add(junit, buffer_span(&name), failure, span_of(row->message), row->cpu_ns,
                           error);
        }
    }
    return ok;
}

void verification_free(struct verification *verification) {
    for (size_t i = 0; i < verified_count(verification); i++) {
        buffer_free(&verified_at(verification, i)->rows);
        buffer_free(&verified_at(verification, i)->groups);
    }
    buffer_free(&verification->packages);
    arena_free(&verification->texts);
    contest_free(&verification->contest);
}
