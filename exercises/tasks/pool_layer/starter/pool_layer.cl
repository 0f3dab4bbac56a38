/* One work-item computes one value of out.
 *
 *   in  [Hin][Win][CHin]        out  [Hin / Ky][Win / Kx][CHin] */
__kernel void Pool(int CHin, int Hin, int Win, int Kx, int Ky, int mode, __global const float *in,
                   __global float *out) {
    /* Your code: about 14 lines. */
}
