"""What a row was run with, as fields. The report's sentences are made from these fields, and are never parsed."""

from pydantic import BaseModel

NOT_THE_PAPERS = "(not the paper's)"
FEWEST_TOKENS = 40_000_000
"""On less text, word vectors answer too few questions, and Li et al.'s effects change in size and sign."""
MOST_MISSING_WORDS = 0.2
"""Vectors that lack a larger share of a data set's words say more about their vocabulary than about a model."""


class Setup(BaseModel):
    """How a row's runs differ from the paper's.

    Attributes:
        stand_in: The data that it ran on in place of `stand_in_for`.
        vectors: The name of the word vectors that a model of pairs was given.
        vectors_note: A caveat on those vectors, as whole sentences. Every caption that shows the row prints it once.
        packages: The version of each installed package that holds those vectors.
        missing_words: The share of the data set's words that have no vector.
        corpus: The name of the text that word vectors were trained on, and `tokens` its size.
        unlike_the_paper: What is not the paper's, such as `vectors`, `corpus` or `triples`.
        epoch_cap: The most epochs that the profile allowed, if that is fewer than the model's own limit.
        search_trials: The size of the search that chose the hyperparameters; `fast_search` says which kind.
        user_config: Whether the hyperparameters are the user's.
        predictions: The name of the file whose predictions were scored, in place of training.
        remarks: Further notes for the reader, which no code interprets.
        not_run: Why the row has no result.
        format_1_text: The set-up as the first release recorded it, which was as sentences only.
    """

    stand_in: str = ""
    stand_in_for: str = ""
    vectors: str = ""
    vectors_note: str = ""
    packages: dict[str, str] = {}
    missing_words: float = 0.0
    corpus: str = ""
    tokens: int | None = None
    unlike_the_paper: list[str] = []
    epoch_cap: int | None = None
    search_trials: int | None = None
    fast_search: bool = False
    user_config: bool = False
    predictions: str = ""
    remarks: list[str] = []
    not_run: str = ""
    format_1_text: str | None = None

    @property
    def text(self) -> str:
        """The set-up in words."""
        if self.format_1_text is not None:
            return self.format_1_text
        if self.not_run:
            return f"not run: {self.not_run}"
        versions = "".join(f", {package} {version}" for package, version in self.packages.items())
        sentences = [
            self.stand_in and f"stand-in data {self.stand_in} for {self.stand_in_for}",
            self.predictions and f"predictions from {self.predictions}",
            self.user_config and "hyperparameters from the user's file",
            self.vectors and self._marked("vectors", self.vectors + versions),
            self.missing_words and f"{self.missing_words:.2%} of words without a vector",
            self.corpus and self._marked("corpus", self.corpus),
            *(f"{what} {NOT_THE_PAPERS}" for what in self.unlike_the_paper if what not in ("vectors", "corpus")),
            self.epoch_cap and f"at most {self.epoch_cap} epochs",
            self.search_trials and f"{'fast ' * self.fast_search}search of {self.search_trials} trials",
            *self.remarks,
            self.vectors_note,
        ]
        return "; ".join(str(sentence) for sentence in sentences if sentence)

    def _marked(self, what: str, name: str) -> str:
        return f"{what} {name}" + (f" {NOT_THE_PAPERS}" if what in self.unlike_the_paper else "")

    @property
    def reduction(self) -> str:
        """In what way the runs are too small to judge a claim, or empty if they are not."""
        if self.epoch_cap:
            return f"at most {self.epoch_cap} epochs"
        if self.tokens is not None and self.tokens < FEWEST_TOKENS:
            return f"only {self.tokens:,} tokens of text"
        if self.missing_words > MOST_MISSING_WORDS:
            return f"{self.missing_words:.0%} of the words have no vector"
        return ""
