"""A figure's files: the PDF and the PNG, its data as CSV, and its caption as text and as a LaTeX float."""

from pathlib import Path

from keras_lexsem.report.figures.catalogue import Drawing
from keras_lexsem.report.figures.style import WIDEST_IN_A_COLUMN, drawing
from keras_lexsem.report.formats import latex, sheet
from keras_lexsem.storage import digest, staging

# The LaTeX file is put in place first, since its mark shows that the others are ours.
_SUFFIXES = (".tex", ".txt", ".csv", ".pdf", ".png")


def save_figure(content: Drawing, folder: Path, force: bool) -> Path:
    """Write a figure's files, and return the path of its PNG.

    Unless it is forced, a figure is not drawn again from the same inputs. Its LaTeX file ends with their checksum.
    """
    paths = {suffix: folder / f"{content.name}{suffix}" for suffix in _SUFFIXES}
    checksum = f"% Checksum of the figure's inputs: {digest(content.caption, content.inputs)}\n"
    is_current = all(map(Path.exists, paths.values())) and paths[".tex"].read_bytes().endswith(checksum.encode())
    if force or not is_current:
        with staging(list(paths.values())) as scratch:
            with drawing(scratch / content.name) as figure:
                header, *rows = content.draw(figure, None)
            texts = {
                ".tex": latex.figure(content.name, content.caption, figure.get_figwidth() > WIDEST_IN_A_COLUMN)
                + checksum,
                ".txt": f"{content.caption}\n",
                ".csv": sheet.table(list(map(str, header)), rows),
            }
            for suffix, text in texts.items():
                (scratch / paths[suffix].name).write_text(text, encoding="utf-8", newline="")
    return paths[".png"]
