"""A pretrained model's files, on huggingface.co or in a folder."""

import json
from pathlib import Path
from typing import Any

from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.storage import digest, file_fingerprint

_LONGEST_TIMEOUT = 24 * 60 * 60


def limit_hub_timeouts() -> None:
    """Cap the client's timeouts at a day. Some mirrors have them set to years, which overflows in its connections."""
    from huggingface_hub import constants

    for name in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
        setattr(constants, name, min(getattr(constants, name), _LONGEST_TIMEOUT))


class HubModel:
    """`MODEL[@REVISION]` on huggingface.co, or a folder with the same files.

    Attributes:
        name: The model's name, or the folder's without its path.
        location: The model's name, or the folder's whole path.
        commit: The revision that the files come from, unless they are in a folder.
        folder: The folder, if the files are in one.
    """

    def __init__(self, spec: str) -> None:
        self.commit: str | None = None
        self.folder = Path(spec).resolve() if Path(spec).is_dir() else None
        if self.folder:
            self.name, self.location = self.folder.name, str(self.folder)
        else:
            self.name, _, revision = spec.partition("@")
            self.location, self.commit = self.name, _commit_of(self.name, revision or None)

    @property
    def spec(self) -> str:
        """The model's folder, or its name and commit, which name the same files even after the model is updated."""
        return self.location + (f"@{self.commit}" if self.commit else "")

    @property
    def fingerprint(self) -> str:
        """An identifier that changes whenever the files do, and is the same on every machine."""
        if self.folder is None:
            return self.spec
        return digest([file_fingerprint(path) for path in sorted(self.folder.iterdir()) if path.is_file()])

    def find(self, file: str) -> Path | None:
        """Return one of the files, downloading it if need be, or `None` if the model has no such file."""
        if self.folder is not None:
            return self.folder / file if (self.folder / file).is_file() else None
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import EntryNotFoundError

        try:
            return Path(hf_hub_download(self.name, file, revision=self.commit))
        except EntryNotFoundError:
            return None
        except Exception as error:  # the client's errors share no base class
            raise UnavailableError(f"cannot get {self.name} from huggingface.co ({type(error).__name__})") from error

    def require(self, file: str) -> Path:
        """Return a file that the model has to have."""
        if (path := self.find(file)) is None:
            raise UnavailableError(f"cannot get {file} of {self.name}")
        return path

    def config(self) -> dict[str, Any]:
        """Return the model's `config.json`, or nothing if it has none."""
        try:
            return dict(json.loads(path.read_bytes())) if (path := self.find("config.json")) else {}
        except ValueError as error:
            raise LexsemError(f"{self.name} has a damaged configuration: {error}") from error

    def tokenizer(self, longest: int) -> Any:
        """Return the model's tokenizer, which cuts a text off after `longest` tokens and pads nothing."""
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.require("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(longest)
        return tokenizer


def _commit_of(model: str, revision: str | None) -> str:
    from huggingface_hub import hf_hub_download

    limit_hub_timeouts()
    try:
        # The cache keeps each file in a folder that is named after the commit.
        return Path(hf_hub_download(model, "config.json", revision=revision)).parent.name
    except Exception as error:  # the client's errors share no base class
        at = f" at revision {revision}" if revision else ""
        raise UnavailableError(f"cannot get {model}{at} from huggingface.co ({type(error).__name__})") from error
