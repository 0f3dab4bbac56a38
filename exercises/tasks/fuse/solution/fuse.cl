float adjusted(__global const float *in, int i, int n, float gain, float offset) {
    return i >= 0 && i < n ? gain * in[i] + offset : 0.0f;
}

/* One work-item takes one value through all three stages.
 *
 *   in, out  [n] */
__kernel void fused(__global const float *in, __global float *out, int n, float gain,
                    float offset) {
    int i = get_global_id(0);
    if (i >= n)
        return;
    float left = adjusted(in, i - 1, n, gain, offset);
    float middle = adjusted(in, i, n, gain, offset);
    float right = adjusted(in, i + 1, n, gain, offset);
    out[i] = fmax((left + 2.0f * middle + right) / 4.0f, 0.0f);
}
