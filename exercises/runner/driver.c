#include "driver.h"

#include "device.h"
#include "helper.h"
#include "host/program.h"
#include "recorder.h"
#include "results.h"

cl_kernel given_kernel(const Setting *setting, const char *name) {
    cl_kernel kernel = helper_create_kernel(setting->program, name);
    note_given_object(kernel);
    return kernel;
}

cl_command_queue new_queue(const Setting *setting, cl_command_queue_properties properties) {
    cl_int status;
    cl_command_queue queue =
        clCreateCommandQueue(setting->context, setting->device, properties, &status);
    CHECK_STATUS(status, "clCreateCommandQueue");
    note_given_object(queue);
    return queue;
}

Setting new_setting(const Setting *setting, const char *options) {
    pause_clock(true);
    Device device = helper_connect_device(setting->device, CL_QUEUE_PROFILING_ENABLE);
    Setting other = {device.id, device.context, device.queue, setting->source, NULL};
    cl_int status;
    other.program = clCreateProgramWithSource(other.context, 1, &other.source, NULL, &status);
    CHECK_STATUS(status, "clCreateProgramWithSource");
    CHECK(clBuildProgram(other.program, 1, &other.device, options, NULL, NULL));
    pause_clock(false);
    note_given_object(other.context);
    note_given_object(other.queue);
    note_given_object(other.program);
    return other;
}
