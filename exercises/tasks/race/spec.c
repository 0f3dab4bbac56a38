#include "spec.h"

static void describe(Case *c) {
    int n = c->size.width, size = c->size.group_width;
    const float *in = input(c, "in", n, 1);
    float *out = output(c, "out", n, 1, 1e-5);
    local_floats(c, "ring", size);
    number(c, "n", n);
    int rounds = number(c, "rounds", IN_TURN(c, 2, 3, 1, 2, 0, 5));
    launch_1d(c, "smooth_ring", n);

    for (int start = 0; start < n; start += size) {
        double ring[256 + 1] = {0}; /* For the largest group, and the first value again. */
        for (int i = 0; i < size; i++)
            ring[i] = start + i < n ? in[start + i] : 0;
        for (int turn = 0; turn < rounds; turn++) {
            ring[size] = ring[0];
            for (int i = 0; i < size; i++)
                ring[i] = (ring[i] + ring[i + 1]) / 2;
        }
        for (int i = 0; i < size && start + i < n; i++)
            out[start + i] = ring[i];
    }
}

const Spec SPEC = {.sizes = ROW_SIZES, .describe = describe, .needs_oclgrind = true};
