"""The logistic regression that combines the `best` model's features."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

Evidence = dict[str, np.ndarray]
"""Groups of columns with a row for each pair: `networks`, `cosines`, `shared`, `affixes` and `graph`."""

_PRIOR_STRENGTH = 2.0
_LEFT_OUT = {
    "no-cosines": ["cosines", "shared"],
    "no-affixes": ["affixes"],
    "no-graph": ["graph"],
    "networks-alone": ["cosines", "shared", "affixes", "graph"],
}
ABLATIONS = (*_LEFT_OUT, "one-network")


def ablated(evidence: Evidence, ablation: str) -> Evidence:
    """Return the features that remain under one of `ABLATIONS`."""
    if ablation == "one-network":
        return evidence | {"networks": evidence["networks"][:, :1]}
    return {group: found for group, found in evidence.items() if group not in _LEFT_OUT[ablation]}


def columns(evidence: Evidence) -> np.ndarray:
    """Return the `(pairs, columns)` design matrix: the features, with the networks averaged, and a column of ones."""
    mean = evidence["networks"].mean(axis=1, keepdims=True)
    return np.hstack([*(evidence | {"networks": mean}).values(), np.ones_like(mean)]).astype(float)


def fit_regression(
    evidence: Evidence, labels: np.ndarray, prior: Mapping[str, Any], balanced: bool = False
) -> np.ndarray:
    """Fit a logistic regression with a Gaussian prior, and return a coefficient for each of `columns`.

    Args:
        evidence: The pairs' evidence.
        labels: 1 or 0 for each pair.
        prior: The prior mean of each feature group's coefficients; 0 for a group that is not listed. An L2 penalty
            pulls the coefficients towards it, so a feature that is always 0 keeps its prior.
        balanced: Whether to reweight the pairs so that both classes have the same total weight.
    """
    widths = {group: 1 if group == "networks" else found.shape[1] for group, found in evidence.items()}
    centre = np.hstack([*(np.broadcast_to(prior.get(group, 0.0), width) for group, width in widths.items()), 0.0])
    inputs, counts = columns(evidence), np.bincount(labels, minlength=2)
    pair_weights = counts[0] / counts[labels] if balanced else np.ones(len(labels))

    def loss_and_gradient(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        logits, offset = inputs @ coefficients, coefficients - centre
        loss = pair_weights @ (np.logaddexp(0, logits) - labels * logits) + _PRIOR_STRENGTH * offset @ offset / 2
        return loss, inputs.T @ (pair_weights * (expit(logits) - labels)) + _PRIOR_STRENGTH * offset

    return np.asarray(minimize(loss_and_gradient, centre, jac=True, method="L-BFGS-B").x)
