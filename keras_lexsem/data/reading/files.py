"""Opening a user's file, which may be compressed or alone in an archive, as bytes or as text."""

import io
import json
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

import smart_open

from keras_lexsem.errors import LexsemError

STANDARD_INPUT = Path("-")
COMPRESSIONS = (".gz", ".bz2", ".xz")
_BLOCK = 1 << 20
_MOST_MEMBERS_LISTED = 8


def format_suffix(path: Path) -> str:
    """Return the suffix that names a file's format, in lower case: `.csv` for `Pairs.CSV.gz`."""
    name = Path(path.name.lower())
    return name.with_suffix("").suffix if name.suffix in (*COMPRESSIONS, ".zip") else name.suffix


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """Open a file or a pipe as decompressed bytes, to be read once. Read errors are raised as `LexsemError`."""
    with ExitStack() as stack:
        file = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb", _BLOCK))
        try:
            yield _unpacked(path, file, stack)
        except UnicodeError as error:
            # An 8-bit encoding cannot be told from a few words, and a wrong guess would change them.
            raise LexsemError(f"{path} is not UTF-8 or UTF-16 text; save it as UTF-8") from error
        except (EOFError, OSError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError) as error:
            raise LexsemError(f"{path} is cut short or damaged: {' '.join(str(error).split())}") from error


def _unpacked(path: Path, file: Any, stack: ExitStack) -> Any:
    suffix = path.suffix.lower()
    if suffix == ".zip":
        zipped = stack.enter_context(zipfile.ZipFile(file))
        name = _only_member(path, [member.filename for member in zipped.infolist() if not member.is_dir()])
        try:
            member: Any = zipped.open(name)
        except RuntimeError as error:  # a password, or a compression that Python lacks
            raise LexsemError(f"cannot unpack {path}: {error}") from error
    elif suffix == ".tgz" or format_suffix(path) == ".tar":
        tarred = stack.enter_context(tarfile.open(fileobj=file))  # noqa: SIM115
        member = tarred.extractfile(_only_member(path, [member.name for member in tarred if member.isfile()]))
    elif suffix in COMPRESSIONS:
        member = smart_open.open(path, "rb", compression=suffix)
    else:
        return file
    return stack.enter_context(io.BufferedReader(member, _BLOCK))


def _only_member(path: Path, names: list[str]) -> str:
    # macOS adds a hidden file for each real one.
    names = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    if len(names) != 1:
        shown = ", ".join(names[:_MOST_MEMBERS_LISTED]) + (", ..." if len(names) > _MOST_MEMBERS_LISTED else "")
        raise LexsemError(f"{path} is an archive of {len(names)} files ({shown}); unpack it and name one")
    return names[0]


@contextmanager
def opened_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """Open a file's content as Unicode text: UTF-8, UTF-16 or UTF-32."""
    with opened(path) as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))
        try:
            yield text
        finally:
            if not text.closed:
                text.detach()  # `opened` closes the file, unless it is standard input


def read_lines(path: Path, longest: int | None = None) -> Iterator[str]:
    """Yield the lines of a text file. One of more than `longest` characters is refused without being read whole."""
    with opened_text(path) as file:
        if longest is None:
            yield from file
            return
        for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
            if len(line) > longest:
                raise LexsemError(f"{path}, line {number}: longer than {longest:,} characters, which is the limit")
            yield line
