"""How each ready-made model is made."""

from keras_lexsem.ready.building.vocabulary import GLOVE
from keras_lexsem.schema import Hyperparameters

_MINILM = "int8:sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_MPNET = "int8:sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130"
_MULTILINGUAL = (
    "int8:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)


class ReadyRecipe(Hyperparameters):
    """The sizes keep a model's file under 10 MB.

    Attributes:
        name: The model's.
        encoder: The vectors of any term, which a user's machine computes.
        further_vectors: Those that only the vocabulary's words get.
        vocabulary: How many words it has of each language.
        width: That of a word's encoding.
        rich_hidden: The hidden layers of the encoder of all the vectors.
        plain_hidden: Those of the encoder of the `encoder`'s vectors alone, which is in the file.
        plain_share: The share of a batch's words that go through that one.
        words_per_step: Each step classifies all the pairs of so many words.
    """

    name: str
    encoder: str
    further_vectors: tuple[str, ...]
    vocabulary: dict[str, int]
    width: int = 192
    rich_hidden: tuple[int, ...] = (512,)
    plain_hidden: tuple[int, ...] = (512,)
    plain_share: float = 0.25
    input_dropout: float = 0.1
    words_per_step: int = 384
    steps: int = 9000
    learning_rate: float = 0.002


# `reproduce/choices/ready.csv` has the trials on validation words.
RECIPES = {
    "english": ReadyRecipe(
        name="english",
        encoder=_MINILM,
        further_vectors=(GLOVE, _MPNET),
        vocabulary={"en": 48_000},
        rich_hidden=(1024,),
        input_dropout=0.2,
        steps=24_000,
    ),
    "multilingual": ReadyRecipe(
        name="multilingual",
        encoder=_MULTILINGUAL,
        further_vectors=(),
        vocabulary={"en": 16_000, "es": 26_000},
        plain_hidden=(1024,),
        plain_share=1.0,
        steps=7000,
    ),
}
