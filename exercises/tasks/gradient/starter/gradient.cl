/* One work-item computes the gradient of one weight.
 *
 *   in  [batch][inputs]        out, d_out  [batch][outputs]        d_W  [inputs][outputs] */
__kernel void weight_gradient(__global const float *in, __global const float *out,
                              __global const float *d_out, __global float *d_W, int batch,
                              int inputs, int outputs) {
    /* Your code: about 8 lines. */
}
