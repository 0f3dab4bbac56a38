/* Two tasks. The only work-item adds all n values of `in` and writes the sum to total[0]. */

/* Each addition needs the result of the one before, and an addition takes several clock ticks. */
__kernel void sum_chained(__global const float *restrict in, int n,
                          __global float *restrict total) {
    float sum = 0.0f;
    for (int i = 0; i < n; i++)
        sum += in[i];
    total[0] = sum;
}

/* SUMS, which the host defines, running sums take turns. Each has SUMS - 1 additions' time before
 * it is needed again. A compiler may not do this for us: it changes how floats are rounded. */
__kernel void sum_interleaved(__global const float *restrict in, int n,
                              __global float *restrict total) {
    float sums[SUMS] = {0.0f};
    int i = 0;
    for (; i + SUMS <= n; i += SUMS) {
#pragma unroll
        for (int turn = 0; turn < SUMS; turn++)
            sums[turn] += in[i + turn];
    }

    float sum = 0.0f;
    for (; i < n; i++)
        sum += in[i];
#pragma unroll
    for (int turn = 0; turn < SUMS; turn++)
        sum += sums[turn];
    total[0] = sum;
}
