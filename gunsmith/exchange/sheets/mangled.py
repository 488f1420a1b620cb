"""Undoing what spreadsheets do unasked: 1/3 becomes a date, and .308 a number."""

import re

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = f"({'|'.join(_MONTHS)})"
_DATES = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in [
        rf"(\d\d?)\.?[- ]{_MONTH}(?:[- ]\d\d(?:\d\d)?)?",
        rf"{_MONTH}[- ](\d\d?)",
        r"20\d\d-(\d\d)-(\d\d)(?:[ T]00:00(?::00)?)?",
        r"(\d\d?)[/.](\d\d?)[/.]20\d\d",
    ]
]
_DECIMAL = re.compile(r"0[.,]([0-9]+)(.*)")


def figures_of_date(text: str) -> tuple[int, int] | None:
    """The two figures, the lower first, that a spreadsheet took for a date: 1 and 3 for "3-Jan"."""
    for pattern in _DATES:
        if match := pattern.fullmatch(text):
            low, high = sorted(
                int(figure) if figure.isdigit() else _MONTHS.index(figure.lower()) + 1
                for figure in match.groups()
            )
            return low, high
    return None


def calibres_behind(text: str) -> list[str]:
    """What may have been typed for `text`: ".38" or ".380" for 0.38, and "30-06" for "30-Jun"."""
    if figures := figures_of_date(text):
        return [f"{figures[1]}-{figures[0]:02}"]
    if not (match := _DECIMAL.fullmatch(text)):
        return []
    digits, rest = match.groups()
    return [f".{digits}{rest}"] if rest else [f".{digits:0<2}", f".{digits:0<3}"]
