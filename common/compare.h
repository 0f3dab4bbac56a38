/** @file
 * The comparison with plain C that ends every step. NaN never passes it.
 */
#ifndef COMPARE_H
#define COMPARE_H

#include <stddef.h>

/** The tally of one or more comparisons. Start from `{0}`. */
typedef struct {
    size_t count;       /**< Values compared. */
    size_t wrong;       /**< How many were out of tolerance. */
    double largest;     /**< The largest difference. */
    size_t first_wrong; /**< How many values came before the first wrong one. */
    double actual;      /**< That value. */
    double expected;    /**< What it should have been. */
} Comparison;

/** Adds one value to the tally. It may be off by @p tolerance. */
void compare_one(Comparison *tally, double actual, double expected, double tolerance);

/** Adds @p count values to the tally. Each may be off by @p tolerance. */
void compare(Comparison *tally, const float *actual, const float *expected, size_t count,
             double tolerance);

/** Prints "check: ok" or "check: FAILED" with the figures, and returns the exit status. */
int report_check(Comparison tally);

/** The largest absolute value, for a tolerance that scales with the data. */
double largest_magnitude(const float *values, size_t count);

#endif
