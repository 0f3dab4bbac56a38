"""Draws each exercise's figure.svg."""

from collections.abc import Callable, Sequence
from pathlib import Path

from drawing import BLUE, GREEN, GREY, ORANGE, STRONG, WHITE, Figure

TASKS = Path(__file__).resolve().parents[2] / "exercises" / "tasks"
CELL = 34
DRAWINGS: dict[str, tuple[int, Callable[[Figure], None]]] = {}


def figure(height: int) -> Callable[[Callable[[Figure], None]], None]:
    """Marks a function as the drawing of the exercise that has its name."""
    return lambda draw: DRAWINGS.update({draw.__name__: (height, draw)})


def middle(index: float) -> float:
    """The x of a cell in a row()."""
    return 170 + 50 * index + 25


def row(f: Figure, y: float, name: str, values: Sequence[object], fill: str = BLUE) -> None:
    """A named array. A value of None is a place past its end."""
    f.text(158, y + 14, name, "end")
    for i, value in enumerate(values):
        words = "" if value is None else str(value)
        f.box(170 + 50 * i, y, 50, 28, GREY if value is None else fill, words)


def links(f: Figure, top: float, bottom: float, pairs: Sequence[tuple[int, int]]) -> None:
    """Arrows from the row at top to the row at bottom."""
    for start, end in pairs:
        f.arrow(middle(start), top + 28, middle(end), bottom - 1)


def matrix(
    f: Figure, x: float, size: tuple[int, int], name: str, marked: Callable[[int, int], bool]
) -> None:
    f.text(x + size[0] * CELL / 2, 22, name)
    f.grid(x, 40, size, CELL, lambda i, j: STRONG if marked(i, j) else BLUE)


def lane(f: Figure, y: float, name: str, spans: Sequence[tuple[int, int, str, str]]) -> None:
    """One actor of a timeline."""
    f.text(100, y + 17, name, "end")
    for start, length, fill, words in spans:
        f.box(112 + start, y, length, 34, fill, words)


def tree(f: Figure, values: list[int], combine: Callable[[int, int], int]) -> None:
    y = 16
    row(f, y, "scratch", values)
    while len(values) > 1:
        half = (len(values) + 1) // 2
        links(f, y, y + 62, [(i, i % half) for i in range(len(values))])
        pairs = [values[i::half] for i in range(half)]
        values = [combine(*pair) if len(pair) == 2 else pair[0] for pair in pairs]
        y += 62
        row(f, y, "after a round", values, GREEN if half == 1 else BLUE)
        f.text(600, y - 17, "barrier", "start")


def window(f: Figure, under: Callable[[int, int], bool], note: str) -> None:
    """A picture of 7x5 in a frame of zeros, and the pixels under a filter."""

    def outside(i: int, j: int) -> bool:
        return not (0 < i < 8 and 0 < j < 6)

    def fill(i: int, j: int) -> str:
        return ORANGE if under(i, j) else WHITE if outside(i, j) else BLUE

    f.grid(50, 16, (9, 7), 28, fill, lambda i, j: "0" if outside(i, j) else "")
    f.box(78, 44, 7 * 28, 5 * 28, "none")
    f.text(340, 114, note, "start")


@figure(190)
def vector_add(f: Figure) -> None:
    a, b = [1, 4, -2, 0, 3, 5], [2, 1, 6, -3, 3, -1]
    row(f, 14, "a", [*a, None, None])
    row(f, 46, "b", [*b, None, None])
    row(f, 88, "work-item", range(8), ORANGE)
    row(f, 146, "c", [*map(sum, zip(a, b, strict=True)), None, None], GREEN)
    links(f, 88, 146, [(i, i) for i in range(6)])
    f.text(585, 102, "6 and 7 must\ndo nothing", "start")


@figure(150)
def first_host(f: Figure) -> None:
    f.chain(16, 48, [(BLUE, name) for name in ("context", "queue", "program", "kernel", "buffers")])
    f.line((639, 64), (639, 75), (98, 75))
    f.arrow(98, 75, 98, 87)
    f.chain(88, 48, [(ORANGE, "arguments"), (ORANGE, "launch"), (GREEN, "read"), (GREY, "release")])


