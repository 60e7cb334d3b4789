"""A model's outputs for the pairs that the thesis lists: Tables 5 to 7, 10 and 11."""

import numpy as np

from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record
from keras_lexsem.vectors.scaling import rescaled


def distances(subject: Subject) -> Record:
    """Return each listed pair's cosine distance, and its siamese and parasiamese outputs."""
    pairs = subject.published_pairs
    table = subject.vectors([word for pair in pairs for word in pair])
    unit = dict(zip(table.words, rescaled(table.matrix, 1.0), strict=True))
    scores = [
        {"subset": "all", "variant": key, "cosine": float(1 - unit[a] @ unit[b]), "siamese": psi, "parasiamese": phi}
        for key, (a, b), (phi, psi) in zip(subject.published, pairs, subject.outputs(pairs).tolist(), strict=True)
    ]
    return {"scores": scores}


def errors(subject: Subject, label: int | None = None, sample: int = 8) -> Record:
    """Return each listed pair's order violation and prediction, and a sample of our errors on pairs with a `label`."""
    outputs = subject.outputs(subject.published_pairs)
    verdicts = subject.rule.scores(outputs) > 0
    scores = [
        {"subset": "all", "variant": key, "violation": float(output[0]), "called-hypernym": int(verdict)}
        for key, output, verdict in zip(subject.published, outputs, verdicts, strict=True)
    ]
    if label is None:
        return {"scores": scores}
    test = subject.splits.test
    pairs = keys_of(test[test.label == label])
    outputs = subject.outputs(pairs)
    wrong = np.flatnonzero((subject.rule.scores(outputs) > 0) != label)
    chosen = np.random.default_rng(0).permutation(wrong)[:sample].tolist()
    listing = {
        "title": f"A random sample of our own {len(wrong)} false {'negatives' if label else 'positives'}",
        "header": ["hyponym", "hypernym", "violation"],
        "rows": [[*pairs[row], f"{outputs[row, 0]:.3f}"] for row in chosen],
    }
    return {"scores": scores, "listing": listing}
