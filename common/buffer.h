/** @file
 * Buffers and kernel arguments, as step 01 teaches them, for steps that have many.
 */
#ifndef BUFFER_H
#define BUFFER_H

#include "device.h"

/** Ends the program with status 2, and the bytes needed and available, if @p what is over a limit
 * such as `CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE`. */
void require_memory(Device device, cl_device_info limit, size_t bytes, const char *what);

/** require_memory() for the largest buffer that a device allows. */
void require_allocation(cl_device_id id, size_t bytes, const char *what);

/** `clCreateBuffer`, checked. The buffer starts as a copy of @p contents, unless that is NULL. */
cl_mem create_buffer(Device device, cl_mem_flags flags, size_t bytes, const void *contents);

/** A blocking `clEnqueueReadBuffer` from the buffer's start. */
void read_buffer(Device device, cl_mem buffer, size_t bytes, void *destination);

/** A blocking `clEnqueueMapBuffer` from the buffer's start, as step 09 teaches it. */
void *map_buffer(Device device, cl_mem buffer, cl_map_flags purpose, size_t bytes);

/** Sets a buffer's first floats to one value with `clEnqueueFillBuffer`, and waits for that. */
void fill_floats(Device device, cl_mem buffer, float value, size_t count);

/** The two things that `clSetKernelArg` wants to know about an argument. */
typedef struct {
    size_t size;       /**< In bytes. */
    const void *value; /**< NULL for local memory. */
} KernelArgument;

/** A variable as a kernel argument. */
#define ARG(variable) ((KernelArgument){sizeof(variable), &(variable)})

/** A `__local` argument of so many bytes. */
#define LOCAL_ARG(bytes) ((KernelArgument){(bytes), NULL})

/** One checked `clSetKernelArg` for each argument, in order: `SET_ARGS(kernel, ARG(a), ARG(n));` */
#define SET_ARGS(kernel, ...)                                                                      \
    set_arguments(kernel, (KernelArgument[]){__VA_ARGS__, {0, NULL}}, __FILE__, __LINE__)

/** What SET_ARGS() calls. */
void set_arguments(cl_kernel kernel, const KernelArgument *arguments, const char *file, int line);

#endif
