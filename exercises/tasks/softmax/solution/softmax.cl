/* One work-item turns one row of scores into probabilities.
 *
 *   scores, probabilities  [rows][classes] */
__kernel void softmax(__global const float *scores, __global float *probabilities, int rows,
                      int classes) {
    int row = get_global_id(0);
    if (row >= rows)
        return;
    scores += row * classes;
    probabilities += row * classes;

    float largest = scores[0];
    for (int k = 1; k < classes; k++)
        largest = fmax(largest, scores[k]);
    float sum = 0.0f;
    for (int k = 0; k < classes; k++)
        sum += exp(scores[k] - largest);
    for (int k = 0; k < classes; k++)
        probabilities[k] = exp(scores[k] - largest) / sum;
}
