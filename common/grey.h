/** @file
 * Small operations on grey pictures, on the host.
 */
#ifndef GREY_H
#define GREY_H

#include "picture.h"

/** A rectangle of pixels. The right and bottom edges are not part of it. */
typedef struct {
    int left;   /**< First column. */
    int top;    /**< First row. */
    int right;  /**< One past the last column. */
    int bottom; /**< One past the last row. */
} Box;

/** The smallest box that holds both. */
Box enclose(Box a, Box b);

/** Stretches a part of a picture to a new size. Each new pixel is the mean of the area under it. */
Image resample(Image source, Box part, int width, int height);

/** A copy of a part of a picture, with @p margin black pixels around it. */
Image crop(Image source, Box part, int margin);

/** Replaces each pixel by the mean of the square of this radius around it. */
void blur(Image image, int radius);

/** Replaces each pixel by the lightest in the square of this radius around it. */
void dilate(Image image, int radius);

/** Multiplies each pixel by -1. */
void negate(Image image);

/** The value below which this fraction of the pixels lie, to the nearest of 256 levels. */
float percentile(Image image, double fraction);

#endif
