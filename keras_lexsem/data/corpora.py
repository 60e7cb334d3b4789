"""The named corpora of running text."""

import hashlib
import io
import lzma
import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import smart_open

from keras_lexsem.console import progress
from keras_lexsem.data.download import check, download, fetch, local_copy
from keras_lexsem.data.enwik9 import read_enwik9
from keras_lexsem.data.reading.text_files import read_text
from keras_lexsem.errors import UnavailableError
from keras_lexsem.storage import cache_dir, replacing

ENWIKI_URL = "https://raw.githubusercontent.com/jason-feng/wikiVisual/1c0fac92f29f17c1603bfffbe864e0dfdff66897/text"
# The checksum of each shard's text: its 100 upstream files without wrappers and blank lines.
ENWIKI_SHARDS = {
    "AA": "ae47ac905a068ecb6de6e57413aa8866307c9628afb89d00bd0911d1d2a5f0f9",
    "AB": "4490939b42f2dd02815a37424dc131127cd36f3a4a4027d8835d98ef2521c2ab",
    "AC": "bed5f4ed6be6f8ac6661aa9d503a5e32ae06467038acc9606b3415d4e7078edf",
}
_FILES_PER_SHARD = 100
_WRAPPER = re.compile(rb"<doc id=.*\n?|</doc>\n?|\s*")


def shard_name(shard: str) -> str:
    """Return a shard's path in a mirror."""
    return f"enwiki2015/enwiki2015-{shard}.txt.xz"


def _download_shard(shard: str, sha256: str) -> bytes:
    """Put a shard together from its upstream files. The cache keeps those until it has the shard."""
    folder = cache_dir("data", "enwiki2015", shard)
    lines: list[bytes] = []
    with progress(f"Downloading enwiki2015-{shard}", _FILES_PER_SHARD) as advance:
        for number in range(_FILES_PER_SHARD):
            part = folder / f"wiki_{number:02}"
            download(f"{ENWIKI_URL}/{shard}/{part.name}", part)
            lines += (line for line in io.BytesIO(part.read_bytes()) if not _WRAPPER.fullmatch(line))
            advance(1)
    text = b"".join(lines)
    try:
        check(shard_name(shard), hashlib.sha256(text).hexdigest(), sha256)
        with replacing(cache_dir("data") / shard_name(shard)) as scratch:
            scratch.write_bytes(lzma.compress(text, preset=1))
    finally:
        shutil.rmtree(folder)
    return text


def _enwiki2015() -> Iterator[str]:
    for shard, sha256 in ENWIKI_SHARDS.items():
        if path := local_copy(shard_name(shard)):
            text = lzma.decompress(path.read_bytes())
            check(path, hashlib.sha256(text).hexdigest(), sha256)
        else:
            text = _download_shard(shard, sha256)
        yield from io.StringIO(text.decode())


def _wikicorpus() -> ModuleType:
    """Return gensim's reader of Wikipedia's markup."""
    if not find_spec("gensim"):
        raise UnavailableError("reading a Wikipedia dump needs gensim: conda install --channel conda-forge gensim")
    return import_module("gensim.corpora.wikicorpus")


def _enwiki() -> Iterator[str]:
    wikicorpus = _wikicorpus()
    with smart_open.open(fetch("enwiki/enwiki-latest-pages-articles.xml.bz2"), "rb") as dump:
        for _, markup, _ in wikicorpus.extract_pages(dump, filter_namespaces=("0",)):
            if markup and not markup.upper().startswith("#REDIRECT"):
                yield wikicorpus.filter_wiki(markup) + "\n"


def _start_of_enwiki2015(tokens: int) -> Iterator[str]:
    """Yield whole lines until they hold so many tokens."""
    for line in _enwiki2015():
        yield line
        tokens -= len(line.split())
        if tokens <= 0:
            return


CORPORA: dict[str, Callable[[], Iterator[str]]] = {
    "enwiki2015": _enwiki2015,
    "enwiki2015-2m": partial(_start_of_enwiki2015, 2_000_000),
    "enwiki2015-8m": partial(_start_of_enwiki2015, 8_000_000),
    "enwik9": read_enwik9,
    "enwiki": _enwiki,
}


def corpus_lines(name: str) -> Iterator[str]:
    """Yield the lines of a named corpus or of a text file."""
    return CORPORA[name]() if name in CORPORA else read_text([Path(name)], whole_lines=True)
