/* The start of a training step: copying pictures out of the data set, each bent a little. */

#define SIDE 28

/* One picture of a batch. The host declares the same struct. */
typedef struct {
    int picture; /* Its place in the data set. */
    int label;
    float2 shift[3][3]; /* How far, in pixels, the corners, edges and centre are pulled. */
} Pick;

/* As floor(), which is slow on PoCL. A cast rounds towards 0. */
static int round_down(float value) {
    return (int)value - (value < (int)value);
}

static float pixel_or_zero(__global const uchar *picture, int x, int y) {
    return x >= 0 && x < SIDE && y >= 0 && y < SIDE ? picture[y * SIDE + x] : 0.0f;
}

/* One work-item makes one pixel of a slightly bent picture, so that the network never sees the
 * same one twice. Dimension 0 counts pixels and may be rounded up; dimension 1 counts picks.
 *
 *   pictures  [data set][SIDE][SIDE], from 0 to 255        labels  [pick]
 *   prepared  [pick][SIDE + 2][SIDE + 2], from 0 to 1, whose border stays 0 */
__kernel void augment(__global const uchar *pictures, __global const Pick *picks,
                      __global float *prepared, __global int *labels) {
    int index = get_global_id(0);
    if (index >= SIDE * SIDE)
        return;
    __global const Pick *pick = &picks[get_global_id(1)];
    __global const uchar *picture = pictures + (size_t)pick->picture * SIDE * SIDE;
    if (index == 0)
        labels[get_global_id(1)] = pick->label;

    /* Our pixel's shift is a blend of the four nearest of the nine. */
    int column = index % SIDE, row = index / SIDE, i = column / (SIDE / 2), j = row / (SIDE / 2);
    float2 at = (float2)(column, row), along = (at + 0.5f) / (SIDE / 2) - (float2)(i, j);
    at += mix(mix(pick->shift[j][i], pick->shift[j][i + 1], along.x),
              mix(pick->shift[j + 1][i], pick->shift[j + 1][i + 1], along.x), along.y);

    /* It lands between four pixels of the picture, and is a blend of those. */
    int x = round_down(at.x), y = round_down(at.y);
    along = at - (float2)(x, y);
    prepared += get_global_id(1) * (SIDE + 2) * (SIDE + 2);
    prepared[(row + 1) * (SIDE + 2) + column + 1] =
        mix(mix(pixel_or_zero(picture, x, y), pixel_or_zero(picture, x + 1, y), along.x),
            mix(pixel_or_zero(picture, x, y + 1), pixel_or_zero(picture, x + 1, y + 1), along.x),
            along.y) /
        255;
}
