#include "helper.h"

void run_layers(cl_context context, cl_command_queue queue, cl_kernel layer, const float *weights,
                int layer_count, const float *in, float *out, int n) {
    size_t bytes = n * sizeof(float), global = n;
    cl_mem buffers[2];
    for (int i = 0; i < 2; i++) {
        cl_int status;
        buffers[i] = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
        CHECK_STATUS(status, "clCreateBuffer");
    }
    CHECK(clEnqueueWriteBuffer(queue, buffers[0], CL_FALSE, 0, bytes, in, 0, NULL, NULL));

    for (int l = 0; l < layer_count; l++) {
        CHECK(clSetKernelArg(layer, 0, sizeof(cl_mem), &buffers[l % 2]));
        CHECK(clSetKernelArg(layer, 1, sizeof(cl_mem), &buffers[1 - l % 2]));
        CHECK(clSetKernelArg(layer, 2, sizeof(float), &weights[l]));
        CHECK(clSetKernelArg(layer, 3, sizeof n, &n));
        CHECK(clEnqueueNDRangeKernel(queue, layer, 1, NULL, &global, NULL, 0, NULL, NULL));
    }

    CHECK(clEnqueueReadBuffer(queue, buffers[layer_count % 2], CL_TRUE, 0, bytes, out, 0, NULL,
                              NULL));
    for (int i = 0; i < 2; i++)
        CHECK(clReleaseMemObject(buffers[i]));
}
