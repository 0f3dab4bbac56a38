/** @file
 * Telling the writing in a picture from what it is written on.
 */
#ifndef INK_H
#define INK_H

#include "helper.h"

/** Where a picture has ink, dark on light or light on dark and in any lighting: 1 for ink and 0
 * for the background, at a working size. With no ink above the noise, everything is 0. */
Image find_ink(Image picture);

#endif
