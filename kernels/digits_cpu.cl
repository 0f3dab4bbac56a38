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

/* The 2x2 max pool and the ReLU, of four positions' sums. */
INLINE float16 pool(float16 a, float16 b, float16 c, float16 d) {
    a = a > b ? a : b;
    c = c > d ? c : d;
    a = a > c ? a : c;
    return a > 0.0f ? a : 0.0f;
}

/* The first Conv and its pool, for the pooled position whose 4x4 window starts at (x, y). The
 * pool's four pixels are four sums that stay in registers and share each load of weights. */
INLINE float16 first_stage(const float input[30][30], int x, int y, __global const float16 *conv1) {
    float16 a = conv1[9], b = a, c = a, d = a;
#pragma unroll
    for (int tap = 0; tap < 9; tap++) {
        int column = x + tap % 3, row = y + tap / 3;
        a += input[row][column] * conv1[tap];
        b += input[row][column + 1] * conv1[tap];
        c += input[row + 1][column] * conv1[tap];
        d += input[row + 1][column + 1] * conv1[tap];
    }
    return pool(a, b, c, d);
}

/* ---- The second Conv, by Winograd's method ----
 *
 * Three weights w sliding over four inputs d make two outputs with six products. Four will do:
 *
 *     m0 = (d0 - d2) * w0                    m1 = (d1 + d2) * (w0 + w1 + w2) / 2
 *     m3 = (d1 - d3) * w2                    m2 = (d2 - d1) * (w0 - w1 + w2) / 2
 *
 *     first output = m0 + m1 + m2            second output = m1 - m2 - m3
 *
 * Done across and then down, a pool's 2x2 outputs take 16 products in place of 36. */

#define TERMS 16
#define WINDOWS 5 /* Pooled positions whose sums are in registers together. */

/* Each of these three does its part of the above in place, on four vectors that lie `apart`. */
INLINE void mix_inputs(float16 *d, int apart) {
    float16 d0 = d[0], d1 = d[apart], d2 = d[2 * apart], d3 = d[3 * apart];
    d[0] = d0 - d2, d[apart] = d1 + d2, d[2 * apart] = d2 - d1, d[3 * apart] = d1 - d3;
}

INLINE void mix_weights(float16 *w, int apart) {
    float16 w0 = w[0], w1 = w[apart], w2 = w[2 * apart];
    w[apart] = (w0 + w1 + w2) / 2, w[2 * apart] = (w0 - w1 + w2) / 2, w[3 * apart] = w2;
}

INLINE void mix_products(float16 *m, int apart) {
    m[0] += m[apart] + m[2 * apart];
    m[apart] -= m[2 * apart] + m[3 * apart];
}

/* Runs once, as one work-item. mixed is [half of CHout][TERMS][CHin], followed by the biases. */
__kernel void prepare_conv2(__global const float16 *conv2, __global float16 *mixed) {
    for (int part = 0; part < 2; part++) {
        for (int channel = 0; channel < 16; channel++) {
            float16 w[TERMS] = {(float16)(0.0f)};
            for (int tap = 0; tap < 9; tap++)
                w[tap / 3 * 4 + tap % 3] = conv2[(tap * 16 + channel) * 2 + part];
            for (int row = 0; row < 3; row++)
                mix_weights(&w[4 * row], 1);
            for (int column = 0; column < 4; column++)
                mix_weights(&w[column], 4);
            for (int term = 0; term < TERMS; term++)
                mixed[(part * TERMS + term) * 16 + channel] = w[term];
        }
        mixed[2 * TERMS * 16 + part] = conv2[9 * 16 * 2 + part];
    }
}

