#include "contest/programs/program.h"
