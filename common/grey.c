#include "grey.h"

#include "numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Box enclose(Box a, Box b) {
    return (Box){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                 max_int(a.bottom, b.bottom)};
}

/* How much of pixel `at` lies between two positions. */
static double overlap(int at, double from, double to) {
    return fmin(at + 1, to) - fmax(at, from);
}

Image resample(Image source, Box part, int width, int height) {
    Image result = new_image(width, height);
    double step_x = (double)(part.right - part.left) / width;
    double step_y = (double)(part.bottom - part.top) / height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double left = part.left + x * step_x, right = fmin(left + step_x, part.right);
            double top = part.top + y * step_y, bottom = fmin(top + step_y, part.bottom);
            double sum = 0;
            for (int row = (int)top; row < bottom; row++) {
                double row_sum = 0;
                for (int column = (int)left; column < right; column++)
                    row_sum +=
                        source.pixels[row * source.width + column] * overlap(column, left, right);
                sum += row_sum * overlap(row, top, bottom);
            }
            result.pixels[y * width + x] = (float)(sum / (step_x * step_y));
        }
    return result;
}

Image crop(Image source, Box part, int margin) {
    int width = part.right - part.left, height = part.bottom - part.top;
    Image result = new_image(width + 2 * margin, height + 2 * margin);
    for (int y = 0; y < height; y++)
        memcpy(&result.pixels[(y + margin) * result.width + margin],
               &source.pixels[(part.top + y) * source.width + part.left], width * sizeof(float));
    return result;
}

/* Filters `count` values that lie `step` apart. `copy` has them side by side. */
typedef void LineFilter(float *line, size_t step, float *copy, int count, int radius);

/* A square window is a pass along the rows and then one along the columns. */
static void filter_lines(Image image, int radius, LineFilter *filter) {
    float *copy = allocate((size_t)image.width + image.height, sizeof *copy);
    for (size_t y = 0; y < (size_t)image.height; y++) {
        memcpy(copy, &image.pixels[y * image.width], image.width * sizeof *copy);
        filter(&image.pixels[y * image.width], 1, copy, image.width, radius);
    }
    for (int x = 0; x < image.width; x++) {
        for (int y = 0; y < image.height; y++)
            copy[y] = image.pixels[y * image.width + x];
        filter(&image.pixels[x], image.width, copy, image.height, radius);
    }
    free(copy);
}

static void mean_line(float *line, size_t step, float *copy, int count, int radius) {
    double sum = 0;
    for (int i = 0, first = 0, end = 0; i < count; i++) {
        while (end < count && end <= i + radius)
            sum += copy[end++];
        while (first < i - radius)
            sum -= copy[first++];
        line[i * step] = (float)(sum / (end - first));
    }
}

/* The lightest value stays the answer until it leaves the window; only then is it sought again. */
static void lightest_line(float *line, size_t step, float *copy, int count, int radius) {
    for (int i = 0, best = 0, end = 0; i < count; i++) {
        if (best < i - radius)
            best = end = i - radius;
        for (; end < count && end <= i + radius; end++)
            if (copy[end] >= copy[best])
                best = end;
        line[i * step] = copy[best];
    }
}

void blur(Image image, int radius) {
    filter_lines(image, radius, mean_line);
}

void dilate(Image image, int radius) {
    filter_lines(image, radius, lightest_line);
}

void negate(Image image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        image.pixels[i] = -image.pixels[i];
}

float percentile(Image image, double fraction) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < pixel_count(image); i++)
        counts[(int)fminf(fmaxf(image.pixels[i] + 0.5F, 0), 255)]++;
    int level = 0;
    for (size_t seen = counts[0];
         level < 255 && (double)seen < fraction * (double)pixel_count(image);)
        seen += counts[++level];
    return (float)level;
}
