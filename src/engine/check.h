#ifndef ENGINE_CHECK_H
#define ENGINE_CHECK_H

#include "engine/report.h"

bool check_suite(struct report *report, struct error *error);
bool validate_suite(struct report *report, struct error *error);

#endif
