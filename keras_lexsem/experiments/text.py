"""The corpus and the test sets that Li et al.'s experiments run on."""

from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from keras_lexsem.data.corpora import CORPORA, corpus_lines
from keras_lexsem.data.download import sources
from keras_lexsem.evaluations import toy
from keras_lexsem.evaluations.materials import SIMILARITIES, Materials
from keras_lexsem.experiments.setup import Setup
from keras_lexsem.lexicons.tokens import CLEANERS
from keras_lexsem.schema import Strict
from keras_lexsem.skipgram import trainer
from keras_lexsem.skipgram.corpus import FORMAT, Corpus, encode
from keras_lexsem.storage import cache_dir, digest, file_fingerprint

_FOLDERS = ("ppdb", "wordsim_analogy", "snli", "ag_news", "wetd_thesaurus")
# The items of each task that are not the paper's: always, and where only samples of the data set are used.
_OUR_ITEMS = {"triples": "triples"}
_SAMPLED_ITEMS = {"matching": "sentences", "lr": "training stories", "cnn": "training stories"}


class Text(Strict):
    """What is trained and tested on.

    Attributes:
        corpus: A corpus's name, or a file's absolute path.
        tokens: Cuts the corpus short.
        whole: As in `Materials`.
        toy_tests: Whether made-up lexicons and test sets stand in for the public ones.
    """

    corpus: str
    tokens: int | None = None
    whole: bool = False
    toy_tests: bool = False

    @property
    def materials(self) -> Materials:
        """The lexicons and test sets."""
        return toy.ToyMaterials() if self.toy_tests else Materials(self.whole)

    @property
    def name(self) -> str:
        """How a report calls the corpus."""
        name = Path(self.corpus).name
        return f"the first {self.tokens:,} tokens of {name}" if self.tokens else name

    @property
    def _content(self) -> str:
        """A corpus's name, or a file's checksum."""
        return self.corpus if self.corpus in (toy.NAME, *CORPORA) else file_fingerprint(Path(self.corpus))

    def identity(self) -> dict[str, Any]:
        """Return what it contributes to a record's name."""
        # None of Li et al.'s tables rests on SimVerb-3500.
        data = digest([sources()[name]["sha256"] for name in self.files() if name != SIMILARITIES["simverb"]])
        return {"corpus": self._content, "tokens": self.tokens, "whole": self.whole, "data": data}

    def setup(self, dataset: str, task: str) -> Setup:
        """Return how a row on a data set differs from the paper's."""
        items = _OUR_ITEMS | ({} if self.whole else _SAMPLED_ITEMS)
        setup = Setup(corpus=self.name, tokens=self.size(), unlike_the_paper=["corpus"])
        if self.toy_tests:
            setup.stand_in, setup.stand_in_for = toy.NAME, f"the lexicon and {dataset}"
        elif task in items:
            setup.unlike_the_paper.append(items[task])
        return setup

    def files(self) -> list[str]:
        """Return the public files that the materials are read from. Only the whole training sets have no checksum."""
        listed = (name for name, about in sources().items() if self.whole or about["sha256"])
        return [] if self.toy_tests else [name for name in listed if name.partition("/")[0] in _FOLDERS]

    def size(self) -> int:
        """Return the corpus's number of tokens, line ends included."""
        return _size(self._folder())

    def encoded(self, min_count: int, max_vocab: int | None = None) -> Corpus:
        """Return the corpus, cleaned as the paper does, from the cache if it is there."""
        return Corpus(self._folder(), min_count, max_vocab)

    def _folder(self) -> Path:
        folder = cache_dir("corpora") / digest(trainer.REVISION, FORMAT, self._content, self.tokens)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                lines = toy.toy_text() if self.corpus == toy.NAME else corpus_lines(self.corpus)
                encode(lines, CLEANERS["paper"], folder, self.tokens)
        return folder


@cache
def _size(folder: Path) -> int:
    return Corpus(folder, min_count=1).size
