#include "digit_prep.h"

#include "grey.h"
#include "ink.h"
#include "numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGIT_BOX = 20 };
static const double MNIST_STROKE = 2.2 / DIGIT_BOX; /* A usual stroke's share of the box. */

/* A piece of ink whose pixels touch. */
typedef struct {
    Box box;
    int area;
    bool kept;
} Blot;

static int box_size(Box box) {
    return max_int(box.right - box.left, box.bottom - box.top);
}

static int gap_across(Box a, Box b) {
    return max_int(a.left - b.right, b.left - a.right);
}

static int gap_down(Box a, Box b) {
    return max_int(a.top - b.bottom, b.top - a.bottom);
}

/* Gives `label` to the pixel at `start` and to all the ink that is joined to it. */
static Blot flood(Image ink, int start, int label, int *labels, int *waiting) {
    Blot blot = {.box = {ink.width, ink.height, 0, 0}};
    int count = 0;
    labels[start] = label;
    waiting[count++] = start;
    while (count > 0) {
        int pixel = waiting[--count];
        int x = pixel % ink.width, y = pixel / ink.width;
        blot.box = enclose(blot.box, (Box){x, y, x + 1, y + 1});
        blot.area++;
        for (int row = max_int(y - 1, 0); row <= min_int(y + 1, ink.height - 1); row++)
            for (int column = max_int(x - 1, 0); column <= min_int(x + 1, ink.width - 1);
                 column++) {
                int at = row * ink.width + column;
                if (ink.pixels[at] > 0 && !labels[at]) {
                    labels[at] = label;
                    waiting[count++] = at;
                }
            }
    }
    return blot;
}

/* A strip along a whole side of the picture: perhaps the table beside the sheet. */
static bool lines_a_side(Box box, Image ink) {
    int sides =
        (box.left == 0) + (box.top == 0) + (box.right == ink.width) + (box.bottom == ink.height);
    return sides >= 3;
}

/* The longest blot, unless that lines a side and there is a stroke, far shorter, beside it. */
static Blot *chief_blot(Blot *blots, int count, Image ink) {
    Blot *longest = blots, *inner = NULL;
    for (Blot *blot = blots; blot < blots + count; blot++) {
        if (box_size(blot->box) > box_size(longest->box))
            longest = blot;
        if (!lines_a_side(blot->box, ink) && (!inner || box_size(blot->box) > box_size(inner->box)))
            inner = blot;
    }
    if (!inner ||
        max_int(gap_across(inner->box, longest->box), gap_down(inner->box, longest->box)) <= 0)
        return longest;
    double share = (double)box_size(inner->box) / box_size(longest->box);
    return share > 0.1 && share < 0.75 ? inner : longest;
}

/* Another digit is of a like size and on the same line, however far along. A loose stroke is near,
 * and more than a speck. */
static bool belongs(const Blot *blot, const Blot *chief, Box writing, Image ink) {
    int size = max_int(writing.bottom - writing.top, box_size(chief->box));
    bool like_sized = 2 * box_size(blot->box) > size;
    bool too_long = lines_a_side(blot->box, ink) && 3 * box_size(blot->box) > 4 * size;
    bool near = max_int(gap_across(blot->box, writing), gap_down(blot->box, writing)) <= size / 4;
    bool speck = 20 * blot->area < chief->area;
    bool other_line =
        4 * (blot->box.bottom - blot->box.top) > 3 * size && gap_down(blot->box, writing) >= 0;
    return !speck && !too_long && !other_line &&
           (near || (like_sized && gap_down(blot->box, writing) < 0));
}

/* Marks the writing. Returns whether something as large as a digit was left out. */
static bool choose_blots(Blot *blots, int count, Image ink) {
    Blot *chief = chief_blot(blots, count, ink);
    chief->kept = true;
    Box writing = chief->box;
    for (bool grew = true; grew;) {
        grew = false;
        for (Blot *blot = blots; blot < blots + count; blot++)
            if (!blot->kept && belongs(blot, chief, writing, ink)) {
                blot->kept = grew = true;
                writing = enclose(writing, blot->box);
            }
    }
    for (const Blot *blot = blots; blot < blots + count; blot++)
        if (!blot->kept && 2 * box_size(blot->box) > box_size(chief->box))
            return true;
    return false;
}

static bool keep_writing(Image ink) {
    int *labels = allocate(pixel_count(ink), sizeof *labels);
    int *waiting = allocate(pixel_count(ink), sizeof *waiting);
    Blot *blots = allocate(pixel_count(ink) / 2 + 1, sizeof *blots);
    int count = 0;
    for (int i = 0; i < (int)pixel_count(ink); i++)
        if (ink.pixels[i] > 0 && !labels[i]) {
            blots[count] = flood(ink, i, count + 1, labels, waiting);
            count++;
        }
    bool left_out = choose_blots(blots, count, ink);
    for (size_t i = 0; i < pixel_count(ink); i++)
        if (labels[i] && !blots[labels[i] - 1].kept)
            ink.pixels[i] = 0;
    free(blots);
    free(waiting);
    free(labels);
    return left_out;
}

