/* The recogniser's two kernels. In both, one work-item computes one value of out.
 *
 *   in   [Hin][Win][CHin]           W     [Ky][Kx][CHin][CHout]
 *   out  [Hout][Wout][CHout]        bias  [CHout] */

__kernel void Conv(int CHin, int Hin, int Win, int CHout, int Kx, int Ky, int Sx, int Sy, int mode,
                   int relu_en, __global const float *in, __global const float *W,
                   __global const float *bias, __global float *out) {
    int pad_x = mode ? (Kx - 1) / 2 : 0, Wout = (Win + 2 * pad_x - Kx) / Sx + 1;
    int pad_y = mode ? (Ky - 1) / 2 : 0, Hout = (Hin + 2 * pad_y - Ky) / Sy + 1;
    int index = get_global_id(0);
    if (index >= Hout * Wout * CHout)
        return;
    int channel = index % CHout, x = index / CHout % Wout, y = index / CHout / Wout;

    float sum = bias[channel];
    for (int j = 0; j < Ky; j++)
        for (int i = 0; i < Kx; i++) {
            int row = y * Sy - pad_y + j, column = x * Sx - pad_x + i;
            if (row < 0 || row >= Hin || column < 0 || column >= Win)
                continue;
            for (int c = 0; c < CHin; c++)
                sum += in[(row * Win + column) * CHin + c] *
                       W[((j * Kx + i) * CHin + c) * CHout + channel];
        }
    out[index] = relu_en ? fmax(sum, 0.0f) : sum;
}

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
