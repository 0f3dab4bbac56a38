/** @file
 * Any picture file as a grey Image. bmp.h and photo.h decode the formats.
 */
#ifndef PICTURE_H
#define PICTURE_H

#include "files.h"
#include "helper.h"

/** The most pixels that a picture may have. */
enum { MAX_PIXELS = 250 * 1000 * 1000 };

/** A decoded picture, top row first. */
typedef struct {
    int width;           /**< Pixels in a row. */
    int height;          /**< Rows. */
    unsigned char *rgba; /**< Red, green, blue and opacity of each pixel; release with `free`. */
} ColourImage;

/** Refuses an empty picture, or one of more than MAX_PIXELS. Decoders ask before they allocate. */
bool check_picture_size(long long width, long long height, Problem *problem);

/** Decodes a picture, whose format is told by its first bytes. The caller releases `colour->rgba`,
 * also after a refusal. */
bool decode_colours(Bytes file, ColourImage *colour, Problem *problem);

/** Decodes a picture and makes it grey. */
bool decode_picture(Bytes file, Image *image, Problem *problem);

/** load_image() for a caller that goes on after a bad file. */
bool read_picture(const char *path, Image *image, Problem *problem);

/** A black picture. */
Image new_image(int width, int height);

/** Width times height. */
static inline size_t pixel_count(Image image) {
    return (size_t)image.width * image.height;
}

/** The size of the pixels in bytes. */
size_t image_bytes(Image image);

/** How the results of a filter become the 256 levels of a file, in the order of `--pixels`. */
typedef enum {
    PIXELS_CLAMP, /**< Round, and saturate at 0 and 255. */
    PIXELS_WRAP,  /**< Drop the fraction and keep the rest modulo 256. */
    PIXELS_SCALE, /**< Stretch, so that the least becomes 0 and the greatest 255. */
} PixelRule;

/** Applies a rule to every pixel. */
void apply_pixel_rule(Image image, PixelRule rule);

#endif
