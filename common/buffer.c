#include "buffer.h"

#include "fail.h"

void require_memory(Device device, cl_device_info limit, size_t bytes, const char *what) {
    unsigned long long available = device_number(device.id, limit);
    const char *kind = limit == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE ? "constant memory"
                       : limit == CL_DEVICE_LOCAL_MEM_SIZE         ? "local memory"
                                                                   : "global memory in one piece";
    if (bytes > available)
        fail(STATUS_USAGE, "%s needs %zu bytes of %s; this device allows %llu.", what, bytes, kind,
             available);
}

void require_allocation(cl_device_id id, size_t bytes, const char *what) {
    require_memory((Device){.id = id}, CL_DEVICE_MAX_MEM_ALLOC_SIZE, bytes, what);
}

cl_mem create_buffer(Device device, cl_mem_flags flags, size_t bytes, const void *contents) {
    require_allocation(device.id, bytes, "A buffer");
    if (contents)
        flags |= CL_MEM_COPY_HOST_PTR;
    cl_int status;
    cl_mem buffer = clCreateBuffer(device.context, flags, bytes, (void *)contents, &status);
    CHECK_STATUS(status, "clCreateBuffer");
    return buffer;
}

void read_buffer(Device device, cl_mem buffer, size_t bytes, void *destination) {
    CHECK(clEnqueueReadBuffer(device.queue, buffer, CL_TRUE, 0, bytes, destination, 0, NULL, NULL));
}

void *map_buffer(Device device, cl_mem buffer, cl_map_flags purpose, size_t bytes) {
    cl_int status;
    void *memory = clEnqueueMapBuffer(device.queue, buffer, CL_TRUE, purpose, 0, bytes, 0, NULL,
                                      NULL, &status);
    CHECK_STATUS(status, "clEnqueueMapBuffer");
    return memory;
}

void fill_floats(Device device, cl_mem buffer, float value, size_t count) {
    CHECK(clEnqueueFillBuffer(device.queue, buffer, &value, sizeof value, 0, count * sizeof value,
                              0, NULL, NULL));
    CHECK(clFinish(device.queue));
}

void set_arguments(cl_kernel kernel, const KernelArgument *arguments, const char *file, int line) {
    for (cl_uint i = 0; arguments[i].size; i++)
        check_status(clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value),
                     "clSetKernelArg", file, line);
}
