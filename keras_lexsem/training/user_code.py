"""Load a function from a user's Python file, and report its errors in one line.

A saved model may come from anyone. Its code therefore runs only if this user has run identical code before, or sets
`LEXSEM_TRUST_CODE=1`.
"""

import hashlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_dir, cache_path

_RUN_BEFORE = "trusted-code"


def checksum_of(code: str) -> str:
    """Return the SHA-256 of a file's text."""
    return hashlib.sha256(code.encode()).hexdigest()


def check_trusted(code: str, file: Path) -> None:
    """Refuse a saved model's code, unless it has been run here before or `LEXSEM_TRUST_CODE` allows it."""
    if os.environ.get("LEXSEM_TRUST_CODE") != "1" and not cache_path(_RUN_BEFORE, checksum_of(code)).exists():
        raise LexsemError(
            f"loading this model would run {file}, which has not been run here before; "
            "read it, and if you trust it, run again with LEXSEM_TRUST_CODE=1"
        )


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Turn any error into a `LexsemError` that names the file, and its line if the error came through one."""
    try:
        yield
    except LexsemError:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        place = f"{file}, line {lines[-1]}" if lines else file
        # Keras puts emphasis in its messages, and follows them with a list of the layer's arguments.
        said = str(error).partition("Arguments received by")[0].replace("\x1b[1m", "").replace("\x1b[0m", "")
        raise LexsemError(f"{place}: {type(error).__name__}: {' '.join(said.split())}") from error


def function_in(code: str, file: str, name: str) -> Callable[..., Any]:
    """Execute a file's source code and return one of its functions. This marks the code as trusted from now on."""
    with suppress(LexsemError):  # a read-only cache
        (cache_dir(_RUN_BEFORE) / checksum_of(code)).touch()
    function: Callable[..., Any] | None = getattr(_module(code, file), name, None)
    if not callable(function):
        raise LexsemError(f"{file} has no function {name}")
    return function


@cache
def _module(code: str, file: str) -> ModuleType:
    module = ModuleType(f"lexsem_user_{checksum_of(code)}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    with blaming(file):
        exec(compile(code, file, "exec", dont_inherit=True), vars(module))
    return module
