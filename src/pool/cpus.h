#ifndef POOL_CPUS_H
#define POOL_CPUS_H

/* The CPUs this process may use: its affinity mask, cut down to its cgroup's quota. */
unsigned usable_cpus(void);

/* The tightest quota, in whole CPUs, on the way from each cgroup in `membership` (the text of
 * /proc/self/cgroup) up to the hierarchies mounted under `root`. UINT_MAX if there is none. */
unsigned cgroup_cpus(const char *root, const char *membership);

#endif
