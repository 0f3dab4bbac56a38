#ifndef GRAPH_H
#define GRAPH_H

#include "helper.h"

/* Every buffer has n floats. The kernels' arguments are set. */
typedef struct {
    cl_command_queue queue; /* Out of order. */
    cl_mem a, b, squares, halves, sum;
    cl_kernel square; /* a to squares */
    cl_kernel halve;  /* b to halves */
    cl_kernel add;    /* squares and halves to sum */
} Graph;

void run_graph(const Graph *graph, const float *a, const float *b, float *result, int n);

#endif
