"""A resumable HTTP download, with retries for a busy server or a broken connection."""

import time
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import requests

from keras_lexsem.console import progress, say
from keras_lexsem.errors import LexsemError, UnavailableError

# Wikimedia rejects the default User-Agent of HTTP libraries.
USER_AGENT = f"keras-lexsem/{version('keras-lexsem')} (a reproduction of research on lexical semantics)"

_TIMEOUT_SECONDS = 20
_CHUNK_BYTES = 1 << 16
_ATTEMPTS = 6
"""Failures in a row, with no new byte between them, after which a download stops."""
_ATTEMPTS_WITHOUT_ANSWER = 2
"""The same for a host that has never answered, as on a machine without a network."""
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 1.0, 900.0
_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504}


class _Interrupted(Exception):
    """The server answered, and a later attempt may succeed. `wait` is the seconds that it asked for, if any."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


def transfer(url: str, partial: Path) -> None:
    """Download a URL to the file `partial`, resuming from the bytes that an earlier call left there.

    Raises:
        UnavailableError: The host cannot be reached, or refuses the file for good.
        LexsemError: The server keeps failing. This is temporary, so callers should not fall back on substitute data.
    """
    failures, answered, furthest = 0, False, _size(partial)
    while True:
        try:
            _request(url, partial)
            _version_path(partial).unlink(missing_ok=True)
            return
        except _Interrupted as error:
            reason, asked, answered = str(error), error.wait, True
        except requests.RequestException as error:
            reason, asked = type(error).__name__, None
        failures = 1 if _size(partial) > furthest else failures + 1
        furthest = max(furthest, _size(partial))
        if not answered and failures >= _ATTEMPTS_WITHOUT_ANSWER:
            raise UnavailableError(f"cannot download {url} ({reason})")
        wait = _FIRST_WAIT_SECONDS * 2 ** (failures - 1) if asked is None else asked
        if failures >= _ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
            when = f"in {asked:.0f} seconds" if asked else "later"
            raise LexsemError(f"cannot download {url} ({reason}); run the command again {when}, and it resumes")
        if answered:
            say(f"{url}: {reason}. Trying again in {wait:.0f} s.")
        time.sleep(wait)


def _request(url: str, partial: Path) -> None:
    """Ask once for the bytes that `partial` lacks, and append them."""
    # Ranges count the bytes as they are sent, so nothing may be compressed on the way.
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
    version_path, held = _version_path(partial), _size(partial)
    if held:
        headers["Range"] = f"bytes={held}-"
        if version_path.exists():  # if the file has changed since then, the server sends all of it
            headers["If-Range"] = version_path.read_text(encoding="utf-8")
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        status = f"HTTP {response.status_code} {response.reason}".strip()
        if held and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            if response.headers.get("Content-Range") == f"bytes */{held}":
                return
            partial.unlink()
            raise _Interrupted(status, 0)
        if response.status_code in _WORTH_RETRYING:
            raise _Interrupted(status, _retry_after(response))
        if not response.ok:
            raise UnavailableError(f"cannot download {url} ({status})")
        if file_version := _version_of(response):
            version_path.write_text(file_version, encoding="utf-8")
        _receive(response, partial, url.rpartition("/")[2])


def _receive(response: requests.Response, partial: Path, name: str) -> None:
    resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
    length = int(response.headers.get("Content-Length", 0))
    with partial.open("ab" if resumed else "wb") as file, progress(f"Downloading {name}", length or 1) as advance:
        try:
            for chunk in response.iter_content(_CHUNK_BYTES):
                file.write(chunk)
                advance(len(chunk) if length else 0)
        except requests.RequestException as error:
            raise _Interrupted(f"the connection broke after {file.tell():,} bytes") from error


def _retry_after(response: requests.Response) -> float | None:
    """Return the seconds that the server asks for, which it gives as a number or as a date."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        return float(value) if value.isdigit() else max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    except ValueError:
        return None


def _version_of(response: requests.Response) -> str | None:
    """Return what `If-Range` may carry: a strong entity tag, or else the date of the last change."""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified")


def _version_path(partial: Path) -> Path:
    return partial.with_name(f"{partial.name}.version")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
