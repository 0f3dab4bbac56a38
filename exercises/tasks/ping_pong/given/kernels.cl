/* One work-item adds a share of its right-hand neighbour to one value. The last has the first.
 *
 *   in, out  [n] */
__kernel void layer(__global const float *in, __global float *out, float weight, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] + weight * in[(i + 1) % n];
}
