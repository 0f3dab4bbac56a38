#include "spec.h"

static void describe(Case *c) {
    int n = c->size.width > 1 ? c->size.width : 2;
    const float *in = input(c, "in", n, 1);
    float *out = output(c, "out", n - 1, 1, 1e-6);
    number(c, "n", n);
    launch_1d(c, "differences", n);

    for (int i = 0; i < n - 1; i++)
        out[i] = in[i + 1] - in[i];
}

const Spec SPEC = {.sizes = ROW_SIZES, .describe = describe};
