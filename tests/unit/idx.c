#include "unit.h"

#include "idx.h"

static void expect_refusal(Bytes file, bool pictures, const char *cause) {
    Bytes items;
    Problem problem;
    assert_false(parse_idx(file, pictures, &items, &problem));
    assert_contains(problem.text, cause);
}

static void headers(UNUSED_STATE) {
    unsigned char labels[] = {0, 0, 8, 1, 0, 0, 0, 2, 9, 3, 0};
    Bytes items;
    Problem problem;
    assert_true(parse_idx((Bytes){labels, 10}, false, &items, &problem));
    assert_int_equal(items.size, 2);
    assert_int_equal(items.data[0], 9);
    expect_refusal((Bytes){labels, 9}, false, "has 9 bytes; expected 10");
    expect_refusal((Bytes){labels, 11}, false, "has 11 bytes; expected 10");
    expect_refusal((Bytes){labels, 10}, true, "not an IDX file of pictures");
    labels[9] = 10;
    expect_refusal((Bytes){labels, 10}, false, "item 1 the label 10");

    unsigned char pictures[] = {0, 0, 8, 3, 255, 255, 255, 255, 0, 0, 0, 28, 0, 0, 0, 28};
    expect_refusal((Bytes){pictures, 16}, true, "expected 3367254359296");
    pictures[15] = 32;
    expect_refusal((Bytes){pictures, 16}, true, "32x28");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(headers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
