/* One work-item computes one pooled value from a patch of 4x4 pixels.
 *
 *   in  [2 height + 2][2 width + 2]        out  [height][width]        filter  [3][3] */
__kernel void conv_pool(__global const float *in, __global float *out, int width, int height,
                        __constant float *filter) {
    /* Your code: about 12 lines. */
}
