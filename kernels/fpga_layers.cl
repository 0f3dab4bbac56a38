/* Conv and Pool of layers.cl, with the same arguments, as tasks: the only work-item computes one
 * picture's whole output. On an FPGA each becomes one circuit, which every layer uses in turn.
 *
 * The innermost loop runs over channels, each with a running result of its own. So its rounds do
 * not wait for each other, as in single_work_item.cl, and it walks through memory in order. */

#define MAX_CHANNELS 128 /* A circuit's memory has a fixed size. */

enum { VALID, SAME };
enum { POOL_MEAN, POOL_MIN, POOL_MAX };

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
Conv(int CHin, int Hin, int Win, int CHout, int Kx, int Ky, int Sx, int Sy, int mode, int relu_en,
     __global const float *restrict in, __global const float *restrict W,
     __global const float *restrict bias, __global float *restrict out) {
    int pad_x = mode == SAME ? (Kx - 1) / 2 : 0, Wout = (Win + 2 * pad_x - Kx) / Sx + 1;
    int pad_y = mode == SAME ? (Ky - 1) / 2 : 0, Hout = (Hin + 2 * pad_y - Ky) / Sy + 1;

    for (int position = 0; position < Hout * Wout; position++) {
        float sums[MAX_CHANNELS];
        for (int o = 0; o < CHout; o++)
            sums[o] = bias[o];
        for (int tap = 0; tap < Ky * Kx; tap++) {
            int row = position / Wout * Sy - pad_y + tap / Kx;
            int column = position % Wout * Sx - pad_x + tap % Kx;
            if (row < 0 || row >= Hin || column < 0 || column >= Win)
                continue;
            for (int c = 0; c < CHin; c++) {
                float value = in[(row * Win + column) * CHin + c];
                for (int o = 0; o < CHout; o++)
                    sums[o] += value * W[(tap * CHin + c) * CHout + o];
            }
        }
        for (int o = 0; o < CHout; o++)
            out[position * CHout + o] = relu_en && sums[o] < 0.0f ? 0.0f : sums[o];
    }
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void Pool(int CHin, int Hin, int Win,
                                                                  int Kx, int Ky, int mode,
                                                                  __global const float *restrict in,
                                                                  __global float *restrict out) {
    int Wout = Win / Kx, Hout = Hin / Ky;

    for (int position = 0; position < Hout * Wout; position++) {
        float results[MAX_CHANNELS];
        for (int tap = 0; tap < Ky * Kx; tap++) {
            int row = position / Wout * Ky + tap / Kx, column = position % Wout * Kx + tap % Kx;
            for (int c = 0; c < CHin; c++) {
                float value = in[(row * Win + column) * CHin + c];
                if (tap > 0 && mode == POOL_MEAN)
                    results[c] += value;
                else if (tap == 0 || (mode == POOL_MIN ? value < results[c] : value > results[c]))
                    results[c] = value;
            }
        }
        for (int c = 0; c < CHin; c++)
            out[position * CHin + c] = mode == POOL_MEAN ? results[c] / (Kx * Ky) : results[c];
    }
}
