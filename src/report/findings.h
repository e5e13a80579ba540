/*
 * A finding is a reason for exit status 1. A command lists every one, whether or not its report has
 * a row for it, and the nightly reads that list beside the report.
 */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "support/base/arena.h"
#include "support/base/names.h"

#define FINDINGS_HEADER "kind,solution,file,message\n"

/* `solution` and `file` are spelled as in the report. Any of the three may be empty. */
struct finding {
    struct span solution;
    struct span file;
    struct span message;

    /* These are set when a list is read. */
    struct span text; /* the three above, with NULs between them */
    struct span key;  /* it is about the rows that have this as their solution or their file */
};

/* These write a list: the start, and then each finding, and each solution with no expectation. */
void add_findings_start(struct buffer *out, const char *command, const char *working_folder);
void add_finding(struct buffer *out, struct finding finding);
void add_finding_key(struct buffer *out, struct span file, struct span key); /* see note_row() */
void add_unpromised(struct buffer *out, struct span solution);

/* A list that was read back. A zeroed one is empty. */
struct finding_list {
    const char *command;        /* NULL if there was no list */
    const char *working_folder; /* where the report's relative names start */
    struct buffer items;
    struct names texts;      /* of the items, which therefore all differ */
    struct names unpromised; /* solutions */
    struct arena memory;
};

DEFINE_LIST(finding, finding_list, items, finding)

bool findings_parse(struct finding_list *list, struct span text, struct error *error);
void findings_free(struct finding_list *list);

#endif
