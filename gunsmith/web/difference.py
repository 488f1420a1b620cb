"""Two states of one thing, compared field by field for people."""

from collections.abc import Iterator, Mapping
from typing import Any


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_shown, value)))
    if isinstance(value, dict):
        return " ".join(filter(None, map(_shown, value.values())))
    if value is True or value == "true":
        return "yes"
    return "" if value is None or value is False or value == "false" else str(value)


def _flat(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        name = f"{prefix} {key}".replace("_", " ").replace("-", " ").strip()
        if isinstance(value, dict):
            yield from _flat(value, "" if key == "stats" else name)
        elif key not in ("play", "origin"):
            yield name.capitalize(), _shown(value)


def differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """For each field that differs: its name, and its value on each side."""
    left, right = dict(_flat(one)), dict(_flat(other))
    rows = [(name, left.get(name, ""), right.get(name, "")) for name in left | right]
    return [row for row in rows if row[1] != row[2]]
