/* One work-item says where it is.
 *
 *   group, member  [height][width] */
__kernel void coordinates(__global int *group, __global int *member, int width, int height) {
    /* Your code: about 5 lines. */
}
