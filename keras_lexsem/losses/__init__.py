"""Keras losses. Labels are 1 for the relation (antonym, hypernym) and 0 otherwise."""

from keras_lexsem.losses.all_pairs_crossentropy import AllPairsCrossentropy
from keras_lexsem.losses.attract_repel import AttractRepel, attract_repel
from keras_lexsem.losses.contrastive import Contrastive, contrastive
from keras_lexsem.losses.counter_fitting import CounterFitting, counter_fitting
from keras_lexsem.losses.order_margin import OrderMargin, order_margin
from keras_lexsem.losses.repelling_contrastive import RepellingContrastive, repelling_contrastive
from keras_lexsem.losses.repelling_triplet import RepellingTriplet, repelling_triplet

__all__ = [
    "AllPairsCrossentropy",
    "AttractRepel",
    "Contrastive",
    "CounterFitting",
    "OrderMargin",
    "RepellingContrastive",
    "RepellingTriplet",
    "attract_repel",
    "contrastive",
    "counter_fitting",
    "order_margin",
    "repelling_contrastive",
    "repelling_triplet",
]
