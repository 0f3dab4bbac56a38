#include "work_group.h"

#include "device.h"
#include "errors.h"
#include "fail.h"

#include <assert.h>
#include <string.h>

size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

SizeText size_text(cl_uint dimensions, const size_t *sizes) {
    SizeText result = {""};
    for (cl_uint d = 0; d < dimensions; d++)
        sprintf(strchr(result.text, 0), "%s%zu", d ? "x" : "", sizes[d]);
    return result;
}

size_t group_limit(cl_kernel kernel, cl_device_id device) {
    size_t limit;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL));
    return limit;
}

const size_t *any_group(cl_kernel kernel, cl_device_id device) {
    static const size_t SINGLE[3] = {1, 1, 1};
    size_t preferred;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                   sizeof preferred, &preferred, NULL));
    return group_limit(kernel, device) < preferred ? SINGLE : NULL;
}

static size_t side_limit(cl_device_id device, cl_uint dimension) {
    size_t limits[16];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits, limits, NULL));
    return limits[dimension];
}

static size_t count_items(cl_uint dimensions, const size_t *sizes) {
    size_t count = 1;
    for (cl_uint d = 0; d < dimensions; d++)
        count *= sizes[d];
    return count;
}

void fit_group(cl_kernel kernel, cl_device_id device, cl_uint dimensions, size_t *local) {
    for (cl_uint d = 0; d < dimensions; d++)
        while (local[d] > side_limit(device, d))
            local[d] /= 2;
    while (count_items(dimensions, local) > group_limit(kernel, device)) {
        cl_uint longest = 0;
        for (cl_uint d = 1; d < dimensions; d++)
            if (local[d] >= local[longest])
                longest = d;
        local[longest] /= 2;
    }
}

static bool is_legal(cl_kernel kernel, cl_device_id device, cl_uint dimensions,
                     const size_t *global, const size_t *local, Problem *problem) {
    for (cl_uint d = 0; d < dimensions; d++)
        if (global[d] % local[d] != 0)
            return REFUSE(problem, "A group is never partial, and %zu does not divide %zu.",
                          local[d], global[d]);
    size_t items = count_items(dimensions, local);
    size_t device_limit = device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (items > device_limit)
        return REFUSE(problem, "A group of %s has %zu work-items; this device allows %zu.",
                      size_text(dimensions, local).text, items, device_limit);
    if (items > group_limit(kernel, device))
        return REFUSE(problem,
                      "A group of %s has %zu work-items; this kernel allows %zu on this device.",
                      size_text(dimensions, local).text, items, group_limit(kernel, device));
    for (cl_uint d = 0; d < dimensions; d++)
        if (local[d] > side_limit(device, d))
            return REFUSE(problem, "This device allows %zu work-items along dimension %u.",
                          side_limit(device, d), d);
    return true;
}

void check_launch(cl_int status, cl_kernel kernel, cl_device_id device, cl_uint dimensions,
                  const size_t *global, const size_t *local, const char *file, int line) {
    assert(dimensions <= 3);
    Problem problem;
    bool about_size = status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE ||
                      status == CL_OUT_OF_RESOURCES || status == CL_INVALID_VALUE;
    if (!about_size || is_legal(kernel, device, dimensions, global, local, &problem)) {
        check_status(status, "clEnqueueNDRangeKernel", file, line);
        return;
    }
    size_t fitting[3] = {1, 1, 1};
    memcpy(fitting, local, dimensions * sizeof *local);
    fit_group(kernel, device, dimensions, fitting);
    for (cl_uint d = 0; d < dimensions; d++)
        while (global[d] % fitting[d] != 0)
            fitting[d]--;
    print_failed_call(status, "clEnqueueNDRangeKernel", file, line);
    fail(STATUS_USAGE, "  %s\n  Try --local %s.", problem.text,
         size_text(dimensions, fitting).text);
}
