/* libarchive converts names to the locale's encoding, and loses them in the C locale of cron. */
#ifndef IO_UTF8_LOCALE_H
#define IO_UTF8_LOCALE_H

#include <locale.h>

/* Switches this thread to UTF-8, where the system has it. Hand the result to uselocale() after. */
locale_t use_utf8_locale(void);

#endif
