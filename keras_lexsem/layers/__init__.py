"""Keras layers: the encoder, and the ways to compare two encoded words."""

from keras_lexsem.layers.encoder import Encoder
from keras_lexsem.layers.euclidean_distance import EuclideanDistance
from keras_lexsem.layers.order_violation import OrderViolation

__all__ = ["Encoder", "EuclideanDistance", "OrderViolation"]
