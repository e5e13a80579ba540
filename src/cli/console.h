/* Standard error, shared by messages and the progress bar. Any thread may call these. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "bulk/pipeline/job.h"

/* Prints a line, with the user's bytes made safe. */
PRINTF_LIKE(1) void console_say(const char *format, ...);

/* The same for text of several lines, each ended by a line feed. */
void console_show(struct span lines);

/* The same for text with tones, which become colours on a terminal. It never allocates, since
 * the outputs are in place by then. */
void console_show_summary(struct span lines);

/* Prints the text as it is, without allocating. Any thread that would print after it waits. */
void console_say_last(const char *text);

notifier console_notify;

/* Draws over the last line, until something else is printed. An empty `bar` clears it. */
void console_draw_bar(const char *bar);

/* For results that go to a terminal: see struct output. */
bool console_write_results(int fd, struct span text);

#endif
