"""Step 18 beside ONNX Runtime and PyTorch, on MNIST's 10,000 test pictures."""

# mypy: disable-error-code="import-not-found"
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import network
import numpy as np
import onnxruntime
import torch
from measure import (
    CORES,
    Array,
    Bench,
    Entrant,
    Row,
    Setup,
    Times,
    at_its_best,
    figure,
    race,
    verify,
)


def onnx_runtime(pictures: Array, batch: int, callers: int) -> Setup:
    """The cores either share each batch, or take a batch each."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = CORES // callers
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Else it slows the next.
    session = onnxruntime.InferenceSession(network.for_onnx(network.course_model()), options)
    threads = ThreadPoolExecutor(callers)

    def share(part: Array) -> list[Array]:
        starts = range(0, len(part), batch)
        return [session.run(None, {"x": part[start : start + batch]})[0] for start in starts]

    def run() -> Array:
        return np.concatenate(sum(threads.map(share, np.array_split(pictures, callers)), []))

    return Setup(f"batches of {batch}, {callers} at a time", run, run)


def pytorch(pictures: Array, device: str, layout: str, batch: int, mode: str) -> Setup:
    tensors = network.for_pytorch(network.course_model(), layout, device)
    model = partial(network.forward, tensors, layout)
    if mode != "eager":
        torch.compiler.reset()
        tuning = "max-autotune-no-cudagraphs" if mode == "compiled and autotuned" else None
        model = torch.compile(model, mode=tuning, dynamic=False)
    host = torch.from_numpy(pictures)
    source, scores = host.to(device), torch.empty(len(host), 10, device=device)

    def launch() -> Array:
        with torch.no_grad():
            return torch.cat([model(part) for part in source.split(batch)], out=scores)

    name = f"{mode}, {layout}, batches of {batch}"
    if device == "cpu":

        def run() -> Array:
            return launch().numpy()

        return Setup(name, run, run)
    replay = network.as_cuda_graph(launch)

    def on_device() -> None:
        replay()
        torch.cuda.synchronize()

    def from_host() -> Array:
        source.copy_(host)
        replay()
        return scores.cpu().numpy()

    return Setup(f"{name}, CUDA graph", on_device, from_host)


def pytorch_setups(pictures: Array, gpu: bool) -> Iterator[Setup]:
    device, batches = ("cuda", (1000, 10000)) if gpu else ("cpu", (50, 200))
    for layout, batch in product(network.LAYOUTS, batches):
        yield pytorch(pictures, device, layout, batch, "eager")
    for batch in batches:
        yield pytorch(pictures, device, "channels last", batch, "compiled")
    if gpu:
        yield pytorch(pictures, device, "channels last", batches[-1], "compiled and autotuned")


def ours(bench: Bench, runtime: str, expected: Array) -> Entrant:
    def sample() -> Times:
        output = bench.step(runtime, "18_fast_digits", "--mnist", bench.mnist, "--logits", "scores")
        scores = np.fromfile(bench.scratch / "scores", "<f4").reshape(-1, 10)
        verify(runtime, scores, expected, 1e-5)
        return Times(figure(output, r"^time: (\S+)"), figure(output, r"with transfers (\S+)"))

    return Entrant(runtime, "", sample)


def contest(bench: Bench) -> list[Row]:
    pictures, _ = network.read_idx(bench.mnist, "t10k")
    doubles = [values.astype(np.float64) for values in network.course_model()]
    exact = partial(network.forward, network.for_pytorch(doubles, "channels first", "cpu"))
    parts = torch.from_numpy(pictures).double().split(100)
    expected = torch.cat([exact("channels first", part) for part in parts]).numpy()

    entrants = [ours(bench, runtime, expected) for runtime in bench.runtimes]
    if not bench.gpu:
        choices = product((10, 20, 50, 100), {1, CORES})
        setups = (onnx_runtime(pictures, batch, callers) for batch, callers in choices)
        entrants.append(at_its_best("ONNX Runtime", setups, expected, 1e-5))
    tolerance = 5e-3 if bench.gpu else 1e-5  # TF32 keeps 10 bits.
    entrants.append(
        at_its_best("PyTorch", pytorch_setups(pictures, bench.gpu), expected, tolerance)
    )
    size = {"operations": network.OPERATIONS * len(pictures), "bytes": pictures.nbytes}
    return [row | size for row in race("recogniser", entrants, bench.rounds)]
