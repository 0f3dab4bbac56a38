#include "driver.h"
#include "helper.h"

void square_firsts(cl_context context, cl_command_queue queue, cl_kernel square, const float *pairs,
                   float *out, int n);

void drive(const Setting *setting, const Value *v) {
    square_firsts(setting->context, setting->queue, given_kernel(setting, "square"), v[0].floats,
                  v[1].floats, v[2].number);
}
