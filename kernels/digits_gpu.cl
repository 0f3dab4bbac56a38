/* The recogniser shaped for a GPU: a work-group shares its inputs in local memory, and each
 * work-item keeps a tile of sums in registers, so that a value once loaded is used many times.
 *
 * An array stays in registers only if every index is a constant, hence the unrolled loops.
 * Each layer's `parameters` are its weights, [Ky][Kx][CHin][CHout], followed by its biases. */

#define INLINE static inline __attribute__((always_inline))

#define FEATURES (7 * 7 * 32) /* What the second pool leaves of a picture. */
#define HIDDEN 128
#define CLASSES 10

/* ---- The two conv-pool stages: 112 work-items for each of a group's two pictures ---- */

#define TEAM 112
#define TEAMS 2

/* Both stages' inputs have a border of zeros, which takes the place of Conv's tests. Their rows
 * are whole float4s, since one load of local memory can fetch four floats. */
#define INPUT_ROW 32
#define INPUT_SIZE (30 * INPUT_ROW)
#define PLANE_ROW 16
#define PLANE_SIZE (16 * PLANE_ROW + 4) /* The spare float4 starts each plane in other banks. */

INLINE void load_row(__local const float4 *source, float *row, int length) {
#pragma unroll
    for (int x = 0; x < length; x += 4) {
        float4 four = source[x / 4];
        row[x] = four.x;
        row[x + 1] = four.y;
        row[x + 2] = four.z;
        row[x + 3] = four.w;
    }
}

/* Adds a 3x3 Conv of one input channel to two rows of `width` sums. `in` is the first of the four
 * padded rows under them, each `row_length` floats long. Each row is loaded once. */
INLINE void add_channel(__local const float4 *in, int row_length, const float *weights, int width,
                        float *sums) {
#pragma unroll
    for (int r = 0; r < 4; r++) {
        float row[INPUT_ROW];
        load_row(in + r * row_length / 4, row, row_length);
#pragma unroll
        for (int tap = 0; tap < 9; tap++) {
            int y = r - tap / 3; /* The row of sums that sees input row r through this weight. */
#pragma unroll
            for (int x = 0; x < width; x++)
                if (y == 0 || y == 1)
                    sums[y * width + x] += row[x + tap % 3] * weights[tap];
        }
    }
}

/* The max pool, bias and ReLU of pooled position x. The bias does not change which sum wins. */
INLINE float pool(const float *sums, int width, int x, float bias) {
    float upper = fmax(sums[2 * x], sums[2 * x + 1]);
    float lower = fmax(sums[width + 2 * x], sums[width + 2 * x + 1]);
    return fmax(fmax(upper, lower) + bias, 0.0f);
}

/* Pooled row y of one of the first stage's 16 channels, into that channel's plane. */
INLINE void first_stage(__local const float4 *input, __global const float *conv1, int channel,
                        int y, __local float *plane) {
    float weights[9], sums[2 * 28] = {0.0f};
#pragma unroll
    for (int tap = 0; tap < 9; tap++)
        weights[tap] = conv1[tap * 16 + channel];
    add_channel(input + 2 * y * INPUT_ROW / 4, INPUT_ROW, weights, 28, sums);

    float bias = conv1[9 * 16 + channel];
    __local float *row = plane + (y + 1) * PLANE_ROW;
    row[0] = row[15] = 0.0f;
#pragma unroll
    for (int x = 0; x < 14; x++)
        row[x + 1] = pool(sums, 28, x, bias);
}

/* Pooled row y of two of the second stage's 32 channels: 56 sums, and 504 multiply-adds for every
 * 25 loads. Neighbouring work-items read the same input and neighbouring weights. */
INLINE void second_stage(__local const float4 *planes, __global const float2 *conv2, int pair,
                         int y, __global float2 *features) {
    float even_sums[2 * 14] = {0.0f}, odd_sums[2 * 14] = {0.0f};
#pragma unroll 1
    for (int channel = 0; channel < 16; channel++) {
        float even_weights[9], odd_weights[9];
#pragma unroll
        for (int tap = 0; tap < 9; tap++) {
            float2 both = conv2[(tap * 16 + channel) * 16 + pair];
            even_weights[tap] = both.x;
            odd_weights[tap] = both.y;
        }
        __local const float4 *in = planes + (channel * PLANE_SIZE + 2 * y * PLANE_ROW) / 4;
        add_channel(in, PLANE_ROW, even_weights, 14, even_sums);
        add_channel(in, PLANE_ROW, odd_weights, 14, odd_sums);
    }
    float2 bias = conv2[9 * 16 * 16 + pair];
#pragma unroll
    for (int x = 0; x < 7; x++)
        features[(y * 7 + x) * 16 + pair] =
            (float2)(pool(even_sums, 14, x, bias.x), pool(odd_sums, 14, x, bias.y));
}

/* A team is 16 columns, which are channels, by 7 rows. Two teams fill seven warps of 32 exactly.
 *
 *   pictures  [picture][28][28]
 *   features  [picture][7][7][32] */
