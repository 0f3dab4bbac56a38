#include "helper.h"

void run_layers(cl_context context, cl_command_queue queue, cl_kernel layer, const float *weights,
                int layer_count, const float *in, float *out, int n) {
    size_t bytes = n * sizeof(float), global = n;
    /* Two buffers, one upload, the launches, one read: about 17 lines. */
}
