#include "picture.h"

#include "bmp.h"
#include "photo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Image new_image(int width, int height) {
    return (Image){width, height, allocate((size_t)width * height, sizeof(float))};
}

size_t image_bytes(Image image) {
    return pixel_count(image) * sizeof(float);
}

bool check_picture_size(long long width, long long height, Problem *problem) {
    if (width <= 0 || height <= 0)
        return REFUSE(problem, "has a size of %lldx%lld pixels", width, height);
    if (width > MAX_PIXELS / height)
        return REFUSE(problem, "has %lldx%lld pixels; the limit is %d megapixels", width, height,
                      MAX_PIXELS / 1000000);
    return true;
}

/* Rec. 601, in whole numbers so that a grey pixel keeps its exact value. */
static float luma(const unsigned char *rgb) {
    return (float)(299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2]) / 1000;
}

/* What shows through transparent pixels: white paper, unless the drawing would vanish on it. */
static float backdrop(ColourImage colour) {
    double light = 0, opacity = 0;
    for (size_t i = 0; i < (size_t)colour.width * colour.height; i++) {
        light += colour.rgba[4 * i + 3] * luma(&colour.rgba[4 * i]);
        opacity += colour.rgba[4 * i + 3];
    }
    return light > 250 * opacity ? 0 : 255;
}

static Image to_grey(ColourImage colour) {
    Image image = new_image(colour.width, colour.height);
    float behind = backdrop(colour);
    for (size_t i = 0; i < pixel_count(image); i++) {
        float opacity = (float)colour.rgba[4 * i + 3] / 255;
        image.pixels[i] = opacity * luma(&colour.rgba[4 * i]) + (1 - opacity) * behind;
    }
    return image;
}

static bool has_signature(Bytes file, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return file.size >= offset + length && memcmp(file.data + offset, signature, length) == 0;
}

bool decode_colours(Bytes file, ColourImage *colour, Problem *problem) {
    if (has_signature(file, 0, "BM"))
        return decode_bmp(file, colour, problem);
    if (has_signature(file, 0, "\x89PNG") || has_signature(file, 0, "\xFF\xD8"))
        return decode_photo(file, colour, problem);
    if (has_signature(file, 4, "ftyp"))
        return REFUSE(problem, "is a HEIC or AVIF photo, or a video. Export it as JPEG or PNG.");
    if (has_signature(file, 8, "WEBP"))
        return REFUSE(problem, "is a WebP picture, whatever its name. Export it as JPEG or PNG.");
    return REFUSE(problem, file.size ? "is not a BMP, PNG or JPEG picture" : "is empty");
}

bool decode_picture(Bytes file, Image *image, Problem *problem) {
    ColourImage colour = {0};
    bool decoded = decode_colours(file, &colour, problem);
    if (decoded)
        *image = to_grey(colour);
    free(colour.rgba);
    return decoded;
}

bool read_picture(const char *path, Image *image, Problem *problem) {
    Bytes file;
    if (!read_file(path, &file, problem))
        return false;
    bool decoded = decode_picture(file, image, problem);
    free(file.data);
    return decoded;
}

void apply_pixel_rule(Image image, PixelRule rule) {
    float least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; rule == PIXELS_SCALE && i < pixel_count(image); i++) {
        least = fminf(least, image.pixels[i]);
        greatest = fmaxf(greatest, image.pixels[i]);
    }
    for (size_t i = 0; i < pixel_count(image); i++) {
        float value = image.pixels[i];
        if (rule == PIXELS_WRAP)
            value = fmodf(fmodf(truncf(value), 256) + 256, 256);
        if (rule == PIXELS_SCALE)
            value = greatest > least ? (value - least) / (greatest - least) * 255 : 0;
        image.pixels[i] = fminf(fmaxf(roundf(value), 0), 255);
    }
}
