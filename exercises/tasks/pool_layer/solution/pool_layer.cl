/* One work-item computes one value of out.
 *
 *   in  [Hin][Win][CHin]        out  [Hin / Ky][Win / Kx][CHin] */
__kernel void Pool(int CHin, int Hin, int Win, int Kx, int Ky, int mode, __global const float *in,
                   __global float *out) {
    int Wout = Win / Kx, Hout = Hin / Ky;
    int index = get_global_id(0);
    if (index >= Hout * Wout * CHin)
        return;
    int channel = index % CHin, x = index / CHin % Wout, y = index / CHin / Wout;

    float sum = 0.0f, least = INFINITY, greatest = -INFINITY;
    for (int j = 0; j < Ky; j++)
        for (int i = 0; i < Kx; i++) {
            float value = in[((y * Ky + j) * Win + x * Kx + i) * CHin + channel];
            sum += value;
            least = fmin(least, value);
            greatest = fmax(greatest, value);
        }
    out[index] = mode == 0 ? sum / (Kx * Ky) : mode == 1 ? least : greatest;
}
