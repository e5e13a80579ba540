#include "cli/session.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/console.h"
#include "support/base/clock.h"
#include "support/text/prose.h"

/* The whole line fits in 80 columns, and a job that ends within a second shows no bar. */
enum { BAR_WIDTH = 20, MARKER_WIDTH = 4, FRAME_MS = 100, DELAY_MS = 1000 };

/* False once the job has ended. */
static bool wait_for(struct progress *progress, uint64_t ms) {
    struct timespec until = deadline_in_ms(ms);
    pthread_mutex_lock(&progress->lock);
    while (!progress->has_ended &&
           pthread_cond_timedwait(&progress->ended, &progress->lock, &until) == 0)
        continue;
    bool is_running = !progress->has_ended;
    pthread_mutex_unlock(&progress->lock);
    return is_running;
}

/* If the total is not known, a short block moves along the bar. */
static void draw(const struct progress *progress, uint64_t bytes, size_t frame, double seconds) {
    const struct job *job = progress->job;
    const char *what = progress->loop.what;
    uint64_t done = what ? progress->loop.done : job->io.bytes_read;
    uint64_t total = what ? progress->loop.total : bytes;
    size_t percent = total > 0 ? smaller(done * 100 / total, 99) : 0;
    size_t from = total > 0 ? 0 : frame % (BAR_WIDTH - MARKER_WIDTH + 1);
    size_t to = total > 0 ? percent * BAR_WIDTH / 100 : from + MARKER_WIDTH;
    char bar[BAR_WIDTH + 1] = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i >= from && i < to ? '#' : '-';
    char share[8] = "";
    if (total > 0)
        (void)snprintf(share, sizeof share, "%3u%% ", (unsigned)percent);

    char line[160];
    uint64_t files = job->stats.files;
    uint64_t cases = job->stats.cases;
    if (what)
        (void)snprintf(line, sizeof line, "[%s] %s%s of %s %s, %.0f s", bar, share,
                       grouped(done).text, grouped(total).text, what, seconds);
    else
        (void)snprintf(line, sizeof line, "[%s] %s%s file%s, %s case%s, %.0f s", bar, share,
                       grouped(files).text, plural(files), grouped(cases).text, plural(cases),
                       seconds);
    struct winsize screen;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &screen) == 0 && screen.ws_col > 0)
        line[smaller(screen.ws_col, sizeof line) - 1] = '\0';
    console_draw_bar(line);
}

static void *animate(void *argument) {
    struct progress *progress = argument;
    const struct job *job = progress->job;
    uint64_t start = wall_ns();
    uint64_t total = 0;
    bool is_measured = false;
    for (size_t frame = 0; wait_for(progress, frame == 0 ? DELAY_MS : FRAME_MS); frame++) {
        if (!is_measured && job->is_listed) {
            total = suite_size(&job->suite);
            is_measured = true;
        }
        draw(progress, total, frame, seconds_of(wall_ns() - start));
    }
    console_draw_bar("");
    return NULL;
}

bool progress_start(struct progress *progress, const struct job *job, struct error *error) {
    *progress = (struct progress){
        .job = job, .lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
    errno = pthread_create(&progress->thread, NULL, animate, progress);
    if (errno == 0)
        return true;
    progress->job = NULL;
    return SYSTEM_FATAL(error, "cannot start a thread");
}

void progress_stop(struct progress *progress) {
    if (!progress->job)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->has_ended = true;
    pthread_cond_signal(&progress->ended);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
    progress->job = NULL;
}
