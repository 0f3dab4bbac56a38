# shellcheck shell=sh
wrong 'ReLU missing' 's/sums.w)), 0.0f)/sums.w)), -INFINITY)/'
wrong 'too many bytes read' 's/float patch\[4\]\[4\];/& volatile __global const float *again = in; for (int i = 0; i < 9; i++) patch[0][0] = again[i];/'

right 's/float patch\[4\]\[4\];/& for (int j = 0; j < 4; j++) vstore4(vload4(0, in + (2 * y + j) * (2 * width + 2) + 2 * x), 0, patch[j]); if (0)/'