/* Cuts the ink at its empty columns. `pieces` has room for one in each column. */
static int cut_at_gaps(Image ink, Box *pieces) {
    int count = 0;
    for (int x = 0; x < ink.width; x++)
        for (int y = 0; y < ink.height; y++) {
            if (ink.pixels[y * ink.width + x] == 0)
                continue;
            Box pixel = {x, y, x + 1, y + 1};
            if (count == 0 || pieces[count - 1].right < x)
                pieces[count++] = pixel;
            pieces[count - 1] = enclose(pieces[count - 1], pixel);
        }
    return count;
}

/* A piece far shorter than the tallest, such as the loose flag of a 5, joins its nearer neighbour.
 */
static int join_short_pieces(Box *pieces, int count) {
    int tallest = 0;
    for (int i = 0; i < count; i++)
        tallest = max_int(tallest, pieces[i].bottom - pieces[i].top);
    for (int i = 0; i < count && count > 1;) {
        if (2 * (pieces[i].bottom - pieces[i].top) >= tallest) {
            i++;
            continue;
        }
        if (i == count - 1 ||
            (i > 0 && gap_across(pieces[i], pieces[i - 1]) < gap_across(pieces[i], pieces[i + 1])))
            i--;
        pieces[i] = enclose(pieces[i], pieces[i + 1]);
        memmove(&pieces[i + 1], &pieces[i + 2], (count - i - 2) * sizeof *pieces);
        count--;
    }
    return count;
}

/* A stroke's area is its width times its length, and its outline is twice its length. Counted in
 * pixel edges, a slanting outline is on average 4 / pi times too long. */
static double stroke_width(Image ink, Box box) {
    Image padded = crop(ink, box, 1);
    double area = 0, edges = 0;
    for (size_t i = padded.width; i < pixel_count(padded); i++) {
        area += padded.pixels[i];
        edges += padded.pixels[i] != padded.pixels[i - 1];
        edges += padded.pixels[i] != padded.pixels[i - padded.width];
    }
    free(padded.pixels);
    return 2 * area / (edges * M_PI / 4);
}

void fit_digit(Image ink, float digit[DIGIT_PIXELS]) {
    Box all = {0, 0, ink.width, ink.height};
    double scale = (double)DIGIT_BOX / box_size(all);
    Image small = resample(ink, all, max_int(1, (int)lround(ink.width * scale)),
                           max_int(1, (int)lround(ink.height * scale)));
    double mass = 1e-9, moment_x = 0, moment_y = 0;
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++) {
            double value = small.pixels[y * small.width + x];
            mass += value;
            moment_x += value * x;
            moment_y += value * y;
        }
    /* MNIST has the centre of mass at pixel (14, 14). A lopsided digit stops at the edge. */
    int left = min_int(max_int((int)lround(14 - moment_x / mass), 0), DIGIT_SIDE - small.width);
    int top = min_int(max_int((int)lround(14 - moment_y / mass), 0), DIGIT_SIDE - small.height);
    memset(digit, 0, DIGIT_PIXELS * sizeof *digit);
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++)
            digit[(top + y) * DIGIT_SIDE + left + x] = small.pixels[y * small.width + x];
    free(small.pixels);
}

/* A pen line in a photograph would fade away at 20x20, so it is first made as bold as MNIST's. */
static void prepare_digit(Image ink, Box box, float digit[DIGIT_PIXELS]) {
    double missing = MNIST_STROKE * box_size(box) - stroke_width(ink, box);
    int radius = max_int(0, (int)lround(missing / 2));
    Image bold = crop(ink, box, radius);
    dilate(bold, radius);
    fit_digit(bold, digit);
    free(bold.pixels);
}

int prepare_digits(Image picture, float digits[MAX_ROW_DIGITS][DIGIT_PIXELS], const char **remark) {
    Image ink = find_ink(picture);
    *remark =
        keep_writing(ink) ? "some ink is not on the line that was read; crop to one line" : NULL;
    Box *pieces = allocate(ink.width, sizeof *pieces);
    int count = join_short_pieces(pieces, cut_at_gaps(ink, pieces));
    bool dust = count == 1 && 100 * box_size(pieces[0]) < max_int(ink.width, ink.height);
    if (dust || count > MAX_ROW_DIGITS) {
        *remark = dust ? "the only mark is under a hundredth of the picture's size; crop to it"
                       : "a row may have at most 32 digits";
        count = 0;
    }
    for (int i = 0; i < count; i++)
        prepare_digit(ink, pieces[i], digits[i]);
    free(pieces);
    free(ink.pixels);
    return count;
}
