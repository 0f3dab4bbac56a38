/* A ladder from convolution.cl to a tuned kernel, one change a rung. All have its arguments and
 * give its results, for any picture and any odd filter. The host defines:
 *
 *   WIDTH          the filter's width
 *   LANES, ROWS    the pixels across and down that a work-item takes, from rung 3 on
 *   VECTOR, LOAD, STORE   the float vector of LANES lanes, and its vload and vstore
 *   ALIGNED        whether the picture's width is a multiple of 4, for rung 6 */

#define RADIUS (WIDTH / 2)
#define INLINE static inline __attribute__((always_inline))

/* A loop over the filter is written out in full, unless that would make a huge kernel. */
#if WIDTH <= 9
#define UNROLL _Pragma("unroll")
#else
#define UNROLL _Pragma("unroll 1")
#endif

/* The floor: no convolution can be faster than reading and writing each pixel once. One work-item
 * copies one vector, in the order of memory. */
__kernel void copy(__global const float *in, __global float *out, int width, int height,
                   __constant float *filter, int filter_width) {
    size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0), count = width * height;
    if ((i + 1) * LANES <= count)
        ((__global VECTOR *)out)[i] = ((__global const VECTOR *)in)[i];
    else
        for (i *= LANES; i < count; i++)
            out[i] = in[i];
}

INLINE float pixel_or_zero(__global const float *in, int width, int height, int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0.0f;
}

/* `inside` promises that the window is within the picture. It is always a constant, so after
 * inlining each call is compiled with the tests or without them. */
INLINE float one_pixel(__global const float *in, int width, int height, __constant float *filter,
                       int x, int y, bool inside) {
    float sum = 0.0f;
    UNROLL for (int j = 0; j < WIDTH; j++) {
        UNROLL for (int i = 0; i < WIDTH; i++) {
            int column = x + i - RADIUS, row = y + j - RADIUS;
            float value =
                inside ? in[row * width + column] : pixel_or_zero(in, width, height, column, row);
            sum += value * filter[j * WIDTH + i];
        }
    }
    return sum;
}

/* Rung 1. The width is a constant, so the loops vanish and the offsets are known. */
__kernel void fixed_width(__global const float *in, __global float *out, int width, int height,
                          __constant float *filter, int filter_width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x] = one_pixel(in, width, height, filter, x, y, false);
}

/* Whether a block of pixels at (x, y) is a radius away from every edge. */
INLINE bool is_interior(int width, int height, int x, int y, int columns, int rows) {
    return x >= RADIUS && x + columns + RADIUS <= width && y >= RADIUS &&
           y + rows + RADIUS <= height;
}

/* Rung 2. Nearly all pixels are far from the border. One test tells them so. */
__kernel void interior(__global const float *in, __global float *out, int width, int height,
                       __constant float *filter, int filter_width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (is_interior(width, height, x, y, 1, 1))
        out[y * width + x] = one_pixel(in, width, height, filter, x, y, true);
    else if (x < width && y < height)
        out[y * width + x] = one_pixel(in, width, height, filter, x, y, false);
}

/* A strip of LANES x `rows` pixels. For each column of the filter it walks down the input, and each
 * vector that it loads goes into the sum of every output row whose window holds it. One column's
 * weights fit in the registers beside the sums, which is why the outer loop is not unrolled. */
