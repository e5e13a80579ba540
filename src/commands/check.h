#ifndef COMMANDS_CHECK_H
#define COMMANDS_CHECK_H

#include "report/report.h"

bool check_suite(struct report *report, struct error *error);

#endif
