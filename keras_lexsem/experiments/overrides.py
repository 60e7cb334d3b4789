"""What a user chooses in place of a profile's hyperparameters, vectors and text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from keras_lexsem.data.corpora import CORPORA
from keras_lexsem.data.datasets import dataset_named
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.analyses import ANALYSES
from keras_lexsem.experiments.declaration import Declaration, Row, Settings
from keras_lexsem.experiments.profile import load_profile
from keras_lexsem.experiments.runs.specialising import specialises
from keras_lexsem.experiments.searches import RowSearch, find_row_search
from keras_lexsem.experiments.text import Text
from keras_lexsem.tuning.trials import check_trial_count
from keras_lexsem.vectors import open_source

PAPER = "paper"
"""As the value of `vectors` or `corpus`, the paper's own."""


def trains_on_pairs(settings: Settings) -> bool:
    """Tell whether a row trains a model of word pairs, and so needs word vectors."""
    needs_model = not settings.analysis or ANALYSES[settings.analysis].needs == "model"
    return settings.run and not settings.task and not settings.predictions and needs_model


@dataclass(frozen=True)
class Overrides:
    """Nothing stands in for what these name.

    Attributes:
        config: A model and hyperparameters, which replace those of that model's rows.
        vectors: A vector file or spec for the models of word pairs and for specialising, or `PAPER`.
        corpus: A text file or a corpus's name for Li et al.'s methods, or `PAPER`.
        search_trials: Runs the `paper` profile's searches in any profile, each with this number of trials.
    """

    config: Mapping[str, Any] = field(default_factory=dict)
    vectors: str | None = None
    corpus: str | None = None
    search_trials: int | None = None

    def check(self, chosen: Sequence[Declaration], profile: str) -> None:
        """Refuse, before any work, what does not exist or what none of the chosen experiments would use."""
        if self.search_trials is not None:
            check_trial_count(self.search_trials, "search")
            if not any(self._has_paper_search(declaration) for declaration in chosen):
                raise LexsemError(
                    "`search` requires an experiment whose hyperparameters the thesis searched, such as thesis-8. "
                    f"Received: {', '.join(declaration.id for declaration in chosen)}"
                )
        rows = [row for declaration in chosen for row in self.rows(declaration, profile)]
        if self.config and not any(row.model == self.config["model"] for row, _ in rows):
            raise LexsemError(f"the config is for {self.config['model']}, which none of these experiments has")
        if self.vectors is not None:
            if self.vectors != PAPER:
                open_source(self.vectors)
            takers = (
                settings for row, settings in rows if trains_on_pairs(settings) or specialises(row.model, settings)
            )
            if not any(self.named_vectors(profile, settings) for settings in takers):
                raise LexsemError(
                    f"none of these experiments runs on --vectors {self.vectors}; Li et al.'s take --corpus"
                )
        if self.corpus is not None:
            if self.corpus not in (PAPER, *CORPORA) and not Path(self.corpus).is_file():
                raise LexsemError(f"the corpus {self.corpus} is not a file, `{PAPER}`, or one of {', '.join(CORPORA)}")
            if not any(settings.task for _, settings in rows):
                raise LexsemError("none of these experiments trains on --corpus; the thesis's take --vectors")

    def rows(self, declaration: Declaration, profile: str) -> Iterator[tuple[Row, Settings]]:
        """Yield an experiment's rows, without the controls that vary what the user has fixed."""
        controls = {control.variant for control in declaration.controls}
        for row, settings in self._resolve_rows(declaration, profile):
            varies_input = (self.vectors and settings.vectors) or (self.corpus and settings.tokens)
            if not (varies_input and controls.intersection(row.variant.split("+"))):
                yield row, settings

    def find_search(self, declaration: Declaration, profile: str, row: Row, settings: Settings) -> RowSearch | None:
        """Find the search that decides a row's hyperparameters.

        Args:
            declaration: The experiment, with all of its rows, since the searched row may be another one.
            profile: The profile's name.
            row: A row that `rows` yields.
            settings: Its settings.

        Returns:
            The search, or `None` if the row has none or `config` replaces its hyperparameters.
        """
        if not (settings.search and trains_on_pairs(settings)) or self.config.get("model") == row.model:
            return None
        return find_row_search(declaration, self._resolve_rows(declaration, profile), row, settings)

    def named_vectors(self, profile: str, settings: Settings) -> str | None:
        """Return the vectors that a row has to run on, or None if the profile chooses. A row's own come first."""
        if settings.vectors:
            return None
        return (settings.published_vectors or None) if self._on_published_vectors(profile) else self.vectors

    def excludes(self, settings: Settings) -> bool:
        """Tell whether a row is about other vectors than the user's, as Table 8's row for ELMo is."""
        return bool(settings.vectors) and self.vectors not in (None, PAPER)

    def vector_specs(self, profile: str, row: Row, settings: Settings, dataset: str) -> list[str]:
        """Return the vectors to try for a row on a data set: the wanted ones, and then any stand-ins."""
        if named := self.named_vectors(profile, settings):
            return [named]
        about = dataset_named(dataset)
        use = settings.vectors or row.recipe(settings).family.vectors_use(about.relation, about.language)
        choices = load_profile(profile).vectors
        if settings.vectors:
            return [use] if ":" in use else choices.get(use, [use])
        return choices.get(settings.published_vectors) or choices.get(use, [use])

    def specs_to_specialise(self, profile: str, settings: Settings) -> list[str]:
        """Return the vectors to try for a row that specialises them: the wanted ones, and then any stand-ins."""
        use = settings.vectors or "static-en"
        named = self.named_vectors(profile, settings)
        return [named] if named else load_profile(profile).vectors.get(use, [use])

    def texts(self, profile: str) -> list[Text]:
        """Return the corpus and test sets to try, and then any stand-ins. The user's corpus is used whole."""
        texts = [Text(**fields) for fields in load_profile(profile).texts]
        if self.corpus is None:
            return texts
        if self.corpus == PAPER:
            corpus = load_profile(PAPER).texts[0]["corpus"]
        else:
            corpus = self.corpus if self.corpus in CORPORA else str(Path(self.corpus).resolve())
        return [texts[0].model_copy(update={"corpus": corpus, "tokens": None})]

    def _resolve_rows(self, declaration: Declaration, profile: str) -> list[tuple[Row, Settings]]:
        """Return all of an experiment's rows. With `search_trials`, they have the `paper` profile's searches."""
        if self.search_trials is not None:
            rows = []
            # `resolve` yields the declared rows first and in order, and then the controls.
            for row, (_, paper_settings) in zip(declaration.rows, declaration.resolve(PAPER), strict=False):
                if paper_settings.search:
                    search = paper_settings.search.model_dump() | {"trials": self.search_trials}
                    changes = next((value for name, value in row.profiles.items() if name == profile), {})
                    row = row.model_copy(update={"profiles": {profile: changes | {"search": search}}})
                rows.append(row)
            declaration = declaration.model_copy(update={"rows": rows})
        return list(declaration.resolve(profile, self._on_published_vectors(profile), self.vectors is not None))

    def _has_paper_search(self, declaration: Declaration) -> bool:
        return any(settings.search and trains_on_pairs(settings) for _, settings in declaration.resolve(PAPER))

    def _on_published_vectors(self, profile: str) -> bool:
        return self.vectors == PAPER or (self.vectors is None and load_profile(profile).published_vectors)
