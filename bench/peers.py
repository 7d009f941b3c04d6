"""Runs the Python peers with their default settings on the cases and photos named in argv, and prints JSON."""

import base64
import contextlib
import io
import json
import platform
import sys
from collections.abc import Callable
from importlib.metadata import version
from time import perf_counter

import numba
import numpy as np
from cases import PHOTO_LOADERS, Case, FloatArray, create_cases
from minisom import MiniSom
from numbasom import SOM
from numpy.typing import NDArray
from PIL import Image
from sklearn.metrics import euclidean_distances
from threadpoolctl import threadpool_limits

SEEDS = [1, 2, 3, 4, 5]
PALETTE_SIDES = [4, 16]
MIN_BATCH_MS = 50
MEASUREMENT_MS = 1000


# Numba has its own random generator, which only compiled code can seed.
seed_numba = numba.njit(lambda seed: np.random.seed(seed))


def train_numbasom(case: Case, seed: int) -> FloatArray:
    seed_numba(seed)
    with contextlib.redirect_stdout(io.StringIO()):
        return np.asarray(SOM((case.side, case.side)).train(case.rows, case.steps))


def train_minisom(case: Case, seed: int) -> FloatArray:
    som = MiniSom(case.side, case.side, case.rows.shape[1], random_seed=seed)
    som.train_random(case.rows, case.steps)
    return np.asarray(som.get_weights())


TRAINERS = {"numbasom": train_numbasom, "MiniSom": train_minisom}


def measure_milliseconds(train: Callable[[Case, int], FloatArray], case: Case) -> float:
    """Returns the mean duration of a run in the fastest batch, as browser/timing.ts does."""
    best_ms, deadline = float("inf"), perf_counter() + MEASUREMENT_MS / 1000
    while perf_counter() < deadline:
        run_count, elapsed_ms, start = 0, 0.0, perf_counter()
        while elapsed_ms < MIN_BATCH_MS:
            train(case, SEEDS[0])
            run_count, elapsed_ms = run_count + 1, (perf_counter() - start) * 1000
        best_ms = min(best_ms, elapsed_ms / run_count)
    return best_ms


def time_peers(case: Case) -> dict[str, float]:
    print(f"bench: timing the Python peers on {case.name}", file=sys.stderr)
    return {name: measure_milliseconds(train, case) for name, train in TRAINERS.items()}


def compute_errors(weights: FloatArray, case: Case) -> dict[str, float]:
    distances = euclidean_distances(case.rows, weights.reshape(case.side**2, -1))
    bmus, second_bmus = (np.array(divmod(nodes, case.side)) for nodes in distances.argsort(axis=1).T[:2])
    is_topographic_error = abs(bmus - second_bmus).max(axis=0) > 1
    return {"quantization": distances.min(axis=1).mean(), "topographic": is_topographic_error.mean()}


def compute_peer_errors(case: Case) -> dict[str, list[dict[str, float]]]:
    return {name: [compute_errors(train(case, seed), case) for seed in SEEDS] for name, train in TRAINERS.items()}


def run_median_cut(name: str, pixels: NDArray[np.uint8]) -> dict[str, object]:
    image = Image.fromarray(pixels)
    palettes = []
    for side in PALETTE_SIDES:
        quantized = image.quantize(side**2, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).convert("RGB")
        palettes.append({"side": side, "error": np.linalg.norm(np.asarray(quantized, float) - pixels, axis=2).mean()})
    rgba_base64 = base64.b64encode(image.convert("RGBA").tobytes()).decode()
    return {"name": name, "width": image.width, "height": image.height, "rgbaBase64": rgba_base64, "palettes": palettes}


def main() -> None:
    selected_names = sys.argv[1:]
    cases = [case for case in create_cases() if case.name in selected_names]
    if cases:
        train_numbasom(cases[0], 0)  # Excludes JIT compilation from the timings.
    versions = {name: version(name) for name in ["numbasom", "numba", "MiniSom", "Pillow"]}
    with threadpool_limits(1):
        results = {
            "versions": {"Python": platform.python_version(), **versions},
            "seeds": SEEDS,
            "durationsMs": {case.name: time_peers(case) for case in cases},
            "errors": {case.name: compute_peer_errors(case) for case in cases if case.compare_errors},
            "photos": [run_median_cut(name, load()) for name, load in PHOTO_LOADERS.items() if name in selected_names],
        }
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
