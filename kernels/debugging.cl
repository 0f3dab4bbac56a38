/* reduce_sum of reduction.cl, for docs/debugging.md. It is WRONG on purpose: a barrier is missing.
 * Built with -D TRACE, the first work-item tells what it adds. */
__kernel void reduce_sum(__global const float *in, __global float *group_sums,
                         __local float *scratch, int n) {
    int i = get_global_id(0), me = get_local_id(0);
    scratch[me] = i < n ? in[i] : 0.0f;

    for (int active = get_local_size(0) / 2; active > 0; active /= 2) {
#ifdef TRACE
        if (i == 0)
            printf("active %d: %.0f + %.0f\n", active, scratch[0], scratch[active]);
#endif
        if (me < active)
            scratch[me] += scratch[me + active];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        group_sums[get_group_id(0)] = scratch[0];
}
