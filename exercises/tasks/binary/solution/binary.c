#include "helper.h"

#include <stdlib.h>

unsigned char *save_binary(cl_program program, size_t *size) {
    unsigned char *binary = NULL;
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL));
    binary = malloc(*size);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    return binary;
}

cl_program load_binary(cl_context context, cl_device_id device, const unsigned char *binary,
                       size_t size) {
    cl_program program = NULL;
    cl_int status;
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status);
    CHECK_STATUS(status, "clCreateProgramWithBinary");
    CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    return program;
}
