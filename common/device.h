/** @file
 * Finding a device and opening it: what steps 00 and 01 teach, kept here for the steps after them.
 */
#ifndef DEVICE_H
#define DEVICE_H

#include "helper.h"

#include <stdbool.h>

/** More platforms or devices than a machine has. */
enum { MAX_DEVICES = 64 };

/** A device with its context and an in-order queue that records times. */
typedef struct {
    cl_device_id id;        /**< The device. */
    cl_context context;     /**< Holds only this device. */
    cl_command_queue queue; /**< Has `CL_QUEUE_PROFILING_ENABLE`. */
} Device;

/** Every platform's devices, in the order in which step 00 numbers them. Returns how many. With
 * none, it ends the program and points to step 00. */
int list_devices(cl_device_id devices[MAX_DEVICES]);

/** The device that `--device` names; for NULL the first GPU, else the first device. A choice that
 * matches nothing ends the program with the valid ones and status 2. */
cl_device_id choose_device(const char *choice);

/** Prints the line "device: NAME (TYPE, PLATFORM)". */
void print_device(cl_device_id id);

/** Creates a context and a queue for a device. */
Device connect_device(cl_device_id id);

/** choose_device(), print_device() and connect_device() in one. */
Device open_device(const char *choice);

/** Releases the queue and the context. */
void close_device(Device device);

/** A property that is a string; release it with `free`. */
char *device_text(cl_device_id id, cl_device_info property);

/** A property that is one number of any width, a `cl_bool` or a bit field. */
cl_ulong device_number(cl_device_id id, cl_device_info property);

/** The platform that a device belongs to. */
cl_platform_id device_platform(cl_device_id id);

/** Whether the device is of a `CL_DEVICE_TYPE_`. */
bool device_is(cl_device_id id, cl_device_type type);

/** "GPU", "CPU", "accelerator" or "custom". */
const char *device_kind(cl_device_id id);

/** The OpenCL version that a device supports: 120 for 1.2, 300 for 3.0. */
int device_version(cl_device_id id);

#endif
