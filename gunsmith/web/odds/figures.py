"""Exact figures, rounded for reading. Rounding never makes a thing impossible or certain."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    text = _rounded(chance * 100, 1).removesuffix(".0")
    if text == "0" and chance:
        return "<0.1%"
    return ">99.9%" if text == "100" and chance != 1 else f"{text}%"


def amount(value: Fraction | None) -> str:
    if value is None:
        return "–"
    text = _rounded(value, 2 if value < 100 else 0)
    return "<0.01" if text == "0.00" and value else text


def _rounded(value: Fraction, places: int) -> str:
    """Halves go up, which a float's own rounding does not promise."""
    scale = 10**places
    return f"{(2 * value * scale + 1) // 2 / scale:,.{places}f}"


def distance(value: float, unit: str) -> str:
    return f"{value:,.10g} {unit}"
