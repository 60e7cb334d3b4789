"""What a declaration may say. `docs/experiments.md` shows how to write one."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, ValidationInfo, field_validator, model_validator

from keras_lexsem.experiments.layout import Layout
from keras_lexsem.experiments.profile import Changes, ProfileName, load_profile, load_search_winners
from keras_lexsem.schema import Strict
from keras_lexsem.training.recipe import Recipe

Identifier = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")]
"""An experiment's ID. It becomes a file name, so it has only lower-case letters, digits, `_` and `-`."""
FigureKind = Literal["comparison", "training-share", "learning-curve", "alpha", "word-map", "graphs", "diagram"]
PUBLISHED = "published"
"""In a claim's `than`, the row's own published score."""
WINNING_TRIAL = "winning-trial"
"""The variant of a row that holds the test score of a search's winning trial. It enters no claim and no count."""


class Search(Strict):
    """A hyperparameter search that precedes a row. Rows share one if they name the same `model` and `dataset`."""

    trials: int
    fast: bool = True
    model: str | None = None
    dataset: str | None = None
    recipe: Changes = {}


class Settings(Strict):
    """How to run a row, once every layer of changes is applied.

    A row with a `task` trains word vectors by a `method`, and evaluates them. Any other trains a `recipe` on pairs.
    `docs/experiments.md` explains the fields.
    """

    run: bool = True
    not_run: str = ""
    dataset: str = ""
    bundled: bool = False
    subset: str | None = None
    vectors: str | None = None
    published_vectors: str = ""
    predictions: str | None = None
    epoch_cap: int | None = None
    recipe: Changes = {}
    seeds: PositiveInt = 1
    best_of: int | None = None
    keep_lexical: bool = True
    train_share: float = 1.0
    train_curve: bool = False
    keep_model: bool = False
    search: Search | None = None
    winner: str | None = None
    analysis: str | None = None
    options: Changes = {}
    task: str | None = None
    method: Changes = {}
    held_out: bool = False
    tokens: int | None = None


class Row(Strict):
    """One model on one data set.

    `published` lists the paper's values in the order of the declaration's `metrics`, under a word
    class, `all`, or a variant. `cause` explains why our score falls short, and the report prints it if it does.
    An `added` row is a user's. Of the table's hyperparameters, its model takes only the vectors' length.
    """

    model: str
    variant: str = ""
    published: dict[str, list[float | None]] = {}
    published_val_f1: float | None = None
    cause: str = ""
    added: bool = False
    settings: Changes = {}
    profiles: dict[ProfileName, Changes] = {}

    def recipe(self, settings: Settings) -> Recipe:
        """Return the recipe that it trains. Shared settings that do not apply to its model are left out."""
        changes = dict(settings.recipe)
        recipe = Recipe.named(changes.pop("model", self.model)).replace_where_read(**changes)
        return recipe.replace(max_epochs=min(recipe.max_epochs, settings.epoch_cap or recipe.max_epochs))


class Control(Strict):
    """A repetition of some rows with changed `settings`. It runs `only` in some profiles, and `about` describes it."""

    variant: str
    about: str
    settings: Changes
    models: list[str] = []
    datasets: list[str] = []
    only: list[ProfileName] = ["full"]


class Claim(Strict):
    """What a paper says: that each of the `better` rows beats each of the rows in `than`.

    A row is `model` or `model:variant`. `datasets` limits the claim to some data sets, and `lower` says that a lower
    score is better. `scored` picks the test pairs: `leak-free`, `cohypo-test`, or both joined by `+`. An `added` claim
    is about a user's row.

    If `than` has `PUBLISHED`, each row has to be no more than the table's tolerance below its own published score.
    With `than: [published]`, `better` may be omitted. It then means every trained row that has a published score,
    except the controls and the rows in `Declaration.published_caveats`.
    """

    says: str
    better: list[str] = []
    than: list[str]
    metric: str = "f1"
    datasets: list[str] = []
    lower: bool = False
    scored: str = ""
    added: bool = False

    @model_validator(mode="after")
    def _validate_better(self) -> Self:
        if not self.better and self.than != [PUBLISHED]:
            raise ValueError(f"`better` may be omitted only if `than` is [{PUBLISHED}]. Received: than={self.than}")
        return self


