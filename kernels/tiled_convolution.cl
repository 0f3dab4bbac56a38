/* One work-item computes one pixel, as in convolution.cl. But first its group copies the pixels
 * that it will need into local memory: its own block, and a halo of `radius` pixels all round.
 *
 *   in, out  [height][width]
 *   filter   [filter_width][filter_width]
 *   tile     [group height + 2 radius][group width + 2 radius], one for each group */
__kernel void tiled_convolution(__global const float *in, __global float *out, int width,
                                int height, __constant float *filter, int filter_width,
                                __local float *tile) {
    int radius = filter_width / 2;
    int local_x = get_local_id(0), group_width = get_local_size(0);
    int local_y = get_local_id(1), group_height = get_local_size(1);
    int tile_width = group_width + 2 * radius, left = get_group_id(0) * group_width - radius;
    int tile_height = group_height + 2 * radius, top = get_group_id(1) * group_height - radius;

    /* The tile is larger than the group, so the group steps across it until all is covered. */
    for (int j = local_y; j < tile_height; j += group_height) {
        for (int i = local_x; i < tile_width; i += group_width) {
            int column = left + i, row = top + j;
            bool inside = column >= 0 && column < width && row >= 0 && row < height;
            tile[j * tile_width + i] = inside ? in[row * width + column] : 0.0f;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE); /* From here on we read what others have written. */

    /* Only now may the extra work-items leave: they helped to load, and all must reach a barrier.
     */
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float sum = 0.0f;
    for (int j = 0; j < filter_width; j++)
        for (int i = 0; i < filter_width; i++)
            sum += tile[(local_y + j) * tile_width + local_x + i] * filter[j * filter_width + i];
    out[y * width + x] = sum;
}
