#include "driver.h"

void scale_add(cl_device_id device, const char *source, float a, const float *x, const float *y,
               float *out, int n);

void drive(const Setting *setting, const Value *v) {
    scale_add(setting->device, setting->source, v[0].real, v[1].floats, v[2].floats, v[3].floats,
              v[4].number);
}
