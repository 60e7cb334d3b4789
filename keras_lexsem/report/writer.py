"""Writes everything that is made from a profile's records: the CSV files, tables, figures and the report."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from keras_lexsem.experiments.profile import load_profile
from keras_lexsem.report import claims, pages, scoreboard
from keras_lexsem.report.blocks import Heading, Picture
from keras_lexsem.report.cells import COLUMNS
from keras_lexsem.report.destination import check_destination, further_table_paths
from keras_lexsem.report.figures.catalogue import Drawing, of_all_claims, of_all_scores, of_experiment
from keras_lexsem.report.figures.files import save_figure
from keras_lexsem.report.formats import html, latex, markdown, sheet
from keras_lexsem.report.searches import write_searches
from keras_lexsem.report.section import Section, by_group, read_sections
from keras_lexsem.report.tables import tables_of
from keras_lexsem.report.tables.grid import Table
from keras_lexsem.report.tables.listings import listings_of
from keras_lexsem.storage import refresh_text, writable_dir


def write_report(profile: str = "quick", out: str | Path = ".", redraw: Collection[str] | None = None) -> Path:
    """Write `scores.csv`, `claims.csv`, the tables, the figures and the report from a profile's records.

    Args:
        profile: The profile's name.
        out: The folder that holds `results/<profile>`, and gets `figures/<profile>`.
        redraw: The IDs whose figures are drawn even if their data has not changed; by default, all.

    Returns:
        The path of `REPORT.md`.
    """
    load_profile(profile)
    results, figure_folder = Path(out, "results", profile), Path(out, "figures", profile)
    sections = read_sections(results)
    check_destination(results, figure_folder)
    writable_dir(figure_folder)
    cells = (cell.row for section in sections for cell in section.cells)
    refresh_text(results / "scores.csv", sheet.table(COLUMNS, cells))
    verdicts = (finding.row for section in sections for finding in section.findings)
    refresh_text(results / "claims.csv", sheet.table(claims.COLUMNS, verdicts))

    write_searches(results, figure_folder, [section.manifest for section in sections])

    floats: list[Path] = []

    def saved(drawing: Drawing | None, experiment: str = "") -> Picture | None:
        if drawing is None:
            return None
        path = save_figure(drawing, figure_folder, force=redraw is None or experiment in redraw)
        floats.append(path.with_suffix(".tex"))
        return Picture(path, drawing.title, drawing.caption)

    all_claims, all_scores = saved(of_all_claims(sections)), saved(of_all_scores(sections))
    content = {}
    for section in (section for members in by_group(sections).values() for section in members):
        manifest, tables = section.manifest, tables_of(section)
        floats += _write_tables(section, tables, results / "tables")
        content[section] = pages.experiment_page(section, tables, saved(of_experiment(section), manifest.id))
        own_page = markdown.page([Heading(2, manifest.title), *content[section]], results / "tables")
        refresh_text(results / "tables" / f"{manifest.id}.md", own_page)

    def from_results(path: Path) -> str:
        return Path(os.path.relpath(path, results)).as_posix()

    texts = {from_results(path): path.read_text(encoding="utf-8") for path in floats}
    refresh_text(results / "REPORT.tex", latex.document(texts, from_results(figure_folder)))
    report = pages.report_page(profile, sections, content, all_claims, all_scores)
    refresh_text(results / "REPORT.html", html.page(f"Results of the {profile} profile", report))
    refresh_text(results / "REPORT.md", markdown.page(report, results))
    return results / "REPORT.md"


def summary(profile: str = "quick", out: str | Path = ".") -> list[str]:
    """Return lines that count the verdicts on each paper's claims, in the results that `out` holds."""
    return scoreboard.summary(read_sections(Path(out, "results", profile)))


def _write_tables(section: Section, tables: Sequence[Table], folder: Path) -> list[Path]:
    """Write an experiment's tables as LaTeX, and their data as CSV. Return the paths of the LaTeX files."""
    name = section.manifest.id
    paths = [folder / f"{table.name}.tex" for table in tables]
    for path, table in zip(paths, tables, strict=True):
        refresh_text(path, latex.table(table))
    # A table that an earlier run had, and this one has not, would otherwise keep its old numbers.
    for path in further_table_paths(folder, name):
        if path not in paths and latex.is_generated(path):
            path.unlink()
    if section.cells:
        refresh_text(folder / f"{name}.csv", sheet.table(COLUMNS, (cell.row for cell in section.cells)))
    for number, listing in enumerate(listings_of(section), 1):
        setup = " | ".join(dict.fromkeys(row.setup.text for row in listing.origins))
        rows = ([*row, setup] for row in listing.rows)
        refresh_text(folder / f"{name}-list{number}.csv", sheet.table([*listing.header, "set-up"], rows))
    return paths
