/* One work-item computes one pooled value from a patch of 4x4 pixels.
 *
 *   in  [2 height + 2][2 width + 2]        out  [height][width]        filter  [3][3] */
__kernel void conv_pool(__global const float *in, __global float *out, int width, int height,
                        __constant float *filter) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float patch[4][4];
    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
            patch[j][i] = in[(2 * y + j) * (2 * width + 2) + 2 * x + i];

    float4 sums = 0.0f;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            sums += filter[j * 3 + i] *
                    (float4)(patch[j][i], patch[j][i + 1], patch[j + 1][i], patch[j + 1][i + 1]);
    out[y * width + x] = fmax(fmax(fmax(sums.x, sums.y), fmax(sums.z, sums.w)), 0.0f);
}
