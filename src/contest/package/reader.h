#include "contest/package/packages.h"
