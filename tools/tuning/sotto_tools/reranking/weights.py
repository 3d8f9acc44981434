"""Finds the weights under which the chosen candidates gain most (minimum risk training: Smith and Eisner 2006)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, softmax

from sotto_tools.reranking.pools import Pool

Vector = NDArray[np.float64]

# Its weight stays 1, so every other weight is in nats, as the engine's margins are.
UNIT = "model"
# Of the softmax that stands in for the choice.
SHARPNESS = 4.0
# Holds a weight near its start unless the data speaks against it. A feature that never varies keeps its weight.
PULL = 4.0


def fit_weights(pools: Sequence[Pool], start: dict[str, float], final: bool) -> dict[str, float]:
    """Only the features that `start` names get a weight. With `final`, only the finalists are compared."""
    names = [name for name in start if name != UNIT]
    kept = [[i for i, is_final in enumerate(pool.is_final) if is_final or not final] for pool in pools]
    shape = (len(pools), max([1, *map(len, kept)]))
    features, base, gains = np.zeros((*shape, len(names))), np.full(shape, -1e9), np.zeros(shape)
    for row, (pool, places) in enumerate(zip(pools, kept, strict=True)):
        for column, place in enumerate(places):
            features[row, column] = [pool.features[place][name] for name in names]
            base[row, column], gains[row, column] = pool.features[place][UNIT], pool.gains[place]
    first = np.array([start[name] for name in names], dtype=np.float64)

    def loss(weights: Vector) -> tuple[float, Vector]:
        chances = softmax(SHARPNESS * (base + features @ weights), axis=1)
        expected = (chances * gains).sum(axis=1, keepdims=True)
        slope = SHARPNESS * np.einsum("pc,pcf->f", chances * (gains - expected), features)
        return PULL * ((weights - first) ** 2).sum() - expected.sum(), 2 * PULL * (weights - first) - slope

    found = minimize(loss, first, jac=True, method="L-BFGS-B").x
    return {UNIT: 1} | {name: round(float(weight), 3) for name, weight in zip(names, found, strict=True)}


def fit_confidence(evidence: Sequence[dict[str, float]], is_good: Sequence[bool]) -> dict[str, float]:
    """Logistic regression. A light penalty keeps it finite where the data is separable."""
    names = [name for name in evidence[0] if name == "bias" or len({one[name] for one in evidence}) > 1]
    inputs, labels = np.array([[one[name] for name in names] for one in evidence]), np.array(is_good)

    def loss(weights: Vector) -> tuple[float, Vector]:
        logits = inputs @ weights
        value = (np.logaddexp(0, logits) - labels * logits).sum() + 0.05 * (weights**2).sum()
        return value, inputs.T @ (expit(logits) - labels) + 0.1 * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, found, strict=True)}
