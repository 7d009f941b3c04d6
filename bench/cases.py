"""The benchmark's datasets. As a script, prints the training cases and the photos' names as JSON."""

import json
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from skimage import data
from sklearn import datasets
from sklearn.preprocessing import StandardScaler

FloatArray = NDArray[np.float64]

PHOTO_LOADERS = {"astronaut": data.astronaut, "coffee": data.coffee, "chelsea": data.chelsea}


@dataclass
class Case:
    """A `side` x `side` map trained for `steps`. som-grid receives `rows` for the table demo only."""

    name: str
    demo: str
    side: int
    steps: int
    rows: FloatArray
    compare_errors: bool = True


def create_table_case(name: str, side: int, steps: int, rows: FloatArray, *, compare_errors: bool = True) -> Case:
    return Case(name, "table", side, steps, StandardScaler().fit_transform(rows), compare_errors)


def generate_blobs(row_count: int, column_count: int) -> FloatArray:
    return np.asarray(datasets.make_blobs(row_count, column_count, centers=10, random_state=0)[0])


def create_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    corners = [[r, g, b] for r in (0, 1) for g in (0, 1) for b in (0, 1)]
    colors = np.array([*corners, [1, 0.4, 0.4], [0.25, 0.25, 0.25]])
    return [
        Case("colors", "colors", 40, 5_000, colors, compare_errors=False),
        Case("lines", "lines", 15, 10_000, rng.random((10_000, 2))),
        Case("large colors", "colors", 128, 20_000, colors, compare_errors=False),
        create_table_case("iris", 10, 10_000, datasets.load_iris().data),
        create_table_case("wine", 10, 10_000, datasets.load_wine().data),
        create_table_case("breast cancer", 15, 10_000, datasets.load_breast_cancer().data),
        create_table_case("digits", 20, 20_000, datasets.load_digits().data),
        create_table_case("blobs", 20, 10_000, generate_blobs(2_000, 100)),
        create_table_case("wide blobs", 20, 10_000, generate_blobs(2_000, 300), compare_errors=False),
        create_table_case("diabetes", 10, 10_000, datasets.load_diabetes().data),
        create_table_case("swiss roll", 10, 10_000, datasets.make_swiss_roll(1_500, random_state=0)[0]),
        create_table_case("noise", 10, 10_000, rng.normal(size=(1_000, 8))),
    ]


def main() -> None:
    training_cases = [
        {"name": case.name, "demo": case.demo, "side": case.side, "steps": case.steps, "rows": case.rows.tolist()}
        for case in create_cases()
    ]
    json.dump({"trainingCases": training_cases, "photoNames": list(PHOTO_LOADERS)}, sys.stdout)


if __name__ == "__main__":
    main()
