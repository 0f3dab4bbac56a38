/* The recogniser shaped for a CPU: few work-items, each with a long job, in vectors of channels.
 *
 * A float16 holds 16 output channels of one position. Since CHout is the weights' last index, the
 * weights that one input value meets are one float16 as well, so every step of every layer is
 *
 *     sums += one input value * 16 weights
 *
 * Each layer's `parameters` are its weights, [Ky][Kx][CHin][CHout], followed by its biases. */

#define INLINE static inline __attribute__((always_inline)) /* So that sizes become constants. */

#define LANES 16
#define FEATURES (7 * 7 * 32) /* What the second pool leaves of a picture. */
#define HIDDEN 128
#define CLASSES 10

/* The same 16 floats as a vector, to compute, or one by one, to be the next layer's input. */
typedef union {
    float16 vector;
    float lane[LANES];
} Lanes;

/* A 3x3 Conv, a ReLU and a 2x2 max pool in one, for 16 channels of one pooled position.
 *
 * The pool's four pixels are four sums that stay in registers and share each load of weights.
 * `in` is the top left of their 4x4 window, in rows of `width` positions of `channels` floats.
 * Successive weights for these 16 channels lie `vectors` apart, and the bias follows them. */
INLINE float16 conv_pool(const float *in, int width, int channels, __global const float16 *weights,
                         int vectors) {
    int right = channels, down = width * channels;
    float16 a = weights[9 * channels * vectors], b = a, c = a, d = a;
    for (int j = 0; j < 3; j++) {
        /* Three positions' channels lie side by side, in the input and in the weights alike. */
#pragma unroll 3
        for (int k = 0; k < 3 * channels; k++) {
            float16 weight = weights[(j * 3 * channels + k) * vectors];
            const float *value = in + j * down + k;
            a += value[0] * weight;
            b += value[right] * weight;
            c += value[down] * weight;
            d += value[down + right] * weight;
        }
    }
    a = a > b ? a : b;
    c = c > d ? c : d;
    a = a > c ? a : c;
    return a > 0.0f ? a : 0.0f;
}

/* One work-item takes one picture through both conv-pool stages. What lies between them is 16 KB
 * of private memory, which on a CPU is the stack and stays in the first-level cache.
 *
 *   pictures  [picture][28][28], of which the batch starts at `first`
 *   features  [picture in the batch][7][7][32] */
__kernel void find_features(__global const float *pictures, int first, int count,
                            __global const float16 *conv1, __global const float16 *conv2,
                            __global float16 *features) {
    size_t picture = get_global_id(0);
    if (picture >= count)
        return;
    pictures += (first + picture) * 28 * 28;
    features += picture * FEATURES / LANES;

    /* A border of zeros around each stage's input takes the place of Conv's tests. */
    float input[30][30] = {{0.0f}};
    for (int y = 0; y < 28; y++)
        for (int x = 0; x < 28; x++)
            input[y + 1][x + 1] = pictures[y * 28 + x];

    Lanes pooled[16][16];
    for (int i = 0; i < 16; i++)
        pooled[0][i].vector = pooled[15][i].vector = pooled[i][0].vector = pooled[i][15].vector =
            0.0f;
    for (int y = 0; y < 14; y++)
        for (int x = 0; x < 14; x++)
            pooled[y + 1][x + 1].vector = conv_pool(&input[2 * y][2 * x], 30, 1, conv1, 1);

    for (int part = 0; part < 2; part++) /* 32 channels are two vectors. */
        for (int y = 0; y < 7; y++)
            for (int x = 0; x < 7; x++)
                features[(y * 7 + x) * 2 + part] =
                    conv_pool(pooled[2 * y][2 * x].lane, 16, 16, conv2 + part, 2);
}

/* The first FC layer has 800 KB of weights, too many to fetch again for each picture. So a
 * work-item takes PICTURES pictures, which the host defines, and finishes with one 16 KB slab of
 * weights for all of them before it fetches the next. */
#define SLAB 32 /* Inputs in a slab. */
#define TILE 4  /* Pictures whose sums are in registers together. */
#define VECTORS (HIDDEN / LANES)

/* Adds one slab's share to 16 hidden values of each of TILE pictures. */
INLINE void add_slab(__global const float *in, __global const float16 *weights, Lanes *hidden) {
    float16 sums[TILE];
#pragma unroll
    for (int p = 0; p < TILE; p++)
        sums[p] = hidden[p * VECTORS].vector;
#pragma unroll 4
    for (int k = 0; k < SLAB; k++) {
#pragma unroll
        for (int p = 0; p < TILE; p++)
            sums[p] += in[p * FEATURES + k] * weights[k * VECTORS];
    }
#pragma unroll
    for (int p = 0; p < TILE; p++)
        hidden[p * VECTORS].vector = sums[p];
}

/* The ReLU and the last layer, for one picture: a thousandth of the work. */
INLINE void write_scores(const Lanes *hidden, __global const float *fc2, __global float *scores) {
    float sums[CLASSES];
    for (int digit = 0; digit < CLASSES; digit++)
        sums[digit] = fc2[HIDDEN * CLASSES + digit];
    for (int k = 0; k < HIDDEN; k++) {
        float value = max(hidden[k / LANES].lane[k % LANES], 0.0f);
#pragma unroll
        for (int digit = 0; digit < CLASSES; digit++)
            sums[digit] += value * fc2[k * CLASSES + digit];
    }
    for (int digit = 0; digit < CLASSES; digit++)
        scores[digit] = sums[digit];
}

/* One work-item takes PICTURES pictures through both FC layers.
 *
 *   features  [picture in the batch][FEATURES], with room for a whole last tile
 *   scores    [picture][CLASSES], of which the batch starts at `first` */
__kernel void classify(__global const float *features, int first, int count,
                       __global const float16 *fc1, __global const float *fc2,
                       __global float *scores) {
    int start = get_global_id(0) * PICTURES;
    int mine = min(PICTURES, count - start);
    features += start * FEATURES;

    Lanes hidden[PICTURES][VECTORS];
    for (int p = 0; p < PICTURES; p++)
        for (int v = 0; v < VECTORS; v++)
            hidden[p][v].vector = fc1[FEATURES * VECTORS + v];

    for (int k = 0; k < FEATURES; k += SLAB)
        for (int p = 0; p < mine; p += TILE)
            for (int v = 0; v < VECTORS; v++)
                add_slab(&features[p * FEATURES + k], &fc1[k * VECTORS + v], &hidden[p][v]);

    for (int p = 0; p < mine; p++)
        write_scores(hidden[p], fc2, &scores[(size_t)(first + start + p) * CLASSES]);
}
