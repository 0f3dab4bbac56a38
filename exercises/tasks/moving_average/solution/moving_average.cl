enum { WINDOW = 8 };

/* The only work-item computes every mean.
 *
 *   in, out  [n] */
__kernel void moving_average(__global const float *restrict in, __global float *restrict out,
                             int n) {
    float recent[WINDOW] = {0.0f}; /* The newest comes first. */
    for (int i = 0; i < n; i++) {
#pragma unroll
        for (int age = WINDOW - 1; age > 0; age--)
            recent[age] = recent[age - 1];
        recent[0] = in[i];

        float sum = 0.0f;
#pragma unroll
        for (int age = 0; age < WINDOW; age++)
            sum += recent[age];
        out[i] = sum / WINDOW;
    }
}
