#include "spec.h"

static void describe(Case *c) {
    int n = c->size.width;
    const float *pairs = input(c, "pairs", 2, n);
    float *out = output(c, "out", n, 1, 1e-6);
    number(c, "n", n);

    for (int i = 0; i < n; i++)
        out[i] = pairs[2 * i] * pairs[2 * i];
}

const Spec SPEC = {.sizes = ROW_SIZES, .describe = describe, .elementwise = true};
