/* One layer's part in training. The host builds this file once for each layer and defines its
 * sizes:
 *
 *   SIDE, CHANNELS           the input is [picture][SIDE][SIDE][CHANNELS]
 *   OUT_SIDE, OUT_CHANNELS   the output, likewise
 *   WINDOW, PAD, RELU        as in kernels/layers.cl; the stride of a Conv is 1
 *   LANES, VECTOR            how many output channels a work-item takes, and their type
 *   MEAN_KEPT, SQUARE_KEPT   how much of its two running means the update keeps
 *
 * Beside each block of features lies one of the same shape with their gradients: how fast the loss
 * rises with each value, taken before its ReLU.
 *
 * A Conv's parameters are [ROWS][OUT_CHANNELS]: a row of weights for each input value in the
 * window, then the row of biases, which are weights whose input is always 1.
 *
 * Dimension 0 may be rounded up. Dimension 1 counts pictures, unless a kernel says otherwise. */

#define VECTORS (OUT_CHANNELS / LANES)
#define ROWS (WINDOW * WINDOW * CHANNELS + 1)
#define IN_SIZE (SIDE * SIDE * CHANNELS)
#define OUT_SIZE (OUT_SIDE * OUT_SIDE * VECTORS) /* In vectors. */

typedef union {
    VECTOR vector;
    float lane[LANES];
} Lanes;

/* Step 15's Conv. One work-item computes one vector of channels at one position. */
__kernel void conv_forward(__global const float *in, __global const VECTOR *parameters,
                           __global VECTOR *out) {
    int index = get_global_id(0), picture = get_global_id(1);
    if (index >= OUT_SIZE)
        return;
    int v = index % VECTORS, x = index / VECTORS % OUT_SIDE, y = index / VECTORS / OUT_SIDE;

    VECTOR sum = parameters[(ROWS - 1) * VECTORS + v];
    for (int j = max(0, PAD - y); j < min(WINDOW, SIDE + PAD - y); j++)
        for (int i = max(0, PAD - x); i < min(WINDOW, SIDE + PAD - x); i++) {
            int from = picture * IN_SIZE + ((y + j - PAD) * SIDE + x + i - PAD) * CHANNELS;
            int row = (j * WINDOW + i) * CHANNELS;
            for (int c = 0; c < CHANNELS; c++)
                sum += in[from + c] * parameters[(row + c) * VECTORS + v];
        }
    out[picture * OUT_SIZE + index] = RELU ? (sum > 0.0f ? sum : 0.0f) : sum;
}

/* One work-item finds the gradient of one input value: the gradient of each output that the value
 * went into, times the weight that it met on the way. It gathers, so no two write the same place.
 */
__kernel void conv_backward(__global const float *in, __global const VECTOR *parameters,
                            __global const VECTOR *out_gradient, __global float *in_gradient) {
    int index = get_global_id(0), picture = get_global_id(1);
    if (index >= IN_SIZE)
        return;
    int c = index % CHANNELS, x = index / CHANNELS % SIDE, y = index / CHANNELS / SIDE;

    /* The input came through a ReLU. Where that was shut, nothing before it mattered. */
    float gradient = 0.0f;
    if (in[picture * IN_SIZE + index] > 0.0f) {
        Lanes sum = {(VECTOR)(0.0f)};
        for (int out_y = max(0, y + PAD - WINDOW + 1); out_y < min(OUT_SIDE, y + PAD + 1); out_y++)
            for (int out_x = max(0, x + PAD - WINDOW + 1); out_x < min(OUT_SIDE, x + PAD + 1);
                 out_x++) {
                int to = picture * OUT_SIZE + (out_y * OUT_SIDE + out_x) * VECTORS;
                int row = ((y + PAD - out_y) * WINDOW + x + PAD - out_x) * CHANNELS + c;
                for (int v = 0; v < VECTORS; v++)
                    sum.vector += out_gradient[to + v] * parameters[row * VECTORS + v];
            }
        for (int lane = 0; lane < LANES; lane++)
            gradient += sum.lane[lane];
    }
    in_gradient[picture * IN_SIZE + index] = gradient;
}

/* One work-item finds the gradient of one vector of weights: wherever they were used, the input
 * that they met times the gradient of the output that they made.
 *
 * A layer with few weights would leave the device idle, so dimension 1 cuts the batch into slices.
 * Each has its own sums in parts, [slice][ROWS][OUT_CHANNELS]. */
