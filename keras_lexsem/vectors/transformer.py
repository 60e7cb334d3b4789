"""A transformer encoder, applied to each term alone."""

import re
from collections.abc import Sequence
from typing import Any

from keras_lexsem.console import progress
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.storage import digest, file_fingerprint
from keras_lexsem.vectors.hub import HubModel
from keras_lexsem.vectors.pooling import Pooling, declared_pooling
from keras_lexsem.vectors.source import Found, Source
from keras_lexsem.vectors.token_batches import LONGEST, text_of, token_batches

PLAIN_MEAN = "#mean"
"""At the end of a spec, this asks for the mean of the last layer, whatever the model is."""

_TOKENS_PER_BATCH = 2048
_DECODER_CLASS = re.compile(r".*ForCausalLM|.*GPT.*Model")
# No vector passes through these, so a checkpoint need not have them.
_UNUSED_WEIGHTS = ("pooler.", "decoder.")
_NEEDS_EXTRA = "needs the `transformers` extra: pip install 'keras-lexsem[transformers]'"


class Transformer(Source):
    """`hf:MODEL[@REVISION]`: a model on huggingface.co, or a folder.

    A term's vector is pooled as the model declares, and else is the mean of the last layer. The
    `spec` names the commit, so that it gives the same vectors after the model has been updated.
    """

    def __init__(self, spec: str) -> None:
        self._model, plain_mean = HubModel(spec.removesuffix(PLAIN_MEAN)), spec.endswith(PLAIN_MEAN)
        self.name, self.path = f"hf:{self._model.name}", self._model.folder
        self.spec = f"hf:{self._model.spec}" + PLAIN_MEAN * plain_mean
        try:
            declared = Pooling() if plain_mean else declared_pooling(self._model.find, self.name)
        except (ValueError, KeyError) as error:
            raise LexsemError(f"{self.name} has a damaged configuration: {error}") from error
        config = self._model.config()
        # A decoder with a pooling of its own was trained to give vectors.
        self._pooling, self._must_be_encoder = declared or Pooling(), declared is None
        if self._must_be_encoder and any(map(_DECODER_CLASS.fullmatch, config.get("architectures") or ())):
            raise self._decoder_error()
        self.fingerprint = self._fingerprint()

    def _fingerprint(self) -> str:
        pooling = "" if self._pooling == Pooling() else f":{digest(self._pooling.modes, self._pooling.dense)}"
        if self.path is None:
            return f"hf:{self._model.spec}{pooling}"
        folders = [self.path, *(self.path / name for name in self._pooling.dense)]
        files = [path for folder in folders for path in sorted(folder.iterdir()) if path.is_file()]
        return digest("checked weights", list(map(file_fingerprint, files))) + pooling

    def _decoder_error(self) -> LexsemError:
        return LexsemError(
            f"{self.name} is a decoder, whose vectors for single words are nearly all alike; "
            "name an encoder, such as hf:sentence-transformers/all-MiniLM-L6-v2"
        )

    def _load(self) -> tuple[Any, Any]:
        """Return the tokenizer and the encoder, having checked that it has its weights and reads in both directions."""
        try:
            import torch
            import transformers
        except ImportError as error:
            raise UnavailableError(f"{self.name} {_NEEDS_EXTRA}") from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        options = {"revision": self._model.commit or "main", "trust_remote_code": False}
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self._model.location, **options)
            model, report = transformers.AutoModel.from_pretrained(
                self._model.location,
                dtype=torch.float32,
                output_loading_info=True,
                ignore_mismatched_sizes=True,
                **options,
            )
            model = model.get_encoder() if model.config.is_encoder_decoder else model
            with torch.inference_mode():  # two texts that differ in their second token only
                states = model(torch.tensor([[1, 2], [1, 3]])).last_hidden_state
        except Exception as error:  # each format of weights has its own errors
            raise UnavailableError(f"cannot load {self.name}: {str(error).strip().partition(chr(10))[0]}") from error
        random = [*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])]
        if random := [key for key in random if not key.startswith(_UNUSED_WEIGHTS)]:
            raise LexsemError(
                f"the weights of {self.name} do not match its config.json: "
                f"{len(random)} would be random, such as {min(random)}"
            )
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise LexsemError(f"{self.name} has no tokenizer; save the model's own beside its weights")
        if self._must_be_encoder and torch.equal(states[0, 0], states[1, 0]):
            raise self._decoder_error()
        return tokenizer, model

    def compute(self, terms: Sequence[str]) -> Found:
        tokenizer, model = self._load()
        import torch

        pool = self._pooling.load(self._model.find, self.name)
        tokens = tokenizer([text_of(term) for term in terms], truncation=True, max_length=LONGEST).input_ids
        batches = token_batches(terms, tokens, set(tokenizer.all_special_ids), _TOKENS_PER_BATCH)
        found: Found = {}
        total = sum(batch.tokens.size for batch in batches)
        with torch.inference_mode(), progress(f"Encoding with {self.name}", total) as advance:
            for batch in batches:
                states = model(torch.from_numpy(batch.tokens)).last_hidden_state
                found.update(zip(batch.terms, pool(states).numpy(), strict=True))
                advance(batch.tokens.size)
        return found
