/* One work-item computes one pixel.
 *
 *   in, out  [height][width]        filter  [filter_width][filter_width] */
__kernel void dilated_convolution(__global const float *in, __global float *out, int width,
                                  int height, __constant float *filter, int filter_width,
                                  int dilation) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    int radius = filter_width / 2;
    float sum = 0.0f;
    for (int j = 0; j < filter_width; j++)
        for (int i = 0; i < filter_width; i++) {
            int column = x + (i - radius) * dilation, row = y + (j - radius) * dilation;
            if (column >= 0 && column < width && row >= 0 && row < height)
                sum += in[row * width + column] * filter[j * filter_width + i];
        }
    out[y * width + x] = sum;
}
