/* Each block reverses its own values and scales them. The last block may have fewer.
 *
 *   in, out  [n]        staged  [block size] */
__global__ void reverse_blocks(const float *in, float *out, float scale, int n) {
    extern __shared__ float staged[];
    int me = threadIdx.x, size = blockDim.x;
    int start = blockIdx.x * size;
    int count = min(size, n - start);
    if (me < count)
        staged[me] = in[start + me];
    __syncthreads();
    if (me < count)
        out[start + me] = scale * staged[count - 1 - me];
}
