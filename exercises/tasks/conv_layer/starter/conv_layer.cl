/* One work-item computes one value of out.
 *
 *   in   [Hin][Win][CHin]           W     [Ky][Kx][CHin][CHout]
 *   out  [Hout][Wout][CHout]        bias  [CHout] */
__kernel void Conv(int CHin, int Hin, int Win, int CHout, int Kx, int Ky, int Sx, int Sy, int mode,
                   int relu_en, __global const float *in, __global const float *W,
                   __global const float *bias, __global float *out) {
    /* Your code: about 16 lines. */
}
