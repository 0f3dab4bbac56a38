#include "driver.h"
#include "helper.h"

void run_layers(cl_context context, cl_command_queue queue, cl_kernel layer, const float *weights,
                int layer_count, const float *in, float *out, int n);

void drive(const Setting *setting, const Value *v) {
    run_layers(setting->context, setting->queue, given_kernel(setting, "layer"), v[0].floats,
               v[1].number, v[2].floats, v[3].floats, v[4].number);
}
