/* One work-item computes one value.
 *
 *   x, y, out  [n] */
__kernel void scale_add(float a, __global const float *x, __global const float *y,
                        __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = a * x[i] + y[i];
}
