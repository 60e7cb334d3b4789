"""An experiment's main table, and its tables of controls, ablations and other variants, each with its caption."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from keras_lexsem.report.names import listed
from keras_lexsem.report.section import Section
from keras_lexsem.report.tables import kinds, widths
from keras_lexsem.report.tables.arrangement import Arrangement, arrange
from keras_lexsem.report.tables.grid import Grid, Table
from keras_lexsem.report.tables.kinds import Kind
from keras_lexsem.report.tables.pivot import Style, pivot
from keras_lexsem.report.tables.scores import PARTS_OF_F1, Label, Score, main_scores, scores_of

_NAMED_IN_CAPTION = {
    "model": "Model",
    "variant": "Variant",
    "dataset": "Data",
    "subset": "Word class",
    "metric": "Metric",
}
_VARIANT_NOTES = {
    "tuned-threshold": "A tuned threshold is the one with the best validation F1.",
    "best-of-3": "Best of 3 is the run with the best validation F1 among the first three seeds.",
}


def score_tables(section: Section) -> Iterator[Table]:
    """Yield the main table, and then each other kind of table that the experiment has scores for."""
    scores = scores_of(section)
    main = main_scores(section, scores)
    if main:
        yield _table(section, main, None)
    unchanged = [score for score in scores if score.kind is None]
    shown = {score.cell.metric for score in main}
    if further := [score for score in unchanged if score.cell.metric not in shown]:
        yield _table(section, further, kinds.METRICS)
    for kind in kinds.KINDS:
        changed = [score for score in scores if score.kind is kind]
        if any(score.cell.metric == "f1" for score in changed):
            changed = [score for score in changed if score.cell.metric not in PARTS_OF_F1]
        if changed:
            yield _table(section, [*_references(unchanged, changed, kind), *changed], kind)


def _references(unchanged: Sequence[Score], changed: Sequence[Score], kind: Kind) -> list[Score]:
    """Return our scores of the main table that some changed scores are to be compared with."""
    dimensions = ["dataset", "subset", "variant", "group", "metric", *(["model"] if kind.rows_heading else [])]
    places = {score.place(dimensions) for score in changed}
    found = [score for score in unchanged if score.place(dimensions) in places]
    ours = [score.relabelled(change=Label("", kind.reference)) for score in found if not score.is_published]
    if kind is not kinds.SEARCH_WINNER:
        return ours
    # The published score is a winning trial's, so it is shown beside ours.
    return [*ours, *(score.relabelled(change=changed[0].labels["change"]) for score in found if score.is_published)]


def _table(section: Section, scores: Sequence[Score], kind: Kind | None) -> Table:
    """Return one table. Scores on stand-in data get a panel of their own, away from the published ones."""
    on_stand_in = [score for score in scores if score.on_stand_in]
    on_own_data = [score for score in scores if not score.on_stand_in]
    parts = {"": on_own_data}
    if on_stand_in:
        only_quoted = all(score.is_published for score in on_own_data)
        first_title = "Published, on the paper's data" if only_quoted else "On the paper's data"
        parts = {first_title: on_own_data, "Ours, on stand-in data": on_stand_in}
    panels, shown = [], set[str]()
    for title, members in parts.items():
        if members:
            grid, arrangement = _panel(section, members, kind)
            panels.append(replace(grid, title=title))
            shown |= set(arrangement.dimensions)

    title = section.caption_title()
    sentences = [f"{title}: {kind.heading.lower()}." if kind else f"{title}."]
    for dimension, word in _NAMED_IN_CAPTION.items():
        if dimension not in shown and (values := listed(score.labels[dimension].text for score in scores)):
            sentences.append(f"{word}: {values}.")
    sentences += _notes(section, scores, kind) if kind else [section.layout.note]
    sentences += [*_source_sentences(scores, panels), _bold_sentence(scores, panels), *_setup(section, scores)]
    name = f"{section.manifest.id}-{kind.suffix}" if kind else section.manifest.id
    return Table(name, kind.heading if kind else "Scores", " ".join(filter(None, sentences)), panels)


def _panel(section: Section, scores: Sequence[Score], kind: Kind | None) -> tuple[Grid, Arrangement]:
    """Put our scores in columns beside the published ones if the page is wide enough, and else in rows below them."""
    changes_heading, paired = kind.rows_heading if kind else "", _has_pairs(scores)
    style = Style(section.layout.bold and not changes_heading, paired, changes_heading)
    for sources_down in (False, True) if paired else (True,):
        arrangement = arrange(scores, section.layout, bool(changes_heading), sources_down)
        grid = pivot(section, scores, arrangement, style)
        if widths.fits_page(grid):
            break
    return grid, arrangement


def _has_pairs(scores: Sequence[Score]) -> bool:
    """Tell whether some row has both a published score and ours for the same thing."""
    dimensions = [dimension for dimension in scores[0].labels if dimension != "source"]
    return len({score.place(dimensions) for score in scores}) < len(scores)


def _notes(section: Section, scores: Sequence[Score], kind: Kind) -> list[str]:
    """Explain a table's variants. A control with a table of its own is explained by its declaration."""
    changes = dict.fromkeys(score.labels["change"] for score in scores)
    controls = {} if kind is kinds.CONTROLS else section.manifest.controls
    declared = [f"{change.text}: {controls[change.key]}" for change in changes if change.key in controls]
    return declared or [kind.note, *(_VARIANT_NOTES.get(change.key, "") for change in changes)]


def _source_sentences(scores: Sequence[Score], panels: Sequence[Grid]) -> list[str]:
    """Say which numbers are published and which are ours, and how many runs ours rest on."""
    ours = [score.cell for score in scores if not score.is_published]
    if not ours:
        return ["All numbers are quoted from publications; none was measured here."]
    has_published = len(ours) < len(scores)
    subject = "Ours are" if has_published else "All numbers are"
    fewest, most = min(cell.runs for cell in ours), max(cell.runs for cell in ours)
    if any(score.kind is kinds.SEARCH_WINNER for score in scores):
        measured = f"{subject} measured here." + " A mean is followed by the standard deviation." * (most > 1)
    elif most > 1:
        count = str(most) if fewest == most else f"{fewest} to {most}"
        measured = f"{subject} measured here, as the mean of {count} runs ± their standard deviation."
    elif any(cell.origin.setup.vectors or cell.origin.setup.corpus for cell in ours):
        measured = f"{subject} measured here, in one run."
    else:
        measured = f"{subject} measured here."
    abbreviates = has_published and len(panels) == 1
    return ["Publ. is the published value." * abbreviates, measured]


def _bold_sentence(scores: Sequence[Score], panels: Sequence[Grid]) -> str:
    rows = [row for panel in panels for row in panel.rows]
    if not any(entry.best for row in rows for entry in row.entries):
        return ""
    which = "the best published score and our best score" if _has_pairs(scores) else "the best score"
    return f"Bold marks {which}{' of each block' * any(row.block for row in rows)}."


def _setup(section: Section, scores: Sequence[Score]) -> list[str]:
    rows = (score.cell.origin for score in scores if not score.is_published)
    origins = (score.cell.origin for score in scores)
    not_run = listed(section.names.model(row.model) for row in origins if row.setup.not_run)
    caveats = section.get_published_caveats(score.cell.origin for score in scores if score.is_published)
    return [*section.setup_sentences(rows), *caveats, not_run and f"Not run here: {not_run}."]
