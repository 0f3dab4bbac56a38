/* One work-item changes one value in place. It does so little that the transfers are all the cost.
 */
__kernel void add_one(__global float *values) {
    values[get_global_id(0)] += 1.0f;
}
