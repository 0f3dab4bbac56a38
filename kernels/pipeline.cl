/* Three stages: colour to grey, more brightness, and the strength of edges. The host defines WIDTH
 * and HEIGHT, and PIPES if the device has them. All pictures are [HEIGHT][WIDTH]. */

static uchar to_grey(uchar4 colour) {
    return (299 * colour.x + 587 * colour.y + 114 * colour.z + 500) / 1000;
}

static uchar brighten(uchar level) {
    return min(level * 5 / 4 + 8, 255);
}

/* Sobel's two filters on a 3x3 window: how fast the level changes across, plus how fast down. */
static uchar edge_strength(int w[3][3]) {
    int across = w[0][2] + 2 * w[1][2] + w[2][2] - w[0][0] - 2 * w[1][0] - w[2][0];
    int down = w[2][0] + 2 * w[2][1] + w[2][2] - w[0][0] - 2 * w[0][1] - w[0][2];
    return min((abs(across) + abs(down)) / 2, 255u);
}

/* The index of a pixel; outside the picture, of the nearest one inside. */
static int nearest(int x, int y) {
    return clamp(y, 0, HEIGHT - 1) * WIDTH + clamp(x, 0, WIDTH - 1);
}

/* ---- From buffer to buffer: one work-item makes one pixel ---- */

__kernel void grey(__global const uchar4 *in, __global uchar *out) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < WIDTH && y < HEIGHT)
        out[y * WIDTH + x] = to_grey(in[y * WIDTH + x]);
}

__kernel void brightness(__global const uchar *in, __global uchar *out) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < WIDTH && y < HEIGHT)
        out[y * WIDTH + x] = brighten(in[y * WIDTH + x]);
}

__kernel void edges(__global const uchar *in, __global uchar *out) {
    int x = get_global_id(0), y = get_global_id(1), window[3][3];
    if (x >= WIDTH || y >= HEIGHT)
        return;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            window[j][i] = in[nearest(x + i - 1, y + j - 1)];
    out[y * WIDTH + x] = edge_strength(window);
}

/* Nothing is stored between the stages. The price: each pixel is made grey nine times. */
__kernel void fused(__global const uchar4 *in, __global uchar *out) {
    int x = get_global_id(0), y = get_global_id(1), window[3][3];
    if (x >= WIDTH || y >= HEIGHT)
        return;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            window[j][i] = brighten(to_grey(in[nearest(x + i - 1, y + j - 1)]));
    out[y * WIDTH + x] = edge_strength(window);
}

#ifdef PIPES
/* ---- From pipe to pipe: each stage is one task, so the pixels keep their order ----
 *
 * read_pipe and write_pipe never wait. They return 0, or fail if the pipe is empty or full; each
 * stage adds its failures to faults[0]. */

__kernel void grey_to_pipe(__global const uchar4 *in, __write_only pipe uchar out,
                           __global int *faults) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uchar level = to_grey(in[i]);
        if (write_pipe(out, &level) != 0)
            faults[0]++;
    }
}

__kernel void brightness_in_pipe(__read_only pipe uchar in, __write_only pipe uchar out,
                                 __global int *faults) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uchar level = 0;
        if (read_pipe(in, &level) != 0)
            faults[0]++;
        level = brighten(level);
        if (write_pipe(out, &level) != 0)
            faults[0]++;
    }
}

/* A pipe gives each pixel once, and the window needs it nine times. So the last three rows are kept
 * in a line buffer: row y lies at y % 3, and is finished when row y + 1 has arrived. */
__kernel void edges_from_pipe(__read_only pipe uchar in, __global uchar *out,
                              __global int *faults) {
    uchar lines[3][WIDTH];
    for (int y = -1; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH && y + 1 < HEIGHT; x++)
            if (read_pipe(in, &lines[(y + 1) % 3][x]) != 0)
                faults[0]++;
        for (int x = 0; x < WIDTH && y >= 0; x++) {
            int window[3][3];
            for (int j = 0; j < 3; j++)
                for (int i = 0; i < 3; i++)
                    window[j][i] =
                        lines[clamp(y + j - 1, 0, HEIGHT - 1) % 3][clamp(x + i - 1, 0, WIDTH - 1)];
            out[y * WIDTH + x] = edge_strength(window);
        }
    }
}
#endif