INLINE void strip(__global const float *in, __global float *out, int width,
                  __constant float *filter, int x, int y, int rows) {
    __global const float *corner = in + (y - RADIUS) * width + x - RADIUS;
    VECTOR sums[ROWS] = {(VECTOR)(0.0f)};
#pragma unroll 1
    for (int i = 0; i < WIDTH; i++) {
        UNROLL for (int r = 0; r < rows + WIDTH - 1; r++) {
            VECTOR values = LOAD(0, corner + r * width + i);
#pragma unroll
            for (int row = 0; row < ROWS; row++)
                if (row < rows && r - row >= 0 && r - row < WIDTH)
                    sums[row] += values * filter[(r - row) * WIDTH + i];
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++)
        if (row < rows)
            STORE(sums[row], 0, &out[(y + row) * width + x]);
}

/* The same at the border. Each input row is first copied, with zeros for what is outside, so that a
 * pixel is tested once and not for every weight. */
INLINE void border_strip(__global const float *in, __global float *out, int width, int height,
                         __constant float *filter, int x, int y, int rows) {
    VECTOR sums[ROWS] = {(VECTOR)(0.0f)};
    float line[LANES + WIDTH - 1];
    for (int r = 0; r < rows + WIDTH - 1; r++) {
        for (int i = 0; i < LANES + WIDTH - 1; i++)
            line[i] = pixel_or_zero(in, width, height, x + i - RADIUS, y + r - RADIUS);
        for (int row = max(0, r - WIDTH + 1); row < min(rows, r + 1); row++)
            for (int i = 0; i < WIDTH; i++)
                sums[row] += LOAD(0, line + i) * filter[(r - row) * WIDTH + i];
    }
    for (int row = 0; row < min(rows, height - y); row++) {
        STORE(sums[row], 0, line);
        for (int lane = 0; lane < min(LANES, width - x); lane++)
            out[(y + row) * width + x + lane] = line[lane];
    }
}

INLINE void any_strip(__global const float *in, __global float *out, int width, int height,
                      __constant float *filter, int rows) {
    int x = get_global_id(0) * LANES, y = get_global_id(1) * rows;
    if (is_interior(width, height, x, y, LANES, rows))
        strip(in, out, width, filter, x, y, rows);
    else if (x < width && y < height)
        border_strip(in, out, width, height, filter, x, y, rows);
}

/* Rung 3. One work-item computes LANES neighbouring pixels, as a vector. */
__kernel void vectors(__global const float *in, __global float *out, int width, int height,
                      __constant float *filter, int filter_width) {
    any_strip(in, out, width, height, filter, 1);
}

/* Rung 4. One work-item computes ROWS vectors above each other, which share most of their loads. */
__kernel void rows(__global const float *in, __global float *out, int width, int height,
                   __constant float *filter, int filter_width) {
    any_strip(in, out, width, height, filter, ROWS);
}

/* Asks for a vector to be brought into the cache, and does not wait for it. OpenCL's `prefetch` is
 * only a hint, which PoCL 3.1 ignores. PoCL's compiler has one of its own that works. */
INLINE void fetch(__global const float *vector) {
#ifdef POCL_DEVICE_ADDRESS_BITS
    __builtin_prefetch(vector);
#else
    prefetch(vector, LANES);
#endif
}

/* Rung 5, the CPU's shape. A work-item first asks for what the strip below it will need: the input
 * rows that are new, and the output's, since a CPU reads memory into its cache before it writes. */
__kernel void ahead(__global const float *in, __global float *out, int width, int height,
                    __constant float *filter, int filter_width) {
    int x = get_global_id(0) * LANES, below = (get_global_id(1) + 1) * ROWS;
    if (x < width && below + ROWS + RADIUS <= height) {
#pragma unroll
        for (int y = below; y < below + ROWS; y++) {
            fetch(&in[(y + RADIUS) * width + x]);
            fetch(&out[y * width + x]);
        }
    }
    any_strip(in, out, width, height, filter, ROWS);
}

/* The halo, rounded up to whole float4s. */
#define MARGIN ((RADIUS + 3) / 4 * 4)

/* Four pixels from a column that is a multiple of 4. If the picture's width is one too, they are
 * one aligned float4, and either all inside or all outside. */
INLINE void load_four(__global const float *in, int width, int height, int x, int y, float *four) {
    if (ALIGNED) {
        bool inside = x >= 0 && x < width && y >= 0 && y < height;
        float4 values = inside ? *(__global const float4 *)&in[y * width + x] : (float4)(0.0f);
        four[0] = values.x, four[1] = values.y, four[2] = values.z, four[3] = values.w;
    } else {
#pragma unroll
        for (int lane = 0; lane < 4; lane++)
            four[lane] = pixel_or_zero(in, width, height, x + lane, y);
    }
}

INLINE void store_four(const float *four, __global float *out, int width, int x, int y) {
    if (ALIGNED) {
        *(__global float4 *)&out[y * width + x] = (float4)(four[0], four[1], four[2], four[3]);
    } else {
#pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (x + lane < width)
                out[y * width + x + lane] = four[lane];
    }
}

/* Rung 6, the GPU's shape. One work-item computes 4 x ROWS pixels. Each input row is loaded once,
 * into registers, and the window slides along it there. */
__kernel void aligned(__global const float *in, __global float *out, int width, int height,
                      __constant float *filter, int filter_width) {
    int x = get_global_id(0) * 4, y = get_global_id(1) * ROWS;
    if (x >= width || y >= height)
        return;

    float sums[ROWS][4] = {{0.0f}};
    UNROLL for (int r = 0; r < ROWS + WIDTH - 1; r++) {
        float line[MARGIN + 4 + MARGIN];
        UNROLL for (int n = 0; n < MARGIN + 4 + MARGIN; n += 4) {
            load_four(in, width, height, x - MARGIN + n, y + r - RADIUS, &line[n]);
        }
        UNROLL for (int i = 0; i < WIDTH; i++) {
#pragma unroll
            for (int k = 0; k < ROWS * 4; k++) {
                int row = k / 4, lane = k % 4;
                if (r - row >= 0 && r - row < WIDTH)
                    sums[row][lane] +=
                        line[MARGIN - RADIUS + lane + i] * filter[(r - row) * WIDTH + i];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++)
        if (y + row < height)
            store_four(sums[row], out, width, x, y + row);
}
