#include "helper.h"

#include <stdlib.h>

unsigned char *save_binary(cl_program program, size_t *size) {
    unsigned char *binary = NULL;
    /* Ask for the size, allocate, ask for the bytes: about 3 lines. */
    return binary;
}

cl_program load_binary(cl_context context, cl_device_id device, const unsigned char *binary,
                       size_t size) {
    cl_program program = NULL;
    /* Create the program, and make it ready: about 4 lines. */
    return program;
}
