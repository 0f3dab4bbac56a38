/* One work-item computes one pixel. The name and the parameters are yours to change.
 *
 *   in, out  [height][width]        filter  [filter_width][filter_width] */
__kernel void convolution(__global const float *in, __global float *out, int width, int height,
                          __constant float *filter, int filter_width) {
    /* Your code: about 8 lines. */
}
