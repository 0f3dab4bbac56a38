/* One work-item moves one value.
 *
 *   in  [height][width]        out  [width][height] */
__kernel void transpose(__global const float *in, __global float *out, int width, int height) {
    /* Your code: about 3 lines. */
}
