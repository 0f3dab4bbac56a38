#include "binary.h"

Bytes program_binary(cl_program program) {
    Bytes binary;
    CHECK(
        clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size, NULL));
    binary.data = allocate(binary.size, 1);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary.data, &binary.data, NULL));
    return binary;
}

cl_program load_program(Device device, Bytes binary, const char *name) {
    cl_int status;
    cl_program program =
        clCreateProgramWithBinary(device.context, 1, &device.id, &binary.size,
                                  (const unsigned char **)&binary.data, NULL, &status);
    CHECK_STATUS(status, "clCreateProgramWithBinary");
    check_build(clBuildProgram(program, 1, &device.id, "", NULL, NULL), program, device.id, name);
    return program;
}