/* The mixed inputs of the 4x4 window under one of the 7x7 pooled positions. */
INLINE void mix_window(const float16 pooled[16][16], int position, float16 d[TERMS]) {
#pragma unroll
    for (int term = 0; term < TERMS; term++)
        d[term] = pooled[position / 7 * 2 + term / 4][position % 7 * 2 + term % 4];
#pragma unroll
    for (int row = 0; row < 4; row++)
        mix_inputs(&d[4 * row], 1);
#pragma unroll
    for (int column = 0; column < 4; column++)
        mix_inputs(&d[column], 4);
}

/* Nearly all the work: each term's products, summed over the input channels. */
INLINE void multiply(const Lanes d[WINDOWS][TERMS], __global const float16 *weights,
                     float16 m[WINDOWS][TERMS]) {
    for (int term = 0; term < TERMS; term++) {
        float16 sums[WINDOWS] = {(float16)(0.0f)};
#pragma unroll
        for (int channel = 0; channel < 16; channel++) {
#pragma unroll
            for (int n = 0; n < WINDOWS; n++)
                sums[n] += d[n][term].lane[channel] * weights[term * 16 + channel];
        }
#pragma unroll
        for (int n = 0; n < WINDOWS; n++)
            m[n][term] = sums[n];
    }
}

INLINE float16 pool_products(float16 m[TERMS], float16 bias) {
#pragma unroll
    for (int row = 0; row < 4; row++)
        mix_products(&m[4 * row], 1);
    mix_products(&m[0], 4);
    mix_products(&m[1], 4);
    return pool(m[0] + bias, m[1] + bias, m[4] + bias, m[5] + bias);
}

INLINE void second_stage(const float16 pooled[16][16], __global const float16 *mixed,
                         __global float16 *features) {
    for (int first = 0; first < 7 * 7; first += WINDOWS) {
        int count = min(WINDOWS, 7 * 7 - first);
        Lanes d[WINDOWS][TERMS];
        for (int n = 0; n < WINDOWS; n++) /* The last round fills up with its last window. */
            mix_window(pooled, first + min(n, count - 1), &d[n][0].vector);
        for (int part = 0; part < 2; part++) { /* 32 channels are two vectors. */
            float16 m[WINDOWS][TERMS];
            multiply(d, mixed + part * TERMS * 16, m);
            for (int n = 0; n < count; n++)
                features[(first + n) * 2 + part] =
                    pool_products(m[n], mixed[2 * TERMS * 16 + part]);
        }
    }
}

/* One work-item takes one picture through both conv-pool stages. What lies between them is 16 KB
 * of private memory, which on a CPU is the stack and stays in the cache.
 *
 *   pictures  [picture][28][28]        features  [picture][7][7][32] */
__kernel void find_features(__global const float *pictures, int count,
                            __global const float16 *conv1, __global const float16 *mixed_conv2,
                            __global float16 *features) {
    size_t picture = get_global_id(0);
    if (picture >= count)
        return;
    pictures += picture * 28 * 28;

    /* A border of zeros around each stage's input takes the place of Conv's tests. */
    float input[30][30] = {{0.0f}};
    for (int y = 0; y < 28; y++)
        for (int x = 0; x < 28; x++)
            input[y + 1][x + 1] = pictures[y * 28 + x];

    float16 pooled[16][16];
    for (int i = 0; i < 16; i++)
        pooled[0][i] = pooled[15][i] = pooled[i][0] = pooled[i][15] = 0.0f;
    for (int y = 0; y < 14; y++)
        for (int x = 0; x < 14; x++)
            pooled[y + 1][x + 1] = first_stage(input, 2 * x, 2 * y, conv1);
    second_stage(pooled, mixed_conv2, features + picture * FEATURES / LANES);
}

/* ---- The two FC layers ---- */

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
 *   features  [picture][FEATURES], with room for a whole last tile
 *   scores    [picture][CLASSES] */
__kernel void classify(__global const float *features, int count, __global const float16 *fc1,
                       __global const float *fc2, __global float *scores) {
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
        write_scores(hidden[p], fc2, &scores[(start + p) * CLASSES]);
}
