"""Reading an Excel workbook, within bounds on what it may unpack to."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from gunsmith.exchange.sheets.grid import MOST_COLUMNS, Sheet
from gunsmith.exchange.sheets.template import HELP_TITLE
from gunsmith.rules.problems import InputError

_MOST_UNPACKED_MB = 50
# Time and memory go by XML tags. 2,000 guns with every cell filled come to about 500,000.
_MOST_CELL_TAGS = 800_000
_MOST_OTHER_TAGS = 100_000
_MOST_CELLS = 2_000_000
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_ADVICE = "Copy the guns into a new workbook, or save their sheet as CSV."
_TOO_MANY_CELLS = f"The workbook has more cells than 2,000 guns could fill. {_ADVICE}"


def read_xlsx(raw: bytes) -> list[Sheet]:
    try:
        _check_size(raw)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _Workbook(raw).sheets()
    except InputError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise nearly anything.
        message = "This is not an XLSX workbook, or it is damaged. Save it as .xlsx or CSV."
        raise InputError.at("", message) from error


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > _MOST_UNPACKED_MB * 2**20:
            limit = f"The limit for a workbook is {_MOST_UNPACKED_MB} MB unpacked."
            raise InputError.at("", f"{limit} {_ADVICE}")
        cell_tags = other_tags = 0
        for member in members:
            with archive.open(member) as content:
                # Given a size, zipfile unpacks no more than that, whatever the member really holds.
                tags = content.read(member.file_size).count(b"<")
            if "worksheets/" in member.filename or "sharedStrings" in member.filename:
                cell_tags += tags
            else:
                other_tags += tags
        if cell_tags > _MOST_CELL_TAGS or other_tags > _MOST_OTHER_TAGS:
            raise InputError.at("", _TOO_MANY_CELLS)


class _Workbook:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.cells_read = 0

    def sheets(self) -> list[Sheet]:
        book = self._open(results=False)
        titles = [
            sheet.title
            for sheet in book.worksheets
            if sheet.sheet_state == "visible" and sheet.title != HELP_TITLE
        ]
        return [
            Sheet.of(
                title if len(titles) > 1 else "", _unmerged(self._grid(book, title), book[title])
            )
            for title in titles
        ]

    def _open(self, *, results: bool) -> Any:
        return openpyxl.load_workbook(
            io.BytesIO(self.raw), read_only=True, data_only=results, keep_links=False
        )

    @cached_property
    def _results(self) -> Any:
        return self._open(results=True)

    def _grid(self, book: Any, title: str) -> Iterator[list[str]]:
        """Rows of text. A formula gives its saved result, or itself if it was never worked out."""
        results = None
        for index, row in enumerate(self._rows(book[title])):
            if results is None and any(cell.data_type == "f" for cell in row):
                results = self._rows(self._results[title], first=index + 1)
            if results is not None:
                row = [
                    cell if result.value is None and result.data_type == "n" else result
                    for cell, result in zip(row, next(results), strict=True)
                ]
            yield [_text(cell) for cell in row]

    def _rows(self, sheet: Any, first: int = 1) -> Iterator[Any]:
        # The size that a sheet claims may be far more than it holds, or less.
        sheet.reset_dimensions()
        for row in sheet.iter_rows(min_row=first):
            self.cells_read += len(row)
            if self.cells_read > _MOST_CELLS:
                raise InputError.at("", _TOO_MANY_CELLS)
            yield row


def _unmerged(grid: Iterator[list[str]], sheet: Any) -> Iterator[list[str]]:
    """The rows, with a cell that is merged down over several guns given to each of them."""
    starts: dict[int, list[tuple[int, int]]] = {}
    # In read-only mode, openpyxl has no public way to a sheet's merged cells.
    with sheet._get_source() as xml:
        for letters, top, bottom in _MERGED.findall(xml.read()):
            if (column := column_index_from_string(letters.decode()) - 1) < MOST_COLUMNS:
                starts.setdefault(int(top), []).append((column, int(bottom)))
    merged: dict[int, tuple[int, str]] = {}
    for number, cells in enumerate(grid, start=1):
        for column, bottom in starts.get(number, ()):
            merged[column] = bottom, "".join(cells[column : column + 1])
        if merged and any(cells):
            cells += [""] * (max(merged) + 1 - len(cells))
            for column, (bottom, text) in merged.items():
                cells[column] = text if number <= bottom else cells[column]
        yield cells


def _text(cell: Any) -> str:
    """The cell much as Excel shows it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_\n", "\n")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return _date_text(value, cell.number_format.lower())
    if isinstance(value, float) and "?/" in cell.number_format:
        whole, part = divmod(Fraction(value).limit_denominator(99), 1)
        return f"{whole or ''} {part or ''}".strip() or "0"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _date_text(value: date, number_format: str) -> str:
    if "d" not in number_format:
        return f"{value:%b-%y}"
    if "y" not in number_format:
        return f"{value.day}-{value:%b}"
    return str(value).removesuffix(" 00:00:00")
