/*
 * How contest systems call a checker and a validator. We follow these when we act as one, and
 * when we start a package's own.
 */
#ifndef CONTEST_JURY_PROTOCOL_H
#define CONTEST_JURY_PROTOCOL_H

/* In the order of the choices of --protocol. */
enum protocol_id { PROTOCOL_TESTLIB, PROTOCOL_ICPC, PROTOCOL_CMS, PROTOCOLS };

enum ruling { RULING_ACCEPTED, RULING_WRONG, RULING_MALFORMED, RULING_JURY_ERROR, RULINGS };

enum { FROM_STDIN = -1 };

struct protocol {
    const char *name;
    const char *usage;
    int output_at; /* among a checker's operands, of which the input is always the first */
    int answer_at;
    int statuses[RULINGS];
    int rejected_input; /* a validator's status */
    const char *prefixes[RULINGS];
};

extern const struct protocol protocols[PROTOCOLS];

#endif
