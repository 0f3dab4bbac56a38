#include "worker.h"

void split_work(const Worker workers[2], const float *in, float *out, int n, int first_count) {
    int starts[2] = {0, first_count}, counts[2] = {first_count, n - first_count};
    for (int w = 0; w < 2; w++) {
        if (counts[w] == 0)
            continue;
        cl_int status;
        size_t global = counts[w], bytes = global * sizeof(float);
        cl_mem buffer = clCreateBuffer(workers[w].context, CL_MEM_COPY_HOST_PTR, bytes,
                                       (void *)(in + starts[w]), &status);
        CHECK_STATUS(status, "clCreateBuffer");

        cl_kernel kernel = workers[w].kernel;
        cl_command_queue queue = workers[w].queue;
        CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        CHECK(clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
        CHECK(clSetKernelArg(kernel, 2, sizeof counts[w], &counts[w]));
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL));
        CHECK(
            clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, bytes, out + starts[w], 0, NULL, NULL));
        CHECK(clFlush(queue));
        CHECK(clReleaseMemObject(buffer));
    }
    for (int w = 0; w < 2; w++)
        CHECK(clFinish(workers[w].queue));
}
