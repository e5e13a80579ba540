#include "contest/jury/jury.h"
