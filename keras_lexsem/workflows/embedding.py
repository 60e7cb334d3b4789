"""`lexsem embed`."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import loky
import numpy as np
from filelock import FileLock

from keras_lexsem.console import say
from keras_lexsem.data.reading.files import STANDARD_INPUT, format_suffix, opened
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.data.reading.text_files import read_text, text_files
from keras_lexsem.data.writing import check_format
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.lexicons.lexicon import Lexicon
from keras_lexsem.lexicons.reading import cleaned, read_lexicon
from keras_lexsem.lexicons.tokens import cleaner_named
from keras_lexsem.skipgram.corpus import FORMAT, Corpus, encode
from keras_lexsem.skipgram.links import numbered
from keras_lexsem.skipgram.methods import WITHOUT_LEXICON, Method
from keras_lexsem.skipgram.subword_trainer import SubwordVectors, train_subword_vectors
from keras_lexsem.skipgram.trainer import REVISION, train_vectors
from keras_lexsem.storage import cache_dir, check_new, digest, file_fingerprint, scratch_path
from keras_lexsem.vectors.fasttext_format import write_fasttext
from keras_lexsem.vectors.word2vec_file import VECTOR_SUFFIXES, write_word2vec


@remembering_interrupts()
def embed(
    corpus: str | Path | Sequence[str | Path],
    out: str | Path,
    method: str = "skipgram",
    *,
    lexicon: str | Path | None = None,
    columns: Columns = None,
    dim: int | None = None,
    epochs: int | None = None,
    window: int | None = None,
    alpha: float | None = None,
    learning_rate: float | None = None,
    min_learning_rate: float | None = None,
    negative: int | None = None,
    ns_exponent: float | None = None,
    min_count: int | None = None,
    max_vocab: int | None = None,
    sample: float | None = None,
    min_n: int | None = None,
    max_n: int | None = None,
    buckets: int | None = None,
    paired_windows: bool = False,
    clean: str = "words",
    threads: int | None = None,
    seed: int = 0,
    force: bool = False,
) -> Path:
    """Train word vectors on text. If it is interrupted, the same call resumes from the last epoch.

    Args:
        corpus: One or more files of text or JSON lines, which may be compressed; folders; or `-` for standard input.
        out: The file to write, in word2vec's format: binary if its name has `.bin`, and else text.
            With the method `fasttext`, a `.bin` file is in fastText's format, and has the subwords too.
            It is compressed if the name ends in `.gz`, `.bz2`, `.xz` or `.zip`.
        method: `skipgram`, `cbow`, `umt`, `ums`, `nums`, `bmts`, `jointrcm`, `wetd`, `dict2vec` or
            `fasttext`. The last has fastText's defaults: `dim=100`, `epochs=5`, `learning_rate=0.05`,
            `min_learning_rate=0`, `ns_exponent=0.5` and `sample=0.0001`.
        lexicon: A file of synonyms; by default, the English ones of the paper.
        columns: The lexicon's columns, if it is a file of pairs, as in `train`.
        dim: The vectors' width; by default, 200.
        epochs: Passes over the text; by default, 4.
        window: The most words of context on each side; by default, 5.
        alpha: The weight of the pull towards synonyms; by default, 0.15.
        learning_rate: The first one, which gensim calls `alpha`; by default, 0.025.
        min_learning_rate: The last one; by default, 0.0001.
        negative: Negative samples for each context word; by default, 5.
        ns_exponent: Negatives are drawn in proportion to this power of their counts; by default, 0.75.
        min_count: Rarer words get no vector; by default, 5.
        max_vocab: Only so many of the most frequent words get a vector; by default, there is no limit.
        sample: The threshold for thinning out frequent words; by default, 0.001.
        min_n: For `fasttext`, the length of the shortest character n-grams; by default, 3.
        max_n: The length of the longest; by default, 6. With 0, words have no n-grams.
        buckets: The number of rows that the n-grams are hashed into; by default, 2,000,000.
        paired_windows: Whether two adjacent windows share their negatives: faster, and a little less accurate.
        clean: `words` (lower case, no punctuation, any script), `paper` (a to z only) or `none`.
        threads: By default, one per core. With one, a seed always gives the same vectors.
        seed: Decides the first weights and every draw.
        force: Whether to replace a file that is at `out`.
    """
    chosen = Method.named(
        method,
        dim=dim,
        epochs=epochs,
        window=window,
        alpha=alpha,
        learning_rate=learning_rate,
        min_learning_rate=min_learning_rate,
        negative=negative,
        ns_exponent=ns_exponent,
        min_count=min_count,
        max_vocab=max_vocab,
        sample=sample,
        min_n=min_n,
        max_n=max_n,
        buckets=buckets,
        paired_windows=paired_windows,
    )
    cleaner, out = cleaner_named(clean), Path(out)
    paths = text_files(map(Path, [corpus] if isinstance(corpus, str | Path) else corpus))
    if threads is not None and threads < 1:
        raise LexsemError(f"the number of threads is at least 1, not {threads}")
    if lexicon and chosen.name in WITHOUT_LEXICON:
        raise LexsemError(f"{chosen.name} uses no lexicon; name a method that does, such as ums")
    if lexicon and not Path(lexicon).exists():
        raise LexsemError(f"{lexicon} is not a file")
    check_format(out, VECTOR_SUFFIXES)
    check_new([out], force, inputs=[*paths, lexicon])
    links = (
        cleaned(read_lexicon(Path(lexicon), columns), cleaner, str(lexicon))
        if lexicon
        else _default_lexicon(chosen.name)
    )
    with ExitStack() as stack:
        paths = [path if path != STANDARD_INPUT and path.is_file() else _spooled(path, stack) for path in paths]
        checksums = [*map(file_fingerprint, paths), *([digest(links)] if lexicon else [])]
        work = cache_dir("embedding") / digest(REVISION, FORMAT, checksums, clean, chosen.model_dump(), seed)
        stack.enter_context(FileLock(f"{work}.lock"))
        try:
            if not work.exists():
                encode(read_text(paths), cleaner, work)
            text = Corpus(work, chosen.min_count, chosen.max_vocab)
            pairs = numbered(links, text, chosen.name) if links else ()
            say(f"{text.counts.sum():,} words of text, and a vocabulary of {len(text.words):,}")
            if links and pairs:
                _say_lexicon_use(links, text, len({frozenset(pair) for pair in pairs[0].tolist()}), chosen.name)
            threads = threads or loky.cpu_count()
            train = train_subword_vectors if chosen.name == "fasttext" else train_vectors
            trained = train(text, chosen, *pairs, seed=seed, threads=threads, checkpoint=work / "checkpoint")
        finally:
            if not (work / "checkpoint").exists():
                shutil.rmtree(work, ignore_errors=True)
        _write_vectors(out, text.words, trained)
        shutil.rmtree(work, ignore_errors=True)
    return out


def _write_vectors(path: Path, words: list[str], trained: np.ndarray | SubwordVectors) -> None:
    if not isinstance(trained, SubwordVectors):
        write_word2vec(path, words, trained)
    elif format_suffix(path) == ".bin":
        write_fasttext(path, trained)
    else:
        write_word2vec(path, words, trained.compute_word_vectors())


def _spooled(pipe: Path, stack: ExitStack) -> Path:
    """Copy a pipe's bytes to a scratch file, since a text is read twice: for its checksum and for its words."""
    scratch = stack.enter_context(scratch_path(cache_dir("embedding")))
    with opened(pipe) as source, scratch.open("wb") as file:
        shutil.copyfileobj(source, file)
    return scratch


def _say_lexicon_use(lexicon: Lexicon, text: Corpus, used: int, method: str) -> None:
    pairs, words = {frozenset(link) for link in lexicon.synonyms if link[0] != link[1]}, set(text.words)
    known = sum(pair <= words for pair in pairs)
    say(
        f"Using {used:,} of the lexicon's {len(pairs):,} pairs of synonyms; {known:,} have both words in the vocabulary"
    )
    if lexicon.antonyms and method not in ("wetd", "dict2vec"):
        say(f"Its {len(lexicon.antonyms):,} pairs of antonyms are not used by {method}")


def _default_lexicon(method: str) -> Lexicon | None:
    try:
        return None if method in WITHOUT_LEXICON else Materials().lexicon(method)
    except UnavailableError as error:
        raise LexsemError(f"{method} needs --lexicon, since the English one cannot be had: {error}") from error
