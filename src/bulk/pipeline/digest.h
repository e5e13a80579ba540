#include "bulk/pipeline/job.h"
