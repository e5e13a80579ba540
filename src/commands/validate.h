#ifndef COMMANDS_VALIDATE_H
#define COMMANDS_VALIDATE_H

#include "report/report.h"

bool validate_suite(struct report *report, struct error *error);

#endif
