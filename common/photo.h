/** @file
 * PNG and JPEG through stb_image, turned upright by libexif.
 */
#ifndef PHOTO_H
#define PHOTO_H

#include "picture.h"

/** Decodes a PNG or JPEG file. A build without the two libraries refuses, and names them. */
bool decode_photo(Bytes file, ColourImage *colour, Problem *problem);

#endif
