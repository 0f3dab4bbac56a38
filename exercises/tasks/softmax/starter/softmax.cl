/* One work-item turns one row of scores into probabilities.
 *
 *   scores, probabilities  [rows][classes] */
__kernel void softmax(__global const float *scores, __global float *probabilities, int rows,
                      int classes) {
    /* Your code: about 13 lines. */
}
