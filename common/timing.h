/** @file
 * Clocks. Every time is in milliseconds.
 */
#ifndef TIMING_H
#define TIMING_H

#include "helper.h"

/** The host's clock, from some fixed moment. */
double now_ms(void);

/** Waits for a command, releases its event, and returns how long the device worked on it. */
double finish_event_ms(cl_event event);

/** The middle one of some times. It sorts them, so the first is then the shortest. */
double median(double *times, int count);

#endif
