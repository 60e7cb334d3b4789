"""Makes sure that a report replaces only the files that an earlier report wrote."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.declaration import Declaration
from keras_lexsem.experiments.manifest import Manifest, read_manifests
from keras_lexsem.report import claims
from keras_lexsem.report.figures.catalogue import ALL_CLAIMS, ALL_SCORES, figure_name
from keras_lexsem.report.formats.latex import is_generated
from keras_lexsem.report.tables import SUFFIXES

_PICTURE_SUFFIXES = (".pdf", ".png", ".csv")
_CAPTION_SUFFIXES = (".tex", ".txt")


def check_destination(results: Path, figures: Path, chosen: Sequence[Declaration] = ()) -> None:
    """Refuse to run experiments, or to report them, if their files cannot be written or would replace a user's own.

    A manifest is written before any file that is made from it. So the files that every release writes are ours if
    their experiment has a manifest. Earlier releases did not write the others, which are recognised by their content.
    """
    for folder in (results, figures):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise LexsemError(f"cannot write to the folder {folder}: {nearest} is a file, or is read-only")
    manifests = read_manifests(results)
    done = {manifest.id for manifest in manifests}
    ids = done | {item.id for item in chosen}
    if clashes := ids & {f"{name}-{suffix}" for name in ids for suffix in SUFFIXES}:
        raise LexsemError(f"the ID {min(clashes)} is the name of another experiment's table; choose another")
    at_risk = [path for item in chosen if item.id not in done for path in _first_files(item, results, figures)]
    if not done:
        at_risk += [results / name for name in ("REPORT.md", "REPORT.html", "scores.csv")]
        at_risk += [figures / f"{ALL_SCORES}{suffix}" for suffix in _PICTURE_SUFFIXES]
    verdicts = results / "claims.csv"
    if verdicts.exists() and not (done and verdicts.read_bytes().startswith(",".join(claims.OWN_COLUMNS).encode())):
        at_risk.append(verdicts)
    at_risk += _unmarked_files([*manifests, *chosen], results, figures)
    if foreign := next((path for path in at_risk if path.exists()), None):
        raise LexsemError(
            f"{foreign} would be replaced, and is not from an earlier run; move it, or name another --out"
        )


def further_table_paths(folder: Path, experiment: str) -> list[Path]:
    """Return the LaTeX files that an experiment may have besides that of its main table."""
    return [
        *(folder / f"{experiment}-{suffix}.tex" for suffix in SUFFIXES),
        *folder.glob(f"{experiment}-list[0-9].tex"),
    ]


def _first_files(declaration: Declaration, results: Path, figures: Path) -> Iterator[Path]:
    """Yield the files that every release writes for an experiment."""
    yield from (results / "tables" / f"{declaration.id}{suffix}" for suffix in (".md", ".tex", ".csv"))
    yield from results.glob(f"tables/{declaration.id}-list*.csv")
    if declaration.figure:
        yield from (figures / f"{figure_name(declaration)}{suffix}" for suffix in _PICTURE_SUFFIXES)


def _unmarked_files(experiments: Sequence[Manifest | Declaration], results: Path, figures: Path) -> Iterator[Path]:
    """Yield the LaTeX files that lack a report's mark, and the files of a figure that such a file would vouch for."""
    tables = (path for item in experiments for path in further_table_paths(results / "tables", item.id))
    yield from (path for path in (results / "REPORT.tex", *tables) if not is_generated(path))
    for name in (ALL_CLAIMS, ALL_SCORES, *(figure_name(item) for item in experiments if item.figure)):
        if not is_generated(figures / f"{name}.tex"):
            suffixes = _CAPTION_SUFFIXES + _PICTURE_SUFFIXES * (name == ALL_CLAIMS)
            yield from (figures / f"{name}{suffix}" for suffix in suffixes)
