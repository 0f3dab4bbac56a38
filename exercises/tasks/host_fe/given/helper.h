/* What answers to this lab expect of a helper.h. It stands in place of the course's. */
#ifndef LAB_HELPER_H
#define LAB_HELPER_H

#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>
#include <stdlib.h>

/* Ends the program with the error's name and cause if `status` is not CL_SUCCESS. It is a block,
 * since some answers leave out the semicolon after it. */
void check_status(cl_int status, const char *call, const char *file, int line);
#define CHECK(status, name)                                                                        \
    { check_status((status), (name), __FILE__, __LINE__); }

/* The text of a file, such as "kernel.cl". */
char *readSource(char *path);
char *read_source(char *path);

/* The device, the context and the built kernel.cl that hostFE() is also given. */
void initCL(cl_device_id *device, cl_context *context, cl_program *program);
void init_cl(cl_device_id *device, cl_context *context, cl_program *program);

#endif
