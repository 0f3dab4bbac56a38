/* One work-item takes the difference of two neighbours.
 *
 *   in  [n]        out  [n - 1] */
__kernel void differences(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n - 1)
        out[i] = in[i + 1] - in[i];
}
