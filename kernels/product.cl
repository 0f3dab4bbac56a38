/* One work-item multiplies one pair of elements. a, b and c are [height][width]. */
__kernel void product(__global const float *a, __global float *c, int width, int height,
                      __global const float *b) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        c[y * width + x] = a[y * width + x] * b[y * width + x];
}
