"""Writes maps.json: MiniSom's maps of two tables, and its metrics for them.

Run it with the packages of bench/requirements.txt. The tables are Fisher's iris and Forina's wine,
from the UCI Machine Learning Repository (CC BY 4.0), as scikit-learn ships them.
"""

import json
from pathlib import Path

import numpy as np
from minisom import MiniSom
from numpy.typing import NDArray
from sklearn import datasets

# With an odd number of rows, MiniSom shifts the same rows of hexagons as som-grid.
COLUMN_COUNT, ROW_COUNT = 6, 5


def compute_reference_map(table: NDArray[np.float64], topology: str) -> dict[str, object]:
    mean, std = table.mean(axis=0), table.std(axis=0)
    z_scores = (table - mean) / std
    som = MiniSom(COLUMN_COUNT, ROW_COUNT, table.shape[1], topology=topology, random_seed=1)
    som.train_random(z_scores, 500)
    weights = (som.get_weights() * std + mean).round(4)
    som.get_weights()[:] = (weights - mean) / std
    return {
        "columns": COLUMN_COUNT,
        "rows": ROW_COUNT,
        "table": table.tolist(),
        "weights": weights.transpose(1, 0, 2).ravel().tolist(),
        "winners": [int(row * COLUMN_COUNT + column) for column, row in map(som.winner, z_scores)],
        "quantization": som.quantization_error(z_scores),
        "topographic": som.topographic_error(z_scores),
        "distances": som.distance_map("mean").T.ravel().round(6).tolist(),
    }


maps = {
    "iris": compute_reference_map(datasets.load_iris().data, "hexagonal"),
    "wine": compute_reference_map(datasets.load_wine().data, "rectangular"),
}
Path(__file__).with_name("maps.json").write_text(json.dumps(maps, separators=(",", ":")) + "\n")
