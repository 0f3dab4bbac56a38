/* One work-item computes the edge strength at one pixel.
 *
 *   in, out  [height][width] */
__kernel void sobel(__global const float *in, __global float *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float gx = 0.0f, gy = 0.0f;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            int column = clamp(x + i, 0, width - 1), row = clamp(y + j, 0, height - 1);
            float pixel = in[row * width + column];
            gx += pixel * i * (j == 0 ? 2 : 1);
            gy += pixel * j * (i == 0 ? 2 : 1);
        }
    out[y * width + x] = hypot(gx, gy);
}
