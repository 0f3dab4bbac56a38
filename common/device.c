#include "device.h"

#include "errors.h"
#include "fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *device_text(cl_device_id id, cl_device_info property) {
    size_t bytes = 0;
    CHECK(clGetDeviceInfo(id, property, 0, NULL, &bytes));
    char *text = allocate(bytes + 1, 1);
    CHECK(clGetDeviceInfo(id, property, bytes, text, NULL));
    return text;
}

cl_ulong device_number(cl_device_id id, cl_device_info property) {
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value;
    size_t bytes = 0;
    CHECK(clGetDeviceInfo(id, property, sizeof value, &value, &bytes));
    return bytes == sizeof value.narrow ? value.narrow : value.wide;
}

cl_platform_id device_platform(cl_device_id id) {
    cl_platform_id platform;
    CHECK(clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
    return platform;
}

bool device_is(cl_device_id id, cl_device_type type) {
    return (device_number(id, CL_DEVICE_TYPE) & type) != 0;
}

const char *device_kind(cl_device_id id) {
    if (device_is(id, CL_DEVICE_TYPE_GPU))
        return "GPU";
    if (device_is(id, CL_DEVICE_TYPE_CPU))
        return "CPU";
    return device_is(id, CL_DEVICE_TYPE_ACCELERATOR) ? "accelerator" : "custom";
}

int device_version(cl_device_id id) {
    char *text = device_text(id, CL_DEVICE_VERSION); /* "OpenCL MAJOR.MINOR ..." */
    char *dot;
    long major = strtol(text + strcspn(text, "0123456789"), &dot, 10);
    long minor = *dot ? strtol(dot + 1, NULL, 10) : 0;
    free(text);
    return (int)(100 * major + 10 * minor);
}

int list_devices(cl_device_id devices[MAX_DEVICES]) {
    cl_platform_id platforms[MAX_DEVICES];
    cl_uint platform_count = 0;
    cl_int status = clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count);
    if (status != PLATFORM_NOT_FOUND)
        CHECK_STATUS(status, "clGetPlatformIDs");

    /* A platform with no device, or with a broken driver, must not hide the others. */
    cl_uint count = 0;
    for (cl_uint i = 0; i < platform_count && count < MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, devices + count,
                           &found) == CL_SUCCESS)
            count += found;
    }
    if (count == 0)
        fail(STATUS_FAILED, "No OpenCL device was found. Run steps/00_platforms for the cause.");
    return count < MAX_DEVICES ? (int)count : MAX_DEVICES;
}

static char *describe_device(cl_device_id id) {
    char platform[1024];
    CHECK(
        clGetPlatformInfo(device_platform(id), CL_PLATFORM_NAME, sizeof platform, platform, NULL));
    char *name = device_text(id, CL_DEVICE_NAME);
    char *description = format_text("%s (%s, %s)", name, device_kind(id), platform);
    free(name);
    return description;
}

static bool matches(cl_device_id id, int number, const char *choice) {
    if (strspn(choice, "0123456789") == strlen(choice))
        return strtol(choice, NULL, 10) == number;
    if (strcasecmp(choice, "cpu") == 0)
        return device_is(id, CL_DEVICE_TYPE_CPU);
    if (strcasecmp(choice, "gpu") == 0)
        return device_is(id, CL_DEVICE_TYPE_GPU);
    char *description = describe_device(id);
    bool found = false;
    for (const char *at = description; *at; at++)
        found |= strncasecmp(at, choice, strlen(choice)) == 0;
    free(description);
    return found;
}

cl_device_id choose_device(const char *choice) {
    cl_device_id devices[MAX_DEVICES] = {0};
    int count = list_devices(devices);
    for (int i = 0; i < count; i++)
        if (matches(devices[i], i, choice ? choice : "gpu"))
            return devices[i];
    if (!choice)
        return devices[0];

    fflush(stdout);
    fprintf(stderr, "No device matches \"%s\". This machine has:\n", choice);
    for (int i = 0; i < count; i++) {
        char *description = describe_device(devices[i]);
        fprintf(stderr, "  %d  %s\n", i, description);
        free(description);
    }
    fail(STATUS_USAGE, "Give --device or OCL_STEPS_DEVICE its number, type or a part of its name.");
}

void print_device(cl_device_id id) {
    char *description = describe_device(id);
    printf("device: %s\n", description);
    free(description);
}

Device connect_device(cl_device_id id) {
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    CHECK_STATUS(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, id, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK_STATUS(status, "clCreateCommandQueue");
    return (Device){id, context, queue};
}

Device open_device(const char *choice) {
    cl_device_id id = choose_device(choice);
    print_device(id);
    return connect_device(id);
}

void close_device(Device device) {
    CHECK(clFinish(device.queue));
    CHECK(clReleaseCommandQueue(device.queue));
    CHECK(clReleaseContext(device.context));
}
