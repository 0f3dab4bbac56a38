"""The diagrams of steps 04 to 14 and 17."""

from drawing import BLUE, GREEN, GREY, ORANGE, STRONG, WHITE, Figure


def regions() -> Figure:
    f = Figure("04_regions", 230)
    f.box(20, 150, 120, 50, GREY, "*host memory")
    f.arrow(142, 168, 198, 168)
    f.arrow(198, 184, 142, 184)
    f.box(200, 150, 330, 50, BLUE, "*global memory")
    f.box(540, 150, 160, 50, BLUE, "*constant memory")
    for x in (200, 456):
        f.box(x, 20, 244, 116, WHITE)
        f.text(x + 122, 34, "a work-group")
        for item in range(3):
            f.box(x + 8 + 78 * item, 50, 72, 36, ORANGE, "private")
        f.box(x + 8, 94, 228, 34, GREEN, "*local memory")
    return f


def tile() -> Figure:
    f = Figure("04_tile", 240)

    def fill(i: int, j: int) -> str:
        reach = max(abs(i - 5.5), abs(j - 3.5))
        return BLUE if reach < 2 else ORANGE if reach < 3 else WHITE

    f.grid(40, 44, (12, 8), 22, fill)
    f.text(172, 26, "*global memory")
    f.arrow(312, 132, 440, 132)
    f.text(376, 116, "36 loads")
    f.grid(450, 66, (6, 6), 22, lambda i, j: fill(i + 3, j + 1))
    f.box(450, 66, 66, 66, "none")
    f.text(516, 26, "*local memory")
    f.text(596, 78, "halo", "start")
    f.text(596, 132, "16 windows\nread it\n144 times", "start")
    return f


def tree() -> Figure:
    f = Figure("05_tree", 270)
    values = [3, 1, 4, 1, 5, 9, 2, 6]
    for y in (20, 86, 152, 218):
        half = len(values) // 2
        for i, value in enumerate(values):
            f.box(40 + 66 * i, y, 50, 30, BLUE if half else STRONG, str(value))
            if half:
                f.arrow(65 + 66 * i, y + 30, 65 + 66 * (i % half) + 14 * (i >= half), y + 64)
        f.text(590, y + 15, "then a barrier" if half else "the group's sum", "start")
        values = [values[i] + values[i + half] for i in range(half)]
    return f


def race() -> Figure:
    f = Figure("debugging_race", 150)
    for x, title, write, read in ((20, "*on PoCL", 0, 1), (370, "*just as legal", 1, 0)):
        f.text(x + 165, 22, title)
        f.box(x + 170 * write, 42, 160, 40, GREEN, "item 128 writes\nscratch[128]")
        f.box(x + 170 * read, 90, 160, 40, ORANGE, "item 0 reads\nscratch[128]")
    return f


def borders() -> Figure:
    f = Figure("06_borders", 180)
    modes = {
        "CL_ADDRESS_CLAMP": "000abcd000",
        "CL_ADDRESS_CLAMP_TO_EDGE": "aaaabcdddd",
        "CL_ADDRESS_REPEAT": "bcdabcdabc",
        "CL_ADDRESS_MIRRORED_REPEAT": "cbaabcddcb",
    }
    for row, (name, letters) in enumerate(modes.items()):
        f.text(290, 33 + 38 * row, name, "end")
        for i, letter in enumerate(letters):
            f.box(310 + 34 * i, 18 + 38 * row, 34, 30, BLUE if 3 <= i < 7 else GREY, letter)
    return f


def memories() -> Figure:
    f = Figure("09_memories", 220)
    f.text(20, 20, "*a card with its own memory", "start")
    f.chain(
        36,
        44,
        [
            (GREY, "an ordinary array"),
            (GREEN, "pinned memory"),
            (WHITE, "the bus"),
            (BLUE, "the card's buffer"),
        ],
    )
    f.text(20, 120, "*a CPU, or a GPU that shares its memory", "start")
    f.box(20, 140, 156, 56, GREY, "the host,\nwhile it is mapped")
    f.box(250, 140, 220, 56, BLUE, "one buffer")
    f.box(544, 140, 156, 56, ORANGE, "kernels,\nwhile it is not")
    f.arrow(176, 168, 248, 168)
    f.arrow(544, 168, 472, 168)
    return f


def split() -> Figure:
    f = Figure("11_split", 270)
    f.grid(40, 50, (8, 10), 18, lambda i, j: BLUE if j < 7 else GREEN)
    f.grid(300, 24, (8, 8), 18, lambda i, j: BLUE if j < 7 else ORANGE)
    f.grid(300, 182, (8, 4), 18, lambda i, j: GREEN if j else ORANGE)
    f.arrow(188, 110, 296, 90)
    f.arrow(188, 204, 296, 222)
    f.text(112, 32, "*the picture")
    f.text(460, 86, "*the faster device\nseven rows", "start")
    f.text(460, 175, "halos: sent, but not read back", "start")
    f.text(460, 228, "*the slower device\nthree rows", "start")
    return f


def cache() -> Figure:
    f = Figure("12_cache", 200)
    f.text(20, 20, "*the first run, or a stale file", "start")
    f.chain(
        36,
        48,
        [
            (GREY, "source"),
            (STRONG, "compile\n(slow)"),
            (BLUE, "program"),
            (GREEN, "file: recipe\nand binary"),
        ],
    )
    f.text(20, 112, "*later runs", "start")
    f.chain(
        128,
        48,
        [
            (GREEN, "file: recipe\nand binary"),
            (WHITE, "same recipe,\nand whole?"),
            (ORANGE, "load\n(quick)"),
            (BLUE, "program"),
        ],
    )
    return f


def pipeline() -> Figure:
    f = Figure("13_pipeline", 290)
    for top, title, interval in ((40, "*one sum: II = 4", 4), (164, "*four sums: II = 1", 1)):
        f.text(20, top - 18, title, "start")
        for n in range(4):
            f.text(20, top + 11 + 22 * n, f"sum{n if interval == 1 else ''} += in[{n}]", "start")
            for stage in range(4):
                x = 150 + 34 * (n * interval + stage)
                f.box(x, top + 22 * n, 34, 22, ORANGE if stage == 3 else BLUE, str(stage + 1))
    f.text(420, 272, "One column is a clock tick; the numbers are the adder's stages.")
    return f


def ways() -> Figure:
    f = Figure("14_ways", 250)
    for y, fill, link in ((18, GREY, "the host"), (76, BLUE, "a buffer"), (134, GREEN, "a pipe")):
        f.chain(
            y,
            38,
            [
                (ORANGE, "grey"),
                (fill, link),
                (ORANGE, "brightness"),
                (fill, link),
                (ORANGE, "edges"),
            ],
        )
    f.chain(192, 38, [(ORANGE, "fused: grey, brightness and edges")])
    return f


def chains() -> Figure:
    f = Figure("17_chains", 220)
    stages = ["migrate", "Conv", "Pool", "Conv", "Pool", "Conv", "Conv", "migrate"]
    fills = {"migrate": GREY, "Conv": ORANGE, "Pool": BLUE}
    for y, picture in ((36, "*one picture"), (116, "*the next, in buffers of its own")):
        f.text(20, y - 16, picture, "start")
        f.chain(y, 38, [(fills[stage], stage) for stage in stages])
    f.text(360, 190, "Each arrow is an event. None joins the two chains, so they may interleave.")
    return f


DIAGRAMS = (regions, tile, tree, race, borders, memories, split, cache, pipeline, ways, chains)
