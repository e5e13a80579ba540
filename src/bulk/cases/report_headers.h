/* The header of every report. The readers need these to recognise and skip our own reports. */
#ifndef BULK_CASES_REPORT_HEADERS_H
#define BULK_CASES_REPORT_HEADERS_H

#include "support/base/span.h"

#define CASE_COLUMNS "file,case,problem,k,puzzle,"
#define FILE_COLUMNS "file,problem,cases,"

#define SOLVE_HEADER CASE_COLUMNS "answer,error"
#define FAILURE_HEADER CASE_COLUMNS "expected,found,message"
#define FILES_HEADER FILE_COLUMNS "digest,cpu_ms,error"
#define VERDICT_HEADER FILE_COLUMNS "verdict,failed,first_case,message"
#define VERIFY_HEADER "package,check,subject,verdict,message,cpu_ms"
#define DIFF_HEADER "change,file,case,column,old,new"

/* What run and judge have measured, after the other columns. */
#define USAGE_COLUMNS ",cpu_ms,wall_ms,memory_kib"
#define SOLUTION_COLUMN "solution,"
#define DIGEST_COLUMN ",digest"

static inline bool opens_like_report(struct span text) {
    return span_starts_with(text, CASE_COLUMNS) || span_starts_with(text, FILE_COLUMNS) ||
           span_starts_with(text, SOLUTION_COLUMN FILE_COLUMNS) ||
           span_starts_with(text, VERIFY_HEADER) || span_starts_with(text, DIFF_HEADER);
}

#endif
