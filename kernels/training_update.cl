/* The end of a training step: adding up the pictures' gradients, and moving the parameters. The
 * host defines what it does for training_picture.cl, and
 *
 *   PARAMETERS               how many there are
 *   MEAN_KEPT, SQUARE_KEPT   how much of its two running means the update keeps */

#define FEATURES (7 * 7 * 32)
#define HIDDEN 128

/* The pictures are added in a fixed order, so that a seed gives the same weights every time. */
static VECTOR add_pictures(__global const VECTOR *values, int apart, int count) {
    VECTOR sum = 0.0f;
#pragma unroll 16
    for (int picture = 0; picture < count; picture++, values += apart)
        sum += *values;
    return sum;
}

/* The batch's gradient of one vector of parameters.
 *
 * fc1's gradients would be 800 KB for each picture. But each is just a feature times a hidden
 * gradient, so the pictures leave those, and the products are made here. */
static VECTOR batch_gradient(int index, int count, __global const VECTOR *gradients,
                             __global const float *features,
                             __global const VECTOR *hidden_gradients) {
    if (index < FC1_AT / LANES)
        return add_pictures(gradients + index, FC1_AT / LANES, count);
    const int vectors = HIDDEN / LANES;
    int row = (index - FC1_AT / LANES) / vectors, v = (index - FC1_AT / LANES) % vectors;
    if (row == FEATURES) /* The biases. */
        return add_pictures(hidden_gradients + v, vectors, count);

    VECTOR sum = 0.0f;
#pragma unroll 16
    for (size_t picture = 0; picture < count; picture++)
        sum += features[picture * FEATURES + row] * hidden_gradients[picture * vectors + v];
    return sum;
}

/* One work-item moves one vector of parameters against its gradient, by the Adam rule: the step
 * is a running mean of the gradient, divided by the root of a running mean of its square.
 *
 * means is [2][PARAMETERS]. They start at 0, and `unbias` makes up for that. */
__kernel void update(int count, float rate, float2 unbias, __global const VECTOR *gradients,
                     __global const float *features, __global const VECTOR *hidden_gradients,
                     __global VECTOR *means, __global VECTOR *parameters) {
    const float decay = 0.05f; /* Draws every parameter a little towards 0. */
    int index = get_global_id(0);
    if (index >= PARAMETERS / LANES)
        return;
    VECTOR gradient = batch_gradient(index, count, gradients, features, hidden_gradients);

    __global VECTOR *mean = &means[index], *square = &means[PARAMETERS / LANES + index];
    *mean += (1.0f - MEAN_KEPT) * (gradient - *mean);
    *square += (1.0f - SQUARE_KEPT) * (gradient * gradient - *square);
    VECTOR step = *mean * unbias.x / (sqrt(*square * unbias.y) + 1e-8f);
    parameters[index] -= rate * (step + decay * parameters[index]);
}
