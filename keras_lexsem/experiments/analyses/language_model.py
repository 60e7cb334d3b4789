"""Appendix C: asking an instruction-tuned language model, a batch of pairs at a time."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from keras_lexsem.console import progress
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.errors import UnavailableError
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record, pack
from keras_lexsem.training.metrics import binary_scores
from keras_lexsem.vectors.hub import limit_hub_timeouts

# Quoted from Appendix C of Etcheverry (2024), with its line breaks, since the prompt is part of the experiment.
_INSTRUCTION = """I want you to do a task in lexical semantics. I'll give you a list
of pairs of words. The two words of a pair are either synonyms or
antonyms. As each word can have more than one meaning, the words will
be antonyms or synonyms in one of these meanings. I want you to read
a list of pairs, where each pair is a list of two words, and tell me,
for each pair, if they are synonyms (S) or antonyms(A) in one of
their senses. For instance: if the input is [[good, bad], [hot, warm]]
the output should be [[good, bad, A], [hot, warm, S]].
Answer using the same format. Replace X by A if the words are antonyms
or by S in case of synonyms for the following pairs:
"""
_ANSWER = re.compile(r"([^\[\],\n]+),([^\[\],\n]+),\s*[\"']?(a|s|antonyms?|synonyms?)\b", re.IGNORECASE)
_TOKENS_PER_PAIR = 14
UNPARSABLE = -1

Pair = tuple[str, str]


def language_model(subject: Subject, model: str, pairs: int | None = None, repeats: int = 3, batch: int = 30) -> Record:
    """Ask a model about the test pairs, or a sample of `pairs` of them, `repeats` times in different orders."""
    test = subject.splits.test
    test = test.sample(min(pairs or len(test), len(test)), random_state=0)
    answers = ask(_generator(model), keys_of(test), repeats, batch)
    labels = test.label.to_numpy()
    return {
        "scores": [{"subset": "all", "variant": name, **values} for name, values in summarise(answers, labels).items()],
        "setup": [f"model {model}", f"{len(test)} test pairs in batches of {batch}, asked {repeats} times"],
        "test": {"pairs": len(test), "labels": pack(labels), "predicted": [pack(run == 1) for run in answers]},
    }


def ask(generate: Callable[[str, int], str], pairs: Sequence[Pair], repeats: int, batch: int) -> np.ndarray:
    """Return `(repeats, pairs)` answers: 1 for antonyms, 0 for synonyms, or `UNPARSABLE`."""
    answers = np.full((repeats, len(pairs)), UNPARSABLE)
    with progress("Asking the language model", answers.size) as advance:
        for repeat in range(repeats):
            order = np.random.default_rng(repeat).permutation(len(pairs))
            for rows in np.split(order, range(batch, len(order), batch)):
                asked = [pairs[row] for row in rows]
                prompt = _INSTRUCTION + ",\n".join(f"[{a}, {b}, X]" for a, b in asked)
                answers[repeat, rows] = parse(generate(prompt, _TOKENS_PER_PAIR * len(asked)), asked)
                advance(len(rows))
    return answers


def parse(reply: str, pairs: Sequence[Pair]) -> list[int]:
    """Read a reply. A pair that it leaves out, or answers both ways, is `UNPARSABLE`."""
    found: dict[Pair, set[int]] = {}
    for *words, answer in _ANSWER.findall(reply.lower()):
        a, b = (word.strip(" \"'") for word in words)
        found.setdefault((a, b), set()).add(int(answer[0] == "a"))
    given = (found.get((a.lower(), b.lower()), set()) for a, b in pairs)
    return [min(answers) if len(answers) == 1 else UNPARSABLE for answers in given]


def summarise(answers: np.ndarray, labels: np.ndarray) -> dict[str, dict[str, float]]:
    """Return scores by variant.

    The headline is the mean over the repeats, in which an unparsable answer counts as "not antonyms". It also has
    the share of pairs that never got an answer, and the share that got both answers. `consistent-only` leaves those
    pairs out, as the thesis does.
    """
    synonym, antonym = (answers == 0).any(axis=0), (answers == 1).any(axis=0)
    runs = [binary_scores(labels, run == 1) for run in answers]
    headline = {name: float(np.mean([run[name] for run in runs])) for name in runs[0]}
    headline |= {"unparsable": float((~synonym & ~antonym).mean()), "inconsistent": float((synonym & antonym).mean())}
    consistent = synonym != antonym
    if not consistent.any():
        return {"": headline}
    return {"": headline, "consistent-only": binary_scores(labels[consistent], antonym[consistent])}


def load_language_model(name: str) -> tuple[Any, Any]:
    """Return a model's tokenizer, and the model on a GPU if there is one."""
    try:
        import torch
        import transformers

        limit_hub_timeouts()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        has_encoder = transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if has_encoder else transformers.AutoModelForCausalLM
        device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
        tokenizer, model = transformers.AutoTokenizer.from_pretrained(name), kind.from_pretrained(name, dtype=dtype)
    except (ImportError, OSError) as error:
        raise UnavailableError(f"{name} needs the `transformers` extra and huggingface.co") from error
    return tokenizer, model.to(device)


def _generator(name: str) -> Callable[[str, int], str]:
    tokenizer, model = load_language_model(name)
    device, has_encoder = model.device, model.config.is_encoder_decoder

    def generate(prompt: str, tokens: int) -> str:
        if tokenizer.chat_template:
            chat = [{"role": "user", "content": prompt}]
            inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        else:
            inputs = tokenizer(prompt, return_tensors="pt")
        reply = model.generate(**inputs.to(device), max_new_tokens=tokens, do_sample=False)[0]
        return str(tokenizer.decode(reply[0 if has_encoder else inputs.input_ids.shape[1] :], skip_special_tokens=True))

    return generate
