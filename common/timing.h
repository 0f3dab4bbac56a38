/** @file
 * Clocks. Times are in milliseconds, but for event_time().
 */
#ifndef TIMING_H
#define TIMING_H

#include "helper.h"

/** The host's clock, from some fixed moment. */
double now_ms(void);

/** A moment in a finished command's life, in nanoseconds on the device's clock. */
cl_ulong event_time(cl_event event, cl_profiling_info which);

/** Waits for a command, releases its event, and returns how long the device worked on it. */
double finish_event_ms(cl_event event);

/** The middle one of some times. It sorts them, so the first is then the shortest. */
double median(double *times, int count);

/** One launch's time by the host's clock, as step 03 takes it: after a warm-up, the median of five
 * samples. A sample of a quick kernel is many launches; a slow kernel is timed only once. */
double time_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                   const size_t *global, const size_t *local);

/** The time since @p since, which is then set to now. */
double lap_ms(double *since);

/** Prints a row of a table: a time, and the speed against a baseline (below 1 is slower). */
void print_speed(const char *label, double milliseconds, double baseline_ms);

#endif
