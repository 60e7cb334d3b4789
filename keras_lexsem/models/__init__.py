"""Keras models. Most take two batches of word vectors and return scores."""

from keras_lexsem import losses  # noqa: F401  (registers the losses that a saved model may name)
from keras_lexsem.models.all_pairs import AllPairs
from keras_lexsem.models.bilinear import Bilinear
from keras_lexsem.models.concatenation import Concatenation
from keras_lexsem.models.cross_encoder import CrossEncoder
from keras_lexsem.models.mixture_of_experts import MixtureOfExperts
from keras_lexsem.models.order_embedding import OrderEmbedding
from keras_lexsem.models.pair_model import PairModel
from keras_lexsem.models.parasiamese import Parasiamese
from keras_lexsem.models.relation_network import RelationNetwork
from keras_lexsem.models.repelling_parasiamese import RepellingParasiamese
from keras_lexsem.models.residual import Residual
from keras_lexsem.models.siamese import Siamese
from keras_lexsem.models.text_cnn import TextCNN
from keras_lexsem.models.word_table import WordTable

__all__ = [
    "AllPairs",
    "Bilinear",
    "Concatenation",
    "CrossEncoder",
    "MixtureOfExperts",
    "OrderEmbedding",
    "PairModel",
    "Parasiamese",
    "RelationNetwork",
    "RepellingParasiamese",
    "Residual",
    "Siamese",
    "TextCNN",
    "WordTable",
]
