/* Reads text that must be right to the byte. Each function takes what it names, or faults. */
#ifndef TEXT_EXACT_H
#define TEXT_EXACT_H

#include "text/scanner.h"

/* A number on a line of its own, without sign or leading zero. */
bool exact_number_line(struct scanner *scanner, const char *name, unsigned least, unsigned most,
                       unsigned *number, struct error *error);

/* One character of `alphabet`, which a fault calls `expected`. */
bool exact_character(struct scanner *scanner, const char *alphabet, const char *expected,
                     char *character, struct error *error);

bool exact_line_end(struct scanner *scanner, struct error *error);
bool exact_input_end(struct scanner *scanner, struct error *error);

#endif
