"""Public files: from the mirror, the cache or their pinned URL, and checked before use."""

import csv
import os
from functools import cache
from pathlib import Path

from filelock import FileLock

from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.storage import cache_dir, cache_path, digest, sha256_of, writable_dir


@cache
def sources() -> dict[str, dict[str, str]]:
    """Return the `url` and `sha256` of each known file, by its path in a mirror."""
    with Path(__file__).with_name("sources.tsv").open(encoding="utf-8", newline="") as file:
        return {row["path"]: row for row in csv.DictReader(file, delimiter="\t")}


def pin(name: str, url: str, sha256: str) -> None:
    """Make a file that `sources.tsv` does not list known to `fetch`, under its path in a mirror."""
    sources()[name] = {"path": name, "url": url, "sha256": sha256}


def local_copy(name: str) -> Path | None:
    """Return the mirror's copy of a file, or else the cache's, unchecked."""
    mirror = os.environ.get("LEXSEM_MIRROR")
    if mirror and Path(mirror, name).is_file():
        return Path(mirror, name)
    cached = cache_path("data", name)
    return cached if cached.is_file() else None


def check(name: object, found: str, expected: str) -> None:
    """Refuse a file whose checksum is not the pinned one. An empty pin accepts any."""
    if expected and found != expected:
        raise LexsemError(f"wrong checksum for {name}: sha256 is {found[:16]}..., not {expected[:16]}...")


def download(url: str, target: Path, sha256: str = "") -> None:
    """Download a file, unless it is there. `target` appears only once the whole of it has passed the check.

    An interrupted download is kept beside `target`, and the next one continues it.
    """
    if os.environ.get("LEXSEM_OFFLINE", "0") not in ("", "0"):
        raise UnavailableError("it is in neither mirror nor cache, and LEXSEM_OFFLINE forbids downloads")
    from keras_lexsem.data.transfer import transfer

    partial = writable_dir(target.parent) / f"{target.name}.partial"
    with FileLock(cache_dir("locks") / digest(str(target))):
        if target.exists():
            return
        transfer(url, partial)
        try:
            if sha256:
                check(url, sha256_of(partial), sha256)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def fetch(name: str) -> Path:
    """Return a checked copy of a file that `sources.tsv` lists."""
    source = sources()[name]
    path = local_copy(name)
    if path is None:
        path = cache_dir("data") / name
        download(source["url"], path, source["sha256"])
        say(f"Downloaded {name}")
    elif source["sha256"]:
        check(path, sha256_of(path), source["sha256"])
    return path
