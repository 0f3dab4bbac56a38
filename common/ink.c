#include "ink.h"

#include "grey.h"

#include <math.h>
#include <stdlib.h>

/* The longer side at which we work: enough for a pen stroke on a whole page, or for half-pixel
 * changes to a stroke in an icon. */
enum { LARGEST_SIDE = 1000, SMALLEST_SIDE = 200 };

/* Ink stands out from the paper by so many grey levels, and so many times the paper's grain. */
enum { LEAST_CONTRAST = 16, LEAST_GRAINS = 9 };

static Image whole_copy(Image image) {
    return crop(image, (Box){0, 0, image.width, image.height}, 0);
}

static int longer_side(Image image) {
    return image.width > image.height ? image.width : image.height;
}

static Image at_working_size(Image picture) {
    int side = longer_side(picture);
    double scale = side > LARGEST_SIDE    ? (double)LARGEST_SIDE / side
                   : side < SMALLEST_SIDE ? ceil((double)SMALLEST_SIDE / side)
                                          : 1;
    Image result = resample(picture, (Box){0, 0, picture.width, picture.height},
                            (int)ceil(picture.width * scale), (int)ceil(picture.height * scale));
    blur(result, (int)(scale / 2)); /* Rounds off the blocks of an enlarged icon. */
    return result;
}

/* Thin writing is a few pixels far from their surroundings, so it decides the sign of the skew; the
 * edge of a shadow adds as much on one side as on the other. A bold digit that fills the picture
 * has little skew, but there the rim shows the paper. If both are unclear, ink is dark. */
static bool ink_is_light(Image picture) {
    Image surroundings = whole_copy(picture);
    blur(surroundings, longer_side(picture) / 4);
    double squares = 1e-9, cubes = 0, rim = 0, count = (double)pixel_count(picture);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            int i = y * picture.width + x;
            double difference = picture.pixels[i] - surroundings.pixels[i];
            squares += difference * difference;
            cubes += difference * difference * difference;
            if (x == 0 || y == 0 || x == picture.width - 1 || y == picture.height - 1)
                rim += difference;
        }
    free(surroundings.pixels);
    double deviation = sqrt(squares / count), skew = cubes / count / pow(deviation, 3);
    rim /= 2 * (picture.width + picture.height) * deviation;
    if (fabs(skew) > 1)
        return skew > 0;
    return fabs(rim) > 0.4 ? rim < 0 : skew > 0.6;
}

/* Spreading the light pixels wipes out dark strokes. Spreading the dark ones again as far puts
 * shadows back where they were. What remains is the bare paper; this subtracts the picture. */
static void keep_darkness(Image picture) {
    Image paper = whole_copy(picture);
    int radius = longer_side(picture) / 5;
    for (int pass = 0; pass < 2; pass++) {
        dilate(paper, radius);
        negate(paper);
    }
    for (size_t i = 0; i < pixel_count(picture); i++)
        picture.pixels[i] = paper.pixels[i] - picture.pixels[i];
    free(paper.pixels);
}

/* Starts half-way to the darkest pixel and moves to 40% of the way to the mean of the ink. */
static float find_threshold(Image darkness, float paper, float darkest) {
    float threshold = (paper + darkest) / 2;
    for (int round = 0; round < 4; round++) {
        double sum = darkest, count = 1;
        for (size_t i = 0; i < pixel_count(darkness); i++)
            if (darkness.pixels[i] > threshold) {
                sum += darkness.pixels[i];
                count++;
            }
        threshold = paper + 0.4F * ((float)(sum / count) - paper);
    }
    return threshold;
}

Image find_ink(Image picture) {
    Image ink = at_working_size(picture);
    if (ink_is_light(ink))
        negate(ink);
    keep_darkness(ink);

    /* The palest 40% of the pixels give the paper's level and its grain: of a normal distribution,
     * one deviation lies between these two percentiles. A bold, tightly cropped digit leaves less
     * paper than that, and shows as a jump after the palest 20%. */
    float palest = percentile(ink, 0.2), paper = percentile(ink, 0.4);
    if (paper > 4 * palest + LEAST_CONTRAST)
        paper = palest;
    float grain = paper - percentile(ink, 0.1);
    float darkest = percentile(ink, 1);
    bool written = darkest - paper >= fmaxf(LEAST_CONTRAST, LEAST_GRAINS * grain);
    float threshold =
        written ? fmaxf(find_threshold(ink, paper, darkest), paper + 4 * grain) : INFINITY;
    for (size_t i = 0; i < pixel_count(ink); i++)
        ink.pixels[i] = ink.pixels[i] > threshold ? 1 : 0;
    return ink;
}
