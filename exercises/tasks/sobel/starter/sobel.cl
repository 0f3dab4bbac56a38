/* One work-item computes the edge strength at one pixel.
 *
 *   in, out  [height][width] */
__kernel void sobel(__global const float *in, __global float *out, int width, int height) {
    /* Your code: about 12 lines. */
}
