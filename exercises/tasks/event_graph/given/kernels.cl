/* In each kernel one work-item computes one value. All buffers have n. */

__kernel void square(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] * in[i];
}

__kernel void halve(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] / 2.0f;
}

__kernel void add(__global const float *left, __global const float *right, __global float *out,
                  int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = left[i] + right[i];
}
