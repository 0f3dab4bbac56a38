#include "hostFE.h"
#include "helper.h"

void hostFE(int filterWidth, float *filter, int imageHeight, int imageWidth, float *inputImage,
            float *outputImage, cl_device_id *device, cl_context *context, cl_program *program) {
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(*context, *device, 0, &status);
    CHECK(status, "clCreateCommandQueue");

    size_t bytes = sizeof(float) * imageWidth * imageHeight;
    cl_mem in = clCreateBuffer(*context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, inputImage,
                               &status);
    CHECK(status, "clCreateBuffer");
    cl_mem out = clCreateBuffer(*context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, bytes,
                                outputImage, &status);
    CHECK(status, "clCreateBuffer");
    cl_mem weights = clCreateBuffer(*context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                    sizeof(float) * filterWidth * filterWidth, filter, &status);
    CHECK(status, "clCreateBuffer");

    cl_kernel kernel = clCreateKernel(*program, "convolution", &status);
    CHECK(status, "clCreateKernel");
    CHECK(clSetKernelArg(kernel, 0, sizeof in, &in), "clSetKernelArg");
    CHECK(clSetKernelArg(kernel, 1, sizeof out, &out), "clSetKernelArg");
    CHECK(clSetKernelArg(kernel, 2, sizeof imageWidth, &imageWidth), "clSetKernelArg");
    CHECK(clSetKernelArg(kernel, 3, sizeof imageHeight, &imageHeight), "clSetKernelArg");
    CHECK(clSetKernelArg(kernel, 4, sizeof weights, &weights), "clSetKernelArg");
    CHECK(clSetKernelArg(kernel, 5, sizeof filterWidth, &filterWidth), "clSetKernelArg");

    size_t limit, local[2] = {64, 1};
    status = clGetKernelWorkGroupInfo(kernel, *device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                                      &limit, NULL);
    CHECK(status, "clGetKernelWorkGroupInfo");
    while (local[0] > limit)
        local[0] /= 2;
    size_t global[2] = {(imageWidth + local[0] - 1) / local[0] * local[0], imageHeight};
    status = clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);
    CHECK(status, "clEnqueueNDRangeKernel");

    /* Only a map makes sure that outputImage holds what the device wrote. */
    void *mapped =
        clEnqueueMapBuffer(queue, out, CL_TRUE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, &status);
    CHECK(status, "clEnqueueMapBuffer");
    CHECK(clEnqueueUnmapMemObject(queue, out, mapped, 0, NULL, NULL), "clEnqueueUnmapMemObject");
    CHECK(clFinish(queue), "clFinish");

    CHECK(clReleaseKernel(kernel), "clReleaseKernel");
    CHECK(clReleaseMemObject(in), "clReleaseMemObject");
    CHECK(clReleaseMemObject(out), "clReleaseMemObject");
    CHECK(clReleaseMemObject(weights), "clReleaseMemObject");
    CHECK(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
}
