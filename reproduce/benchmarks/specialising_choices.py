"""The comparison that chose the settings of `specialise --method best`, as a table.

The rule: the best mean of `known`, `pairs` and `words`, among the settings that keep 97% of `relatedness` and
of both analogy scores. `specialising_validation.py` describes those scores. The rows that change the lexicon
only show what its parts do: the items have no hypernyms, so they cannot tell what those are worth.
"""

import numpy as np
from specialising_validation import Validation

from keras_lexsem.backend import prefer_jax
from keras_lexsem.lexicons.english import irregular_forms
from keras_lexsem.lexicons.lexicon import Lexicon, merged
from keras_lexsem.specialising.constraints import constraints_on
from keras_lexsem.specialising.methods import Method
from keras_lexsem.specialising.specialiser import Specialiser, fit, specialised
from keras_lexsem.vectors.blocks import matrix_blocks

START = {"strength": 1, "network_gain": 2}
# These changes need no new training.
APPLIED: list[dict[str, float]] = [
    {"strength": 0.8},
    {"strength": 1.2},
    {"strength": 1.5},
    {"network_gain": 0},
    {"network_gain": 3},
    {"relatives": False},
]
SMALL_LEXICON_PAIRS = 2000


def main() -> None:
    """Print a row for the original vectors, for `START`, and for each change to that."""
    prefer_jax()
    from keras_lexsem.specialising.best import Best

    data, forms = Validation(), irregular_forms()
    whole, start = merged(data.parts.values()), Method.named("best", **START)

    def trained(lexicon: Lexicon, method: Method) -> Specialiser:
        return fit(constraints_on(matrix_blocks(data.words, data.directions), lexicon, "GloVe"), method, 0, forms)

    def show(name: str, specialiser: Specialiser) -> None:
        blocks = specialised(matrix_blocks(data.words, data.directions), specialiser)
        scores = data.scores(np.concatenate([vectors for _, vectors in blocks]))
        print(f"| {name} |", *(f"{score:.3f} |" for score in scores.values()), flush=True)

    print("| setting |", *(f"{name} |" for name in (*data.rated, *data.questions)))
    show("GloVe as it is", lambda words, vectors: vectors)
    best = trained(whole, start)
    assert isinstance(best, Best)
    for changes in ({}, *APPLIED):
        best.method = start.model_copy(update=changes)
        show(", ".join(f"`{name}` {value}" for name, value in changes.items()) or "The start", best)
    show("`mini_batch` 50", trained(whole, Method.named("best", **START, mini_batch=50)))
    for left_out in ("hypernyms", "ppdb"):
        rest = merged(part for name, part in data.parts.items() if name != left_out)
        show(f"Without `{left_out}`", trained(rest, start))
    small = Lexicon(*(list(part)[:SMALL_LEXICON_PAIRS] for part in data.parts["fallows"]))
    show(f"Only Fallows's first {2 * SMALL_LEXICON_PAIRS:,} pairs", trained(small, start))
    for name in ("attract-repel", "counter-fit"):
        show(f"`{name}`", trained(whole, Method.named(name)))


if __name__ == "__main__":
    main()
