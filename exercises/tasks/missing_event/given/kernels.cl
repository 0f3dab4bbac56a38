/* One work-item squares one value.
 *
 *   in, out  [n] */
__kernel void square(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] * in[i];
}
