/* What every command needs around its job: the outputs, the progress bar and the summary. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include <pthread.h>

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "cli/findings.h"
#include "cli/settings.h"
#include "report/report.h"
#include "support/pool/loop.h"

/* --- output_names.c: warns of an output whose name promises another format --- */

enum output_format { AS_CSV, AS_TEXT, AS_JSON, AS_XML, AS_HTML, AS_FOLDER, AS_FOLDER_OF_TESTS };

void warn_if_misnamed(const char *path, enum output_format format);

/* --- progress.c: a bar on standard error, once a job has run for a second --- */

struct progress {
    const struct job *job;     /* NULL while there is no thread */
    struct loop_progress loop; /* once it is set, it is shown rather than the bytes read */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
};

bool progress_start(struct progress *progress, const struct job *job, struct error *error);

/* Also for a zeroed one that was never started. */
void progress_stop(struct progress *progress);

/* --- session.c --- */

enum output_role {
    OUTPUT_RESULTS,
    OUTPUT_STATS,
    OUTPUT_JUNIT,
    OUTPUT_JSON,
    OUTPUT_HTML,
    OUTPUT_LEAKS,
    OUTPUT_MARKDOWN,
    OUTPUT_SCORES,
    OUTPUTS
};

struct session {
    const struct settings *settings;
    struct job job;
    struct output outputs[OUTPUTS];
    bool is_open[OUTPUTS];
    struct bundle bundle;    /* committed with the outputs, if a command opens it */
    struct bundle minimized; /* the same for --minimize */
    struct report report;    /* for check, validate, run and judge */
    struct junit junit;

    /* A command sets these. For exit status 1, it calls note_finding(). */
    enum output_format results_format;
    bool has_no_results;   /* so that an earlier output file stays */
    bool counts_no_cases;  /* so that the summary has no line about them */
    bool is_summary_vital; /* so that it is printed even with -q */
    struct buffer summary; /* lines before the common one */

    bool hides_results; /* from a terminal, where the summary says it better */
    uint64_t start_ns;
    struct progress progress;
    struct buffer listed_paths;
    struct buffer paths;
    struct guard guard;
};

/* Call session_close() whatever it returns. */
bool session_open(struct session *session, const struct settings *settings,
                  const atomic_bool *cancel, struct error *error);

/* Opens the outputs, starts the progress bar, and gives the job its paths. The results go to a
 * bundle if `bundle_path` is the path of -o. */
bool session_start(struct session *session, const char *bundle_path, struct error *error);

/* Ends `report`: its verdicts go to the summary, the findings and the JUnit file. */
bool conclude_report(struct session *session, struct error *error);

/* Whether another output goes to standard output, where the results would go too. */
bool session_gives_away_stdout(const struct session *session);

/* Puts every output in place, or none, and prints the summary. */
bool session_finish(struct session *session, struct error *error);

void session_close(struct session *session);

const char *inflater_name(bool use_isal);

/* --- summary.c: the lines that end a run on standard error --- */

/* How many files have each verdict, and with `has_answers` how many cases are right. */
void add_verdict_counts(struct buffer *out, const struct report *report, bool has_answers);

/* "3 new tests written to DEST", where `adjective` is "new ". */
void add_tests_written(struct buffer *out, const struct bundle *bundle, const char *adjective,
                       const char *destination);

/* Files, cases, faults, time and throughput. */
void add_totals(struct buffer *out, const struct stats *stats, uint64_t elapsed_ns);

#endif
