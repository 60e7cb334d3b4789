"""Training the `best` model: its networks on the training pairs, then its regressions on the validation pairs."""

import numpy as np

from keras_lexsem.data.pairs import UNRELATED, pair_frame
from keras_lexsem.training.best.evidence import EvidenceFinder, Words
from keras_lexsem.training.best.members import train_members
from keras_lexsem.training.best.regression import ABLATIONS, ablated, columns, fit_regression
from keras_lexsem.training.best.unrelated import alike, shared_directions, shuffled
from keras_lexsem.training.families.best import Best, BestRecipe
from keras_lexsem.training.job import Examples, Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.vectors.centring import centred, source_means

# How often the validation words are paired at random, as examples of unrelated pairs.
_SHUFFLES = 5
_IMPOSSIBLE = -1000.0  # as a logit
# The regressions' coefficients before they see any pair. The graph knows its own for the relation.
_RELATION_PRIOR = {"networks": 1.0, "affixes": [0.5, 0, 0]}
_UNRELATED_PRIOR = {"cosines": -0.5, "shared": -1.0, "graph": [0, 0, 0, -8, -2, -1]}


def fit_best(family: Best, job: Job, on_epoch: OnEpoch | None) -> Fitted:
    """Train the job's model. For each of its `score` pairs, the outputs also have `NAME:ABLATION`."""
    recipe, rng = job.recipe, np.random.default_rng(job.seed)
    assert isinstance(recipe, BestRecipe)
    train, val = _related(job.train), _related(job.val)

    # 1. Centre the vectors on the training words.
    means = source_means(job.vectors[np.unique(train.pairs)], job.widths)
    vectors = centred(job.vectors, means)

    # 2. Learn each kind of evidence from the training pairs. The graph and the affixes are those pairs themselves.
    members, curve = train_members(family.member, recipe, vectors, len(train.pairs), lambda: train, rng, on_epoch)
    close_in_meaning = train.pairs if family.symmetric else train.pairs[train.labels == 1]
    weights: Weights = {f"F{number}": member["F"] for number, member in enumerate(members)}
    weights |= {"means": means, "shared": [shared_directions(vectors, close_in_meaning)]}
    training_pairs = pair_frame(zip(*np.array(job.words, object)[train.pairs.T], train.labels, strict=True))
    finder = EvidenceFinder(family, recipe, Learned(weights, training_pairs), vectors.shape[1])
    words = finder.encode(job.vectors, job.words)

    # 3. Weigh the evidence on the validation pairs, which none of it has seen.
    evidence, prior = finder.evidence(words, val.pairs), _RELATION_PRIOR | {"graph": finder.graph.PRIOR}
    for_relation = fit_regression(evidence, val.labels, prior)
    for_unrelated = _fit_unrelated(job, finder, words, rng) if family.knows_unrelated else _never(len(for_relation))
    regressions = [for_relation, for_unrelated]

    # 4. Score the pairs that the job asks for, and again with each kind of evidence left out.
    outputs = {"val": columns(evidence) @ np.transpose(regressions)}
    for name, pairs in job.score.items():
        asked = finder.evidence(words, pairs)
        outputs[name] = columns(asked) @ np.transpose(regressions)
        for ablation in ABLATIONS:
            refitted = fit_regression(ablated(evidence, ablation), val.labels, prior)
            coefficients = np.transpose([refitted, _never(len(refitted))])
            outputs[f"{name}:{ablation}"] = columns(ablated(asked, ablation)) @ coefficients

    (rule,) = family.rules(recipe)
    learned = Learned(weights | {"regressions": regressions}, training_pairs)
    return Fitted(rule, rule.judge(outputs["val"], val.labels)["f1"], len(curve), curve, outputs, learned)


def _related(examples: Examples) -> Examples:
    kept = examples.labels != UNRELATED
    return Examples(examples.pairs[kept], examples.labels[kept])


def _fit_unrelated(job: Job, finder: EvidenceFinder, words: Words, rng: np.random.Generator) -> np.ndarray:
    """Fit the regression that tells the related validation pairs from their words paired at random.

    Any pairs that are labelled unrelated join the random ones.
    """
    related = _related(job.val).pairs
    known = np.concatenate([_related(job.train).pairs, related])
    groups = alike(words.vectors, related)
    labelled = [part.pairs[part.labels == UNRELATED] for part in (job.train, job.val)]
    pairs = np.concatenate([related, *labelled, *(shuffled(related, groups, known, rng) for _ in range(_SHUFFLES))])
    is_unrelated = (np.arange(len(pairs)) >= len(related)).astype(int)
    return fit_regression(finder.evidence(words, pairs), is_unrelated, _UNRELATED_PRIOR, balanced=True)


def _never(size: int) -> np.ndarray:
    """Return the coefficients of a regression that says no to every pair. The last one is the constant's."""
    return np.append(np.zeros(size - 1), _IMPOSSIBLE)
