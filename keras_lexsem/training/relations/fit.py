"""Training the `best` model of any relations: its networks on the training pairs, the rest on the validation pairs."""

from functools import partial

import numpy as np
from scipy.special import softmax

from keras_lexsem.data.pairs import pair_frame
from keras_lexsem.training.best.members import EpochExamples, train_members
from keras_lexsem.training.blending import fit_blend
from keras_lexsem.training.families.relations import MOST_PROBABLE, RelationsMember, RelationsRecipe
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.label_metrics import headline_score
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.relations.evidence import PairEvidence, Words
from keras_lexsem.training.relations.reversal import Reversal, targets_of
from keras_lexsem.training.relations.scorer import RelationsScorer
from keras_lexsem.vectors.centring import source_means

_FOLDS = 6


def fit_relations(job: Job, on_epoch: OnEpoch | None) -> Fitted:
    """Train the job's model."""
    recipe, labels, rng = job.recipe, job.labels, np.random.default_rng(job.seed)
    assert isinstance(recipe, RelationsRecipe) and labels is not None
    reversal, pairs = Reversal(labels), job.train.pairs
    targets, val_targets = (targets_of(part.labels, labels) for part in (job.train, job.val))

    # 1. Keep what the evidence is made from. The graph of a graded relation has a low and a high kind of edge.
    weights: Weights = {"means": source_means(job.vectors[np.unique(pairs)], job.widths)}
    training_pairs = pair_frame(zip(*np.array(job.words, object)[pairs.T], targets.argmax(axis=1), strict=True))
    learned = Learned(weights, training_pairs, labels)
    evidence = PairEvidence(learned)
    words = evidence.words(job.vectors, job.words)

    # 2. Train the networks.
    member = RelationsMember(reversal.class_count, evidence.width)
    draw = partial(_draw_examples, recipe, reversal, evidence, words, pairs, targets, rng)
    shortened = recipe.replace(max_epochs=recipe.epochs_for(len(pairs)))
    members, curve = train_members(member, shortened, words.vectors, len(pairs), draw, rng, on_epoch)
    for number, encoders in enumerate(members):
        weights |= {f"{letter}{number}": arrays for letter, arrays in encoders.items()}

    # 3. Fold the reverse classes into the labels, and calibrate, on the validation pairs.
    scorer = RelationsScorer(recipe, learned, job.vectors.shape[1])
    encoded = scorer.encode(job.vectors, job.words)
    classes = scorer.class_probabilities(encoded, job.val.pairs)
    weights["folding"] = [folding := reversal.fit_folding(classes, val_targets)]
    weights["calibration"] = fit_blend([classes @ folding], val_targets, prior=[1.0])

    outputs = {name: scorer.outputs(encoded, asked) for name, asked in ({"val": job.val.pairs} | job.score).items()}
    score = headline_score(labels, job.val.labels, softmax(outputs["val"], axis=1))
    return Fitted(MOST_PROBABLE, score, len(curve), curve, outputs, learned)


def _draw_examples(
    recipe: RelationsRecipe,
    reversal: Reversal,
    evidence: PairEvidence,
    words: Words,
    pairs: np.ndarray,
    targets: np.ndarray,
    rng: np.random.Generator,
) -> EpochExamples:
    """Return an epoch's pairs, about half of them reversed, with their targets and their evidence.

    A pair's own edge would give its label away, so each fold of the pairs sees the graph of the other folds.
    Some pairs see no graph at all, as pairs of new words will.
    """
    pairs, targets = reversal.examples(pairs, targets, turn=rng.random(len(pairs)) < 0.5)
    folds, found = rng.integers(_FOLDS, size=len(pairs)), np.empty((len(pairs), evidence.width), np.float32)
    for fold in np.unique(folds):
        found[folds == fold] = evidence.of_pairs(words, pairs[folds == fold], evidence.graph_of(folds != fold))
    found[rng.random(len(pairs)) < recipe.graph_dropout, -evidence.graph_width :] = 0
    return pairs, targets, found
