"""Parse a vector spec, such as `spacy:PACKAGE` or a file's path, into a `Source`. `docs/data.md` lists the forms."""

import os
import re
import shutil
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from keras_lexsem.data.corpora import CORPORA
from keras_lexsem.data.download import fetch
from keras_lexsem.data.reading.files import opened
from keras_lexsem.data.reading.text_files import text_files
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import digest, file_fingerprint, replacing
from keras_lexsem.vectors.fasttext_file import FastTextFile
from keras_lexsem.vectors.fasttext_format import MAGIC
from keras_lexsem.vectors.fasttext_training import model_path, trained_model
from keras_lexsem.vectors.int8_transformer import Int8Transformer
from keras_lexsem.vectors.joined import Joined
from keras_lexsem.vectors.ngrams import Ngrams
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.spacy_package import SpacyPackage
from keras_lexsem.vectors.store import store_path
from keras_lexsem.vectors.thesis_vectors import BundledEnwik9, PartialCommonCrawl
from keras_lexsem.vectors.transformer import Transformer
from keras_lexsem.vectors.word2vec_file import Word2VecFile

FASTTEXT_EPOCHS = 5  # the library's default
# A corpus whose text changes gets a new name in the cache.
_CORPUS_REVISIONS = {"enwik9": "enwik9.2"}
_THESIS_SOURCES = {source.spec: source for source in (BundledEnwik9, PartialCommonCrawl)}
_PATH_IN_SPEC = re.compile(r"^(hf|int8|fasttext):|:\d+$|#mean$")


def open_source(spec: str | Path) -> Source:
    """Return the source that a spec names. Nothing large is read until vectors are asked for."""
    spec = str(spec)
    kind, _, name = spec.partition(":")
    if Path(spec).is_file():
        return _file(Path(spec))
    if len(parts := split_spec(spec)) > 1:
        return Joined([open_source(part) for part in parts])
    if kind == "spacy":
        return SpacyPackage(name)
    if kind == "hf":
        return Transformer(name)
    if kind == "int8":
        return Int8Transformer(name)
    if re.fullmatch(r"ngrams:[1-9]\d*", spec):
        return Ngrams(int(name))
    if spec in ("fasttext:cc.en.300", "fasttext:cc.es.300"):
        return FastTextFile(partial(fetch, f"fasttext/{name}.bin.gz"), spec, spec, name, None)
    if spec == "fasttext:wiki.es":
        return FastTextFile(partial(_unpack_wikipedia_model, name), spec, spec, name, None)
    if spec in _THESIS_SOURCES:
        return _THESIS_SOURCES[spec]()
    if kind == "fasttext" and (match := re.fullmatch(r"(.+?)(?::([1-9]\d*))?", name)):
        return _trained(match[1], int(match[2] or FASTTEXT_EPOCHS))
    forms = "a file, spacy:PACKAGE, hf:MODEL, int8:MODEL, fasttext:CORPUS, thesis:NAME or ngrams:WIDTH"
    raise LexsemError(f"no vectors at {spec!r}: give {forms}")


def split_spec(spec: str) -> list[str]:
    """Split a spec at each `+`, except for a `+` inside the path of an existing file or folder."""
    pieces, parts = spec.split("+"), []
    while pieces:
        runs = ("+".join(pieces[:count]) for count in range(len(pieces), 1, -1))
        part = next((run for run in runs if os.path.exists(_PATH_IN_SPEC.sub("", run))), pieces[0])  # noqa: PTH110
        parts.append(part)
        pieces = pieces[part.count("+") + 1 :]
    return parts


def _file(path: Path) -> Source:
    with opened(path) as file:
        start = file.read(len(MAGIC))
    if start == MAGIC:
        whole = path.resolve()
        return FastTextFile(partial(Path, whole), str(whole), path.name, file_fingerprint(path), whole)
    return Word2VecFile(path)


def _unpack_wikipedia_model(name: str) -> Path:
    """Return the .bin file of one of fastText's Wikipedia models, whose archive has a .vec file too."""
    path = model_path(name)
    if not path.exists():
        with (
            zipfile.ZipFile(fetch(f"fasttext/{name}.zip")) as archive,
            replacing(path) as scratch,
            scratch.open("wb") as file,
        ):
            shutil.copyfileobj(archive.open(f"{name}.bin"), file)
    return path


def _trained(corpus: str, epochs: int) -> Source:
    name = f"fasttext:{Path(corpus).name}:{epochs}"
    if corpus in CORPORA:
        text = _CORPUS_REVISIONS.get(corpus, corpus)
    else:
        checksums = [file_fingerprint(path) for path in text_files([Path(corpus)])]
        corpus, text = str(Path(corpus).resolve()), checksums[0] if len(checksums) == 1 else digest(checksums)
    fingerprint = f"{text}-{epochs}"
    if not model_path(fingerprint).exists():
        # fastText training is not reproducible, so drop any cached vectors of an earlier model before training a new
        # one.
        with suppress(OSError):
            store_path(fingerprint).unlink()
    locate = partial(trained_model, corpus, epochs, fingerprint)
    return FastTextFile(locate, f"fasttext:{corpus}:{epochs}", name, fingerprint, model_path(fingerprint))
