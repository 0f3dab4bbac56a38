/* One work-item squares one value, and signs it with the number of its device.
 *
 *   in, out  [n] */
#ifndef DEVICE_NUMBER
#define DEVICE_NUMBER 0
#endif

__kernel void signed_square(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] * in[i] + DEVICE_NUMBER;
}
