"""Made-up input files of any size."""

from pathlib import Path

import numpy as np

ROWS, WIDTH, VOCABULARY = 400_000, 300, 100_000
_BLOCK = 100_000


def write_vectors(path: Path) -> Path:
    """Write a text file in which each row is two of a thousand random halves, since formatting is slow."""
    halves = [" ".join(f"{x:.5f}" for x in row) for row in np.random.default_rng(0).normal(0, 0.4, (1000, WIDTH // 2))]
    with path.open("w") as file:
        file.write(f"{ROWS} {WIDTH}\n")
        file.writelines(f"w{n} {halves[n % 1000]} {halves[(n // 1000 + n * 7) % 1000]}\n" for n in range(ROWS))
    return path


def write_pairs(path: Path, count: int) -> Path:
    """Write pairs with random labels. As in real ones, a few second words are in many pairs."""
    rng = np.random.default_rng(count)
    with path.open("w") as file:
        for start in range(0, count, _BLOCK):
            size = min(count - start, _BLOCK)
            columns = rng.integers(VOCABULARY, size=size), _zipf(rng, size), rng.integers(2, size=size)
            file.writelines(f"w{a}\tw{b}\t{label}\n" for a, b, label in np.stack(columns, axis=1).tolist())
    return path


def write_text(path: Path, tokens: int) -> Path:
    """Write one line of words."""
    path.write_text(" ".join(f"w{n}" for n in _zipf(np.random.default_rng(tokens), tokens).tolist()))
    return path


def _zipf(rng: np.random.Generator, size: int) -> np.ndarray:
    """Draw word numbers whose frequencies fall as one over their rank."""
    return (VOCABULARY ** rng.random(size)).astype(int)
