"""The tables that an experiment's scores are divided among, besides its main one."""

from typing import NamedTuple

from keras_lexsem.experiments.declaration import WINNING_TRIAL
from keras_lexsem.experiments.manifest import Manifest
from keras_lexsem.report.cells import BEST_OF


class Kind(NamedTuple):
    """A table of scores that differ from the main table's in one way.

    Attributes:
        suffix: What follows the experiment's ID in its name.
        heading: What it is called in the report and in its caption.
        note: Its explanation in the caption.
        reference: The label of the main table's scores, which it repeats for comparison.
        rows_heading: If it is not empty, the variants run down the table under this heading. Otherwise they run across.
    """

    suffix: str
    heading: str
    note: str = ""
    reference: str = "Standard"
    rows_heading: str = ""


SEARCH_WINNER = Kind(
    WINNING_TRIAL,
    "The winning trial of the search",
    "The winning trial is the single run with the search's best validation F1, and its test score is what the thesis "
    "reports. The mean over seeds repeats its hyperparameters. Claims use only that mean.",
    "Mean over seeds",
    "Score",
)
METRICS = Kind("metrics", "Further metrics")
LEAK_FREE = Kind(
    "leak-free", "Leak-free scores", "Leak-free scores leave out the test pairs that also occur in the training data."
)
UNSEEN_WORDS = Kind("unseen-words", "Scores on unseen words")
REVERSED = Kind("reversed", "Scores on reversed pairs")
SELECTION = Kind("selection", "Scores after selection on validation data")
ABLATIONS = Kind("ablations", "Ablations", "Each ablation leaves out one part of the model.", "Full model", "Ablation")
CONTROLS = Kind("controls", "Controls", "Each control repeats a row with the change that it names.", "None", "Control")
OTHER = Kind("variants", "Other variants", rows_heading="Variant")
KINDS = (SEARCH_WINNER, METRICS, LEAK_FREE, UNSEEN_WORDS, REVERSED, SELECTION, ABLATIONS, CONTROLS, OTHER)

# These variants have their table even where a declaration makes them with a control or with rows of their own.
_ALWAYS_APART = {
    "leak-free": LEAK_FREE,
    "unseen-words": UNSEEN_WORDS,
    "both-unseen": UNSEEN_WORDS,
    WINNING_TRIAL: SEARCH_WINNER,
}
# These score a row's own runs in another way.
_RESCORINGS = {
    "reversed": REVERSED,
    "tuned-threshold": SELECTION,
    **dict.fromkeys(("no-cosines", "no-affixes", "no-graph", "networks-alone", "one-network"), ABLATIONS),
    **dict.fromkeys(("best-alone", "partner-alone"), ABLATIONS),
}


def kind_of(part: str, manifest: Manifest) -> Kind | None:
    """Return the table that one part of a variant sends a score to, or None if the score stays in the main table."""
    if part in _ALWAYS_APART:
        return _ALWAYS_APART[part]
    if part in manifest.controls:
        return CONTROLS
    if "=" in part or any(part in row.variant.split("+") or part in row.published for row in manifest.rows):
        return None
    return SELECTION if part.startswith(BEST_OF) else _RESCORINGS.get(part, OTHER)
