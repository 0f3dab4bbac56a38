"""The diagrams of the routes and of steps 00 to 03."""

from drawing import BLUE, GREEN, GREY, ORANGE, STRONG, WHITE, Figure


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


def host_steps() -> Figure:
    f = Figure("01_host_steps", 300)
    rows = {
        "*find\n*and open": [
            "*1 platform\nwhich runtime",
            "*2 device\nwhich processor",
            "*3 context\nowns the rest",
            "*4 queue\ntakes commands",
        ],
        "*prepare\n*the work": [
            "*5 program, kernel\ncompile the source",
            "*6 buffers\nmake and fill them",
            "*7 arguments\nhand them to the kernel",
        ],
        "*run, and\n*tidy up": [
            "*8 launch\nstart the work-items",
            "*9 read\nwait for the result",
            "*10 release\nall that was created",
        ],
    }
    for row, (title, steps) in enumerate(rows.items()):
        y, pitch = 22 + 98 * row, 612 / len(steps)
        f.text(16, y + 29, title, "start")
        for n, words in enumerate(steps):
            x = 108 + pitch * n
            f.box(x, y, pitch - 18, 58, (GREEN, BLUE, ORANGE)[row], words)
            if n:
                f.arrow(x - 18, y + 29, x - 1, y + 29)
        if row:
            f.line((640, y - 40), (640, y - 22), (200, y - 22))
            f.arrow(200, y - 22, 200, y - 1)
    return f


def scheduling() -> Figure:
    f = Figure("02_scheduling", 250)
    devices = {
        "*two compute units": ["0,0 1,0 1,1 2,1 2,2", "2,0 0,1 0,2 1,2"],
        "*five compute units": ["0,0 1,2", "2,0 2,1", "1,0 0,2", "1,1", "0,1 2,2"],
    }
    for x, (title, units) in zip((20, 450), devices.items(), strict=True):
        f.text(x, 22, title, "start")
        for u, groups in enumerate(units):
            f.text(x, 56 + 34 * u, f"unit {u}", "start")
            for turn, group in enumerate(groups.split()):
                f.box(x + 48 + 66 * turn, 42 + 34 * u, 62, 28, BLUE, f"({group})")
        f.time_axis(x + 48, x + 48 + 66 * len(units[0].split()), 48 + 34 * len(units) + 4)
    return f


def index() -> Figure:
    f = Figure("02_index", 170)
    rows = [BLUE, GREEN, ORANGE]

    def fill(x: int, y: int) -> str:
        return STRONG if (x, y) == (2, 1) else rows[y]

    f.text(92, 22, "*the grid: x,y")
    f.grid(20, 40, (4, 3), 36, fill, lambda x, y: f"{x},{y}")
    f.arrow(174, 94, 236, 94)
    f.text(474, 56, "*the buffer: one row after another")
    f.grid(246, 75, (12, 1), 38, lambda i, _: fill(i % 4, i // 4), lambda i, _: str(i))
    f.text(474, 138, "index = y × width + x = 1 × 4 + 2 = 6")
    return f


def sliding() -> Figure:
    f = Figure("03_window", 200)
    for left, (x, y) in zip((30, 270, 510), ((0, 0), (1, 0), (3, 2)), strict=True):

        def fill(i: int, j: int, x: int = x, y: int = y) -> str:
            reach = max(abs(i - 1 - x), abs(j - 1 - y))
            if not (1 <= i <= 5 and 1 <= j <= 4):
                return GREY
            return (STRONG, BLUE)[reach] if reach < 2 else WHITE

        f.text(left + 84, 22, f"*the window of pixel ({x},{y})")
        f.grid(left, 40, (7, 6), 24, fill)
        f.box(left + 24 * x, 40 + 24 * y, 72, 72, "none")
    return f


def waiting() -> Figure:
    f = Figure("03_waiting", 170)
    f.text(20, 40, "*host", "start")
    f.text(20, 104, "*device", "start")
    f.box(90, 22, 90, 36, GREY, "enqueue")
    f.box(184, 22, 420, 36, WHITE, "clFinish: the host waits")
    f.box(608, 22, 92, 36, GREY, "goes on")
    f.box(220, 86, 350, 36, ORANGE, "the kernel runs")
    f.arrow(170, 58, 218, 96)
    f.arrow(570, 96, 604, 60)
    f.time_axis(90, 700, 146)
    return f


def routes() -> Figure:
    f = Figure("routes", 220)
    f.box(20, 80, 90, 70, GREY, "*00 to 03")
    ways = {
        "*the recogniser": (GREEN, "15 16"),
        "*GPU performance": (BLUE, "04 05 07 08 09 10 15 16 18"),
        "*boards and FPGAs": (ORANGE, "04 05 09 10 12 13 14 15 16 17"),
    }
    for row, (name, (fill, steps)) in enumerate(ways.items()):
        y = 34 + 66 * row
        f.text(160, y - 12, name, "start")
        f.arrow(110, 100 + 15 * row, 158, y + 15)
        for n, step in enumerate(steps.split()):
            f.box(160 + 56 * n, y, 40, 30, fill, step)
            if n:
                f.arrow(144 + 56 * n, y + 15, 159 + 56 * n, y + 15)
    return f


DIAGRAMS = (
    routes,
    platform_model,
    vector_add,
    host_steps,
    ndrange,
    scheduling,
    index,
    sliding,
    convolution,
    waiting,
)
