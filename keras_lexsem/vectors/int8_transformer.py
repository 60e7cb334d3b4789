"""A transformer encoder in 8-bit integers on ONNX Runtime, applied to each term alone."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import loky
import numpy as np

from keras_lexsem.console import progress
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_dir, cache_path, digest, staging
from keras_lexsem.vectors.hub import HubModel
from keras_lexsem.vectors.pooling import Pooling, declared_pooling
from keras_lexsem.vectors.source import Found, Source
from keras_lexsem.vectors.token_batches import LONGEST, TokenBatch, text_of, token_batches

_TOKENS_PER_BATCH = 256  # so few stay in the processor's cache
_GRAPH, _EMBEDDINGS = "encoder.onnx", "embeddings.npy"
_ERRORS_ONLY = 3


class Int8Transformer(Source):
    """`int8:MODEL[@REVISION]`: the mean of the last layer of a BERT, RoBERTa, XLM-R or MPNet model.

    It is `hf:MODEL` with rounded weights, which is faster and needs no PyTorch. The first use converts the model, and
    the cache keeps the result.
    """

    def __init__(self, spec: str) -> None:
        self._model = HubModel(spec)
        self.spec, self.name, self.path = f"int8:{self._model.spec}", f"int8:{self._model.name}", self._model.folder
        self.fingerprint = f"int8:{self._model.fingerprint}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._model.spec,)

    @cached_property
    def tokenizer(self) -> Any:
        """The model's tokenizer."""
        return self._model.tokenizer(LONGEST)

    @cached_property
    def _loaded(self) -> tuple[Any, np.ndarray]:
        """The session that runs the graph, and the `(tokens, width)` embeddings that it starts from."""
        import onnxruntime

        folder = cache_path("encoders", digest(self.fingerprint))
        if not (folder / _GRAPH).exists():
            self._convert(cache_dir("encoders", folder.name))
        options = onnxruntime.SessionOptions()
        # A batch for each core is faster than all cores on one batch.
        options.intra_op_num_threads, options.log_severity_level = 1, _ERRORS_ONLY
        session = onnxruntime.InferenceSession(folder / _GRAPH, options, ["CPUExecutionProvider"])
        return session, np.load(folder / _EMBEDDINGS, mmap_mode="r")

    def _convert(self, folder: Path) -> None:
        from safetensors.numpy import load_file

        from keras_lexsem.vectors.onnx_graph import ARCHITECTURES, encoder_graph

        config, instead = self._model.config(), f"use hf:{self._model.name} instead"
        plain = config.get("hidden_act") == "gelu" and config.get("position_embedding_type", "absolute") == "absolute"
        if config.get("model_type") not in ARCHITECTURES or not plain:
            raise LexsemError(f"int8: takes the architectures {', '.join(ARCHITECTURES)}; {instead}")
        if declared_pooling(self._model.find, self.name) not in (None, Pooling()):
            raise LexsemError(f"{self.name} does not pool by the mean of its last layer; {instead}")
        weights = {
            _plain_name(name): np.asarray(array, np.float32)
            for name, array in load_file(self._model.require("model.safetensors")).items()
        }
        try:
            graph, embeddings = encoder_graph(config, weights), weights["embeddings.word_embeddings.weight"]
        except KeyError as error:
            raise LexsemError(f"the weights of {self.name} do not match its config.json: {error} is missing") from error
        with staging([folder / _EMBEDDINGS, folder / _GRAPH]) as scratch:
            np.save(scratch / _EMBEDDINGS, embeddings.astype(np.float16))
            (scratch / _GRAPH).write_bytes(graph.SerializeToString())

    def compute(self, terms: Sequence[str]) -> Found:
        (session, embeddings), tokenizer = self._loaded, self.tokenizer
        tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast([text_of(term) for term in terms])]
        special = {number for number, token in tokenizer.get_added_tokens_decoder().items() if token.special}
        batches = token_batches(terms, tokens, special, _TOKENS_PER_BATCH)

        def encode(batch: TokenBatch) -> np.ndarray:
            (states,) = session.run(None, {"tokens": embeddings[batch.tokens].astype(np.float32)})
            return np.asarray(states.mean(axis=1))

        found: Found = {}
        total = sum(batch.tokens.size for batch in batches)
        pool = ThreadPoolExecutor(loky.cpu_count())
        try:
            with progress(f"Encoding with {self.name}", total) as advance:
                for batch, vectors in zip(batches, pool.map(encode, batches), strict=True):
                    found.update(zip(batch.terms, vectors, strict=True))
                    advance(batch.tokens.size)
        finally:
            pool.shutdown(cancel_futures=True)
        return found


def _plain_name(name: str) -> str:
    """Return a weight's name without a task's prefix, and with today's names for a layer norm's two weights."""
    name = re.sub(r"^(bert|roberta|mpnet)\.", "", name)
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
