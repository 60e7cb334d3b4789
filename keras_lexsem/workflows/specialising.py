"""`lexsem specialise`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from keras_lexsem.console import progress, say
from keras_lexsem.data.pairs import normal_form
from keras_lexsem.data.reading.files import read_lines
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.data.words import untagged
from keras_lexsem.data.writing import check_format
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.lexicons.english import english_lexicon, irregular_forms
from keras_lexsem.lexicons.lexicon import Lexicon, Link, merged
from keras_lexsem.lexicons.reading import read_antonyms, read_lexicon
from keras_lexsem.specialising.constraints import Constraints, constraints_on
from keras_lexsem.specialising.methods import Method
from keras_lexsem.specialising.specialiser import fit, specialised
from keras_lexsem.storage import check_new
from keras_lexsem.vectors import load_vectors, open_source
from keras_lexsem.vectors.blocks import Block, blocks_of, matrix_blocks
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.word2vec_file import VECTOR_SUFFIXES, write_word2vec_blocks

Files = str | Path | Sequence[str | Path] | None

# The English lexicon has about three quarters of the most frequent English words, and far fewer of another language's.
_LEAST_ENGLISH_SHARE = 0.3


@remembering_interrupts()
def specialise(
    vectors: str | Path,
    out: str | Path,
    method: str = "best",
    *,
    lexicon: Files = None,
    antonyms: Files = None,
    columns: Columns = None,
    words: str | Path | None = None,
    strength: float | None = None,
    epochs: int | None = None,
    seed: int = 0,
    force: bool = False,
) -> Path:
    """Write word vectors again, with synonyms closer together and antonyms further apart.

    The words, their order, the width and each vector's length stay as they are.

    Args:
        vectors: A vector file or spec.
        out: The file to write, in word2vec's format: binary if its name has `.bin`, and else text.
            It is compressed if the name ends in `.gz`, `.bz2`, `.xz` or `.zip`.
        method: `best`, which moves every word; or `retrofit`, `counter-fit` or `attract-repel`, which move the
            lexicon's.
        lexicon: One or more files of synonyms, or of labelled pairs. Without it and `antonyms`, the English lexicon.
        antonyms: One or more files with a word and its antonyms on each line.
        columns: The lexicon's columns, if it is a file of pairs, as in `train`.
        words: For a source without a vocabulary, such as `hf:MODEL`, a file of further words to write, one a line.
        strength: For `best`, what each word's shift is multiplied by; by default, 1.
        epochs: Passes over the lexicon; by default, the method's own number.
        seed: Decides the order of the pairs, and the network's first weights.
        force: Whether to replace a file that is at `out`.
    """
    chosen, out = Method.named(method, strength=strength, epochs=epochs), Path(out)
    if strength is not None and chosen.name != "best":
        raise LexsemError(f"--strength is for the method best; {chosen.name} has none")
    if columns and not lexicon:
        raise LexsemError("--columns names the columns of a --lexicon, and there is none")
    lexicons, antonym_lists, word_lists = _files(lexicon), _files(antonyms), _files(words)
    check_format(out, VECTOR_SUFFIXES)
    source = open_source(vectors)
    check_new([out], force, inputs=[*(part.path for part in source.parts), *lexicons, *antonym_lists, *word_lists])
    given = [*(read_lexicon(path, columns) for path in lexicons), *map(read_antonyms, antonym_lists)]
    pairs = merged(given) if given else _english()

    blocks = _blocks(
        source, pairs, [normal_form(line) for path in word_lists for line in read_lines(path) if line.strip()]
    )
    constraints = constraints_on(blocks(), pairs, source.name)
    _say_use(pairs, constraints, chosen)
    if not given and constraints.frequent_share < _LEAST_ENGLISH_SHARE:
        say(
            f"Few of the first words of {source.name} are in the English lexicon. For another language, give --lexicon."
        )
    moved = specialised(blocks(), fit(constraints, chosen, seed, None if given else irregular_forms()))
    shape = constraints.vocabulary, constraints.directions.shape[1]
    write_word2vec_blocks(out, shape, _with_progress(moved, constraints.vocabulary))
    return out


def _files(given: Files) -> list[Path]:
    paths = list(map(Path, [given] if isinstance(given, str | Path) else given or []))
    if absent := [path for path in paths if not path.exists() or path.is_dir()]:
        raise LexsemError(f"{absent[0]} is not a file")
    return paths


def _english() -> Lexicon:
    try:
        return english_lexicon()
    except UnavailableError as error:
        raise LexsemError(f"specialise needs --lexicon, since the English one cannot be had: {error}") from error


def _blocks(source: Source, lexicon: Lexicon, words: Sequence[str]) -> Callable[[], Iterator[Block]]:
    """Return what goes through the words to write. It is called twice, so that they need not be in memory."""
    if source.vocabulary(1):
        if words:
            raise LexsemError(f"all the words of {source.name} are written, so it takes no --words")
        return partial(blocks_of, source)
    if source.path and source.path.is_file():
        raise LexsemError(f"{source.path} holds no vectors")
    say(f"{source.name} has no vocabulary, so the lexicon's words are written, and any that --words lists.")
    table = load_vectors(source, [*map(untagged, lexicon.terms()), *words])
    return partial(matrix_blocks, table.words[table.known].tolist(), table.matrix[table.known])


def _say_use(lexicon: Lexicon, constraints: Constraints, method: Method) -> None:
    def count(links: Iterable[Link]) -> int:
        return len({(a, b) if a < b else (b, a) for a, b in links if a != b})

    antonyms = 0 if method.name == "retrofit" else len(constraints.antonyms)
    say(
        f"Using {len(constraints.synonyms):,} of the lexicon's {count(lexicon.synonyms):,} pairs of synonyms, "
        f"and {antonyms:,} of its {count(lexicon.antonyms):,} pairs of antonyms. "
        f"It covers {len(constraints.words):,} of the {constraints.vocabulary:,} words."
    )
    if method.name == "retrofit" and len(constraints.antonyms):
        say("retrofit has no use for antonyms.")


def _with_progress(
    blocks: Iterable[tuple[list[str], np.ndarray]], words: int
) -> Iterator[tuple[list[str], np.ndarray]]:
    with progress("Writing the vectors", words) as advance:
        for block in blocks:
            yield block
            advance(len(block[0]))
