"""How a transformer's token states become one vector, as a sentence-transformers model declares it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keras_lexsem.errors import LexsemError

# Each takes `(terms, tokens, width)` states without padding. Where a model has several, they are joined in this order.
_MODES: dict[str, Callable[[Any], Any]] = {
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.amax(dim=1),
    "mean": lambda states: states.mean(dim=1),
    "mean_sqrt_len_tokens": lambda states: states.sum(dim=1) / states.shape[1] ** 0.5,
    "lasttoken": lambda states: states[:, -1],
}
_MODE_OF_FLAG = {"cls_token": "cls", "max_tokens": "max", "mean_tokens": "mean", "weightedmean_tokens": "weightedmean"}

FindFile = Callable[[str], Path | None]
"""Returns one of the model's files by its name, or `None` if it has no such file."""


@dataclass(frozen=True)
class Pooling:
    """The pooling `modes`, and the folders of the `dense` layers after them. A final `Normalize` is not applied."""

    modes: tuple[str, ...] = ("mean",)
    dense: tuple[str, ...] = ()

    def load(self, find: FindFile, name: str) -> Callable[[Any], Any]:
        """Return the function from `(terms, tokens, width)` states to `(terms, width)` vectors."""
        import torch

        layers = torch.nn.Sequential(*(_dense_layer(folder, find, name) for folder in self.dense))
        return lambda states: layers(torch.cat([_MODES[mode](states) for mode in self.modes], dim=1))


def declared_pooling(find: FindFile, name: str) -> Pooling | None:
    """Return the pooling that a model's `modules.json` declares, if it has one."""
    if (listing := find("modules.json")) is None:
        return None
    modes: list[str] = []
    dense: list[str] = []
    for module in json.loads(listing.read_bytes()):
        kind = module["type"].rpartition(".")[2]
        if kind == "Pooling":
            config = _config(module["path"], find, name)
            flags = [key.removeprefix("pooling_mode_") for key in config if "pooling_mode_" in key and config[key]]
            named = config.get("pooling_mode") or [_MODE_OF_FLAG.get(flag, flag) for flag in flags]
            modes += [named] if isinstance(named, str) else named
        elif kind == "Dense":
            dense.append(module["path"])
        elif kind not in ("Transformer", "Normalize"):
            raise LexsemError(f"{name} has a {kind} module, which is not supported; write its vectors to a file")
    if unknown := set(modes) - set(_MODES):
        raise LexsemError(f"{name} pools by {min(unknown)}, which is not supported; write its vectors to a file")
    return Pooling(tuple(mode for mode in _MODES if mode in modes) or ("mean",), tuple(dense))


def _required(file: str, find: FindFile, name: str) -> Path:
    if (path := find(file)) is None:
        raise LexsemError(f"{name} lacks {file}, which its modules.json needs")
    return path


def _config(folder: str, find: FindFile, name: str) -> dict[str, Any]:
    return dict(json.loads(_required(f"{folder}/config.json", find, name).read_bytes()))


def _dense_layer(folder: str, find: FindFile, name: str) -> Any:
    import torch
    from safetensors.torch import load_file

    config, weights = _config(folder, find, name), load_file(_required(f"{folder}/model.safetensors", find, name))
    linear = torch.nn.Linear(config["in_features"], config["out_features"], config["bias"])
    linear.load_state_dict({key.removeprefix("linear."): value for key, value in weights.items()})
    return torch.nn.Sequential(linear, getattr(torch.nn, config["activation_function"].rpartition(".")[2])())
