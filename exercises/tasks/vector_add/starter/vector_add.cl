/* One work-item adds one pair.
 *
 *   a, b, c  [n] */
__kernel void vector_add(__global const float *a, __global const float *b, __global float *c,
                         int n) {
    /* Your code: about 3 lines. */
}
