/* A layer stands between a program and its runtime: the ICD loader sends every call through the
 * libraries that OPENCL_LAYERS names. Each file that includes this one is such a library. */
#ifndef TEST_LAYER_H
#define TEST_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The runtime's functions. */
static cl_icd_dispatch next;

/* Puts the layer's own functions into a copy of that table. */
static void replace_calls(cl_icd_dispatch *calls);

cl_int clGetLayerInfo(cl_layer_info property, size_t size, void *value, size_t *size_needed) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (property != CL_LAYER_API_VERSION || (value && size < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size_needed)
        *size_needed = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *own_count,
                   const cl_icd_dispatch **own) {
    static cl_icd_dispatch calls;
    size_t known = sizeof calls / sizeof(void *);
    *own_count = count < known ? count : (cl_uint)known;
    memcpy(&next, target, *own_count * sizeof(void *));
    calls = next;
    replace_calls(&calls);
    *own = &calls;
    return CL_SUCCESS;
}

#endif
