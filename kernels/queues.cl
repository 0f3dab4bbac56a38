/* Work of any length with an exact result: each value takes `rounds` steps of a random number
 * generator. Any number of work-items covers the n values; a single one is a task that does all. */
__kernel void churn(__global uint *values, int n, int rounds) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        uint value = values[i];
        for (int round = 0; round < rounds; round++)
            value = value * 1664525u + 1013904223u;
        values[i] = value;
    }
}
