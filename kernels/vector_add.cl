/* One work-item adds one pair of elements. a, b and c each hold n floats. */
__kernel void vector_add(__global const float *a, __global const float *b, __global float *c,
                         int n) {
    int i = get_global_id(0);
    if (i < n) /* A host may launch more work-items than there are elements. */
        c[i] = a[i] + b[i];
}
