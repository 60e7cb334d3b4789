"""Keras metrics for the pair models. Labels are 1 for the relation (antonym, hypernym) and 0 otherwise."""

from keras_lexsem.metrics.pair_accuracy import PairAccuracy
from keras_lexsem.metrics.pair_f1_score import PairF1Score

__all__ = ["PairAccuracy", "PairF1Score"]
