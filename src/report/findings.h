/*
 * A finding is a reason for exit status 1. A command lists every one, whether or not its report has
 * a row for it, and the nightly reads that list beside the report.
 */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "support/base/names.h"

#define FINDINGS_HEADER "kind,solution,file,message\n"

/* `solution` and `file` are spelled as in the report, and say which rows the finding is about. An
 * empty one matches any. With both empty it is about no row, unless `message` is empty too: then it
 * is about all that are not `ok`. */
struct finding {
    struct span solution;
    struct span file;
    struct span message;
};

/* These write a list: the start, and then each finding, and each solution with no expectation. */
void add_findings_start(struct buffer *out, const char *command, const char *working_folder);
void add_finding(struct buffer *out, struct finding finding);
void add_unpromised(struct buffer *out, struct span solution);

/* A list that was read back. A zeroed one is empty. */
struct finding_list {
    struct buffer command;
    struct buffer working_folder; /* where the report's relative names start */
    struct names items;           /* the three parts of each, with NULs between them */
    struct names unpromised;      /* solutions */
};

bool findings_parse(struct finding_list *findings, struct span text, struct error *error);

struct finding finding_at(const struct finding_list *findings, size_t number);

void findings_free(struct finding_list *findings);

#endif
