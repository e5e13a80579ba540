#include "cli/findings.h"

#include <pthread.h>

#include "report/findings.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool has_any;
static struct buffer *current_list;

void note_finding(const char *solution, const char *file, const char *message) {
    has_any = true;
    if (!current_list)
        return;
    pthread_mutex_lock(&lock);
    add_finding(current_list,
                (struct finding){span_of(solution ? solution : ""), span_of(file ? file : ""),
                                 .message = span_of(message)});
    pthread_mutex_unlock(&lock);
}

void note_row(const char *file, const char *key) {
    pthread_mutex_lock(&lock);
    if (current_list)
        add_finding_key(current_list, span_of(file), span_of(key));
    pthread_mutex_unlock(&lock);
}

void note_failing_rows(void) {
    note_finding(NULL, NULL, "");
}

void note_unpromised(const char *solution) {
    pthread_mutex_lock(&lock);
    if (current_list)
        add_unpromised(current_list, span_of(solution));
    pthread_mutex_unlock(&lock);
}

bool has_findings(void) {
    return has_any;
}

void list_findings_in(struct buffer *list) {
    current_list = list;
}
