#include "driver.h"
#include "helper.h"

void stream_squares(cl_context context, cl_command_queue uploads, cl_command_queue work,
                    cl_kernel square, const float *in, float *out, int n);

void drive(const Setting *setting, const Value *v) {
    stream_squares(setting->context, new_queue(setting, 0), setting->queue,
                   given_kernel(setting, "square"), v[0].floats, v[1].floats, v[2].number);
}
