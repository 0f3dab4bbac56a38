/** @file
 * The integer functions that C lacks.
 */
#ifndef NUMBERS_H
#define NUMBERS_H

/** The smaller of two numbers. */
static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

/** The larger of two numbers. */
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
