#include "helper.h"

void scale_add(cl_device_id device, const char *source, float a, const float *x, const float *y,
               float *out, int n) {
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK_STATUS(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CHECK_STATUS(status, "clCreateCommandQueue");

    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    CHECK_STATUS(status, "clCreateProgramWithSource");
    CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "scale_add", &status);
    CHECK_STATUS(status, "clCreateKernel");

    size_t bytes = n * sizeof(float);
    cl_mem_flags filled = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem x_buffer = clCreateBuffer(context, filled, bytes, (void *)x, &status);
    CHECK_STATUS(status, "clCreateBuffer");
    cl_mem y_buffer = clCreateBuffer(context, filled, bytes, (void *)y, &status);
    CHECK_STATUS(status, "clCreateBuffer");
    cl_mem out_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    CHECK_STATUS(status, "clCreateBuffer");

    CHECK(clSetKernelArg(kernel, 0, sizeof a, &a));
    CHECK(clSetKernelArg(kernel, 1, sizeof x_buffer, &x_buffer));
    CHECK(clSetKernelArg(kernel, 2, sizeof y_buffer, &y_buffer));
    CHECK(clSetKernelArg(kernel, 3, sizeof out_buffer, &out_buffer));
    CHECK(clSetKernelArg(kernel, 4, sizeof n, &n));

    size_t global = n;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, out_buffer, CL_TRUE, 0, bytes, out, 0, NULL, NULL));

    CHECK(clReleaseMemObject(x_buffer));
    CHECK(clReleaseMemObject(y_buffer));
    CHECK(clReleaseMemObject(out_buffer));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
}
