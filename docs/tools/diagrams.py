"""Draws the lessons' diagrams into docs/figures/."""

from drawing import BLUE, GREEN, GREY, ORANGE, STRONG, WHITE, Figure
from technique_diagrams import DIAGRAMS


def platform_model() -> Figure:
    f = Figure("00_platform_model", 310)
    f.box(200, 14, 320, 32, GREY, "*your host program, and the ICD loader")
    devices = [
        ("PoCL", "CPU", "a core", "a vector lane", 2, 8),
        ("a GPU driver", "GPU", "a multiprocessor", "an arithmetic lane", 4, 14),
        ("an FPGA runtime", "FPGA", "a kernel's circuit", "a pipeline", 1, 2),
    ]
    for number, (platform, device, unit, element, units, elements) in enumerate(devices):
        x = 20 + 232 * number
        f.arrow(280 + 80 * number, 46, x + 108, 74)
        f.box(x, 76, 216, 28, GREEN, f"platform: {platform}")
        f.box(x, 104, 216, 150, WHITE)
        f.text(x + 108, 118, f"*device: {device}")
        for u in range(units):
            y, height = 134 + u * 116 / units, 116 / units - 6
            f.box(x + 8, y, 200, height, BLUE)
            for e in range(elements):
                f.box(x + 14 + e * 192 / elements, y + 5, 192 / elements - 4, height - 10, ORANGE)
        for y, fill, words in ((264, BLUE, f"unit: {unit}"), (284, ORANGE, f"element: {element}")):
            f.box(x, y, 14, 14, fill)
            f.text(x + 20, y + 7, words, "start")
    return f


def vector_add() -> Figure:
    f = Figure("01_vector_add", 270)
    f.box(20, 20, 170, 230, GREY)
    f.box(370, 20, 330, 230, WHITE)
    f.text(105, 38, "*host")
    f.text(535, 38, "*device")
    for y, name, factor in ((58, "a", 1), (90, "b", 10), (206, "c", 11)):
        f.box(40, y, 130, 28, WHITE, f"float {name}[n]")
        f.text(390, y + 14, name)
        for i in range(6):
            f.box(408 + 46 * i, y, 46, 28, BLUE, str((i + 1) * factor))
    for i in range(6):
        f.box(416 + 46 * i, 148, 30, 28, ORANGE, f"i={i}")
        f.arrow(431 + 46 * i, 118, 431 + 46 * i, 146)
        f.arrow(431 + 46 * i, 176, 431 + 46 * i, 204)
    for y, words in ((88, "6. write the buffers"), (162, "8. launch n work-items")):
        f.arrow(192, y, 368, y)
        f.text(280, y - 14, words)
    f.arrow(368, 220, 192, 220)
    f.text(280, 206, "9. read the result")
    return f