class Declaration(Strict):
    """A table or figure of a paper: its numbers, our choices, and how to run it.

    Attributes:
        part: The folder that its file is in.
        also: Further IDs for it.
        tolerance: How far below a published F1 ours may be, and still count as reaching it.
        named_only: The profiles in which it runs only when it is asked for by name.
        layout: How its main table is arranged.
        names: Display names by ID, for models, data sets, metrics and variants that `report/names.yaml` lacks.
        published_caveats: By row (`model` or `model:variant`), a sentence on how the set-up of its published values
            differs from the one that it runs in. Captions print it. The row is excluded from the count of scores
            within the tolerance, and from a claim that omits `better`.
    """

    id: Identifier
    part: str
    also: list[Identifier] = []
    title: str
    metrics: list[str] = ["precision", "recall", "f1"]
    tolerance: float | None = None
    figure: FigureKind | None = None
    layout: Layout = Layout()
    names: dict[str, str] = {}
    published_vectors: str = ""
    choices: list[str] = []
    named_only: list[ProfileName] = []
    settings: Changes = {}
    profiles: dict[ProfileName, Changes] = {}
    claims: list[Claim] = []
    rows: list[Row] = []
    controls: list[Control] = []
    published_caveats: dict[str, str] = {}

    @field_validator("published_caveats")
    @classmethod
    def _validate_caveat_rows(cls, caveats: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        row_names = {":".join(filter(None, (row.model, row.variant))) for row in info.data.get("rows", ())}
        if unknown := caveats.keys() - row_names:
            raise ValueError(f"each key must be the name of a row. Received: {min(unknown)}")
        return caveats

    @field_validator("layout")
    @classmethod
    def _layout_has_known_metrics(cls, layout: Layout, info: ValidationInfo) -> Layout:
        if unknown := {*layout.metrics, *layout.percent} - set(info.data.get("metrics", ())):
            raise ValueError(f"{min(unknown)} is not one of the metrics")
        return layout

    def resolve(
        self, name: str, published_vectors: bool = False, user_vectors: bool = False
    ) -> Iterator[tuple[Row, Settings]]:
        """Yield the rows of a profile, controls included, with their settings.

        The setting `adapted` holds changes that tune the recipe for other vectors than the paper's.
        They are left out if the row runs on the `published_vectors`, or, without `user_vectors`, on a copy of them
        that the profile lists as `unadapted`.
        """
        profile = load_profile(name)
        table = _merged({"published_vectors": self.published_vectors}, self.settings)
        resolved = []
        for row in self.rows:
            own = [changes for layer in (self.profiles, row.profiles) for key, changes in layer.items() if key == name]
            changes = _merged(table, row.settings, profile.settings, *own)
            adapted = changes.pop("adapted", {})
            on_copy = not user_vectors and changes["published_vectors"] in profile.unadapted
            if changes.get("vectors") or not (published_vectors or on_copy):
                changes = _merged(changes, {"recipe": adapted})
            if row.added:
                shared = {field: value for field, value in changes.get("recipe", {}).items() if field == "length"}
                recipe = shared | row.settings.get("recipe", {})
                yield row, _build_settings(changes | row.settings).model_copy(update={"recipe": recipe, "search": None})
            else:
                resolved.append((row, changes))
                yield row, _build_settings(changes)
        for control in (control for control in self.controls if name in control.only):
            for row, changes in resolved:
                settings = _build_settings(_merged(changes, {"seeds": 1, "keep_model": False}, control.settings))
                chosen = row.model in (control.models or [row.model]) and not settings.analysis
                if chosen and settings.run and settings.dataset in (control.datasets or [settings.dataset]):
                    yield row.model_copy(update={"variant": join_variants(row.variant, control.variant)}), settings


def is_winning_trial(variant: str) -> bool:
    """Tell whether a variant belongs to a search's winning trial.

    Args:
        variant: The variant of a row or of a cell, with its parts joined by `+`.

    Returns:
        Whether one of its parts is `WINNING_TRIAL`.
    """
    return WINNING_TRIAL in variant.split("+")


def join_variants(*variants: str) -> str:
    """Name a row that differs from the headline in several ways."""
    return "+".join(filter(None, variants))


def _build_settings(changes: Changes) -> Settings:
    """Return a row's settings. Unless the row searches, its `winner` supplies the recipe fields that it leaves open."""
    winner, winners = changes.get("winner"), load_search_winners()
    if winner and winner not in winners:
        raise ValueError(f"`winner` must be one of {', '.join(winners)}. Received: winner={winner!r}")
    defaults = {"recipe": winners[winner]} if winner and not changes.get("search") else {}
    return Settings(**_merged(defaults, changes))


def _merged(*layers: Changes) -> Changes:
    """Apply layers of settings in order. A setting that is itself a mapping is updated key by key."""
    merged: Changes = {}
    for layer in layers:
        for key, value in layer.items():
            merged[key] = (
                {**merged.get(key, {}), **value} if key in ("recipe", "adapted", "options", "method") else value
            )
    return merged
