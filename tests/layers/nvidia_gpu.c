/* Makes a device answer the queries of NVIDIA's driver. The variable COMPUTE_CAPABILITY gives the
 * major version. With SLOW_CONTEXTS, creating a context takes long, as it does with that driver. */
#include "layer.h"

#include <CL/cl_ext.h>
#include <poll.h>

static cl_int answer(const void *contents, size_t bytes, size_t size, void *value,
                     size_t *size_needed) {
    if (value && size < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, contents, bytes);
    if (size_needed)
        *size_needed = bytes;
    return CL_SUCCESS;
}

static cl_int get_device_info(cl_device_id device, cl_device_info property, size_t size,
                              void *value, size_t *size_needed) {
    /* The second name only begins like that of half-precision arithmetic. */
    static const char EXTENSIONS[] = "cl_nv_device_attribute_query cl_khr_fp16_not";
    if (property == CL_DEVICE_EXTENSIONS)
        return answer(EXTENSIONS, sizeof EXTENSIONS, size, value, size_needed);
    const char *capability = getenv("COMPUTE_CAPABILITY");
    if (property == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV && capability) {
        cl_uint major = (cl_uint)strtoul(capability, NULL, 10);
        return answer(&major, sizeof major, size, value, size_needed);
    }
    return next.clGetDeviceInfo(device, property, size, value, size_needed);
}

static cl_context create_context_slowly(const cl_context_properties *properties, cl_uint count,
                                        const cl_device_id *devices,
                                        void(CL_CALLBACK *notify)(const char *, const void *,
                                                                  size_t, void *),
                                        void *data, cl_int *status) {
    enum { DELAY_MS = 400 };
    poll(NULL, 0, DELAY_MS);
    return next.clCreateContext(properties, count, devices, notify, data, status);
}

static void replace_calls(cl_icd_dispatch *calls) {
    if (getenv("SLOW_CONTEXTS"))
        calls->clCreateContext = create_context_slowly;
    calls->clGetDeviceInfo = get_device_info;
    fprintf(stderr, "nvidia_gpu: the devices have NVIDIA's queries\n");
}
