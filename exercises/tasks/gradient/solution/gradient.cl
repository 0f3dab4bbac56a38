/* One work-item computes the gradient of one weight.
 *
 *   in  [batch][inputs]        out, d_out  [batch][outputs]        d_W  [inputs][outputs] */
__kernel void weight_gradient(__global const float *in, __global const float *out,
                              __global const float *d_out, __global float *d_W, int batch,
                              int inputs, int outputs) {
    int o = get_global_id(0), i = get_global_id(1);
    if (o >= outputs || i >= inputs)
        return;
    float sum = 0.0f;
    for (int b = 0; b < batch; b++)
        if (out[b * outputs + o] > 0.0f)
            sum += in[b * inputs + i] * d_out[b * outputs + o];
    d_W[i * outputs + o] = sum;
}