@figure(260)
def coordinates(f: Figure) -> None:
    labels: dict[str, Callable[[int, int], int]] = {
        "group": lambda i, j: j // 2 * 2 + i // 4,
        "member": lambda i, j: j % 2 * 4 + i % 4,
    }

    def draw(x: int, number: Callable[[int, int], int]) -> None:
        f.grid(
            x,
            40,
            (8, 6),
            CELL,
            lambda i, j: GREY if i > 6 or j > 4 else (BLUE, ORANGE)[(i // 4 + j // 2) % 2],
            lambda i, j: "" if i > 6 or j > 4 else str(number(i, j)),
        )

    for x, (name, number) in zip((50, 398), labels.items(), strict=True):
        f.text(x + 4 * CELL, 22, name)
        draw(x, number)


@figure(230)
def transpose(f: Figure) -> None:
    matrix(f, 120, (5, 3), "in: width 5, height 3", lambda i, j: j == 1)
    f.arrow(320, 91, 430, 91)
    matrix(f, 460, (3, 5), "out: rows of 3", lambda i, j: i == 1)


@figure(140)
def overrun(f: Figure) -> None:
    values = [3, 5, 4, 9, 9, 2, 6]
    row(f, 16, "in [n]", [*values, None])
    row(f, 94, "out [n - 1]", [*(values[i + 1] - values[i] for i in range(6)), None], GREEN)
    links(f, 16, 94, [(i + k, i) for i in range(7) for k in (0, 1)])
    f.text(585, 70, "grey: not ours", "start")


@figure(228)
def convolution(f: Figure) -> None:
    note = "The filter is centred on a pixel of the left edge.\nThree of its weights meet zeros."
    window(f, lambda i, j: i <= 2 and 2 <= j <= 4, note)
    f.text(92, 114, "x, y")


@figure(228)
def dilation(f: Figure) -> None:
    note = "filter_width 3, dilation 2:\nnine weights, two pixels apart."
    window(f, lambda i, j: i in (2, 4, 6) and j in (1, 3, 5), note)
    f.text(176, 114, "x, y")


@figure(200)
def sobel(f: Figure) -> None:
    for x, name in ((50, "gx"), (210, "gy")):
        f.text(x + 51, 22, name)
    f.grid(50, 40, (3, 3), CELL, lambda i, j: ORANGE, lambda i, j: str((i - 1) * (1 + j % 2)))
    f.grid(210, 40, (3, 3), CELL, lambda i, j: ORANGE, lambda i, j: str((j - 1) * (1 + i % 2)))
    f.text(530, 22, "beyond the picture's corner")
    f.grid(
        462,
        40,
        (4, 4),
        CELL,
        lambda i, j: BLUE if i and j else WHITE,
        lambda i, j: "abcdefghi"[3 * max(j - 1, 0) + max(i - 1, 0)],
    )
    f.box(462 + CELL, 40 + CELL, 3 * CELL, 3 * CELL, "none")


@figure(130)
def host_fe(f: Figure) -> None:
    stages = ["queue, buffers,\nkernel", "picture and filter\nto the device", "your kernel"]
    f.chain(
        16, 60, [*zip((GREY, BLUE, ORANGE), stages, strict=True), (GREEN, "result\nto the host")]
    )
    f.line((20, 84), (20, 94), (700, 94), (700, 84))
    f.text(360, 110, "one call of hostFE: all of this is timed")


@figure(240)
def tiled_blur(f: Figure) -> None:
    f.grid(80, 16, (8, 8), 26, lambda i, j: BLUE if 2 <= i < 6 and 2 <= j < 6 else ORANGE)
    f.box(80, 16, 5 * 26, 5 * 26, "none")
    f.text(
        330,
        120,
        "Blue: the group's own 4x4 pixels.\nOrange: the halo, for a radius of 2.\n"
        "Outlined: what the first work-item adds up.\n\n"
        "64 reads fill the tile. Without it there are 400.",
        "start",
    )


@figure(140)
def race(f: Figure) -> None:
    values = [8, 0, 4, 2, 6, 0]
    row(f, 16, "ring", values)
    row(f, 94, "the same ring, later", [(values[i] + values[(i + 1) % 6]) // 2 for i in range(6)])
    links(f, 16, 94, [((i + k) % 6, i) for i in range(6) for k in (0, 1)])
    f.text(500, 70, "Each value is read by two\nand overwritten by one.", "start")


@figure(246)
def reduction(f: Figure) -> None:
    tree(f, [3, -1, 4, 1, 5, -9, 2, 6], lambda a, b: a + b)


@figure(246)
def group_max(f: Figure) -> None:
    tree(f, [-7, -3, -8, -2, -5, -9, -4], max)


@figure(150)
def histogram(f: Figure) -> None:
    values = [1, 0, 1, 3, 1, 2, 3, 9]
    row(f, 16, "values", values)
    row(f, 104, "bins", [values.count(v) for v in range(4)], GREEN)
    links(f, 16, 104, [(i, v) for i, v in enumerate(values) if v < 4])
    f.text(585, 30, "9 has no bin", "start")


@figure(246)
def prefix_sum(f: Figure) -> None:
    values = [3, 1, 4, 1, 5, 2, 2, 6]
    row(f, 16, "scratch", values)
    for turn, distance in enumerate((1, 2, 4)):
        y = 16 + 62 * turn
        links(f, y, y + 62, [(i - distance, i) for i in range(distance, 8)])
        values = [v + (values[i - distance] if i >= distance else 0) for i, v in enumerate(values)]
        row(f, y + 62, f"distance {distance}", values, GREEN if distance == 4 else BLUE)


@figure(200)
def sampler(f: Figure) -> None:
    f.grid(70, 36, (6, 4), 36, lambda i, j: BLUE if i < 5 and j < 3 else WHITE)
    for i in range(3):
        for j in range(2):
            f.box(70 + 72 * i, 36 + 72 * j, 72, 72, "none")
            f.box(101 + 72 * i, 67 + 72 * j, 10, 10, STRONG)
    for x in range(7):
        f.text(70 + 36 * x, 22, str(x))
    note = "A picture of 5x3 gives 3x2 means.\nOrange: where to read.\nWhite: the edge, repeated."
    f.text(350, 108, note, "start")


@figure(200)
def matrix_product(f: Figure) -> None:
    matrix(f, 50, (4, 3), "a: rows x inner", lambda i, j: j == 1)
    f.text(216, 91, "times")
    matrix(f, 246, (5, 4), "b: inner x columns", lambda i, j: i == 3)
    f.text(456, 91, "is")
    matrix(f, 496, (5, 3), "product", lambda i, j: (i, j) == (3, 1))


@figure(200)
def tiled_product(f: Figure) -> None:
    def step(number: int) -> str:
        return (STRONG, ORANGE, ORANGE)[number // 2]

    f.grid(50, 40, (6, 4), 24, lambda i, j: step(i) if j >= 2 else BLUE)
    f.grid(280, 40, (4, 6), 24, lambda i, j: step(j) if i < 2 else BLUE)
    f.grid(480, 40, (4, 4), 24, lambda i, j: GREEN if i < 2 <= j else BLUE)
    f.arrow(60, 152, 184, 152)
    f.arrow(264, 50, 264, 174)
    for x, name in ((122, "a"), (328, "b"), (528, "product")):
        f.text(x, 22, name)
    f.text(
        430, 164, "The green group loads one dark tile\nof each, uses them, and moves on.", "start"
    )


@figure(200)
def port_cuda(f: Figure) -> None:
    words = [
        ("*CUDA", "*OpenCL"),
        ("thread, block", "work-item, work-group"),
        ("threadIdx, blockIdx, blockDim", "local id, group id, local size"),
        ("__shared__", "__local"),
        ("__syncthreads", "barrier"),
    ]
    for line, (cuda, opencl) in enumerate(words):
        y = 14 + 35 * line
        f.box(70, y, 250, 30, GREEN, cuda)
        f.arrow(320, y + 15, 399, y + 15)
        f.box(400, y, 250, 30, BLUE, opencl)


@figure(150)
def stale_pointer(f: Figure) -> None:
    host = ["fill staging", "enqueue", "fill staging again"]
    lane(
        f,
        16,
        "host",
        [(0, 150, BLUE, host[0]), (150, 90, GREY, host[1]), (240, 190, BLUE, host[2])],
    )
    lane(f, 70, "device", [(300, 230, ORANGE, "copy from staging")])
    f.time_axis(112, 690, 128)


@figure(170)
def event_graph(f: Figure) -> None:
    for y, first, second in ((20, "write a", "square"), (106, "write b", "halve")):
        f.box(30, y, 120, 44, BLUE, first)
        f.arrow(150, y + 22, 209, y + 22)
        f.box(210, y, 120, 44, ORANGE, second)
        f.arrow(330, y + 22, 389, 85 + (y - 63) / 4)
    f.box(390, 63, 120, 44, ORANGE, "add")
    f.arrow(510, 85, 569, 85)
    f.box(570, 63, 120, 44, GREEN, "read")


@figure(180)
def missing_event(f: Figure) -> None:
    fills = (BLUE, GREEN, BLUE)
    lane(
        f,
        16,
        "uploads",
        [(130 * i, 124, fills[i], f"chunk {i} to {'AB'[i % 2]}") for i in range(3)],
    )
    lane(f, 100, "work", [(150 + 220 * i, 210, fills[i], f"square {'AB'[i]}") for i in range(2)])
    f.arrow(230, 50, 264, 99)
    f.arrow(360, 50, 484, 99)
    f.time_axis(112, 690, 158)


@figure(190)
def split(f: Figure) -> None:
    for x, width, fill, share, worker in (
        (110, 200, BLUE, "first_count", "workers[0]"),
        (310, 340, ORANGE, "n - first_count", "workers[1]"),
    ):
        f.box(x, 16, width, 28, fill, share)
        f.box(x + width / 2 - 60, 76, 120, 38, fill, worker)
        f.box(x, 146, width, 28, GREEN)
        f.arrow(x + width / 2, 44, x + width / 2, 75)
        f.arrow(x + width / 2, 114, x + width / 2, 145)
    f.text(98, 30, "in", "end")
    f.text(98, 160, "out", "end")


@figure(92)
def binary(f: Figure) -> None:
    stages = [
        "a built\nprogram",
        "save_binary",
        "bytes",
        "load_binary",
        "a program in\na new context",
    ]
    f.chain(16, 60, list(zip((BLUE, ORANGE, GREY, ORANGE, GREEN), stages, strict=True)))


@figure(140)
def moving_average(f: Figure) -> None:
    row(f, 16, "", ["i", *(f"i - {age}" for age in range(1, 8))])
    f.text(70, 30, "in[i]")
    f.arrow(92, 30, 169, 30)
    f.arrow(570, 30, 620, 30)
    f.text(628, 30, "dropped", "start")
    for age in range(8):
        f.arrow(middle(age), 44, 335 + 10 * age, 93)
    f.box(300, 94, 140, 30, GREEN, "out[i]: the mean")


@figure(150)
def fuse(f: Figure) -> None:
    names = ["in", "adjust", "a", "smooth", "s", "rectify", "out"]
    f.chain(16, 44, [(ORANGE if i % 2 else BLUE, name) for i, name in enumerate(names)])
    f.chain(90, 44, [(BLUE, "in"), (ORANGE, "adjust, smooth and rectify"), (BLUE, "out")])


@figure(210)
def conv_layer(f: Figure) -> None:
    for depth in (2, 1, 0):
        x, y = 10 * depth, 60 - 10 * depth
        f.grid(40 + x, y, (5, 5), 26, lambda i, j: STRONG if 0 < i < 4 and j < 3 else BLUE)
        f.grid(290 + x, y + 20, (3, 3), 26, lambda i, j: ORANGE)
    f.grid(540, 60, (5, 5), 26, lambda i, j: STRONG if (i, j) == (2, 1) else GREEN)
    f.text(115, 22, "in: CHin channels")
    f.text(340, 22, "W, for one output channel")
    f.text(605, 22, "that channel of out")
    f.text(240, 110, "times")
    f.arrow(410, 110, 525, 110)
    f.text(466, 80, "sum, bias,\nReLU")


@figure(230)
def pool_layer(f: Figure) -> None:
    def value(i: int, j: int) -> int:
        return (7 * i + 3 * j * j + i * j) % 10

    def largest(i: int, j: int) -> str:
        return str(max(value(2 * i + k % 2, 2 * j + k // 2) for k in range(4)))

    def fill(i: int, j: int) -> str:
        return GREY if 4 in (i, j) else (BLUE, ORANGE)[(i // 2 + j // 2) % 2]

    f.text(235, 22, "one channel of in")
    f.grid(150, 40, (5, 5), CELL, fill, lambda i, j: str(value(i, j)))
    f.arrow(340, 108, 460, 108)
    f.text(400, 92, "2x2, mode 2")
    f.grid(480, 74, (2, 2), CELL, lambda i, j: fill(2 * i, 2 * j), largest)


@figure(180)
def softmax(f: Figure) -> None:
    row(f, 14, "scores", [402, 400, 403, 398])
    row(f, 54, "less the largest", [-1, -3, 0, -5])
    row(f, 94, "exp", [0.37, 0.05, 1, 0.01], ORANGE)
    row(f, 134, "over their sum", [0.26, 0.03, "0.70", "0.00"], GREEN)
    f.text(400, 28, "exp(400) is no float", "start")


@figure(112)
def capstone(f: Figure) -> None:
    layers = [
        "*conv1\nConv 3x3\n28x28x16",
        "*pool1\nPool 2x2\n14x14x16",
        "*conv2\nConv 3x3\n14x14x32",
        "*pool2\nPool 2x2\n7x7x32",
        "*fc1\nConv 7x7\n1x1x128",
        "*fc2\nConv 1x1\n1x1x10",
    ]
    f.chain(
        16,
        80,
        [(GREY, "*a digit\n\n28x28x1"), *((ORANGE if "Conv" in w else BLUE, w) for w in layers)],
    )


@figure(170)
def ping_pong(f: Figure) -> None:
    f.box(190, 20, 110, 130, BLUE, "buffer A")
    f.box(450, 20, 110, 130, GREEN, "buffer B")
    for layer, y in enumerate((50, 90, 130)):
        f.text(375, y - 12, f"layer {layer}")
        f.arrow(*((450, y, 301, y) if layer % 2 else (300, y, 449, y)))
    f.text(120, 38, "one upload")
    f.arrow(60, 50, 189, 50)
    f.text(625, 118, "one read")
    f.arrow(560, 130, 690, 130)


@figure(170)
def conv_pool(f: Figure) -> None:
    def patch(x: int, left: int, top: int) -> None:
        f.grid(
            x,
            40,
            (4, 4),
            24,
            lambda i, j: ORANGE if 0 <= i - left < 3 and 0 <= j - top < 3 else BLUE,
        )

    for place in range(4):
        patch(30 + 120 * place, place % 2, place // 2)
    f.text(258, 22, "the same 16 pixels, four times")
    f.arrow(496, 88, 549, 88)
    f.box(550, 62, 140, 52, GREEN, "the largest sum,\nor 0")


@figure(200)
def gradient(f: Figure) -> None:
    matrix(f, 50, (3, 4), "in: batch x inputs", lambda i, j: i == 1)
    f.text(200, 108, "times")
    f.text(320, 22, "d_out, where out > 0")
    f.grid(
        250,
        40,
        (4, 4),
        CELL,
        lambda i, j: GREY if (i + 2 * j) % 3 == 0 else STRONG if i == 2 else BLUE,
    )
    f.arrow(400, 108, 510, 108)
    f.text(455, 82, "summed down\nthe batch")
    matrix(f, 530, (4, 3), "d_W: inputs x outputs", lambda i, j: (i, j) == (2, 1))


if __name__ == "__main__":
    for name, (height, draw) in DRAWINGS.items():
        picture = Figure(name, height)
        draw(picture)
        (TASKS / name / "figure.svg").write_text(picture.svg(), encoding="utf-8")
