"""Cache locations, atomic file writes, and checksums."""

import errno
import hashlib
import json
import os
import platform
import re
import shutil
import tempfile
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil

from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import stop_if_interrupted

# A scratch file's name says which machine and process are writing it. Older ones have only the last part.
_SCRATCH_NAME = re.compile(r"\.(?:(?P<machine>[0-9a-f]{8})-(?P<process>\d+)-)?[0-9a-f]{32}\.part")
_THIS_MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
_SECONDS_UNTIL_ABANDONED = 24 * 60 * 60
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def cache_path(*parts: str) -> Path:
    """Return a path in the cache, whose root `LEXSEM_CACHE` overrides. It need not exist or be writable."""
    return Path(os.environ.get("LEXSEM_CACHE") or platformdirs.user_cache_dir("keras-lexsem"), *parts)


def cache_dir(*parts: str) -> Path:
    """Return a writable folder in the cache, creating it if necessary."""
    try:
        return writable_dir(cache_path(*parts))
    except LexsemError as error:
        raise LexsemError(f"{error}; set LEXSEM_CACHE to a folder for the cache that can be written") from error


def writable_dir(path: Path) -> Path:
    """Create a folder if necessary, and check that it is writable."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise LexsemError(f"cannot write to the folder {path}: {error.strerror}") from error
    return path


def is_scratch(path: Path) -> bool:
    """Tell whether a path is a temporary one made by `scratch_path`."""
    return bool(_SCRATCH_NAME.fullmatch(path.name))


@contextmanager
def scratch_path(folder: Path) -> Iterator[Path]:
    """Yield an unused temporary path in a folder, and delete whatever is at that path on exit.

    Temporary files that killed processes left in the folder are deleted first.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(".*.part"):
        with suppress(OSError):  # another process may be clearing it too, or it may be another user's
            if _is_abandoned(leftover):
                _remove(leftover)
    scratch = folder / f".{_THIS_MACHINE}-{os.getpid()}-{uuid.uuid4().hex}.part"
    try:
        yield scratch
    finally:
        _remove(scratch)


def _is_abandoned(path: Path) -> bool:
    name = _SCRATCH_NAME.fullmatch(path.name)
    if name and name["machine"] == _THIS_MACHINE:
        return not psutil.pid_exists(int(name["process"]))
    # The folder may be shared with another machine, whose processes cannot be seen from here.
    return bool(name) and time.time() - path.stat().st_ctime > _SECONDS_UNTIL_ABANDONED


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path for a file or a new folder, and rename it to `path` if the block succeeds."""
    with replacing_together([path]) as (scratch,):
        yield scratch


@contextmanager
def replacing_together(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield a scratch path for each of several files that belong together. All are replaced, or none is."""
    try:
        with ExitStack() as stack:
            scratches = [stack.enter_context(scratch_path(path.parent)) for path in paths]
            yield scratches
            for scratch in filter(Path.is_file, scratches):
                with scratch.open("rb") as file:
                    os.fsync(file.fileno())
            stop_if_interrupted()
            if len(paths) == 1:
                scratches[0].replace(paths[0])
            else:
                _swap_in(scratches, paths)
    except OSError as error:
        if error.errno in _CANNOT_WRITE:
            raise LexsemError(f"cannot write {', '.join(map(str, paths))}: {error.strerror}") from error
        raise


@contextmanager
def staging(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield a scratch folder in which to write files of these names. They then replace `paths`, all or none."""
    with replacing_together(paths) as scratches, scratch_path(paths[0].parent) as folder:
        folder.mkdir()
        yield folder
        for path, scratch in zip(paths, scratches, strict=True):
            (folder / path.name).rename(scratch)


def _swap_in(scratches: Sequence[Path], paths: Sequence[Path]) -> None:
    """Move all old files aside before moving new ones in, so that a killed process never leaves a mix of both."""
    set_aside = {path: path.with_name(f"{path.name}.replaced-{uuid.uuid4().hex[:8]}") for path in paths}
    moves = [(path, aside) for path, aside in set_aside.items() if path.exists()]
    moves += zip(scratches, paths, strict=True)
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists() and target.exists():
                target.rename(source)
        raise
    for aside in set_aside.values():
        _remove(aside)


def check_new(
    paths: Iterable[Path], force: bool, advice: str = "use --force to replace it", inputs: Iterable[object] = ()
) -> None:
    """Check, before any work starts, that output paths are writable and that none is overwritten without `force`.

    A path that is the same file as one of `inputs` is rejected even with `force`. Inputs that are not paths are
    ignored.
    """
    read = [Path(source) for source in inputs if isinstance(source, str | Path) and Path(source).exists()]
    for path in paths:
        if path.is_dir():
            raise LexsemError(f"{path} is a folder; name a file")
        if path.exists() and any(map(path.samefile, read)):
            raise LexsemError(f"{path} exists, and is one of the inputs; name another place to write to")
        if path.exists() and not path.is_file():
            raise LexsemError(f"{path} is a device or a pipe; name a file")
        if path.exists() and not force:
            raise LexsemError(f"{path} exists; {advice}")
        writable_dir(path.parent)


def write_text(path: Path, text: str) -> None:
    """Write a UTF-8 text file atomically."""
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def refresh_text(path: Path, text: str) -> None:
    """Write a file as `write_text` does, unless it holds that text already."""
    if not path.exists() or path.read_bytes() != text.encode():
        write_text(path, text)


def sha256_of(path: Path) -> str:
    """Return the checksum of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*values: object) -> str:
    """Return a short hash of JSON-serialisable values that is the same on every machine."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:20]


def file_fingerprint(path: Path) -> str:
    """Return a file's SHA-256, which is cached until the file changes."""
    stat = path.stat()
    memo = cache_path("checksums", digest(str(path.resolve()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    with suppress(OSError):
        return memo.read_text(encoding="utf-8")
    checksum = sha256_of(path)
    with suppress(OSError, LexsemError):  # a read-only cache costs only time
        write_text(memo, checksum)
    return checksum
