/* How many pixels have each grey level? In both kernels one work-item counts every so-many-th
 * pixel, so that any number of work-items covers the picture.
 *
 *   levels  [n]        counts  [BINS], zero at the start */

#define BINS 256

/* counts[level]++ is a load, an add and a store, and two work-items could both load the old count.
 * An atomic does the three as one. */
__kernel void histogram_global(__global const uchar *levels, int n, __global uint *counts) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&counts[levels[i]]);
}

/* Atomics on one address take turns. With a histogram for each group, only a group's own
 * work-items compete, and the shared one is touched once for each bin. */
__kernel void histogram_local(__global const uchar *levels, int n, __global uint *counts) {
    __local uint ours[BINS];
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        ours[bin] = 0; /* Local memory starts with whatever was left in it. */
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&ours[levels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        if (ours[bin] > 0)
            atomic_add(&counts[bin], ours[bin]);
}
