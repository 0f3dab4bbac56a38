/** @file
 * For the specs of convolutions: the expected result, and the mistakes that they share.
 */
#ifndef FILTER_CASE_H
#define FILTER_CASE_H

#include "spec.h"

/** The first entries of Spec::mistakes for a spec that calls expect_filtered(). */
#define FILTER_MISTAKES                                                                            \
    {"filter flipped", "The first weight belongs to the neighbour above and to the left."},        \
        {"filter transposed",                                                                      \
         "The filter is stored row by row: weight (i, j) is at j * filter_width + i."},            \
        {"filter not centred", "The middle weight must lie on the pixel itself."},                 \
        {"wrong border rule", "Outside the picture lie zeros, not the nearest pixel."},            \
        {"rows run together", "A column outside the picture reads from the next row. Test the "    \
                              "column and the row, not the index."},                               \
        {"first row and column left out", "Row 0 and column 0 are inside the picture."},           \
        {"filter width assumed", "Only filters of 3x3 are right. Use filter_width."}, {            \
        "wrong border rule", "Only pixels near the edge are wrong. They are computed like all "    \
                             "others, with zeros for what is outside."                             \
    }
enum { FILTER_MISTAKE_COUNT = 8 };

/** For Spec::outside. */
#define BORDER_NOT_CHECKED                                                                         \
    {                                                                                              \
        "border not checked", "Near the picture's edge a neighbour lies outside it. Test its "     \
                              "column and its row, each on both sides, before reading it."         \
    }

/** Fills @p out with the convolution, or with the case's mistake. */
void expect_filtered(const Case *c, const float *in, float *out, const float *filter,
                     int filter_width, int dilation);

#endif
