/** @file
 * What a process and its descendants hold, from Linux's /proc. Elsewhere it is all zeros.
 *
 * Resource limits would not do: root is exempt from that on processes, and GPU drivers reserve far
 * more address space than they use.
 */
#ifndef USAGE_H
#define USAGE_H

#include <sys/types.h>

typedef struct {
    int processes, threads;
    size_t memory; /**< Resident, in bytes. */
} Usage;

/** The sums over @p ancestor and its descendants. */
Usage family_usage(pid_t ancestor);

#endif
