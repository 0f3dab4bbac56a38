#include "spec.h"

enum { EVERY_OTHER = 1, FIRST_HALF, FIRST_ONLY, FIRST_GROUP, LAST_GROUP };

static void describe(Case *c) {
    int n = c->size.width, size = c->size.group_width, groups = (n + size - 1) / size;
    const float *in = input(c, "in", n, 1);
    float *sums = output(c, "group_sums", groups, 1, 2e-4 + 4e-7 * n);
    latest(c)->owner = BY_GROUP;
    latest(c)->any_split = true;
    local_floats(c, "scratch", size);
    number(c, "n", n);
    launch_1d(c, "reduce_sum", n);

    for (int i = 0; i < n; i++) {
        int me = i % size;
        bool lost = (c->mistake == EVERY_OTHER && me % 2) || (c->mistake == FIRST_ONLY && me) ||
                    (c->mistake == FIRST_HALF && me && me >= size / 2);
        sums[i / size] += lost ? 0 : in[c->mistake == FIRST_GROUP ? me : i];
    }
    if (c->mistake == LAST_GROUP && n % size)
        sums[groups - 1] = ANYTHING;
}

const Spec SPEC = {
    .sizes = TREE_SIZES,
    .describe = describe,
    .mistakes = {{"last round missing",
                  "Every other value is left out. The last round adds neighbours, 1 apart."},
                 {"half the values lost", "Only the first half of each group is added."},
                 {"values not added", "Each sum is just its group's first value."},
                 {"local id used for the input", "Every group adds the first group's values."},
                 {"partial group wrong",
                  "Only the last group is wrong, where it runs past n. Its extra work-items must "
                  "store 0 in scratch, which holds anything at first."}},
};