__kernel void find_features(__global const float *pictures, int count, __global const float *conv1,
                            __global const float2 *conv2, __global float2 *features) {
    __local float4 inputs[TEAMS][INPUT_SIZE / 4];
    __local float4 planes[TEAMS][16 * PLANE_SIZE / 4];
    int team = get_local_id(0) / TEAM, member = get_local_id(0) % TEAM;
    int column = member % 16, row = member / 16;

    /* A team beyond the last picture must still reach the barriers, so it repeats that picture. */
    int picture = get_group_id(0) * TEAMS + team;
    pictures += min(picture, count - 1) * 28 * 28;

    __local float *input = (__local float *)inputs[team];
    for (int i = member; i < INPUT_SIZE; i += TEAM) {
        int x = i % INPUT_ROW - 1, y = i / INPUT_ROW - 1;
        input[i] = x >= 0 && x < 28 && y >= 0 && y < 28 ? pictures[y * 28 + x] : 0.0f;
    }
    __local float *plane = (__local float *)planes[team] + column * PLANE_SIZE;
    for (int x = row; x < PLANE_ROW; x += 7)
        plane[x] = plane[15 * PLANE_ROW + x] = 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
    for (int y = row; y < 14; y += 7)
        first_stage(inputs[team], conv1, column, y, plane);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (picture < count)
        second_stage(planes[team], conv2, column, row, features + picture * FEATURES / 2);
}

/* ---- The two FC layers: 128 work-items for PICTURES pictures, which the host defines ---- */

#define GROUP 128
#define SLAB 32                           /* Inputs that are in local memory at a time. */
#define COLUMNS (HIDDEN / 4)              /* A work-item has four hidden values... */
#define TILE (PICTURES * COLUMNS / GROUP) /* ...of so many pictures. */

/* Adds one slab's share to a work-item's tile. `in` is [TILE][SLAB], `weights` [SLAB][HIDDEN]. */
INLINE void add_slab(__local const float4 *in, __local const float4 *weights, float4 *sums) {
#pragma unroll
    for (int k = 0; k < SLAB; k += 4) {
#pragma unroll
        for (int p = 0; p < TILE; p++) {
            float4 values = in[(p * SLAB + k) / 4];
            sums[p] += values.x * weights[k * COLUMNS];
            sums[p] += values.y * weights[(k + 1) * COLUMNS];
            sums[p] += values.z * weights[(k + 2) * COLUMNS];
            sums[p] += values.w * weights[(k + 3) * COLUMNS];
        }
    }
}

/* The first FC layer is a matrix product, [pictures][FEATURES] times [FEATURES][HIDDEN]. The group
 * walks along FEATURES, and copies a slab of each matrix into local memory at each step.
 *
 *   features  [picture][FEATURES], with room for a whole last group
 *   scores    [picture][CLASSES] */
__kernel void classify(__global const float4 *features, int count, __global const float4 *fc1,
                       __global const float *fc2, __global float *scores) {
    __local float4 in[PICTURES * SLAB / 4];
    __local float4 weights[SLAB * COLUMNS];
    __local float4 hidden[PICTURES * COLUMNS];
    int item = get_local_id(0), start = get_group_id(0) * PICTURES;
    int column = item % COLUMNS, top = item / COLUMNS * TILE;
    features += start * FEATURES / 4;

    float4 sums[TILE];
#pragma unroll
    for (int p = 0; p < TILE; p++)
        sums[p] = fc1[FEATURES * COLUMNS + column];

    for (int k = 0; k < FEATURES; k += SLAB) {
#pragma unroll
        for (int n = 0; n < PICTURES * SLAB / 4; n += GROUP) {
            int p = (n + item) / (SLAB / 4), along = (n + item) % (SLAB / 4);
            in[n + item] = features[(p * FEATURES + k) / 4 + along];
        }
#pragma unroll
        for (int n = 0; n < SLAB * COLUMNS; n += GROUP)
            weights[n + item] = fc1[k * COLUMNS + n + item];
        barrier(CLK_LOCAL_MEM_FENCE);
        add_slab(&in[top * SLAB / 4], &weights[column], sums);
        barrier(CLK_LOCAL_MEM_FENCE); /* All have read this slab before the next replaces it. */
    }

#pragma unroll
    for (int p = 0; p < TILE; p++)
        hidden[(top + p) * COLUMNS + column] = fmax(sums[p], 0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* The last layer is a thousandth of the work: a work-item takes one score at a time. */
    for (int i = item; i < min(PICTURES, count - start) * CLASSES; i += GROUP) {
        __local const float *values = (__local const float *)&hidden[i / CLASSES * COLUMNS];
        float sum = fc2[HIDDEN * CLASSES + i % CLASSES];
        for (int k = 0; k < HIDDEN; k++)
            sum += values[k] * fc2[k * CLASSES + i % CLASSES];
        scores[start * CLASSES + i] = sum;
    }
}
