#include "files/catalog.h"
