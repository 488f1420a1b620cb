"""Expected damage against distance, and what is best where."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gunsmith.rules.odds.lines import LineOdds, best, firing_lines
from gunsmith.rules.odds.scene import Setup


class Band(NamedTuple):
    """Distances over `start`, up to and including `end`, with a line for each curve."""

    start: int
    end: int
    lines: list[LineOdds]


class Curves(NamedTuple):
    names: list[str]
    bands: list[Band]
    unit: str

    @classmethod
    def of_modes(cls, setup: Setup[Any]) -> "Curves":
        ends = setup.resolution.bands(setup.card)
        rows = [firing_lines(setup.at(end)) for end in ends]
        names = [line.attack.label for line in rows[0]]
        return cls(names, _bands(ends, rows), setup.resolution.unit)

    @classmethod
    def of_guns(cls, setups: Sequence[Setup[Any]]) -> "Curves":
        """Each gun in its best mode for the distance. They share a ruleset."""
        resolution = setups[0].resolution
        ends = sorted({end for setup in setups for end in resolution.bands(setup.card)})
        rows = [[best(firing_lines(setup.at(end))) for setup in setups] for end in ends]
        return cls([setup.card.name for setup in setups], _bands(ends, rows), resolution.unit)

    def advice(self) -> str:
        """One sentence: which curve is on top, from near to far."""
        stretches = [
            (name, list(bands)[-1].end) for name, bands in groupby(self.bands, self._leader)
        ]
        if not stretches[-1][0]:
            stretches.pop()
        if not stretches:
            return "Nothing here can harm this target."
        reach = f"{stretches[-1][1]:,} {self.unit}"
        if len(self.names) == 1:
            return f"{self.names[0]} is the only way to fire it."
        if len(stretches) == 1:
            return f"{stretches[0][0]} does the most damage all the way out to {reach}."
        (first, near), *further = [(name or "nothing", end) for name, end in stretches]
        then = [f"{name} to {end:,} {self.unit}" for name, end in further]
        opening = f"{first} does the most damage out to {near:,} {self.unit}"
        return f"{opening}, then {', then '.join(then)}."

    def _leader(self, band: Band) -> str:
        leader = best(band.lines)
        return self.names[band.lines.index(leader)] if leader.odds.expected_damage else ""


def _bands(ends: Sequence[int], rows: list[list[LineOdds]]) -> list[Band]:
    """Neighbouring stretches with the same figures become one."""
    bands: list[Band] = []
    for end, lines in zip(ends, rows, strict=True):
        if bands and [old.merit for old in bands[-1].lines] == [line.merit for line in lines]:
            bands[-1] = bands[-1]._replace(end=end)
        else:
            bands.append(Band(bands[-1].end if bands else 0, end, lines))
    return bands
