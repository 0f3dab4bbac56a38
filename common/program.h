/** @file
 * From a file in kernels/ to a kernel object, as step 01 teaches it.
 */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "device.h"

/** The text of a file such as "kernels/vector_add.cl"; release it with `free`. It is read at every
 * run, so an edit needs no rebuild. */
char *load_kernel_source(const char *path);

/** Reads and builds a kernel file, or ends the program with the build log. */
cl_program build_program(Device device, const char *path, const char *options);

/** `clCreateKernel`, checked, with the kernel's name in the error. */
cl_kernel create_kernel(cl_program program, const char *name);

/** build_program() and create_kernel() for a file from which one kernel is needed. */
cl_kernel build_kernel(Device device, const char *path, const char *name, const char *options);

#endif
