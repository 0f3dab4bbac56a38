#include "compare.h"

#include "fail.h"

#include <math.h>
#include <stdio.h>

void compare_one(Comparison *tally, double actual, double expected, double tolerance) {
    double difference = fabs(actual - expected);
    if (difference > tally->largest)
        tally->largest = difference;
    /* Every comparison with NaN is false, so ask "is it close?", never "is it far?". */
    bool close = isfinite(difference) && difference <= tolerance;
    if (!close && tally->wrong++ == 0) {
        tally->first_wrong = tally->count;
        tally->actual = actual;
        tally->expected = expected;
    }
    tally->count++;
}

void compare(Comparison *tally, const float *actual, const float *expected, size_t count,
             double tolerance) {
    for (size_t i = 0; i < count; i++)
        compare_one(tally, actual[i], expected[i], tolerance);
}

int report_check(Comparison tally) {
    if (tally.count == 0) {
        printf("check: FAILED (nothing was compared)\n");
        return STATUS_FAILED;
    }
    if (tally.wrong > 0) {
        printf("check: FAILED (%zu of %zu values differ from plain C; value %zu is "
               "%.9g, expected %.9g)\n",
               tally.wrong, tally.count, tally.first_wrong, tally.actual, tally.expected);
        return STATUS_FAILED;
    }
    printf("check: ok (%zu values against plain C, largest difference %.2g)\n", tally.count,
           tally.largest);
    if (fflush(stdout) != 0 || ferror(stdout)) /* It may go to a file on a full disk. */
        fail(STATUS_USAGE, "Standard output cannot be written.");
    return STATUS_OK;
}

double largest_magnitude(const float *values, size_t count) {
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        if (fabsf(values[i]) > largest)
            largest = fabsf(values[i]);
    return largest;
}
