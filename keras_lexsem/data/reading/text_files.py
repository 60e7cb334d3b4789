"""A user's running text: files, folders of them, or JSON lines with a `text` field."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from keras_lexsem.data.reading.files import STANDARD_INPUT, opened_text
from keras_lexsem.data.reading.tables import JSON_OBJECT_START, json_object
from keras_lexsem.errors import LexsemError

_BLOCK = 1 << 20


def text_files(paths: Iterable[Path]) -> list[Path]:
    """Return the paths, with each folder replaced by the files under it that are not hidden, in name order."""
    files = []
    for path in paths:
        if path.is_dir() and path != STANDARD_INPUT:
            visible = (file for file in path.rglob("*") if not _is_hidden(file.relative_to(path)))
            if not (inside := sorted(filter(Path.is_file, visible))):
                raise LexsemError(f"the folder {path} holds no files")
            files += inside
        elif path.exists() or path == STANDARD_INPUT:
            files.append(path)
        else:
            raise LexsemError(f"{path} is not a file or a folder")
    return files


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def read_text(paths: Iterable[Path], whole_lines: bool = False) -> Iterator[str]:
    """Yield the text of files and folders, with a line break after each file.

    Unless `whole_lines`, plain text comes in pieces of bounded size, however long its lines are.
    """
    for path in text_files(paths):
        with opened_text(path) as file:
            start = file.readline(_BLOCK)
            if JSON_OBJECT_START.match(start):
                first_line = start if start.endswith("\n") else start + file.readline()
                yield from _text_fields(chain([first_line], file), path)
            elif whole_lines:
                yield start if start.endswith("\n") else start + file.readline()
                yield from file
            else:
                yield start
                yield from iter(lambda: file.read(_BLOCK), "")
        yield "\n"


def _text_fields(lines: Iterable[str], path: Path) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            record = json_object(line, path, number)
            if not isinstance(text := record.get("text"), str):
                raise LexsemError(f"{path}, line {number}: no field `text` among {', '.join(record)}")
            yield from (f"{part}\n" for part in text.splitlines())
