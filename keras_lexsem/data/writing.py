"""Writing results in the format that the file's name asks for."""

import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import pandas as pd

from keras_lexsem.data.labels import number_of
from keras_lexsem.data.reading.files import format_suffix
from keras_lexsem.data.reading.tables import FORMULA_START
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import replacing_together

MOST_WORKBOOK_ROWS = 1_048_576
TABLE_SUFFIXES = (".tsv", ".csv", ".jsonl", ".xlsx")
_DECIMALS = 4
# Formats that tables are never written in. A table with one of these suffixes would be misread by other programs.
_FOREIGN_SUFFIXES = (
    *(".json", ".xls", ".xlsm", ".xlsb", ".ods", ".parquet", ".feather", ".arrow", ".html", ".xml", ".pdf", ".png"),
    *(".npy", ".npz", ".kv", ".pkl", ".pickle", ".h5", ".pt", ".safetensors", ".magnitude", ".ftz"),
    *(".tar", ".tgz", ".7z", ".rar", ".zst", ".lz4"),
)


def check_format(path: Path, suffixes: Sequence[str]) -> None:
    """Reject a path whose suffix is a well-known format not in `suffixes`. Unknown suffixes get the first format."""
    suffix = format_suffix(path)
    if suffix not in suffixes and suffix in (*_FOREIGN_SUFFIXES, *TABLE_SUFFIXES):
        raise LexsemError(f"cannot write {path} as {suffix}; end its name in {', '.join(suffixes)}")


@contextmanager
def compressing(scratch: Path, path: Path) -> Iterator[IO[bytes]]:
    """Open the temporary file `scratch` for writing bytes, compressed according to the suffix of its final `path`."""
    with ExitStack() as stack:
        file: Any = stack.enter_context(scratch.open("wb"))
        match path.suffix.lower():
            case ".gz":  # without a date, the same content gives the same bytes
                file = gzip.GzipFile(path.name, "wb", compresslevel=6, fileobj=file, mtime=0)
            case ".bz2":
                file = bz2.BZ2File(file, "wb")
            case ".xz":
                file = stack.enter_context(lzma.open(file, "wb"))
            case ".zip":
                archive = stack.enter_context(zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED))
                file = archive.open(path.stem, "w", force_zip64=True)
        with file:
            yield file


def write_tables(tables: dict[Path, Iterable[pd.DataFrame]]) -> None:
    """Write tables, each given in blocks of rows, with their headers. All files are written, or none is."""
    with replacing_together(list(tables)) as scratches:
        for scratch, (path, blocks) in zip(scratches, tables.items(), strict=True):
            check_format(path, TABLE_SUFFIXES)
            with compressing(scratch, path) as file:
                if format_suffix(path) == ".xlsx":
                    _write_workbook(file, _rows(blocks), path)
                    continue
                with io.TextIOWrapper(file, "utf-8", newline="") as text:
                    {".csv": _write_csv, ".jsonl": _write_json_lines}.get(format_suffix(path), write_tsv)(text, blocks)


def _rows(blocks: Iterable[pd.DataFrame]) -> Iterator[Sequence[Any]]:
    """Yield the header and then every row."""
    for number, block in enumerate(blocks):
        rows = zip(*(block[column].tolist() for column in block), strict=True)
        yield from rows if number else chain([list(block.columns)], rows)


def write_tsv(file: IO[str], blocks: Iterable[pd.DataFrame], quoting: bool = True) -> None:
    """Write a table with tabs between its cells. Without `quoting`, a term that starts with a quote stays as it is."""
    for number, block in enumerate(blocks):
        columns = [_tsv_cells(block[column], quoting) for column in block]
        lines = map("\t".join, chain([] if number else [block.columns], zip(*columns, strict=True)))
        file.write("\n".join(chain(lines, [""])))


def _tsv_cells(column: pd.Series, quoting: bool) -> list[str]:
    if column.dtype.kind == "f" and column.name != "label":
        return [f"{value:.{_DECIMALS}f}" for value in column.tolist()]
    cells = [str(value).replace("\t", " ").replace("\n", " ").replace("\r", " ") for value in column.tolist()]
    # Escape a cell that starts with a quote, which a reader would otherwise take for the start of a quoted field.
    return ['"' + cell.replace('"', '""') + '"' if quoting and cell.startswith('"') else cell for cell in cells]


def _rounded(value: Any) -> Any:
    """Return a cell's value for CSV, JSON or a workbook: floats are rounded, and NaN becomes `None`."""
    if isinstance(value, float):
        return None if pd.isna(value) else round(value, _DECIMALS)
    return value


def _write_csv(file: IO[str], blocks: Iterable[pd.DataFrame]) -> None:
    def cell(value: Any) -> Any:
        runs = isinstance(value, str) and FORMULA_START.match(value) and number_of(value) is None
        return f"'{value}" if runs else _rounded(value)

    rows = ([cell(value) for value in row] for row in _rows(blocks))
    csv.writer(file, lineterminator="\n").writerows(rows)


def _write_json_lines(file: IO[str], blocks: Iterable[pd.DataFrame]) -> None:
    rows = _rows(blocks)
    header = next(rows, ())
    for row in rows:
        file.write(json.dumps(dict(zip(header, map(_rounded, row), strict=True)), ensure_ascii=False) + "\n")


def _write_workbook(file: IO[bytes], rows: Iterable[Sequence[Any]], path: Path) -> None:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            if number == MOST_WORKBOOK_ROWS:
                raise LexsemError(
                    f"a workbook holds {MOST_WORKBOOK_ROWS:,} rows, too few for {path}; write a .csv file"
                )
            for column, value in enumerate(map(_rounded, row)):
                # `write` alone would make a formula or a link of some texts.
                (sheet.write_string if isinstance(value, str) else sheet.write)(number, column, value)
    file.write(content.getbuffer())