def ndrange() -> Figure:
    f = Figure("02_ndrange", 340)

    def fill(i: int, j: int) -> str:
        return STRONG if (i, j) == (6, 5) else BLUE if (i // 4, j // 4) == (1, 1) else WHITE

    f.grid(50, 40, (12, 12), 23, fill)
    for n in range(12):
        f.text(61.5 + 23 * n, 28, str(n))
        f.text(36, 51.5 + 23 * n, str(n))
    for n in range(9):
        f.box(50 + n % 3 * 92, 40 + n // 3 * 92, 92, 92, "none")
    f.arrow(236, 178, 420, 150)
    f.grid(450, 70, (4, 4), 38, lambda i, j: fill(i + 4, j + 4), lambda i, j: f"{i},{j}")
    f.text(526, 50, "*group (1,1) and its local ids")
    f.text(526, 270, "*global = group × local size + local\nx:  6 = 1 × 4 + 2\ny:  5 = 1 × 4 + 1")
    return f


def convolution() -> Figure:
    f = Figure("03_convolution", 260)
    pixels = [[10, 20, 20, 30, 30], [10, 20, 60, 70, 70], [10, 50, 80, 90, 90], [20] * 5]
    weights = [[0, -1, 0], [-1, 5, -1], [0, -1, 0]]

    def inside(i: int, j: int) -> bool:
        return 1 <= i <= 5 and 1 <= j <= 4

    f.grid(
        20,
        40,
        (7, 6),
        30,
        lambda i, j: WHITE if inside(i, j) else GREY,
        lambda i, j: str(pixels[j - 1][i - 1] if inside(i, j) else 0),
    )
    f.box(80, 70, 90, 90, "none")
    f.grid(295, 70, (3, 3), 30, lambda i, j: BLUE, lambda i, j: str(weights[j][i]))
    f.grid(470, 70, (6, 6), 30, lambda i, j: GREY if i > 4 or j > 3 else WHITE)
    for n in range(4):
        f.box(470 + n % 2 * 90, 70 + n // 2 * 90, 90, 90, "none")
    total = sum(pixels[j][i + 1] * weights[j][i] for j in range(3) for i in range(3))
    f.box(530, 100, 30, 30, STRONG, str(total))
    f.text(125, 24, "*picture, with zeros outside")
    f.text(340, 24, "*filter")
    f.text(560, 32, "*result, in 3x3 work-groups\ngrey work-items idle")
    f.text(262, 115, "*×")
    f.arrow(395, 115, 526, 115)
    f.text(345, 196, f"5×60 − 20 − 20 − 70 − 80\n= {total}")
    return f


def layers() -> Figure:
    f = Figure("15_layers", 250)
    for x, depth, side, name in ((24, 3, 5, "CHin channels"), (214, 4, 5, "CHout channels")):
        for c in range(depth - 1, -1, -1):
            f.grid(x + 8 * c, 90 - 8 * c, (side, side), 20, lambda i, j: WHITE)
            if x == 24:
                f.grid(x + 20 + 8 * c, 110 - 8 * c, (3, 3), 20, lambda i, j: BLUE)
        f.text(x + 58, 210, name)
    f.box(254, 130, 20, 20, STRONG)
    f.arrow(106, 140, 252, 140)
    f.text(180, 32, "*Conv\none window, all input channels, one value")
    values = [[1, 3, 0, 2, 9], [4, 2, 1, 0, 9], [0, 0, 7, 5, 9], [1, 0, 6, 8, 9]]
    fills = [[BLUE, GREEN], [ORANGE, WHITE]]
    f.grid(
        410,
        80,
        (5, 4),
        28,
        lambda i, j: GREY if i == 4 else fills[j // 2][i // 2],
        lambda i, j: str(values[j][i]),
    )
    f.arrow(558, 136, 616, 136)
    f.grid(
        624,
        108,
        (2, 2),
        28,
        lambda i, j: fills[j][i],
        lambda i, j: str(max(values[2 * j + k // 2][2 * i + k % 2] for k in range(4))),
    )
    f.text(545, 32, "*Pool (2x2, max)\neach channel on its own")
    f.text(545, 210, "the left-over column is dropped")
    return f


def network() -> Figure:
    f = Figure("16_network", 230)
    shapes = ["28x28\nx1", "28x28\nx16", "14x14\nx16", "14x14\nx32", "7x7\nx32", "128", "10"]
    f.chain(90, 54, [(BLUE, shape) for shape in shapes])
    kernels = ["Conv 3x3", "Pool 2x2", "Conv 3x3", "Pool 2x2", "Conv 7x7", "Conv 1x1"]
    names = ["conv1", "pool1", "conv2", "pool2", "fc1", "fc2"]
    for n, (name, kernel) in enumerate(zip(names, kernels, strict=True)):
        f.text(111 + 99.7 * n, 168, f"*{name}\n{kernel}")
    f.box(20, 14, 680, 30, GREY, "*host")
    f.arrow(60, 44, 60, 88)
    f.text(68, 66, "pictures", "start")
    f.arrow(660, 90, 660, 46)
    f.text(652, 66, "scores", "end")
    f.text(360, 210, "Seven buffers on the device. Only the first and the last ever meet the host.")
    return f


def fused() -> Figure:
    f = Figure("18_shapes", 340)
    f.chain(
        16,
        54,
        [
            (BLUE, "pictures\n3 KB each"),
            (ORANGE, "*find_features\nconv, pool, twice"),
            (BLUE, "features\n6 KB each"),
            (ORANGE, "*classify\nfc1, fc2"),
            (BLUE, "scores\n40 bytes each"),
        ],
    )
    f.text(180, 104, "*CPU: a work-item's sums\n4 pixels × 16 channels")
    for pixel in range(4):
        f.grid(70, 140 + 32 * pixel, (16, 1), 15, lambda i, j: GREEN)
        f.text(52, 147 + 32 * pixel, "abcd"[pixel])
    f.text(180, 296, "Each row is one float16.\nOne load of 16 weights serves all four.")
    f.text(530, 104, "*GPU: a work-item's sums\n2 rows × 14 pixels × 2 channels")
    f.grid(410, 134, (16, 4), 15, lambda i, j: GREY if i in (0, 15) else BLUE)
    f.arrow(530, 196, 530, 218)
    for shift in (6, 0):
        f.grid(425 + shift, 228 - shift, (14, 2), 15, lambda i, j: GREEN)
    f.text(530, 296, "Four rows from local memory\nfeed 56 sums in registers.")
    return f


def training() -> Figure:
    f = Figure("19_training", 260)
    names = ["conv1", "pool1", "conv2", "pool2", "fc1", "fc2"]
    f.text(20, 20, "*forward: features", "start")
    f.chain(34, 40, [(GREY, "augment"), *[(BLUE, name) for name in names], (STRONG, "loss")])
    f.text(20, 100, "*backward: gradients", "start")
    for n, name in enumerate([*names, "loss"], start=1):
        x = 20 + 87.25 * n
        f.box(x, 114, 69, 40, STRONG if name == "loss" else ORANGE, name)
        if n > 1:
            f.arrow(x, 134, x - 17, 134)
        if name.startswith(("conv", "fc")):
            f.arrow(x + 35, 154, x + 35, 192)
            f.box(x, 194, 69, 40, GREEN, "weights")
    f.arrow(665, 74, 665, 112)
    f.text(20, 214, "*update", "start")
    return f


if __name__ == "__main__":
    spine = (platform_model, vector_add, ndrange, convolution, layers, network, fused, training)
    for draw in (*spine, *DIAGRAMS):
        draw().save()
