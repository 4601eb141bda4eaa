"""Ridge logistic regression, cross-fitted so that no item's guess has seen its own rating."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from scoring.stats.arrays import Floats, Ints, Singles

FOLDS = 10
# Stopping short of the optimum only makes the guess a little poorer, which biases nothing.
STEPS = 20
INTERCEPT_SCALE = 3.0
ROWS_AT_ONCE = 100_000


def cross_fitted_logits(
    numbers: Sequence[Singles], tokens: csr_array, folds: Ints, rows: Ints, targets: Floats
) -> Floats:
    """The log odds for every item, fitted to the `targets` (0 to 1) of `rows` in other folds.

    Each coefficient has a standard normal prior, so a column's scale says how much it may matter.
    """
    intercept = np.full((len(rows), 1), INTERCEPT_SCALE, dtype=np.float32)
    dense = np.hstack([*(block[rows] for block in numbers), intercept])
    sparse = tokens[rows]
    seen = np.flatnonzero(np.bincount(sparse.indices, minlength=tokens.shape[1]))
    training = (folds[rows, None] != np.arange(FOLDS)).astype(np.float32)
    fitted = _fit(dense, sparse[:, seen], targets.astype(np.float32)[:, None], training)

    of_tokens = np.zeros((tokens.shape[1], FOLDS), dtype=np.float32)
    of_tokens[seen] = fitted[dense.shape[1] :]
    of_numbers = np.split(fitted, np.cumsum([block.shape[1] for block in numbers]))
    own = np.empty(len(folds))
    for start in range(0, len(folds), ROWS_AT_ONCE):
        part = slice(start, start + ROWS_AT_ONCE)
        logits = tokens[part] @ of_tokens + INTERCEPT_SCALE * fitted[dense.shape[1] - 1]
        for block, coefficients in zip(numbers, of_numbers[:-1], strict=True):
            logits += block[part] @ coefficients
        own[part] = logits[np.arange(len(logits)), folds[part]]
    return own


def _fit(dense: Singles, sparse: csr_array, targets: Singles, training: Singles) -> Singles:
    """Preconditioned conjugate gradients for all folds at once, a column for each."""
    width = dense.shape[1]
    transposed = sparse.T
    typical = 0.1  # of m (1 - m), the curvature of the loss
    gram = typical * (dense.T @ dense).astype(float) + np.eye(width)
    of_dense = np.linalg.inv(gram).astype(np.float32)
    squares = np.bincount(sparse.indices, sparse.data**2, sparse.shape[1])
    of_sparse = (1 / (1 + typical * squares[:, None])).astype(np.float32)

    coefficients = np.zeros((width + sparse.shape[1], FOLDS), dtype=np.float32)
    direction, earlier = np.zeros_like(coefficients), np.zeros_like(coefficients)
    earlier_slope = np.ones(FOLDS, dtype=np.float32)
    logits = np.zeros_like(training)
    for _ in range(STEPS):
        guesses = expit(logits)
        errors = training * (targets - guesses)
        descent = np.vstack([dense.T @ errors, transposed @ errors]) - coefficients
        scaled = np.vstack([of_dense @ descent[:width], of_sparse * descent[width:]])
        slope = _dots(descent, scaled) + 1e-12
        direction *= np.maximum(slope - _dots(earlier, scaled), 0) / earlier_slope
        direction += scaled
        earlier, earlier_slope = descent, slope

        change = dense @ direction[:width] + sparse @ direction[width:]
        # The added curvature keeps a Newton step from overshooting where guesses are extreme.
        weights = training * (guesses * (1 - guesses) + 0.005)
        curvature = _dots(weights * change, change) + _dots(direction, direction)
        step = _dots(descent, direction) / (curvature + 1e-12)
        coefficients += step * direction
        logits += step * change
    return coefficients


def _dots(first: Singles, second: Singles) -> Singles:
    """The dot product of each column with its counterpart."""
    return np.diagonal(first.T @ second)
