#include "driver.h"
#include "helper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned char *save_binary(cl_program program, size_t *size);
cl_program load_binary(cl_context context, cl_device_id device, const unsigned char *binary,
                       size_t size);

static cl_program round_trip(const Setting *setting, int factor) {
    char options[32];
    snprintf(options, sizeof options, "-D FACTOR=%d", factor);
    size_t size = 0;
    unsigned char *saved = save_binary(new_setting(setting, options).program, &size);
    if (!saved || !size)
        return NULL;
    unsigned char *moved = memcpy(malloc(size), saved, size);
    memset(saved, 0, size);
    cl_program program = load_binary(setting->context, setting->device, moved, size);
    free(moved);
    return program;
}

void drive(const Setting *setting, const Value *v) {
    cl_program program = round_trip(setting, v[3].number);
    if (!program) {
        puts("save_binary gave no bytes, or load_binary no program.");
        return;
    }
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, "scale", &status);
    CHECK_STATUS(status, "clCreateKernel on what load_binary returned");

    size_t global = v[2].number, bytes = global * sizeof(float);
    cl_mem buffer =
        clCreateBuffer(setting->context, CL_MEM_COPY_HOST_PTR, bytes, v[0].floats, &status);
    CHECK_STATUS(status, "clCreateBuffer");
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK(clEnqueueNDRangeKernel(setting->queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL));
    CHECK(
        clEnqueueReadBuffer(setting->queue, buffer, CL_TRUE, 0, bytes, v[1].floats, 0, NULL, NULL));
}
