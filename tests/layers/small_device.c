/* Makes any device a small one, and holds the program to that. Each kernel allows groups of
 * SMALL_GROUP work-items, though the device still claims more, as real ones do. The memories are
 * those of a small board; SMALL_BUFFER sets the bytes of the largest buffer. */
#include "layer.h"

enum { LOCAL_BYTES = 16 << 10, CONSTANT_BYTES = 64 << 10, BUFFER_BYTES = 128 << 20 };

static size_t group_items, buffer_bytes;

static size_t setting(const char *name, size_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : otherwise;
}

static cl_int get_device_info(cl_device_id device, cl_device_info property, size_t size,
                              void *value, size_t *size_needed) {
    cl_int status = next.clGetDeviceInfo(device, property, size, value, size_needed);
    cl_ulong *number = value;
    if (status != CL_SUCCESS || !value)
        return status;
    if (property == CL_DEVICE_LOCAL_MEM_SIZE)
        *number = LOCAL_BYTES;
    if (property == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)
        *number = CONSTANT_BYTES;
    if (property == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        *number = buffer_bytes;
    if (property == CL_DEVICE_DOUBLE_FP_CONFIG)
        *number = 0;
    return status;
}

static cl_int get_kernel_info(cl_kernel kernel, cl_device_id device,
                              cl_kernel_work_group_info property, size_t size, void *value,
                              size_t *size_needed) {
    cl_int status =
        next.clGetKernelWorkGroupInfo(kernel, device, property, size, value, size_needed);
    if (status == CL_SUCCESS && value && property == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)value = group_items;
    return status;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *status) {
    /* A size of 0 gets the same error as one that is too large. */
    return next.clCreateBuffer(context, flags, bytes > buffer_bytes ? 0 : bytes, host, status);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                     const cl_event *after, cl_event *done) {
    size_t items = 1;
    for (cl_uint d = 0; local && d < dimensions; d++)
        items *= local[d];
    if (items > group_items)
        return CL_INVALID_WORK_GROUP_SIZE;
    cl_device_id device;
    cl_ulong local_bytes = 0;
    next.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                  &local_bytes, NULL);
    if (local_bytes > LOCAL_BYTES)
        return CL_OUT_OF_RESOURCES;
    return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count,
                                       after, done);
}

static void replace_calls(cl_icd_dispatch *calls) {
    group_items = setting("SMALL_GROUP", 12);
    buffer_bytes = setting("SMALL_BUFFER", BUFFER_BYTES);
    calls->clGetDeviceInfo = get_device_info;
    calls->clGetKernelWorkGroupInfo = get_kernel_info;
    calls->clCreateBuffer = create_buffer;
    calls->clEnqueueNDRangeKernel = launch;
    fprintf(stderr, "small_device: groups of %zu\n", group_items);
}
