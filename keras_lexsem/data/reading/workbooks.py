"""The rows of a spreadsheet's workbook, as text."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from keras_lexsem.data.reading.files import opened
from keras_lexsem.errors import LexsemError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_FIRST_SHEET = "xl/worksheets/sheet1.xml"
_RELATIONSHIP = (
    '<Relationships><Relationship Id="r1" Target="{}" '
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}"/></Relationships>'
)
# The parts of an .xlsx file that only point to its sheet. A script that writes the sheet itself may leave them out.
_INDEX_PARTS = {
    "_rels/.rels": _RELATIONSHIP.format("xl/workbook.xml", "officeDocument"),
    "xl/_rels/workbook.xml.rels": _RELATIONSHIP.format("worksheets/sheet1.xml", "worksheet"),
    "xl/workbook.xml": '<workbook><sheets><sheet name="1" sheetId="1" r:id="r1"/></sheets></workbook>',
}


def workbook_rows(path: Path) -> Iterator[list[object]]:
    """Yield the rows of a workbook's only non-empty sheet. Several non-empty sheets are an error."""
    from python_calamine import CalamineError, CalamineWorkbook

    with opened(path) as file:
        content = _with_index(io.BytesIO(file.read()))
    try:
        workbook = CalamineWorkbook.from_filelike(content)
        every_sheet = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        sheets = [sheet for sheet in every_sheet if sheet.height]
    except CalamineError as error:
        raise LexsemError(f"{path} is not a workbook that can be read: {error}") from error
    if len(sheets) > 1:
        names = ", ".join(sheet.name for sheet in sheets)
        raise LexsemError(f"{path} has {len(sheets)} sheets ({names}); save the one with the words alone")
    for sheet in sheets:
        yield from map(list, sheet.to_python(skip_empty_area=False))


def _with_index(content: io.BytesIO) -> io.BytesIO:
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content, "a") as archive:
            if _FIRST_SHEET in archive.namelist() and "xl/workbook.xml" not in archive.namelist():
                for name, text in _INDEX_PARTS.items():
                    archive.writestr(name, text)
    content.seek(0)
    return content
