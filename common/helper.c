#include "helper.h"

#include "bmp.h"
#include "errors.h"
#include "fail.h"
#include "files.h"
#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#undef clSetKernelArg

typedef struct {
    cl_kernel kernel;
    cl_uint index;
    size_t size;
    cl_int status;
} NotedArgument;

static _Thread_local NotedArgument last_argument;

cl_int noted_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    last_argument =
        (NotedArgument){kernel, index, size, clSetKernelArg(kernel, index, size, value)};
    return last_argument.status;
}

/* OpenCL has no query for a parameter's size, so offer it zeros of each size until one is taken. */
static size_t accepted_size(NotedArgument argument) {
    static const cl_double16 ZEROS;
    for (size_t size = 1; size <= sizeof ZEROS; size *= 2)
        if (clSetKernelArg(argument.kernel, argument.index, size, &ZEROS) != CL_INVALID_ARG_SIZE)
            return size;
    return 0;
}

static void print_argument(NotedArgument argument) {
    size_t accepted = argument.status == CL_INVALID_ARG_SIZE ? accepted_size(argument) : 0;
    fprintf(stderr, "  Argument %u was given %zu bytes", argument.index, argument.size);
    if (accepted && argument.size)
        fprintf(stderr, "; the kernel takes %zu", accepted);
    fprintf(stderr, ".\n");
}

void check_status(cl_int status, const char *call, const char *file, int line) {
    if (status == CL_SUCCESS)
        return;
    print_failed_call(status, call, file, line);
    if (status == last_argument.status && strstr(call, "clSetKernelArg"))
        print_argument(last_argument);
    fail(STATUS_FAILED, "  %s", error_cause(status));
}

void check_build(cl_int status, cl_program program, cl_device_id device, const char *path) {
    if (status == CL_SUCCESS)
        return;
    size_t bytes = 0;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes));
    char *log = allocate(bytes + 1, 1);
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL));
    fflush(stdout);
    fprintf(stderr, "%s: clBuildProgram failed: %s (%d)\n", path, error_name(status), status);
    print_build_log(stderr, log, path);
    free(log);
    fail(STATUS_FAILED, "  %s", error_cause(status));
}

Image load_image(const char *path) {
    Image image;
    Problem problem;
    if (!read_picture(path, &image, &problem))
        fail(STATUS_USAGE, "%s: %s", path, problem.text);
    return image;
}

void save_image(const char *path, Image image) {
    const char *ending = strrchr(path, '.');
    if (ending && (!strcasecmp(ending, ".png") || !strcasecmp(ending, ".jpg") ||
                   !strcasecmp(ending, ".jpeg")))
        fail(STATUS_USAGE, "%s: pictures are written as BMP; end the name with .bmp", path);
    Bytes bmp = encode_bmp(image);
    write_file(path, bmp.data, bmp.size);
    free(bmp.data);
}

float *load_weights(const char *path, size_t count) {
    size_t expected = count * sizeof(float);
    Bytes file;
    Problem problem;
    if (!read_file(path, &file, &problem))
        fail(STATUS_USAGE, "%s: %s; expected a file of %zu bytes", path, problem.text, expected);
    if (file.size != expected)
        fail(STATUS_USAGE, "%s: has %zu bytes; expected %zu (%zu float32 values, no header)%s",
             path, file.size, expected, count,
             file.size == 2 * expected ? "\n  Twice the size suggests float64: save as float32."
                                       : "");

    float *values = (float *)(void *)file.data;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            fail(STATUS_USAGE, "%s: value %zu is %f; expected finite little-endian float32", path,
                 i, values[i]);
    return values;
}
