/** @file
 * The BMP format: palettes, run lengths and bit fields in; 8-bit grey out.
 */
#ifndef BMP_H
#define BMP_H

#include "picture.h"

/** Decodes a BMP file. The caller releases `colour->rgba`, also after a refusal. */
bool decode_bmp(Bytes file, ColourImage *colour, Problem *problem);

/** Encodes a picture as an 8-bit grey BMP file, each pixel rounded and held to 0..255. */
Bytes encode_bmp(Image image);

#endif
