/* One work-item scales one value. FACTOR is a build option, and so is part of the binary. */
#ifndef FACTOR
#define FACTOR 1
#endif

__kernel void scale(__global float *values) {
    values[get_global_id(0)] *= FACTOR;
}
