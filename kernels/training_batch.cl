/* The two ends of a training step: making a batch of pictures, and judging its scores. */

#define SIDE 28
#define CLASSES 10

/* One picture of a batch. The host declares the same struct. */
typedef struct {
    int picture; /* Its place in the data set. */
    int label;
    float2 shift[3][3]; /* How far, in pixels, the corners, edges and centre are pulled. */
} Pick;

static float pixel_or_zero(__global const float *picture, int x, int y) {
    return x >= 0 && x < SIDE && y >= 0 && y < SIDE ? picture[y * SIDE + x] : 0.0f;
}

/* One work-item makes one pixel of a slightly bent picture, so that the network never sees the
 * same one twice. Dimension 0 counts pixels and may be rounded up; dimension 1 counts picks.
 *
 *   pictures  [data set][SIDE][SIDE]        batch  [pick][SIDE][SIDE] */
__kernel void augment(__global const float *pictures, __global const Pick *picks,
                      __global float *batch) {
    int index = get_global_id(0);
    if (index >= SIDE * SIDE)
        return;
    __global const Pick *pick = &picks[get_global_id(1)];
    __global const float *picture = pictures + (size_t)pick->picture * SIDE * SIDE;

    /* Our pixel's shift is a blend of the four nearest of the nine. */
    float2 at = (float2)(index % SIDE, index / SIDE);
    float2 cell = (at + 0.5f) / (SIDE / 2), along = cell - floor(cell);
    int i = cell.x, j = cell.y;
    at += mix(mix(pick->shift[j][i], pick->shift[j][i + 1], along.x),
              mix(pick->shift[j + 1][i], pick->shift[j + 1][i + 1], along.x), along.y);

    /* It lands between four pixels of the picture, and is a blend of those. */
    int x = floor(at.x), y = floor(at.y);
    along = at - floor(at);
    batch[get_global_id(1) * SIDE * SIDE + index] =
        mix(mix(pixel_or_zero(picture, x, y), pixel_or_zero(picture, x + 1, y), along.x),
            mix(pixel_or_zero(picture, x, y + 1), pixel_or_zero(picture, x + 1, y + 1), along.x),
            along.y);
}

/* One work-item judges one picture. The softmax turns its scores into probabilities; the loss is
 * minus the logarithm of the right class's; and the gradient of the batch's mean loss is then just
 * each probability less what it should have been.
 *
 *   scores, gradient  [pick][CLASSES]       losses  [pick] */
__kernel void softmax_loss(__global const float *scores, __global const Pick *picks, int count,
                           __global float *gradient, __global float *losses) {
    int pick = get_global_id(0);
    if (pick >= count)
        return;
    scores += pick * CLASSES;
    int label = picks[pick].label;

    float greatest = scores[0], sum = 0.0f; /* Taking off the greatest keeps exp finite. */
    for (int digit = 1; digit < CLASSES; digit++)
        greatest = fmax(greatest, scores[digit]);
    for (int digit = 0; digit < CLASSES; digit++)
        sum += exp(scores[digit] - greatest);
    for (int digit = 0; digit < CLASSES; digit++)
        gradient[pick * CLASSES + digit] =
            (exp(scores[digit] - greatest) / sum - (digit == label)) / count;
    losses[pick] = log(sum) + greatest - scores[label];
}
