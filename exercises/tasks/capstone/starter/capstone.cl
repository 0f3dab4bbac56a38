/* The recogniser's two kernels. In both, one work-item computes one value of out.
 *
 *   in   [Hin][Win][CHin]           W     [Ky][Kx][CHin][CHout]
 *   out  [Hout][Wout][CHout]        bias  [CHout] */

__kernel void Conv(int CHin, int Hin, int Win, int CHout, int Kx, int Ky, int Sx, int Sy, int mode,
                   int relu_en, __global const float *in, __global const float *W,
                   __global const float *bias, __global float *out) {
    /* Your answer to conv_layer: about 16 lines. */
}

__kernel void Pool(int CHin, int Hin, int Win, int Kx, int Ky, int mode, __global const float *in,
                   __global float *out) {
    /* Your answer to pool_layer: about 14 lines. */
}
