#include "helper.h"

enum { CHUNK = 256 };

void square_firsts(cl_context context, cl_command_queue queue, cl_kernel square, const float *pairs,
                   float *out, int n) {
    cl_int status;
    size_t bytes = n * sizeof(float);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(status, "clCreateBuffer");

    float staging[CHUNK];
    for (int start = 0; start < n; start += CHUNK) {
        int count = n - start < CHUNK ? n - start : CHUNK;
        for (int i = 0; i < count; i++)
            staging[i] = pairs[2 * (start + i)];
        CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, start * sizeof(float),
                                   count * sizeof(float), staging, 0, NULL, NULL));
    }

    size_t global = n;
    CHECK(clSetKernelArg(square, 0, sizeof buffer, &buffer));
    CHECK(clSetKernelArg(square, 1, sizeof buffer, &buffer));
    CHECK(clSetKernelArg(square, 2, sizeof n, &n));
    CHECK(clEnqueueNDRangeKernel(queue, square, 1, NULL, &global, NULL, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, out, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer));
}
