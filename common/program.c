#include "program.h"

#include "files.h"

#include <stdio.h>
#include <stdlib.h>

char *load_kernel_source(const char *path) {
    char *full_path = course_path(path);
    char *source = load_text(full_path);
    free(full_path);
    return source;
}

cl_program build_program(Device device, const char *path, const char *options) {
    char *source = load_kernel_source(path);
    cl_int status;
    cl_program program =
        clCreateProgramWithSource(device.context, 1, (const char **)&source, NULL, &status);
    CHECK_STATUS(status, "clCreateProgramWithSource");
    free(source);
    status = clBuildProgram(program, 1, &device.id, options, NULL, NULL);
    check_build(status, program, device.id, path);
    return program;
}

cl_kernel create_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    char call[128];
    snprintf(call, sizeof call, "clCreateKernel for \"%s\"", name);
    CHECK_STATUS(status, call);
    return kernel;
}

cl_kernel build_kernel(Device device, const char *path, const char *name, const char *options) {
    cl_program program = build_program(device, path, options);
    cl_kernel kernel = create_kernel(program, name);
    CHECK(clReleaseProgram(program)); /* The kernel keeps its program alive. */
    return kernel;
}
