"""Softmax regression that is drawn towards a prior."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

Parameters = list[np.ndarray]


def fit_softmax(
    logits_of: Callable[[Parameters], np.ndarray],
    gradients_of: Callable[[np.ndarray], Parameters],
    targets: np.ndarray,
    prior: Parameters,
    strengths: Sequence[float],
) -> Parameters:
    """Return the parameters with the least cross-entropy, plus a penalty on their squared distance from a prior.

    Args:
        logits_of: Gives `(pairs, labels)` logits, and is linear in the parameters.
        gradients_of: Gives the gradient of each parameter, from that of the logits.
        targets: `(pairs, labels)` probabilities.
        prior: The parameters before any pair is seen.
        strengths: The penalty's weight for each of them.
    """
    sizes = [array.size for array in prior]
    centre, stiffness = np.concatenate(prior, axis=None), np.repeat(strengths, sizes)

    def shaped(flat: np.ndarray) -> Parameters:
        return [
            part.reshape(array.shape) for part, array in zip(np.split(flat, np.cumsum(sizes)[:-1]), prior, strict=True)
        ]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs, offset = log_softmax(logits_of(shaped(flat)), axis=1), flat - centre
        gradient = np.concatenate(gradients_of(np.exp(logs) - targets), axis=None)
        return stiffness @ offset**2 / 2 - (targets * logs).sum(), gradient + stiffness * offset

    return shaped(minimize(loss_and_gradient, centre, jac=True, method="L-BFGS-B").x)
