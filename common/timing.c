#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

cl_ulong event_time(cl_event event, cl_profiling_info which) {
    cl_ulong nanoseconds;
    CHECK(clGetEventProfilingInfo(event, which, sizeof nanoseconds, &nanoseconds, NULL));
    return nanoseconds;
}

double finish_event_ms(cl_event event) {
    CHECK(clWaitForEvents(1, &event));
    cl_ulong start = event_time(event, CL_PROFILING_COMMAND_START);
    cl_ulong end = event_time(event, CL_PROFILING_COMMAND_END);
    CHECK(clReleaseEvent(event));
    return (double)(end - start) * 1e-6;
}

static int shorter_first(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *times, int count) {
    qsort(times, count, sizeof *times, shorter_first);
    return times[count / 2];
}

static double launch_ms(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                        const size_t *global, const size_t *local, int launches) {
    double start = now_ms();
    for (int i = 0; i < launches; i++)
        CHECK(
            clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL));
    CHECK(clFinish(queue));
    return (now_ms() - start) / launches;
}

double time_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                   const size_t *global, const size_t *local) {
    enum { SAMPLES = 5, SAMPLE_MS = 5, MOST_LAUNCHES = 100, SLOW_MS = 100 };
    launch_ms(queue, kernel, dimensions, global, local, 1);
    double once = launch_ms(queue, kernel, dimensions, global, local, 1), times[SAMPLES];
    if (once > SLOW_MS)
        return once;
    int launches = (int)fmin(1 + SAMPLE_MS / once, MOST_LAUNCHES);
    for (int i = 0; i < SAMPLES; i++)
        times[i] = launch_ms(queue, kernel, dimensions, global, local, launches);
    return median(times, SAMPLES);
}

double lap_ms(double *since) {
    double before = *since;
    *since = now_ms();
    return *since - before;
}

void print_speed(const char *label, double milliseconds, double baseline_ms) {
    printf("%-30s %10.3f ms %8.2fx\n", label, milliseconds, baseline_ms / milliseconds);
}