__kernel void conv_gradient(__global const float *in, __global const VECTOR *out_gradient,
                            int count, __global VECTOR *parts) {
    int index = get_global_id(0), slice = get_global_id(1);
    if (index >= ROWS * VECTORS)
        return;
    int v = index % VECTORS, row = index / VECTORS;
    bool is_bias = row == ROWS - 1;
    int c = row % CHANNELS; /* The weight meets this channel, at this offset from the output. */
    int right = is_bias ? 0 : row / CHANNELS % WINDOW - PAD;
    int down = is_bias ? 0 : row / CHANNELS / WINDOW - PAD;

    VECTOR sum = 0.0f;
    for (int picture = slice; picture < count; picture += get_global_size(1))
        for (int y = max(0, -down); y < min(OUT_SIDE, SIDE - down); y++)
            for (int x = max(0, -right); x < min(OUT_SIDE, SIDE - right); x++) {
                int from = picture * IN_SIZE + ((y + down) * SIDE + x + right) * CHANNELS + c;
                int to = picture * OUT_SIZE + (y * OUT_SIDE + x) * VECTORS + v;
                sum += (is_bias ? 1.0f : in[from]) * out_gradient[to];
            }
    parts[slice * ROWS * VECTORS + index] = sum;
}

/* One work-item moves one vector of parameters against its gradient, by the Adam rule: the step
 * is a running mean of the gradient, divided by the root of a running mean of its square. The
 * slices are added in a fixed order, so that a seed gives the same weights every time.
 *
 * means is [2][ROWS][OUT_CHANNELS]. They start at 0, and `unbias` makes up for that. */
__kernel void conv_update(__global const VECTOR *parts, int slices, float rate, float2 unbias,
                          __global VECTOR *means, __global VECTOR *parameters) {
    const float decay = 0.05f; /* Draws every parameter a little towards 0. */
    int index = get_global_id(0);
    if (index >= ROWS * VECTORS)
        return;
    VECTOR gradient = 0.0f;
    for (int slice = 0; slice < slices; slice++)
        gradient += parts[slice * ROWS * VECTORS + index];

    __global VECTOR *mean = &means[index], *square = &means[ROWS * VECTORS + index];
    *mean += (1.0f - MEAN_KEPT) * (gradient - *mean);
    *square += (1.0f - SQUARE_KEPT) * (gradient * gradient - *square);
    VECTOR step = *mean * unbias.x / (sqrt(*square * unbias.y) + 1e-8f);
    parameters[index] -= rate * (step + decay * parameters[index]);
}

/* Where, in vectors, the k-th of the four inputs of a 2x2 pool's output `index` lies. */
static int pool_input(int index, int picture, int k) {
    int v = index % VECTORS, x = index / VECTORS % OUT_SIDE, y = index / VECTORS / OUT_SIDE;
    return ((picture * SIDE + 2 * y + k / 2) * SIDE + 2 * x + k % 2) * VECTORS + v;
}

/* Step 15's 2x2 max Pool. One work-item computes one vector of channels at one position. */
__kernel void pool_forward(__global const VECTOR *in, __global VECTOR *out) {
    int index = get_global_id(0), picture = get_global_id(1);
    if (index >= OUT_SIZE)
        return;
    VECTOR greatest = -INFINITY;
    for (int k = 0; k < 4; k++) {
        VECTOR value = in[pool_input(index, picture, k)];
        greatest = value > greatest ? value : greatest;
    }
    out[picture * OUT_SIZE + index] = greatest;
}

/* One work-item hands one vector of gradients back to the inputs that won the pool. Of equal
 * inputs, as in a blank corner, only the first has won. */
__kernel void pool_backward(__global const VECTOR *in, __global const VECTOR *out,
                            __global const VECTOR *out_gradient, __global VECTOR *in_gradient) {
    int index = get_global_id(0), picture = get_global_id(1);
    if (index >= OUT_SIZE)
        return;
    VECTOR greatest = out[picture * OUT_SIZE + index];
    VECTOR unclaimed = out_gradient[picture * OUT_SIZE + index];
    for (int k = 0; k < 4; k++) {
        int at = pool_input(index, picture, k);
        VECTOR claimed = in[at] == greatest ? unclaimed : 0.0f;
        in_gradient[at] = claimed;
        unclaimed -= claimed;
    }
}
