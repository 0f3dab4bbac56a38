#ifndef WORKER_H
#define WORKER_H

#include "helper.h"

/* One device, with all that is needed to use it. */
typedef struct {
    cl_context context;
    cl_command_queue queue; /* In order. */
    cl_kernel kernel;       /* signed_square, with no argument set. */
} Worker;

void split_work(const Worker workers[2], const float *in, float *out, int n, int first_count);

#endif
