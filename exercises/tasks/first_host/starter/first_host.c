#include "helper.h"

void scale_add(cl_device_id device, const char *source, float a, const float *x, const float *y,
               float *out, int n) {
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK_STATUS(status, "clCreateContext");
    /* 1. A command queue: about 2 lines. */

    /* 2. The program, built, and its kernel "scale_add": about 5 lines. */

    /* 3. Three buffers, two of them filled: about 8 lines. */

    /* 4. The kernel's five arguments: about 5 lines. */

    /* 5. The launch, and the result read back: about 3 lines. */

    /* 6. Release what you made: about 6 lines. */
    CHECK(clReleaseContext(context));
}
